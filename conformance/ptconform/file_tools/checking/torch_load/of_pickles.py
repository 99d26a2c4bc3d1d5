"""What torch.load objects to in the opcodes, globals and calls of a checkpoint's pickles."""

from collections.abc import Iterator

from ptconform.catalog.weights_only import RELEASES, admits, admitted_opcodes, all_globals, is_in
from ptconform.file_tools.checking.torch_load.objection import Objection
from ptconform.file_tools.opening import Save
from ptref import Global, Object, PickleSurvey

_REMOVED = {"torch.storage._UntypedStorage"}
_FUNCTIONS = {"_codecs.encode", "torch.serialization._get_layout"}
_FIRST_PROTOCOL_WITH_DOTS = 4


def find(save: Save) -> Iterator[Objection]:
    survey = save.survey
    for opcode in sorted(survey.opcodes - admitted_opcodes()):
        yield Objection(f"it has the opcode {opcode}", "weights_only")
    for each in sorted(survey.globals, key=str):
        yield from _of_global(each, survey)
    if survey.has_python2_bytes:
        yield Objection("it has a string of Python 2 that is not UTF-8, and needs an encoding")
    for part in save.parts:
        if isinstance(part, Object):
            yield from _of_call(part)


def _of_global(named: Global, survey: PickleSurvey) -> Iterator[Objection]:
    name = str(named)
    for release in RELEASES:
        if not is_in(name, release):
            yield Objection(f"it has {name}, of a later release", release=release)
        elif not admits(name, release):
            yield Objection(f"it has the global {name}", "weights_only", release)
    if not (known := all_globals().get(name)):
        return
    if name in _REMOVED or ("." in named.name and survey.protocol < _FIRST_PROTOCOL_WITH_DOTS):
        yield Objection(f"PyTorch has no {named.name} in {named.module}", "mmap")
    is_class = known.role in ("tensor", "value", "numpy") and name not in _FUNCTIONS
    if named in survey.classes and not is_class:
        yield Objection(f"it takes {name} for a class")


def _of_call(call: Object) -> Iterator[Objection]:
    """ptref makes a value of each admitted call that writers use, and leaves the others inert."""
    if isinstance(call.callable, Object):  # That call is a part too, and has its own turn.
        yield Objection("it calls the result of a call", "weights_only")
    elif admits(call.name) and not _is_known_to_work(call):
        yield Objection(f"it calls {call.name} in a way that PyTorch is not known to take")


def _is_known_to_work(call: Object) -> bool:
    if call.state is not None or call.items or (call.pairs and call.name != "collections.Counter"):
        return False
    match call.name, *call.args:
        case ("builtins.set" | "builtins.complex" | "collections.Counter" | "torch.Size",):
            return True
        case (name,):  # An empty tensor. Those of torch.cuda need a GPU.
            return all_globals()[call.name].role == "tensor" and "cuda" not in name
        case "builtins.set" | "collections.Counter", str() | bytes():
            return True
        case "builtins.complex", *parts if len(parts) <= 2:
            return all(type(part) is float or _is_small(part) for part in parts)
        case "builtins.bytearray", int(length):
            return _is_small(length) and length >= 0
        case "_codecs.encode", str(text), "utf-8" | "utf8":
            return not any("\ud800" <= each <= "\udfff" for each in text)
    return False


def _is_small(number: object) -> bool:
    return isinstance(number, int) and abs(number) < 1 << 31
