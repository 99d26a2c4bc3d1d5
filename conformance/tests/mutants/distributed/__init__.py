"""Readers of distributed checkpoints: a correct one, and those with one mistake each."""
