"""Ho, Jain and Abbeel's CIFAR-10 network: the script that measures it, and what that recorded."""
