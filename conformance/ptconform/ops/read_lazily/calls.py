"""The calls of read_lazily, as spec/protocol.md gives them."""

from typing import ClassVar

from ptconform.adapter.messages import NUMBER, Call, ValueType, left_to_judge
from ptconform.schemas import terms, values

_DESCRIPTION = {"name": terms.TEXT, "dtype": values.DTYPE, "shape": values.SHAPE}


class Describe(Call, frozen=True):
    value_type: ClassVar[ValueType] = left_to_judge(terms.list_of(terms.open_object(_DESCRIPTION)))


class Fetch(Call, frozen=True):
    value_type: ClassVar[ValueType] = left_to_judge(terms.ref("elements"))
    name: str


class BytesRead(Call, frozen=True):
    value_type: ClassVar[ValueType] = NUMBER


class LoadOther(Call, frozen=True):
    path: str = "other.pt"


LazyCall = Describe | Fetch | BytesRead | LoadOther
