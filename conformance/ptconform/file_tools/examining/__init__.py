"""Users' own files: opening them, checking them, and saying what they hold and need."""
