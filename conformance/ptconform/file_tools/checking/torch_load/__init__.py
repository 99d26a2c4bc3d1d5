"""Whether torch.load will read a file: as it is by default, and with mmap=True."""
