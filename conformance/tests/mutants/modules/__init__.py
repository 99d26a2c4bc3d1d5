"""Readers and writers of modules: a correct pair in base/, and subclasses of it elsewhere."""
