"""From YAML case files to cases."""
