"""The writer rules about the serialization id's own text. Its name half is never judged."""

import re
from collections.abc import Collection, Iterator

from ptconform.quoting import quoted
from ptconform.writer_rules.breach import Breach
from ptconform.writer_rules.written import Part, Written
from ptref.container.layout import DESCRIPTOR_32, STORED

# The plain fold, then those with PyTorch's quirk (ID-QUIRK).
_PERMITTED_FOLDS = ({"crc"}, {"crc", "payload"}, {"crc", "name"}, {"crc", "payload", "name"})


def check(
    written: Written, id_part: Part, text: bytes, dropped_ids: Collection[bytes] = ()
) -> Iterator[Breach]:
    well_shaped = re.fullmatch(rb"[0-9]{40}", text)
    values = _foldable(written, id_part)
    if well_shaped and any(
        int(text[20:]) == _fold(values, origins) for origins in _PERMITTED_FOLDS
    ):
        return
    if text in dropped_ids:
        yield Breach("ID-CALLER", "id", f"it is the one that the caller put, {quoted(text)}")
    elif not well_shaped:
        yield Breach("ID-SHAPE", "id", f"expected 40 digits, got {quoted(text)}", id_part.offset)
    else:
        halves = dict.fromkeys(f"{_fold(values, origins):020d}" for origins in _PERMITTED_FOLDS)
        swapped = "; the halves are swapped" * (text[:20].decode() in halves)
        yield Breach(
            "ID-CRC",
            "id",
            f"expected it to end {' or '.join(halves)}, got {text[20:].decode()}{swapped}",
            id_part.offset,
        )


def _foldable(written: Written, id_part: Part) -> list[tuple[str, int]]:
    """Each value that a fold may take, in order, with where it comes from."""
    values: list[tuple[str, int]] = []
    for part in sorted(written.parts, key=lambda part: part.header_offset):
        if part.header_offset >= id_part.header_offset:
            break
        if part.full_name.startswith(DESCRIPTOR_32.magic):
            values += _false_crc("name", part.full_name[:8])
        if part.size >= 8 and part.central.method == STORED:
            values += _false_crc("payload", written.data.read(part.offset, 8))
        if part.size:
            values.append(("crc", part.central.crc))
    return values


def _false_crc(origin: str, start: bytes) -> list[tuple[str, int]]:
    is_like = len(start) == 8 and start.startswith(DESCRIPTOR_32.magic)
    return [(origin, int.from_bytes(start[4:], "little"))] * is_like


def _fold(values: list[tuple[str, int]], origins: set[str]) -> int:
    state = 0
    for origin, value in values:
        if origin in origins:
            state ^= (value + 0x9E3779B9 + state * 64 + state // 4) % 2**64
    return state
