"""The filter that hides TorchScript's debug records."""

SUFFIX = ".debug_pkl"


def matches(name: str) -> bool:
    """Whether the filter hides this name. Case counts here, unlike in lookup (FILTER-SUFFIX)."""
    return name.endswith(SUFFIX)
