"""From a first run to a gate that is green, and only tightens."""
