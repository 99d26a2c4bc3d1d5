"""The weights of a .pt2 export (spec/export.md). Its graph is data, and nothing in it is run."""
