"""Hashes of wrong data, by which a known failure is told from a new one in the same case."""
