"""The kinds of checkpoint that no feature sets apart."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ptconform.building.formats.table import MODULE_FORMATS
from ptconform.building.recipe import AS_SAVED, Codec, Form
from ptconform.building.scripts.evaluator import evaluate
from ptconform.catalog.dtypes import all_dtypes
from ptconform.ops.bases.checkpoint_case import CheckpointCase
from ptconform.ops.bases.module_saving import ModuleSavingCase
from ptconform.ops.bulk_write.case import BulkCase
from ptconform.ops.interface import Case
from ptconform.ops.read_stream.case import StreamCase
from ptconform.ops.write_flatbuffer.case import SaveFlatbufferCase
from ptconform.ops.write_module.case import SaveModuleCase
from ptconform.ops.write_stream.case import SaveStreamCase
from ptconform.ops.write_value.case import SaveCase
from ptconform.values.parts import all_parts, children
from ptref import Tensor

_PLAIN_KEY = re.compile(r"\w+(\.\w+)*", re.ASCII)


@dataclass(frozen=True)
class _Input:
    parts: list[Any]  # Of all its values, once each.
    forms: list[Form]
    codec: Codec | None = None
    file_name: str = ""

    @property
    def tensors(self) -> list[Tensor]:
        return [part for part in self.parts if isinstance(part, Tensor)]

    @property
    def keys(self) -> list[Any]:
        return [key for part in self.parts if isinstance(part, dict) for key in part]

    def has_bytes(self, count: int) -> bool:
        given = (math.prod(t.shape) * all_dtypes()[t.dtype].size for t in self.tensors)
        return max((0, *given, *(t.storage.nbytes for t in self.tensors))) >= count

    def repeats(self, *kinds: type) -> bool:
        found = (c for p in self.parts for c in children(p) if isinstance(c, kinds))
        held = [id(c) for c in found if not isinstance(c, tuple) or c]  # There is only one ().
        return len(set(held)) < len(held)


KINDS: dict[str, tuple[str, Callable[[_Input], bool]]] = {
    "empty-tensors": (
        "A tensor with no elements.",
        lambda i: any(0 in tensor.shape for tensor in i.tensors),
    ),
    "no-dimensions": (
        "A tensor with no dimensions.",
        lambda i: any(not tensor.shape for tensor in i.tensors),
    ),
    "tensors-of-4-kib": (
        "A tensor or its storage of 4 KiB or more.",
        lambda i: i.has_bytes(1 << 12),
    ),
    "tensors-of-64-kib": (
        "A tensor or its storage of 64 KiB or more.",
        lambda i: i.has_bytes(1 << 16),
    ),
    "tensors-of-1-mib": (
        "A tensor or its storage of 1 MiB or more.",
        lambda i: i.has_bytes(1 << 20),
    ),
    "shared-storages": (
        "Two tensors of one storage, or one tensor twice.",
        lambda i: len({t.storage.memory for t in i.tensors}) < len(i.tensors) or i.repeats(Tensor),
    ),
    "shared-containers": (
        "A dict, a list or a tuple on two paths.",
        lambda i: i.repeats(dict, list, tuple),
    ),
    "tensors-in-sequences": (
        "A tensor or a dict within a list or a tuple.",
        lambda i: any(
            isinstance(item, Tensor | dict)
            for part in i.parts
            if isinstance(part, list | tuple)
            for item in part
        ),
    ),
    "odd-keys": (
        "A key of text other than ASCII words joined by dots.",
        lambda i: any(isinstance(key, str) and not _PLAIN_KEY.fullmatch(key) for key in i.keys),
    ),
    "keys-of-other-types": (
        "A key that is neither text nor an integer.",
        lambda i: any(type(key) not in (str, int) for key in i.keys),
    ),
    "odd-file-names": (
        "A checkpoint's file name other than ASCII words joined by dots.",
        lambda i: bool(i.file_name) and not _PLAIN_KEY.fullmatch(i.file_name),
    ),
    "long-file-names": (
        "A checkpoint's file name of more than 20 characters.",
        lambda i: len(i.file_name) > 20,
    ),
    "cut-off-checkpoints": (
        "A checkpoint without its end.",
        lambda i: any(form.cut for form in i.forms),
    ),
    "big-endian-named-dtypes": (
        "A big-endian file with a dtype that has no storage class.",
        lambda i: (
            any(form.big_endian for form in i.forms)
            and any(not all_dtypes()[tensor.dtype].storage for tensor in i.tensors)
        ),
    ),
    "big-endian-modules": (
        "A module from a big-endian machine.",
        lambda i: any(form.big_endian and form.format in MODULE_FORMATS for form in i.forms),
    ),
    "negative-zeros-in-flatbuffers": (
        "The float -0.0 in a flatbuffer module.",
        lambda i: (
            any(form.format == "flatbuffer" for form in i.forms)
            and any(type(part) is float and str(part) == "-0.0" for part in i.parts)
        ),
    ),
    "legacy-through-bz2-or-xz": (
        "A legacy stream through bzip2 or xz.",
        lambda i: i.codec in ("bz2", "xz") and any(form.format == "legacy" for form in i.forms),
    ),
}


def input_of(case: Case) -> _Input | None:
    match case:
        case CheckpointCase():
            return _Input(_parts([case.value]), [case.file], None, case.file_name)
        case SaveCase():
            return _Input(_parts([case.value]), [AS_SAVED], None, case.file_name)
        case BulkCase():
            return _Input(_parts([case.value]), [AS_SAVED])
        case SaveModuleCase():
            return _Input(_parts([case.value]), [case.file])
        case ModuleSavingCase():
            is_flat = isinstance(case, SaveFlatbufferCase)
            return _Input(
                _parts([case.value]), [Form(format="flatbuffer" if is_flat else "script")]
            )
        case StreamCase() | SaveStreamCase():
            scripts = [part.value for part in case.parts if part.value is not None]
            return _Input(_parts(scripts), [part.file for part in case.parts], case.compress)
    return None


def _parts(scripts: list[str]) -> list[Any]:
    return [part for script in scripts for part in all_parts(evaluate(script).value)]
