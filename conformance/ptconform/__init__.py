"""The conformance suite for PyTorch's file formats."""

__version__ = "0.2.0"
