"""One module for each format that a case can ask for, named as the format is."""
