"""The dtypes of spec/dtypes.yaml."""

from functools import cache
from typing import Any

import msgspec
import numpy as np

from ptconform import locations
from ptconform.files import yaml_document
from ptref.values import dtypes as ptref_dtypes


class DType(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    kind: str
    size: int
    feature: str
    storage: str | None = None
    cpp_storage: str | None = None
    only_in_modules: bool = False
    float: dict[str, int | str] | None = None
    part: str | None = None
    per_byte: int = 1
    since: str | None = None
    export: int | None = None

    @property
    def unit(self) -> int:
        """How many bytes a change of byte order reverses."""
        return self.size // 2 if self.part else self.size

    @property
    def numpy(self) -> np.dtype[Any]:
        """Little-endian, as the protocol's bytes are."""
        native = ptref_dtypes.BY_NAME[self.name].numpy
        return native if np.little_endian else native.newbyteorder("<")


@cache
def all_dtypes() -> dict[str, DType]:
    listed = yaml_document.read_bundled(locations.SPEC / "dtypes.yaml").decode(list[DType])
    return {dtype.name: dtype for dtype in listed}
