"""The debug records, which lead from a module's code back to the Python that it came from."""

import io
from collections.abc import Iterator
from typing import Any, NamedTuple

from ptref.container.payload import Record
from ptref.errors import FormatError
from ptref.limits import limits_for
from ptref.modules.archive import debug_record
from ptref.modules.model import Module
from ptref.pickles import reader as pickles
from ptref.values.calls import ValueHandler

_WITH_TABLE = "FORMAT_WITH_STRING_TABLE"


class SourceRange(NamedTuple):
    offset: int  # The byte of the module's code from which on this holds.
    file: str | None
    first_line: int  # That of `text` in the file.
    text: str
    start: int  # In bytes of `text`.
    end: int


class _DebugHandler(ValueHandler):
    def text(self, data: bytes) -> str:
        return data.decode("utf-8", "surrogateescape")


def source_ranges(module: Module, qualifier: str) -> list[SourceRange]:
    """Those of one source. There are none if it has no debug record, or that was skipped."""
    record = module.other_records.get(debug_record(qualifier))
    if record is None:
        return []
    values = _DebugHandler()
    place = record.memory.payload
    limits = limits_for(place.entry.compressed_size if isinstance(place, Record) else record.nbytes)
    limits.check("pickle", record.nbytes, pickles.BYTES)
    match pickles.read(io.BytesIO(record.peek().data), values, limits):
        case str(mark), tuple(texts), tuple(rows) if mark == _WITH_TABLE:
            return list(_ranges(rows, texts, values))
        case tuple(rows):
            return list(_ranges(rows, None, values))
    raise _malformed()


def _malformed() -> FormatError:
    return FormatError("SCRIPT-DEBUG", "a debug record holds something else than source ranges")


def _ranges(rows: tuple[Any, ...], texts: Any, values: ValueHandler) -> Iterator[SourceRange]:
    sources: dict[int, tuple[str | None, int, str]] = {}  # Most rows share theirs.
    for row in rows:
        match row:
            case int(offset), (source, int(start), int(end)), *_:
                if id(source) not in sources:
                    sources[id(source)] = _source(source, texts, values)
                yield SourceRange(offset, *sources[id(source)], start, end)
            case _:
                raise _malformed()


def _source(source: Any, texts: Any, values: ValueHandler) -> tuple[str | None, int, str]:
    match source:
        case str(text), str() | None as file, int(line) if texts is None:
            return file, line, text
        case list(numbers), file, int(line) if texts is not None:
            values.budget.spend(len(numbers))
            if all(type(n) is int and 0 <= n < len(texts) for n in (*numbers, file)):
                values.budget.spend_on(lines := [texts[number] for number in numbers])
                if all(isinstance(each, str) for each in (*lines, texts[file])):
                    return texts[file] or None, line, "".join(lines)
    raise _malformed()
