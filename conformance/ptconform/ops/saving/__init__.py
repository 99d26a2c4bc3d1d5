"""The write_value and write_stream ops."""
