"""The features that a loader needs for a file, told from its bytes."""

import re
from collections.abc import Iterator

from ptconform.catalog.features import (
    USUAL_EXTENSIONS,
    ZIP64_BYTES,
    all_features,
    feature_by_format,
)
from ptconform.catalog.record_names import ID_NAME, VERSION_NAMES
from ptconform.file_tools.checking.breaches import alignment_of
from ptconform.file_tools.opening import Opened, Save, module_of
from ptconform.values import value_needs
from ptconform.values.parts import all_parts
from ptconform.writer_rules.breach import Breach
from ptconform.writer_rules.written import Written
from ptref import ArchiveReader, Module, ScriptObject
from ptref.container import layout, names, padding

_USUAL_VERSION = 3
_SAVED_RECORDS = {
    *("data.pkl", ".format_version", ".storage_alignment", "byteorder"),
    *(ID_NAME, *VERSION_NAMES),
}
_OF_PYTHON_2 = {"SHORT_BINSTRING", "BINSTRING"}
# CPython's pickler has no use for these in a checkpoint, from protocol 1 on.
_FOREIGN_OPCODES = {
    *("DUP", "LIST", "DICT", "INST", "FLOAT", "UNICODE", "PUT", "GET", "PERSID"),
    *("BINUNICODE8", "BINBYTES8"),
}
_FEATURE_OF_GLOBAL = {
    "torch._utils._rebuild_tensor": "old-calls",
    "torch._utils._rebuild_device_tensor_from_cpu_tensor": "device-calls",
    "torch._utils._rebuild_device_tensor_from_numpy": "device-calls",
    "torch._utils._rebuild_xla_tensor": "device-calls",
    "torch._tensor._rebuild_from_type": "old-classes",
    "torch.tensor._rebuild_from_type": "old-classes",
    "torch.autograd.Variable": "old-classes",
    "torch.autograd.variable.Variable": "old-classes",
    "torch.nn.parameter.Parameter": "old-classes",
}
# Breaches of these are needs of their own, or come with one. Any other makes an archive foreign.
_FEATURE_OF_RULE = {
    "ZIP-WELL-FORMED": "loose",
    "ZIP64-DUE": "foreign-zip64",
    "ZIP64-SHAPE": "foreign-zip64",
    "ZIP64-CLASSIC-REAL": "foreign-zip64",
    "NAME-STEM": "outsiders",
    **dict.fromkeys(("ID-LAST", "ID-CRC", "ID-SHAPE", "WRITE-BYTEORDER", "VERSION-TEXT"), ""),
    **dict.fromkeys(("SAVE-MAPPABLE", "MODULE-LOADABLE", "MODULE-NAMES"), ""),
}


def of(opened: Opened, save: Save, form: Written | Breach | None, broken: set[str]) -> set[str]:
    """Those of the op `tensors`, for a save with a value, which breaks the rules `broken`."""
    module = module_of(save)
    applies = {
        "flatbuffer.bare": save.format == "flatbuffer" and module and _lacks_sources(module),
        "early-lite": save.archive and module and _is_early_lite(module, save.archive),
        "script.old": save.archive and module and save.archive.version == 1,
        "compressed": opened.codecs,
        "any-name": not opened.name.endswith(USUAL_EXTENSIONS),
        "loose": opened.unused,
        "zip64": save.source.size >= ZIP64_BYTES,
    }
    found = {name for name, needed in applies.items() if needed}
    found |= set() if module else set(_of_pickles(save))
    if save.archive:
        found |= set(_of_archive(save, save.archive, form))
        found |= {_FEATURE_OF_RULE.get(rule, "foreign") for rule in broken}
    named = {f"tensors.{name}" for name in found if name} | value_needs.of(save.value)
    named |= {"tensors", feature_by_format().get(save.format, "tensors")}
    return named & all_features().keys()


def is_big_endian(save: Save) -> bool:
    archive = save.archive
    return bool(archive and archive.has("byteorder") and archive.get("byteorder") == b"big")


def _lacks_sources(module: Module) -> bool:
    """Whether it has none, or none for the class of some object."""
    objects = (part for part in all_parts(module) if isinstance(part, ScriptObject))
    return not module.sources or any(each.stored_keys for each in objects)


def _is_early_lite(module: Module, archive: ArchiveReader) -> bool:
    """Later files of the version 5 end each key of a constant in ".storage"."""
    numbered = (name for name in archive.names() if re.fullmatch("constants/[0-9]+", name))
    return module.bytecode_version == 3 or (module.bytecode_version == 5 and any(numbered))


def _of_pickles(save: Save) -> Iterator[str]:
    survey = save.survey
    yield from [f"protocol-{min(survey.protocol, 4)}"] * (survey.protocol != 2)
    yield from ["python2"] * bool(survey.opcodes & _OF_PYTHON_2)
    yield from ["foreign-pickle"] * bool(survey.opcodes & _FOREIGN_OPCODES)
    for each in survey.globals:
        is_class = each.module in ("torch", "torch.cuda") and each.name.endswith("Tensor")
        if is_class and each.name != "Tensor" and save.format != "tar":
            yield "old-classes"
        yield from ["old-calls"] * (each.module == "torch.cuda" and not is_class)
        yield from ["numpy"] * (each.module.partition(".")[0] == "numpy")
        yield _FEATURE_OF_GLOBAL.get(str(each), "")


def _of_archive(save: Save, archive: ArchiveReader, form: Written | Breach | None) -> Iterator[str]:
    records = [name for name in archive.names() if not name.endswith("/")]
    is_first = archive.version == 1 and any(name.startswith("tensors/") for name in records)
    code = names.encode(f"{archive.archive_name}/code/")
    applies = {
        "big-endian": is_big_endian(save),
        "zip64": len(archive.entries) >= layout.MAX_16,
        "alignments": alignment_of(archive) != padding.DEFAULT_ALIGNMENT,
        "no-crc": not archive.entry("data.pkl").crc,
        "deflate": any(e.method and not e.full_name.startswith(code) for e in archive.entries),
        "comment": isinstance(form, Written)
        and (form.end.comment_length or any(part.central.comment_length for part in form.parts)),
    }
    if save.format == "zip":
        applies |= {
            "first-archives": is_first,
            "older": not all(map(archive.has, (".format_version", "byteorder", ID_NAME))),
            "extra-records": not is_first
            and (
                archive.version != _USUAL_VERSION
                or len({*records} - _SAVED_RECORDS) > len(save.places)
            ),
        }
    yield from (name for name, needed in applies.items() if needed)
