"""Showing a gate to people and to programs."""
