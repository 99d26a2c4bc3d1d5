"""Which write calls are legal, and what the archive must hold after those that were taken."""

import re
from typing import Literal, NamedTuple

from msgspec import Struct

from ptconform.adapter.messages import Call
from ptconform.catalog.record_names import ID_NAME, VERSION_NAMES
from ptconform.ops.write_records import calls
from ptconform.verdict import Expect
from ptref.container.layout import MAX_16

SAFE_ALIGNMENT = 65504  # Up to here, the padding always fits its 16-bit length.


class Demand(NamedTuple):
    expect: Expect
    rule: str | None = None


ACCEPT = Demand("accept")


class Wanted(Struct, frozen=True, gc=False):
    """A record that the archive must hold."""

    kind: Literal["stored", "deflated", "zeros", "reserved"]
    size: int
    data: bytes = b""


class WriterModel:
    def __init__(self, file_name: str) -> None:
        last = file_name.rpartition("/")[2]
        self.folder = last.rpartition(".")[0] if "." in last else last
        self.records: dict[str, Wanted] = {}
        self.dropped_ids: list[bytes] = []
        self.alignment = 64
        self.crc = True
        self.version = 3
        self.closed = False

    def demand(self, call: Call) -> Demand:
        if self.closed:
            return Demand(
                "either" if isinstance(call, calls.MinVersion) else "reject", "WRITE-CLOSED"
            )
        match call:
            case calls.Add():
                if (demand := self._demand_on_record(call)) is not ACCEPT:
                    return demand
            case calls.SetAlignment(alignment=0):
                return Demand("reject", "PAD-ZERO")
            case calls.SetAlignment() if call.alignment > SAFE_ALIGNMENT:
                return Demand("either", "PAD-OVERFLOW")
            case calls.MinVersion() if call.version > 10:
                return Demand("either", "VERSION-UNKNOWN")
        if self.alignment > SAFE_ALIGNMENT:
            return Demand("either", "PAD-OVERFLOW")
        return Demand("either", "VERSION-UNKNOWN") if self.version > 10 else ACCEPT

    def _demand_on_record(self, record: calls.Add) -> Demand:
        full_name = f"{self.folder}/{record.name}"
        if record.name in self.records:
            return Demand("reject", "NAME-UNIQUE")
        if len(full_name.encode()) > MAX_16:
            return Demand("reject", "NAME-LIMIT")
        if full_name.endswith("/") and _wanted(record).size:
            return Demand("reject", "NAME-SLASH")
        if "\0" in full_name:
            return Demand("either", "NAME-NUL")
        if record.name in VERSION_NAMES and not re.fullmatch(
            rb"([1-9]|10)\n?", _wanted(record).data
        ):
            return Demand("either", "VERSION-UNKNOWN")
        return ACCEPT

    def apply(self, call: Call) -> None:
        """Take note of a call that the writer accepted."""
        match call:
            case _ if self.closed:
                pass
            case calls.Add() if call.name != ID_NAME:
                self.records[call.name] = _wanted(call)
            case calls.Add():
                self.dropped_ids.append(_wanted(call).data)
            case calls.SetAlignment():
                self.alignment = call.alignment
            case calls.SkipCrc():
                self.crc = False
            case calls.MinVersion():
                self.version = max(self.version, call.version)
            case calls.Close():
                self.closed = True

    def closing_names(self) -> list[str]:
        """The records that `close` adds, in PyTorch's order."""
        names = []
        if not any(name in self.records for name in VERSION_NAMES):
            names.append("version" if self.version <= 5 else ".data/version")
        return [*names, *["byteorder"] * ("byteorder" not in self.records), ID_NAME]


def _wanted(call: calls.Add) -> Wanted:
    if isinstance(call, calls.PutZeros | calls.Reserve):
        return Wanted("zeros" if isinstance(call, calls.PutZeros) else "reserved", call.size)
    assert isinstance(call, calls.Put | calls.PutDeflated | calls.PutRepeated)
    data = bytes.fromhex(call.hex) * getattr(call, "times", 1)
    return Wanted("deflated" if isinstance(call, calls.PutDeflated) else "stored", len(data), data)
