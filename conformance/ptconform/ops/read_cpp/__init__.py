"""The read_cpp op."""
