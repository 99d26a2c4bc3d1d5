"""The ZIP64 container: one module for each chapter of the specification."""
