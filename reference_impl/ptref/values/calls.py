"""What a checkpoint's calls and states stand for. Whatever is not listed stays inert."""

from collections import OrderedDict
from typing import Any

from ptref.memory import Memory
from ptref.pickles.inert import Global, Object
from ptref.pickles.reader import CallHandler, malformed
from ptref.values import arrays, dtypes, plain, typed
from ptref.values.rebuild import PARAMETER, Rebuilder
from ptref.values.storage import Storage

# No other call is looked into, so its arguments cost nothing however often they are shared.
_PACKAGES = ("torch.", "numpy.", "collections.", "builtins.", "copyreg.", "_codecs.")


class ValueHandler(Rebuilder, CallHandler):
    """A format adds what its persistent ids mean, and where each key's bytes are."""

    def __init__(self) -> None:
        self._storages: dict[tuple[Memory, str | None, str], Storage] = {}

    def storage(self, memory: Memory, dtype: str | None, device: str) -> Storage:
        """One object for each storage, however often it is named (STORAGE-SHARED)."""
        made = Storage(memory, dtype, memory.size, device)
        return self._storages.setdefault((memory, dtype, device), made)

    def whole(self, storage: Storage, element: dtypes.DType) -> Storage:
        return self.storage(storage.memory, storage.dtype, storage.device)

    def call(self, callee: Global | Object, args: tuple[Any, ...], *, new: bool) -> Any:
        value: Any = None
        name = callee.dotted if isinstance(callee, Global) else ""
        # Each tensor makes these two calls, so they go by the shortest way.
        if name == "collections.OrderedDict" and not args:
            return OrderedDict()
        is_dense = name == "torch._utils._rebuild_tensor_v2"
        if is_dense and (tensor := self.dense_v2(args)) is not None:
            self.budget.spend(len(args) + 2 * len(tensor.shape))
            return tensor
        if name.startswith(_PACKAGES) and (args or callee != PARAMETER):
            self.budget.spend_on(args)
            value = self.rebuild(name, args)
            value = plain.call(name, args, self.budget) if value is None else value
            if isinstance(value, Object):  # It is another spelling of NEWOBJ.
                return self.call(value.callable, (), new=True)
            value = arrays.call(name, args) if value is None else value
            value = typed.call(name, args, self.budget) if value is None else value
        return super().call(callee, args, new=new) if value is None else value

    def build(self, target: Any, state: Any) -> Any:
        if isinstance(target, Object):
            if not target.name.startswith(_PACKAGES):
                return super().build(target, state)
            self.budget.spend(len(target.args))
        self.budget.spend_on(state)
        if isinstance(target, OrderedDict):
            return _with_attributes(target, state)
        built = self.fill(target, state)
        if built is None and isinstance(target, Object):
            built = arrays.build(target, state)
        return super().build(target, state) if built is None else built


def _with_attributes(target: OrderedDict[Any, Any], state: Any) -> OrderedDict[Any, Any]:
    """A state dict's `_metadata` is no item of it (VALUE-STATE-DICT)."""
    if not isinstance(state, dict):
        raise malformed(f"an OrderedDict's state is a {type(state).__name__}")
    for name in state:
        if not isinstance(name, str) or hasattr(OrderedDict, name):
            raise malformed("an OrderedDict's attribute has no name, or that of a method")
    vars(target).update(state)
    return target
