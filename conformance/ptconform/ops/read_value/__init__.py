"""The read_value op."""
