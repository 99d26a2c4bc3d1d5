"""The bulk_write op."""
