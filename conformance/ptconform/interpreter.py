"""Settings of Python and numpy, for a process that is the suite's own."""

import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager

_BLAS_THREADS = "OPENBLAS_NUM_THREADS"


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """Importing numpy starts a spinning thread for each core. Adapters keep the user's setting."""
    is_set = _BLAS_THREADS in os.environ
    os.environ.setdefault(_BLAS_THREADS, "1")
    try:
        yield
    finally:
        if not is_set:
            del os.environ[_BLAS_THREADS]


@contextmanager
def few_collections() -> Iterator[None]:
    """Around all that the process does, or around its imports."""
    gc.set_threshold(500_000)  # Archives of 65,536 entries make many objects, and no cycles.
    try:
        yield
    finally:
        gc.freeze()  # Or each collection, as at the exit, would search all these objects.
