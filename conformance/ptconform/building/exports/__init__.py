"""The parts of a .pt2 export: its indexes and records, and a graph that PyTorch accepts."""
