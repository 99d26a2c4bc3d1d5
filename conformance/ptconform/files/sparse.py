"""Files that are mostly zeros, held as the few runs of bytes that are not."""

from dataclasses import dataclass
from pathlib import Path

_PROBE_SIZE = 1 << 26


@dataclass(frozen=True)
class SparseFile:
    size: int
    extents: tuple[tuple[int, bytes], ...]  # Offset and bytes; a later one overwrites an earlier.

    @classmethod
    def of(cls, data: bytes) -> "SparseFile":
        return cls(len(data), ((0, data),))

    @property
    def has_holes(self) -> bool:
        return self.size - sum(len(data) for _, data in self.extents) > _PROBE_SIZE

    def read(self, start: int, length: int) -> bytes:
        result = bytearray(length)
        for offset, data in self.extents:
            low, high = max(start, offset), min(start + length, offset + len(data))
            if low < high:
                result[low - start : high - start] = data[low - offset : high - offset]
        return bytes(result)

    def to_bytes(self) -> bytes:
        return self.read(0, self.size)

    def write(self, path: Path) -> None:
        with path.open("wb") as file:
            for offset, data in self.extents:
                file.seek(offset)
                file.write(data)
            file.truncate(self.size)


def supports_holes(folder: Path) -> bool:
    probe = folder / "holes.probe"
    try:
        SparseFile(_PROBE_SIZE, ((_PROBE_SIZE - 1, b"x"),)).write(probe)
        blocks: int = getattr(probe.stat(), "st_blocks", _PROBE_SIZE)
    except OSError:
        return False
    finally:
        probe.unlink(missing_ok=True)
    return blocks * 512 < _PROBE_SIZE // 2
