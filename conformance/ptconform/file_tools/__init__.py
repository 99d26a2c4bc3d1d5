"""The commands on a user's own files: `check`, `inspect` and `convert`."""
