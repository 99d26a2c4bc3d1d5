"""Generated lines for modules and optimizers. Each shrinks to one small tensor."""

from collections.abc import Callable
from itertools import count

from hypothesis.strategies import DrawFn

from ptconform.properties import lines, real_sizes, values
from ptconform.properties.lines import DTYPES, at_least_once
from ptconform.properties.values import chance, pick, some, weighted

_NAMES = ("w", "weight", "bias", "w2", "0", "1", "10", "fc", "running_mean", "a/0", "training")
_INTEGERS = ("1", "0", "-1", "255", "256", "65536", "2**31", "-2**31", "2**53 + 1", "-2**63")
_FLOATS = ("0.5", "1.", "0.", "-0.", "0.1", "1e300", 'float("inf")')
_ODD_CHARACTERS = dict.fromkeys([*range(32), *b'."\\'], "_")  # These have cases of their own.
_ADAM = (
    ("step", "exp_avg", "exp_avg_sq", "max_exp_avg_sq?"),
    '"betas": ({0}, 0.5), "eps": 1e-8, "weight_decay": {0}, "amsgrad": True',
)
# The fields of a state, of which those with ? may be left out, and the options beside lr.
OPTIMIZERS = {
    "SGD": (
        ("momentum_buffer",),
        '"momentum": {0}, "dampening": 0., "weight_decay": 0., "nesterov": False',
    ),
    "Adagrad": (
        ("step", "sum"),
        '"lr_decay": {0}, "weight_decay": 0., "initial_accumulator_value": 1., "eps": 1e-10',
    ),
    "Adam": _ADAM,
    "AdamW": _ADAM,
    "RMSprop": (
        ("step", "square_avg", "momentum_buffer?", "grad_avg?"),
        '"alpha": {0}, "eps": 1e-8, "weight_decay": 0., "momentum": 0.5, "centered": True',
    ),
}


class Modules:
    """`keys` makes archives of the C++ API, and not instances. With `plain`, only tensors."""

    def __init__(self, draw: DrawFn, *, keys: bool = False, plain: bool = False) -> None:
        self._draw, self._keys = draw, keys
        self._has_values = not plain and chance(draw, 2)
        self._has_roles = not plain
        self._firsts, self._classes = count(1, 10), count()
        self._has_large = chance(draw, 10)  # One at the most, which a request has room for.
        self.setup, self._views = lines.shared(draw, DTYPES) if chance(draw, 4) else ("", [])

    def line(self) -> str:
        root = self._module(2, is_root=True)
        return self.setup + (
            f"archive{root.removeprefix('keys')}" if self._keys else f"module({root})"
        )

    def tensor(self) -> str:
        if self._views:
            return pick(self._draw, self._views)
        name = lines.dtype(self._draw) if chance(self._draw, 3) else "float32"
        is_large, self._has_large = self._has_large, False
        if is_large:
            return real_sizes.tensor(self._draw, name)
        return lines.whole(self._draw, name, next(self._firsts))

    def _name(self) -> str:
        if chance(self._draw, 5):
            return "n" + values.word(self._draw).translate(_ODD_CHARACTERS)
        return pick(self._draw, _NAMES)

    def _module(self, depth: int, *, is_root: bool = False) -> str:
        draw, own = self._draw, dict[str, str]()
        roles: tuple[list[str], ...] = ([], [], [])  # Parameters, buffers and plain tensors.
        for turn, _ in enumerate(at_least_once(draw, 4) if is_root else some(draw, 4)):
            name, is_first = values.unused(self._name(), own), is_root and not turn
            if not is_first and depth and chance(draw, 3):
                own[name] = self._module(depth - 1)
            elif not is_first and self._has_values and chance(draw, 2):
                own[name] = self._value(2)()
            else:
                own[name] = self.tensor()
                pick(draw, roles if self._has_roles and not is_first else roles[:2]).append(name)
        listed = "{" + ", ".join(f"{name!a}: {text}" for name, text in own.items()) + "}"
        if self._keys:
            return f"keys({listed}, {roles[1]!a}, {roles[2]!a})"
        cls = pick(draw, ("M{}", "a.M{}", "m{}.Linear")).format(next(self._classes))
        return f'instance("{cls}", {listed}, {roles[0]!a}, {roles[1]!a})'

    def _value(self, depth: int) -> Callable[[], str]:
        """What makes values of one type, as a list needs them."""
        draw = self._draw
        simple: list[Callable[[], str]] = [
            lambda: pick(draw, _INTEGERS),
            lambda: pick(draw, _FLOATS),
            lambda: pick(draw, ("True", "False")),
            lambda: ascii(values.word(draw)),
            self.tensor,
            lambda: f'torch.device("{pick(draw, ("cpu", "cuda:1"))}")',
        ]
        if not depth or not chance(draw, 2):
            return pick(draw, simple)
        item, other, key = self._value(depth - 1), self._value(depth - 1), pick(draw, simple[::3])

        def several(make: Callable[[], str]) -> str:
            return ", ".join(make() for _ in at_least_once(draw, 2))

        return pick(
            draw,
            (
                lambda: f"[{several(item)}]",
                lambda: f"({item()}, {other()})",
                lambda: "{" + several(lambda: f"{key()}: {item()}") + "}",
            ),
        )


def optimizer(draw: DrawFn, *, old: bool = False) -> str:
    kind, numbers = pick(draw, list(OPTIMIZERS)), count(1, 3)
    listed, options = OPTIMIZERS[kind]
    fields = [name.rstrip("?") for name in listed if not name.endswith("?") or chance(draw, 2)]
    fields = [name for name in fields if not (old and kind == "RMSprop" and name == "step")]
    sizes = [pick(draw, (1, 2, 3, 11)) for _ in at_least_once(draw, 0 if old else 2)]

    def field(name: str) -> str:
        if name == "step":
            return pick(draw, ("1", "300", "2**31"))
        return lines.distinct(2, "float32", next(numbers))

    def state() -> str:
        return lines.named({name: field(name) for name in fields})

    if old:  # Its lists have no gaps, and Adagrad's have every parameter.
        held = sizes[0] - (0 if kind == "Adagrad" else pick(draw, range(sizes[0])))
        rows = [state() if position < held else "None" for position in range(sizes[0])]
        return f'optimizer("{kind}", [{", ".join(rows)}])'
    states = ", ".join(weighted(draw, (3, state), (1, lambda: "None")) for _ in range(sum(sizes)))
    groups = ", ".join(
        f'{{"lr": {rate}, {options.format(pick(draw, ("0.5", "0.", "0.9")))}}}'
        for rate in ("0.1", "1.", "0.25")[: len(sizes)]
    )
    return f'optimizer("{kind}", [{states}], [{groups}], sizes={sizes})'
