"""The pickles that the formats of torch.save have in common."""
