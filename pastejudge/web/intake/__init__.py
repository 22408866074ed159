"""What takes a request in: its address, its query and its body."""
