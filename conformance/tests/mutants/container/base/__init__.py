"""A correct reader and writer of the container, written from the specification alone."""
