"""Values as the typed graphs of the protocol."""
