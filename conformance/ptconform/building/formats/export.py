"""A dict of tensors, or a dict of those by model, as a .pt2 export."""

import json
from typing import Any

from msgspec.structs import replace

from ptconform.building.archives.recipe import Archive, Holding, Record
from ptconform.building.archiving import archived, byte_order
from ptconform.building.exports import graphs
from ptconform.building.exports.indexes import IndexWriter
from ptconform.building.formats import cpp_pickle, zip
from ptconform.building.formats.interface import Format
from ptconform.building.recipe import ExportForm, Form
from ptconform.files.sparse import SparseFile

_MINOR_SCHEMA = {"indexed": 20, "checkpoints": 8, "flat": 7}
_MARKS = {"archive_format": "pt2", "archive_version": "0", ".data/version": "6\n"}


def _build(value: Any, form: Form, folder: str) -> SparseFile:
    export = form.export
    models = value if export.several else {export.model: value}
    if not isinstance(value, dict) or not all(isinstance(each, dict) for each in models.values()):
        raise ValueError("an export holds a dict of tensors, or with `several` a dict of those")
    if export.layout == "flat":
        return _flat(value, form)
    records: list[Record] = []
    indexes = IndexWriter(form, _checkpoint)
    for model, values in models.items():
        for part, held in _parts(values, export).items():
            if export.layout == "indexed":
                records += indexes.records(model, part, held)
            else:
                records.append(_checkpoint(f"data/{part}/{model}.pt", held, form))
        records.append(_graph(f"models/{model}.json", values, export))
        records.append(Record(name=f"data/sample_inputs/{model}.pt"))
    records += (Record(name=name, text=text) for name, text in _MARKS.items())
    return archived([*records, byte_order(form)], form, folder)


def _parts(values: dict[str, Any], export: ExportForm) -> dict[str, dict[str, Any]]:
    constants = {*export.constants, *export.non_persistent}
    return {
        "weights": {name: each for name, each in values.items() if name not in constants},
        "constants": {name: each for name, each in values.items() if name in constants},
    }


def _checkpoint(name: str, value: Any, form: Form) -> Record:
    kind = cpp_pickle.FORMAT if form.format == "cpp-pickle" else zip.FORMAT
    own = Form(big_endian=form.big_endian, archive=Archive(crc=form.archive.crc))
    file = kind.build(value, own, "archive")
    return Holding(name=name, data=file.to_bytes())


def _graph(name: str, values: dict[str, Any], export: ExportForm) -> Record:
    return Record(name=name, text=graphs.text(values, export, _MINOR_SCHEMA[export.layout]))


def _flat(values: dict[str, Any], form: Form) -> SparseFile:
    """Python's zipfile wrote these."""
    parts = _parts(values, form.export)
    records = [
        _graph("serialized_exported_program.json", values, form.export),
        _checkpoint("serialized_state_dict.pt", parts["weights"], form),
        _checkpoint("serialized_constants.pt", parts["constants"], form),
        Record(name="serialized_example_inputs.pt"),
        Record(name="version", text=f"8.{_MINOR_SCHEMA['flat']}"),
    ]
    plain = replace(form.archive.each, padding=False, descriptor="none")
    archive = replace(
        form.archive, folder=None, omit=("version", "id"), each=plain, zip64_end=False
    )
    return archived(records, replace(form, archive=archive), "")


def _saver(form: Form) -> str:
    kinds = {"constants": form.export.constants, "non_persistent": form.export.non_persistent}
    options = "".join(f", {kind}={json.dumps(names)}" for kind, names in kinds.items() if names)
    options = options.replace("{", "{{").replace("}", "}}")
    if form.export.several:
        return f"save_models({{value}}, {{target}}{options})"
    return f"torch.export.save(exported({{value}}{options}), {{target}})"


FORMAT = Format(_build, _saver, "an export")
