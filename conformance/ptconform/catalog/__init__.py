"""What the specification names: its rules and its features."""
