"""`ptconform inspect`: what a file holds, and where."""
