"""The read_lazily op."""
