"""The tensors op."""
