"""The writer rules that hold whatever was written. The judges and `check` share them."""
