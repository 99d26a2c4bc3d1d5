"""A correct loader and saver of checkpoints, written from the specification alone."""
