"""The runner's side of the adapter protocol: starting a program, and talking to it safely."""
