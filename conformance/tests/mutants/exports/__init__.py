"""Loaders of .pt2 exports: a correct one in base/, and subclasses of it elsewhere."""
