"""Lists and dicts that carry their TorchScript type (SCRIPT-CONTAINERS)."""

from collections.abc import Iterable
from typing import Any

from ptref.errors import FormatError
from ptref.pickles.budget import Budget

MODULE = "torch.jit._pickle"
TAGGER = "restore_type_tag"
BUILDERS = {
    "build_intlist": "List[int]",
    "build_doublelist": "List[float]",
    "build_boollist": "List[bool]",
    "build_tensorlist": "List[Tensor]",
}


class ScriptList(list[Any]):
    def __init__(self, items: Iterable[Any], type: str) -> None:
        super().__init__(items)
        self.type = type  # As "List[int]".


class ScriptDict(dict[Any, Any]):
    def __init__(self, pairs: Any, type: str) -> None:
        super().__init__(pairs)
        self.type = type  # As "Dict[str, Tensor]".


def call(name: str, args: tuple[Any, ...], budget: Budget) -> ScriptList | ScriptDict | None:
    """None for any other call."""
    module, _, function = name.rpartition(".")
    if module != MODULE or function not in (TAGGER, *BUILDERS):
        return None
    match args:
        case (list(items),) if function in BUILDERS:
            return ScriptList(items, BUILDERS[function])
        case list(items), str(tag) if function == TAGGER:
            return ScriptList(items, tag)
        case dict(pairs), str(tag) if function == TAGGER:
            return ScriptDict(zip(budget.keys(pairs), pairs.values(), strict=True), tag)
    raise FormatError("REBUILD-ARGUMENTS", f"{name} is not given the container that it takes")
