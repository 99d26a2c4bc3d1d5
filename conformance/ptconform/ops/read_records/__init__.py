"""The read_records op."""
