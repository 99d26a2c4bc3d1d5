"""Running cases against a target, and deciding the gate."""
