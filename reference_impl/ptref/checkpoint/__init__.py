"""Whole files: the archive, the legacy stream and the tar format."""
