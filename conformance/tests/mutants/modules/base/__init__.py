"""A correct implementation of the ops for modules, written from the specification alone."""
