"""Loaders of exports with one mistake each."""
