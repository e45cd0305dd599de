"""What each page teaches. A lesson imports only `pages.kit` and `core`."""
