"""Loaders and savers of checkpoints: a correct pair in base/, and subclasses of it elsewhere."""
