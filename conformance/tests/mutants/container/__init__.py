"""Readers and writers of the container: a correct pair in base/, and subclasses of it elsewhere."""
