"""The content of large tensors: random bits, so that any misplaced, repeated or zeroed block shows.

Any part can be made without the rest. spec/golden-files.md has the recipe.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ptconform.catalog.dtypes import DType

_WORD = 8


@dataclass(frozen=True)
class Noise:
    """A storage's payload."""

    dtype: DType
    seed: int
    is_compressed = False

    def between(self, start: int, end: int) -> np.ndarray[tuple[int], np.dtype[np.uint8]]:
        first = start // _WORD
        # numpy promises that this generator's raw words never change.
        words = np.random.PCG64(self.seed).advance(first).random_raw(-(-end // _WORD) - first)
        data = words.astype("<u8", copy=False).view(np.uint8)
        if self.dtype.kind == "bool":
            data &= 1
        elif self.dtype.kind in ("float", "complex"):
            # With these two bits of the exponent, no number is zero, subnormal, infinite or NaN.
            top = data[self.dtype.unit - 1 :: self.dtype.unit]
            top &= 0xBF
            top |= 0x20
        return data[start - first * _WORD : end - first * _WORD]

    def pieces(self, size: int) -> Iterator[bytes]:
        yield self.between(0, size).tobytes()

    def read_into(self, buffer: memoryview) -> None:
        buffer[:] = self.between(0, len(buffer)).data
