"""A value as the list of tensors that the op `tensors` asks for."""

from mutants.checkpoints.base.elements import NUMPY_DTYPES
from mutants.checkpoints.base.model import Array, Object, Special, Storage, Tensor
from mutants.errors import require

MODULE_DICTS = ("_parameters", "_buffers", "_modules")
MOST_STEPS = 1 << 19  # A few bytes of a pickle can make any number of paths.


class Listing:
    def listed(self, value):
        self.steps = 0
        return [self.entry(path, tensor) for path, tensor in self.found(value)]

    def found(self, value):
        return list(self.walk(value, ()))

    def is_way_back(self, value, within):
        return id(value) in within

    def walk(self, value, path, within=()):
        if self.is_way_back(value, within):
            return
        self.steps += 1
        require(self.steps < MOST_STEPS, "too many paths")
        if isinstance(value, Tensor):
            yield path, value
        for key, child in self.children(value):
            yield from self.walk(child, (*path, key), (*within, id(value)))
        yield from ((path, tensor) for tensor in self.optional(value))

    def children(self, value):
        match value:
            case dict():
                return list(value.items())
            case list() | tuple():
                return list(enumerate(value))
            case Object(state=dict()):
                return self.module_children(value.state)
        return []

    def module_children(self, state):
        return [pair for name in MODULE_DICTS for pair in self.children(state.get(name))]

    def optional(self, value):
        return []

    def name_of(self, path):
        return ".".join(str(key) if isinstance(key, str | int) else "?" for key in path)

    def shape_of(self, tensor):
        return list(tensor.size)

    def described(self, tensor):
        return {"dtype": tensor.dtype.name, "shape": self.shape_of(tensor)}

    def contents(self, tensor):
        return self.described(tensor) | {"hex": self.elements(tensor).hex()}

    def entry(self, path, tensor):
        return {"name": self.name_of(path)} | self.contents(tensor)


class OptionalKinds:
    """Put before the loader, it sends the optional kinds of tensor too."""

    def optional(self, value):
        match value:
            case Array() if value.dtype.code in NUMPY_DTYPES:
                return [self.array_as_tensor(value)]
            case Storage():
                return [self.storage_as_tensor(value)]
            case Special(type="sparse"):
                return [self.densified(value)]
            case Special(type="quantized"):
                return [self.dequantized(value)]
            case Special(type="nested"):
                return value.parts["items"]
        return []
