"""From a value and a recipe to a checkpoint file."""
