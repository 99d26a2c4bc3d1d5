"""The read_module op."""
