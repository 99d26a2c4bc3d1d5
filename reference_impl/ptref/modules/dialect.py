"""What the pickles of a TorchScript archive mean beyond a checkpoint's: objects and enums."""

from typing import Any

from ptref.checkpoint.archive import ArchiveHandler, Records
from ptref.errors import FormatError
from ptref.memory import Memory
from ptref.modules.declarations import Classes
from ptref.modules.model import ScriptEnum, ScriptObject
from ptref.pickles.inert import Global, Object
from ptref.pickles.reader import malformed
from ptref.values.dtypes import DType, storage_dtype
from ptref.values.storage import Storage

_USUAL_QUALIFIER = "__torch__"
_META_STORAGE = Global("torch", "Storage")
_META_TENSOR = Global("torch._utils", "_rebuild_meta_tensor_no_storage")


class ScriptHandler(ArchiveHandler):
    """`folder` has the pickle's storages, and `offset` is that of the pickle."""

    def __init__(self, records: Records, folder: str, classes: Classes, offset: int) -> None:
        super().__init__(records, "")
        self._own_folder = folder
        self.unbuilt: set[Object] = set()
        self.devices: set[str] = set()
        self._classes = classes
        self._offset = offset

    def text(self, data: bytes) -> str:
        return data.decode("utf-8", "surrogateescape")

    def persistent(self, identifier: Any) -> Any:
        match identifier:
            case _, _, _, _, _, None:  # As the legacy stream has it (SCRIPT-OLD).
                identifier = identifier[:5]
        match identifier:
            case str("storage"), cls, _, str("meta"), _:  # Its record is empty, whatever its count.
                return Object(_META_STORAGE, (storage_dtype(cls) or "uint8",))
            case str(tag), cls, str() | int() as key, device, count:
                return super().persistent((tag, cls, self.record_name(key), device, count))
        message = "a persistent id is not (storage, class, key, device, count)"
        raise FormatError("STORAGE-ID", message)

    def record_name(self, key: str | int) -> str:
        return f"{self._own_folder}{key}"

    def fits(self, size: int, count: int, element: DType) -> bool:
        return size // element.size == count  # SCRIPT-REST

    def storage(self, memory: Memory, dtype: str | None, device: str) -> Storage:
        self.devices.add(device)
        made = super().storage(memory, dtype, device)
        made.nbytes -= made.nbytes % made.element.size
        return made

    def call(self, callee: Global | Object, args: tuple[Any, ...], *, new: bool) -> Any:
        match args:
            case Object() as storage, _, *rest if storage.callable is _META_STORAGE:
                if str(callee) == "torch._utils._rebuild_tensor_v2":
                    callee, args = _META_TENSOR, (Global("torch", storage.args[0]), *rest[:3])
        if new and self._is_class(callee):
            self.unbuilt.add(made := Object(callee, args, new=True))
            return made
        if isinstance(value := super().call(callee, args, new=new), Object):
            message = f"the code declares no {value.name[:200]!r} that the pickle could call"
            raise FormatError("SCRIPT-UNDECLARED", message)
        return value

    def call_on(self, callee: Global | Object, value: Any) -> ScriptEnum:
        """An enum is its class called on the bare value (SCRIPT-ENUM)."""
        is_enum = self._is_class(callee) and self._classes[str(callee)].base == "Enum"
        if not is_enum or type(value) not in (int, float, str):
            super().call_on(callee, value)
        return ScriptEnum(str(callee), value)

    def _is_class(self, callee: Global | Object) -> bool:
        """The code can declare one under any qualifier (SCRIPT-QUALIFIER)."""
        return isinstance(callee, Global) and (
            callee.module.partition(".")[0] == _USUAL_QUALIFIER
            or self._classes.find(callee.dotted) is not None
        )

    def build(self, target: Any, state: Any) -> Any:
        if not isinstance(target, Object):
            raise malformed(f"in a module, a {type(target).__name__} cannot take a state")
        self.unbuilt.discard(target)
        made = self._classes.instance(target.name, state)
        if isinstance(made, ScriptObject):
            self.budget.spend(len(made.attributes))
            made.offset = self._offset
        return made


class BytecodeHandler(ScriptHandler):
    def record_name(self, key: str | int) -> str:
        """The first files of version 5 have the record's whole name for a key (LITE-EARLY)."""
        return key if isinstance(key, str) and "/" in key else super().record_name(key)
