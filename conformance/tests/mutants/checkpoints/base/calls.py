"""What calls and states make, other than tensors (spec/values.md)."""

from collections import Counter, OrderedDict

from mutants.checkpoints.base.machine import hashable
from mutants.checkpoints.base.model import (
    Array,
    Named,
    NumpyDtype,
    Object,
    Python2Text,
    Size,
    Tensor,
    is_global,
)
from mutants.errors import RefusalError, require

VALUE_CALLS = {
    "collections.OrderedDict": "ordered_dict",
    "collections.Counter": "counter",
    "_codecs.encode": "encoded",
    "builtins.bytes": "bytes",
    "builtins.bytearray": "bytearray",
    "builtins.set": "set",
    "builtins.frozenset": "frozenset",
    "builtins.complex": "complex",
    "torch.Size": "size",
    "torch.device": "device",
    "torch.serialization._get_layout": "layout",
    "copyreg._reconstructor": "reconstructed",
    "numpy.dtype": "numpy_dtype",
} | {
    f"numpy.{core}.{name}": maker
    for core in ("core", "_core")
    for name, maker in [
        ("multiarray.scalar", "scalar"),
        ("multiarray._reconstruct", "array"),
        ("numeric._frombuffer", "array_from_buffer"),
    ]
}


def invoke(method, arguments):
    """Refuses a wrong number of arguments, without hiding a TypeError within the method."""
    most = method.__code__.co_argcount - 1
    least = most - len(method.__defaults__ or ())
    takes_more = method.__code__.co_flags & 4
    require(least <= len(arguments) and (takes_more or len(arguments) <= most), "other arguments")
    return method(*arguments)


def typed(value, kind):
    require(isinstance(value, kind), "another type")
    return value


def items_of(value, *counts):
    require(len(typed(value, tuple | list)) in counts, "another number of items")
    return value


class Calls:
    def call(self, function, arguments):
        typed(arguments, tuple)
        if isinstance(function, Object):
            return self.call_of_object(arguments)
        require(is_global(function), "cannot be called")
        if function.name == "builtins.getattr" and is_global(arguments[0]):
            return self.inner_class(*arguments)
        if maker := self.maker_of(function.name):
            return self.make(maker, arguments)
        return self.make_object(function.name, arguments)

    def call_of_object(self, arguments):
        return self.make_object("", arguments)

    def inner_class(self, outer, name):
        return Named("global", f"{outer.name}.{name}")

    def maker_of(self, name):
        return self.rebuilder_of(name) or VALUE_CALLS.get(name)

    def make(self, maker, arguments):
        return invoke(getattr(self, f"make_{maker}"), arguments)

    def make_object(self, name, arguments):
        return Object(name, arguments)

    def make_reconstructed(self, kind, base, state):
        return self.call(kind, () if state is None else (state,))

    def make_ordered_dict(self, pairs=()):
        made = OrderedDict()
        for pair in pairs.items() if isinstance(pairs, dict) else typed(pairs, list | tuple):
            self.set_item(made, *items_of(pair, 2))
        return made

    def make_counter(self, counts=None):
        return Counter(typed(counts or {}, dict))

    def as_bytes(self, value):
        if isinstance(value, Python2Text):
            return value.encode()
        return bytes(typed(value, bytes | bytearray))

    def make_encoded(self, text, encoding):
        require(encoding in ("latin1", "latin-1"), "another encoding")
        return typed(text, str).encode("latin1")

    def make_bytes(self):
        return b""

    def make_bytearray(self, data=b"", encoding=None):
        return bytearray(self.make_encoded(data, encoding) if encoding else self.as_bytes(data))

    def make_set(self, items=()):
        return set(map(hashable, typed(items, list | tuple)))

    def make_frozenset(self, items=()):
        return frozenset(self.make_set(items))

    def make_complex(self, real, imaginary):
        return complex(typed(real, int | float), typed(imaginary, int | float))

    def make_size(self, lengths):
        return Size(typed(lengths, tuple | list))

    def make_device(self, kind, index=None):
        return Named("device", kind if index is None else f"{kind}:{index}")

    def make_layout(self, name):
        return Named("layout", typed(name, str))

    def make_numpy_dtype(self, code, aligned, copied):
        return NumpyDtype(code)

    def make_scalar(self, dtype, data):
        return Array(typed(dtype, NumpyDtype), (), self.as_bytes(data))

    def make_array(self, kind, shape, code):
        return Array()

    def make_array_from_buffer(self, data, dtype, shape, order, axes=None):
        return Array(typed(dtype, NumpyDtype), shape, self.as_bytes(data), order == "F", axes)

    # States

    def build(self, target, state):
        match target:
            case Object():
                self.build_object(target, state)
            case OrderedDict() | Counter():
                self.build_dict(target, typed(state, dict))
            case NumpyDtype():
                self.build_numpy_dtype(target, typed(state, tuple))
            case Array():
                self.build_array(target, *items_of(state, 5)[1:])
            case Tensor():
                self.build_tensor(target, state)
            case _:
                raise RefusalError("cannot take a state")

    def build_object(self, target, state):
        target.state = state

    def build_dict(self, target, state):
        vars(target).update(state)

    def build_numpy_dtype(self, target, state):
        target.order = state[1]

    def build_array(self, target, shape, dtype, is_column_major, data):
        target.shape, target.dtype, target.is_column_major = shape, dtype, is_column_major
        target.data = data if isinstance(data, list) else self.as_bytes(data)
