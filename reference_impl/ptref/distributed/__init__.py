"""Distributed checkpoints: folders of `torch.distributed.checkpoint`. Start at `reader.py`."""
