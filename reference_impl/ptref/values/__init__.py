"""What the calls in a checkpoint's pickle stand for: storages, tensors and other values."""
