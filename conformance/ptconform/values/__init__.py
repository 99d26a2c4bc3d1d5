"""The values that files hold: their elements and parts, and their graphs."""
