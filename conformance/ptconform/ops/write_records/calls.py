"""The write calls, as spec/protocol.md gives them."""

from ptconform.adapter.messages import Call
from ptconform.building.archives.recipe import Hex, Size


class SetAlignment(Call, frozen=True):
    alignment: Size


class SkipCrc(Call, frozen=True):
    pass


class MinVersion(Call, frozen=True):
    version: Size


class Close(Call, frozen=True):
    pass


class Add(Call, frozen=True):
    """A call that adds a record."""

    name: str


class Put(Add, frozen=True):
    hex: Hex


class PutDeflated(Add, frozen=True):
    hex: Hex


class PutRepeated(Add, frozen=True):
    hex: Hex
    times: Size


class PutZeros(Add, frozen=True):
    size: Size


class Reserve(Add, frozen=True):
    size: Size
