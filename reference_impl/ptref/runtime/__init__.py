"""What ptref needs of the process and the system, apart from the format."""
