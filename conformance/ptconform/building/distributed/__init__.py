"""The parts of a distributed checkpoint: its items, their files, and the index."""
