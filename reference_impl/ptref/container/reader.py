"""Reading records by name.

Opening reads the directory and the version. Everything else waits until it is asked for.
"""

from ptref.container import (
    debug_filter,
    directory,
    names,
    payload,
    serialization_id,
    versions,
)
from ptref.container.directory import Entry
from ptref.errors import FormatError, MissingRecordError
from ptref.limits import Limits, past_limit
from ptref.source import Source

_LONGEST_WORD = 1 << 20  # Real version and id records have at most 40 bytes.


class Archive:
    """With `skip_debug` set, records named *.debug_pkl are hidden."""

    def __init__(
        self, source: Source, limits: Limits | None = None, *, skip_debug: bool = False
    ) -> None:
        self.source = source
        self.skip_debug = skip_debug
        self.entries = directory.read(source, limits)  # With those outside the folder.
        self._index = names.Index(self.entries)
        self.archive_name = self._index.folder
        self.version = self._read_version()

    @property
    def serialization_id(self) -> str:
        """The id as it is stored, unchecked, or the empty string."""
        if serialization_id.NAME not in self._index:
            return ""
        return names.decode(self.get_short(serialization_id.NAME, "ID-READ"))

    def names(self) -> list[str]:
        """The record names, in directory order."""
        return [name for name in self._index.names() if not self._hides(name)]

    def has(self, name: str) -> bool:
        return not self._hides(name) and name in self._index

    def entry(self, name: str) -> Entry:
        entry = self._index.find(name)
        if entry is None:
            raise MissingRecordError("READ-MISSING", f"the archive has no record {name!r}")
        return entry

    def size(self, name: str) -> int:
        """The record's length once inflated."""
        return self.entry(name).size

    def offset(self, name: str) -> int:
        """Where the payload starts."""
        return payload.locate(self.source, self.entry(name))

    def header_offset(self, name: str) -> int:
        return self.entry(name).header_offset

    def get(self, name: str) -> bytes:
        """The whole record; empty if the filter hides it."""
        if self._hides(name):
            return b""
        return payload.whole(self.source, self.entry(name))

    def get_short(self, name: str, rule: str) -> bytes:
        """A record that should hold a word or a number. A long one is refused under `rule`."""
        if (size := self.entry(name).work) > _LONGEST_WORD:
            problem = f"{name!r} has {size} bytes, past the limit of {_LONGEST_WORD}"
            raise past_limit("short_record", problem, rule, self.header_offset(name))
        return self.get(name)

    def _hides(self, name: str) -> bool:
        return self.skip_debug and debug_filter.matches(name)

    def _read_version(self) -> int:
        for name in versions.NAMES:
            if name in self._index:
                return versions.parse(self.get_short(name, "VERSION-UNPARSABLE"), self.offset(name))
        message = f"the folder {self.archive_name[:80]!r} has no version record"
        causes = "this ZIP file is no PyTorch archive, or one zipped again without its folder"
        at = directory.offset_in(self.source)
        raise FormatError("VERSION-MISSING", f"{message}, so {causes}", at)
