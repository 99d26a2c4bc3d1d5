"""Generated lines of PyTorch. Each shrinks to a float32 tensor of one element."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from hypothesis.strategies import DrawFn

from ptconform.catalog.dtypes import all_dtypes
from ptconform.properties import values
from ptconform.properties.values import chance, pick, some, weighted
from ptref.values.views import extent

_PLAIN_DTYPES = [
    each
    for each in all_dtypes().values()
    if each.kind != "quantized" and not (each.since or each.only_in_modules)
]
DTYPES = ["float32", "int64", *(d.name for d in _PLAIN_DTYPES if d.feature != "tensors")]
WITH_CLASS = [name for name in DTYPES if all_dtypes()[name].storage]
SIGNED = ("float32", "float64", "int64", "complex64", "complex128")

_LARGEST_TENSOR = 600
_LENGTHS = (*sorted((1, 2, 2, 3, 3, 4, 5) * 10), 8, 17, 33, 64, 0)  # In the order of shrinking.
_USUAL_KEYS = ("weight", "bias", "fc.weight", "0", "1", "state_dict", "model", "a.b", "a", "step")
_EDGE_NUMBERS = [
    sign * (2**bits + step)
    for bits in (0, 7, 8, 15, 16, 31, 32, 53)
    for step in (0, -1, 1)
    for sign in (1, -1)
]
_OTHER_KEYS = ("0.5", "None", "(0, 1)", '("a", 2)', 'b"k"', "torch.float16", "2**64")
_OTHER_VALUES = (
    "[]", "{}", "()", 'b"\\x00\\xff"', 'bytearray(b"a")', "{1, 2}", "1.5 - 2j", "Counter([3, 3])",
    "torch.Size([2, 3])", 'torch.device("cuda:1")', "torch.bfloat16", "-2**70",
)  # fmt: skip
_UNSAVED_VALUES = (
    'b""', "frozenset([1])", "np.float64(0.5)", "np.arange(1, 4, dtype=np.int16)",
    "argparse.Namespace(lr=0.1)", "deque([1])",
)  # fmt: skip


def dtype(draw: DrawFn, among: Sequence[str] = DTYPES) -> str:
    """Mostly one of the core, which no loader may refuse."""
    return pick(draw, among if chance(draw, 3) else among[:2])


def distinct(count: int, name: str, first: int = 1) -> str:
    """A flat tensor whose neighbours differ, and none of whose numbers is zero."""
    element, end = all_dtypes()[name], first + count
    if name in ("float32", "int64"):
        return f"torch.arange({first}{'.' * (name == 'float32')}, {end})"
    if element.kind == "bool":
        return f"(torch.arange({first}, {end}) * 5 % 7 % 2).to(torch.bool)"
    if element.storage is None:
        numbers = f"torch.arange({first}, {first + count * element.size}) % 119 + 1"
        return f"({numbers}).to(torch.uint8).view(torch.{name})"
    if element.kind == "complex":
        return f"(torch.arange({first}., {end}) * (1 + 2j)).to(torch.{name})"
    return f"(torch.arange({first - 1}, {end - 1}) % 127 + 1).to(torch.{name})"


def any_bits(draw: DrawFn, name: str) -> str:
    element = all_dtypes()[name]
    data = bytearray()
    for _ in range(pick(draw, range(1, 7)) * element.size // element.unit):
        data += _unit(draw, element.part or name)
    return f"torch.tensor({list(data)}, dtype=torch.uint8).view(torch.{name})"


def _unit(draw: DrawFn, name: str) -> bytes:
    element = all_dtypes()[name]
    if element.kind == "bool":
        return bytes([1 - pick(draw, (0, 1))])
    edges = (1, 0, 0x7F, 0x80, 0xFF, 0xF0, 0x7C)
    choices = range(256) if chance(draw, 2) else edges
    bits = int.from_bytes(bytes(pick(draw, choices) for _ in range(element.size)), "little")
    if name in ("float32", "float64"):  # A processor may make a signalling NaN quiet in passing.
        assert element.float
        fraction, ones = int(element.float["fraction"]), (1 << int(element.float["exponent"])) - 1
        if bits >> fraction & ones == ones and bits % (1 << fraction):
            bits |= 1 << fraction - 1
    return bits.to_bytes(element.size, "little")


def shape(draw: DrawFn) -> tuple[int, ...]:
    rank = pick(draw, (1, 1, 2, 2, 2, 3, 3, 4, 4, 5, 0, 7))
    lengths: list[int] = []
    for _ in range(rank):
        length = pick(draw, _LENGTHS)
        lengths.append(length if math.prod(lengths) * length <= _LARGEST_TENSOR else 1)
    return tuple(lengths)


def _reshaped(flat: str, lengths: tuple[int, ...]) -> str:
    if not lengths:
        return f"{flat}[0]"
    return flat if len(lengths) == 1 else f"{flat}.reshape{lengths}"


def whole(draw: DrawFn, name: str, first: int = 1) -> str:
    """A contiguous tensor that takes all of its storage."""
    lengths = shape(draw)
    if 0 in lengths:
        return f"torch.zeros({', '.join(map(str, lengths))}, dtype=torch.{name})"
    return _reshaped(distinct(math.prod(lengths), name, first), lengths)


@dataclass(frozen=True)
class View:
    count: int  # The elements that its storage needs at the least.
    text: str  # What follows a flat tensor of just that many.


def view(draw: DrawFn) -> View:
    return weighted(draw, (2, lambda: _sliced(draw)), (1, lambda: _strided(draw)))


def _sliced(draw: DrawFn) -> View:
    return sliced(draw, tuple(length or 1 for length in shape(draw)) or (1,))


def sliced(draw: DrawFn, base: tuple[int, ...], most: float = math.inf) -> View:
    """As programs come by their views. None is expanded past the most elements."""
    text, lengths = _reshaped("", base), list(base)
    if chance(draw, 2):
        parts = [_index(draw, length) for length in base[: pick(draw, range(1, len(base) + 1))]]
        text += f"[{', '.join(part for part, _ in parts)}]"
        lengths = [left for _, left in parts if left is not None] + lengths[len(parts) :]
    if len(lengths) > 1 and chance(draw, 2):
        axes = list(range(len(lengths)))
        order = tuple(axes.pop(pick(draw, range(len(axes)))) for _ in lengths)
        text, lengths = f"{text}.permute{order}", [lengths[axis] for axis in order]
    if 1 in lengths and chance(draw, 4):
        wider = [pick(draw, (2, 1, 3)) if length == 1 else length for length in lengths]
        text += f".expand({', '.join(map(str, wider))})" * (math.prod(wider) <= most)
    return View(math.prod(base), text)


def _index(draw: DrawFn, length: int) -> tuple[str, int | None]:
    """An index into one dimension, and the length that it leaves."""
    if not chance(draw, 2):
        return ":", length
    start = pick(draw, range(length))
    if chance(draw, 5):
        return str(start), None
    end = start if chance(draw, 20) else length - pick(draw, range(length - start))
    step = pick(draw, (1, 1, 2, 3))
    text = f"{start or ''}:{end if end < length else ''}" + f":{step}" * (step > 1)
    return text, len(range(start, end, step))


def _strided(draw: DrawFn) -> View:
    lengths = shape(draw)
    strides = tuple(pick(draw, (1, 0, 2, 3, 4, 6, 7, 12, *lengths)) for _ in lengths)
    offset = pick(draw, (0, 0, 1, 2, 3, 4, 8, 255, 256))
    count = offset + max(1, extent(lengths, strides)) + pick(draw, (0, 0, 1, 5))
    return View(count, f".as_strided({lengths}, {strides}, {offset})")


def flags(draw: DrawFn, name: str) -> str:
    conj = name.startswith("complex") and name in SIGNED and chance(draw, 2)
    return ".conj()" * conj + "._neg_view()" * (name in SIGNED and chance(draw, 12))


def as_parameter(draw: DrawFn, tensor: str, name: str) -> str:
    if not chance(draw, 10):
        return tensor
    trains = name == "float32" and not chance(draw, 3)
    return f"nn.Parameter({tensor}{'' if trains else ', requires_grad=False'})"


def shared(draw: DrawFn, among: Sequence[str] = DTYPES) -> tuple[str, list[str]]:
    """Statements that make some storages, and tensors that are views of them."""
    setup, tensors = "", list[str]()
    for number, _ in enumerate(at_least_once(draw, 3)):
        name, variable = dtype(draw, among), "xyzv"[number]
        views = [view(draw) for _ in at_least_once(draw, 4)]
        count = max(each.count for each in views) + pick(draw, (0, 0, 1, 7))
        setup += f"{variable} = {distinct(count, name, 1 + 20 * number)}; "
        for each in views:
            start = pick(draw, range(count - each.count + 1))
            # An offset of as_strided counts from the storage's start, and not from the slice's.
            is_whole = each.count == count or each.text.startswith(".as_strided")
            part = "" if is_whole else f"[{start}:{start + each.count}]"
            place = len(tensors) - pick(draw, range(len(tensors) + 1))
            tensors.insert(place, variable + part + each.text)
        tensors += [variable] * pick(draw, (0, 0, 0, 1, 2))
    return setup, tensors


def at_least_once(draw: DrawFn, more: int) -> list[None]:
    return [None, *some(draw, more)]


def names_for(tensors: Sequence[str]) -> list[str]:
    return ["w"] if len(tensors) == 1 else [f"t{number}" for number in range(len(tensors))]


def flat_dict(tensors: Sequence[str]) -> str:
    return named(dict(zip(names_for(tensors), tensors, strict=True)))


def named(items: dict[str, str]) -> str:
    return _dict({f'"{name}"': item for name, item in items.items()})


def _dict(pairs: dict[str, str]) -> str:
    return "{" + ", ".join(f"{key}: {item}" for key, item in pairs.items()) + "}"


class Tree:
    """Containers within each other. Each tree uses only some kinds, so that few are refused."""

    def __init__(self, draw: DrawFn, tensor: Callable[[], str], *, for_saving: bool = False):
        self._draw = draw
        self._tensor = tensor
        self._containers = [
            "dict",
            *(k for k in ("list", "tuple", "OrderedDict") if chance(draw, 2)),
        ]
        self._keys: list[Callable[[], str]] = [lambda: f'"{pick(draw, ("w", *_USUAL_KEYS))}"']
        self._values: list[Callable[[], str]] = []
        for one_in, makers, maker in (
            (3, self._keys, lambda: ascii(values.word(draw))),
            (3, self._keys, lambda: str(pick(draw, _EDGE_NUMBERS))),
            (8, self._keys, lambda: pick(draw, _OTHER_KEYS)),
            (2, self._values, self._plain),
            (5, self._values, lambda: pick(draw, _OTHER_VALUES)),
            (0 if for_saving else 6, self._values, lambda: pick(draw, _UNSAVED_VALUES)),
        ):
            if one_in and chance(draw, one_in):
                makers.append(maker)

    def container(self, depth: int) -> str:
        """It holds at least one tensor."""
        draw = self._draw
        kind, items = pick(draw, self._containers), [self._branch(depth)]
        for _ in some(draw, 4):
            is_value = self._values and chance(draw, 2)
            item = pick(draw, self._values)() if is_value else self._branch(depth)
            items.insert(len(items) - pick(draw, range(len(items) + 1)), item)
        if kind == "list":
            return f"[{', '.join(items)}]"
        if kind == "tuple":
            return f"({', '.join(items)}{',' * (len(items) == 1)})"
        pairs: dict[str, str] = {}
        for item in items:
            key = pick(draw, self._keys)()
            pairs[f'"k{len(pairs)}"' if key in pairs else key] = item
        return _dict(pairs) if kind == "dict" else f"OrderedDict({_dict(pairs)})"

    def _branch(self, depth: int) -> str:
        return self.container(depth - 1) if depth and chance(self._draw, 3) else self._tensor()

    def _plain(self) -> str:
        draw = self._draw
        return weighted(
            draw,
            (1, lambda: pick(draw, ("None", "True", "False"))),
            (2, lambda: str(pick(draw, _EDGE_NUMBERS))),
            (1, lambda: pick(draw, ("0.5", "-0.", "1e300", "0.1", 'float("inf")'))),
            (1, lambda: ascii(values.word(draw))),
            (1, lambda: f'"x" * {pick(draw, (0, 255, 256, 300))}'),
        )
