"""Whether a tensor's chunks hold each of its elements exactly once (DIST-COVER, DIST-OVERLAP).

Comparing every two chunks would take hours for a million. Instead, each chunk puts +1 and -1 on its
corners in turn, so that the marks at or before an element, in every dimension, add up to the
number of chunks that hold it. The whole tensor puts the opposite mark on its first element. All
marks cancel exactly when the chunks fit, and the first that is left names an element at fault.
"""

import itertools
import math
from collections.abc import Iterator
from operator import itemgetter

from ptref.distributed.index import Chunk, WholeTensor
from ptref.errors import FormatError
from ptref.limits import Limits
from ptref.values.views import Numbers

_FREE_CORNERS = 16  # Those of a chunk that is cut in four dimensions.


def check(tensor: WholeTensor, limits: Limits) -> None:
    chunks = [chunk for chunk in tensor.chunks if chunk.nbytes]
    marks = [] if 0 in tensor.shape else [((0,) * len(tensor.shape), -1)]
    for chunk in chunks:
        marks += _corners(chunk, tensor.shape, limits)
    for element, found in itertools.groupby(sorted(marks), itemgetter(0)):
        if sum(sign for _, sign in found):
            raise _refusal(tensor, chunks, element)


def _corners(chunk: Chunk, shape: Numbers, limits: Limits) -> Iterator[tuple[Numbers, int]]:
    edges, signs = [], []
    for start, end, length in zip(chunk.offsets, chunk.ends, shape, strict=True):
        if end > length:
            problem = f"has the size {list(chunk.sizes)}, and so goes past the shape {list(shape)}"
            raise chunk.refusal("DIST-BOUNDS", problem)
        # A mark past the last element would count for none.
        edges.append((start, end) if end < length else (start,))
        signs.append((1, -1) if end < length else (1,))
    if (count := math.prod(map(len, edges))) > _FREE_CORNERS:
        limits.spend("repeats", count * len(shape) // 4, "the corners of its chunks")
    return zip(itertools.product(*edges), map(math.prod, itertools.product(*signs)), strict=True)


def _refusal(tensor: WholeTensor, chunks: list[Chunk], element: Numbers) -> FormatError:
    holders = [chunk for chunk in chunks if _holds(chunk, element)]
    if holders:
        return holders[0].refusal("DIST-OVERLAP", f"overlaps {holders[1]}")
    problem = f"no chunk of {tensor.name[:200]!r} holds its element {list(element)}"
    return FormatError("DIST-COVER", f"{problem}, so a shard is missing from the index")


def _holds(chunk: Chunk, element: Numbers) -> bool:
    return all(a <= at < b for a, at, b in zip(chunk.offsets, element, chunk.ends, strict=True))
