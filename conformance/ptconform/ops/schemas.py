"""What an op says of its messages and its exported cases. The JSON Schemas are made from it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from types import ModuleType

from ptconform.adapter.messages import Call
from ptconform.catalog.features import all_features
from ptconform.schemas.terms import TRUE, Keys, Schema, list_of, ref

RESULTS = ("results", list_of(ref("answer")))
WRITTEN = ("written", TRUE)


@dataclass(frozen=True, kw_only=True)
class Schemas:
    request: Keys = field(default_factory=dict)  # Beside `id`, `op`, `path` and `calls`.
    result: tuple[str, Schema] = RESULTS  # Its key in the reply.
    calls: dict[str, type[Call]] = field(default_factory=dict)

    # Of a case in an export.
    has_file: bool = True
    required: Keys = field(default_factory=dict)
    optional: Keys = field(default_factory=dict)
    expected: Callable[[type[Call]], Keys] = lambda _: {}  # Beside the keys of each call.


def calls_in(module: ModuleType, op: str) -> dict[str, type[Call]]:
    kinds = [
        kind
        for kind in vars(module).values()
        if isinstance(kind, type) and issubclass(kind, Call) and kind is not Call
    ]
    # A base class is a call itself only if a feature covers it.
    covered = {call for each in all_features().values() if each.op == op for call in each.calls}
    return {
        name: kind
        for kind in kinds
        if (name := str(kind.__struct_config__.tag)) in covered or not kind.__subclasses__()
    }
