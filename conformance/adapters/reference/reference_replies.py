"""From what ptref returns or raises to an answer."""

import math
import os
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

import ptref
from ptconform.values.graphs import Grapher, as_read
from ptconform.values.parts import compound_parts
from ptref.limits import past_limit
from ptref.values import dtypes

Message = dict[str, Any]
NO_VALUE: Message = {"value": None}  # One for all, since a request can have 66,000 calls.
REFUSALS = (ptref.FormatError, OSError, MemoryError)
REPLY_MIB = int(os.environ.get("REFERENCE_REPLY_MIB", "32"))

_NODE, _DIMENSION = 100, 4  # In characters, and with an eye to what each costs to make.
_DIGITS = 5  # Those of a tensor's elements cost so little that so many count as one.
# Within Python's limits on recursion, and on the digits of an integer.
_DEEPEST, _LONGEST_INTEGER = 120, 14_000


class Room:
    """What is left of a reply. A few bytes of a file can stand for more than any reply holds."""

    def __init__(self) -> None:
        self.left = REPLY_MIB << 20

    def take(self, characters: int) -> None:
        self.left -= characters
        if self.left < 0:
            raise past_limit(
                "reply", f"the reply would be past the limit REFERENCE_REPLY_MIB={REPLY_MIB}"
            )

    def hex(self, data: bytes) -> str:
        self.take(2 * len(data))
        return data.hex()

    def elements(self, value: Any) -> bytes:
        if isinstance(value, ptref.Storage):
            self.take(2 * value.nbytes // _DIGITS)
        else:
            size = math.prod(value.shape) * dtypes.BY_NAME[value.dtype].size
            self.take(_NODE + 2 * size // _DIGITS + _DIMENSION * len(value.shape))
        if isinstance(value, ptref.SparseTensor):  # Any number of them can share their parts.
            self.take(sum(math.prod(each.shape) for each in (*value.indices, value.values)))
        return as_read(value)


class BoundedGrapher(Grapher):
    def __init__(self, room: Room | None = None, *, copies: bool = False) -> None:
        self._room, self._depth = room or Room(), 0
        self._tuples: dict[tuple[int, int], tuple[Any, Message | None, int]] = {}
        super().__init__(self._room.elements, copies=copies)

    def node(self, value: Any) -> Message:
        """No reference is made to a tuple, but from its second time on, its node stays the same."""
        if type(value) is not tuple:
            return self._counted(value)
        was_met = (place := (id(value), self._depth)) in self._tuples
        _, node, cost = self._tuples.get(place, (value, None, 0))
        if node is not None:
            self._room.take(cost)
            return node
        before, node = self._room.left, self._counted(value)
        self._tuples[place] = (value, node if was_met else None, before - self._room.left)
        return node

    def _counted(self, value: Any) -> Message:
        if isinstance(value, ptref.Module | np.dtype):
            message = f"the protocol has no node for a {type(value).__name__}"
            raise ptref.FormatError("FORMAT-UNKNOWN", message)
        if self._depth == _DEEPEST:
            raise past_limit(
                "reply", f"the value is nested past a reply's limit of {_DEEPEST} levels"
            )
        if isinstance(value, int) and value.bit_length() > _LONGEST_INTEGER:
            raise past_limit(
                "reply", f"an integer is past a reply's limit of {_LONGEST_INTEGER} bits"
            )
        self._depth += 1
        node = super().node(value)
        self._depth -= 1
        # Only the elements of tensors and storages have been counted already.
        is_counted = isinstance(value, ptref.AnyTensor | ptref.Storage)
        texts = (part for key, part in node.items() if not (is_counted and key == "hex"))
        self._room.take(_NODE + sum(len(each) for each in texts if isinstance(each, str | list)))
        return node


def graph(value: Any) -> Message:
    return BoundedGrapher().node(value)


def answer_each(calls: list[Message], known: dict[str, Callable[[Message], object]]) -> Message:
    results: list[Message] = []
    for call in calls:
        if call["call"] not in known:
            results.append({"unsupported": f"no call {call['call']}"})
            continue
        try:
            value = known[call["call"]](call)
            results.append(NO_VALUE if value is None else {"value": value})
        except REFUSALS as refusal:
            results.append({"rejected": str(refusal)})
    return {"results": results}


def entry(tensor: Any, room: Room | None = None) -> Message:
    return {
        "dtype": tensor.dtype,
        "shape": tensor.shape,
        "hex": (room or Room()).elements(tensor).hex(),
    }


def tensor_list(value: object) -> list[Message]:
    paths = value.state_dict().items() if isinstance(value, ptref.Module) else ptref.tensors(value)
    room = Room()
    listed = [each for name, tensor in paths for each in _entries(name, tensor, room)]
    return listed + [each for part in compound_parts(value) for each in _beside(part, room)]


def _entries(name: str, tensor: Any, room: Room) -> Iterator[Message]:
    """A wrapper has none of its own. The tensors within it are on paths too."""
    match tensor:
        case ptref.Tensor() | ptref.SparseTensor() | ptref.QuantizedTensor():
            yield {"name": name, **entry(tensor, room)}
        case ptref.NestedTensor() | ptref.JaggedTensor():
            for number, part in enumerate(tensor.unbind()):
                yield {"name": f"{name}.{number}", **entry(part, room)}
        case ptref.MetaTensor():
            room.take(_NODE + _DIMENSION * len(tensor.shape))
            yield {"name": name, "dtype": tensor.dtype, "shape": tensor.shape, "hex": ""}


def _beside(part: Any, room: Room) -> Iterator[Message]:
    """Storages and numpy's arrays, which may have any name."""
    if isinstance(part, ptref.Storage):
        dtype, shape, data = (
            part.element.name,
            [part.nbytes // part.element.size],
            room.elements(part),
        )
    elif isinstance(part, np.ndarray | np.generic) and part.dtype.name in dtypes.BY_NAME:
        room.take(2 * part.nbytes // _DIGITS)
        dtype, shape = part.dtype.name, list(part.shape)
        data = np.asarray(part, part.dtype.newbyteorder("<")).tobytes()
    else:
        return
    room.take(_NODE)
    yield {"name": f"({type(part).__name__})", "dtype": dtype, "shape": shape, "hex": data.hex()}
