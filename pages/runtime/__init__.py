"""What all readers of one server share: jobs, memory and start-up."""
