"""The limits that a caller has chosen. A public call reads them once, and passes them down."""

import sys
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from types import MappingProxyType

from ptref.limits import NAMES, Limits

_NONE = sys.maxsize
_chosen: ContextVar[Mapping[str, int]] = ContextVar("chosen", default=MappingProxyType({}))


def limits_for(size: int | None = None) -> Limits:
    """For a file of that size; without one, also for a call on a value that is loaded already."""
    limits = Limits.of_file(size)
    for name, figure in _chosen.get().items():
        setattr(limits, name, figure)
    return limits


def limited_to(**figures: int | None) -> AbstractContextManager[None]:
    """Within its `with` block, this thread has these limits. None lifts one altogether."""
    for name, figure in figures.items():
        if name not in NAMES:
            raise TypeError(f"{name!r} is none of the limits: {', '.join(NAMES)}")
        if figure is not None and (not isinstance(figure, int) or figure < 0):
            raise ValueError(f"expected None or a count for the limit {name}, got {figure!r}")
    return _choosing({name: _NONE if n is None else min(n, _NONE) for name, n in figures.items()})


def unlimited() -> AbstractContextManager[None]:
    """Within its `with` block, this thread has none."""
    return _choosing(dict.fromkeys(NAMES, _NONE))


@contextmanager
def _choosing(figures: Mapping[str, int]) -> Iterator[None]:
    token = _chosen.set({**_chosen.get(), **figures})
    try:
        yield
    finally:
        _chosen.reset(token)
