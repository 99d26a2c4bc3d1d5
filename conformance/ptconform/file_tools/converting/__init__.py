"""`ptconform convert`: from any readable file to a checkpoint that torch.load opens by default."""
