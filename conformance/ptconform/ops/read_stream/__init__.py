"""The read_stream op."""
