"""Loaders and savers with one mistake each. Importing a module registers its mutants."""
