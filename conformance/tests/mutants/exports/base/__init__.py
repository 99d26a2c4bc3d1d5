"""A correct loader of exports."""
