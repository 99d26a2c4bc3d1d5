"""Mistakes against spec/libraries.md."""

from collections import OrderedDict

from mutants.checkpoints.base.dtypes import DTYPES
from mutants.checkpoints.base.elements import NUMPY_DTYPES
from mutants.checkpoints.base.loader import Loader
from mutants.checkpoints.base.model import Tensor, is_global, tensor_of
from mutants.errors import refuse, require
from mutants.registry import mutant


@mutant("VALUE-CYCLE")
class GoesRoundOnce(Loader):
    def is_way_back(self, value, within):
        return within.count(id(value)) > 1


@mutant("VALUE-STATE")
class TupleStateIsOfSlots(Loader):
    def build_object(self, target, state):
        require(not isinstance(state, tuple) or len(state) == 2, "no pair")
        super().build_object(target, state)


@mutant("VALUE-MADE-CLASS")
class OnlyGlobalsAreCalled(Loader):
    def call_of_object(self, arguments):
        refuse("cannot be called")


@mutant("VALUE-METHOD")
class GetattrIsOfAClass(Loader):
    def make_object(self, name, arguments):
        require(name != "builtins.getattr", "no inner class")
        return super().make_object(name, arguments)


@mutant("VALUE-DERIVED")
class NewTakesNoArguments(Loader):
    def op_newobj(self):
        require(self.top() == (), "arguments")
        super().op_newobj()


@mutant("VALUE-EXTRA-STATE")
class StateDictIsFlat(Loader):
    def children(self, value):
        is_state_dict = isinstance(value, OrderedDict) and hasattr(value, "_metadata")
        inside = super().children(value)
        return [pair for pair in inside if not is_state_dict or isinstance(pair[1], Tensor)]


@mutant("VALUE-TENSOR-KEY")
class EqualTensorsAreOneKey(Loader):
    def set_item(self, target, key, value):
        super().set_item(target, self.elements(key) if isinstance(key, Tensor) else key, value)


@mutant("VALUE-NON-PERSISTENT")
class OneSuchBufferHidesAll(Loader):
    def module_children(self, state):
        hidden = {"_buffers": None} if state.get("_non_persistent_buffers_set") else {}
        return super().module_children(state | hidden)


@mutant("VALUE-UNINITIALIZED")
class UninitializedIsEmpty(Loader):
    def call(self, function, arguments):
        if is_global(function) and ".Uninitialized" in function.name:
            return tensor_of(b"", DTYPES["float32"], (0,))
        return super().call(function, arguments)


@mutant("VALUE-NUMPY-OTHER")
class DtypeMustBeOfNumbers(Loader):
    def make_numpy_dtype(self, code, aligned, copied):
        require(code in NUMPY_DTYPES, "an unknown dtype")
        return super().make_numpy_dtype(code, aligned, copied)
