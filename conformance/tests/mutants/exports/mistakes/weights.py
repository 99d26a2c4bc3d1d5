"""Mistakes against spec/export.md."""

import json
import math

from mutants.checkpoints.base.dtypes import DTYPES
from mutants.checkpoints.base.model import contiguous
from mutants.errors import refuse, require
from mutants.exports.base.loader import NAMES, ExportLoader
from mutants.registry import mutant


@mutant("EXPORT-WEIGHTS")
class ConstantsAreLeftOut(ExportLoader):
    def model(self, name):
        return self.part(name, "weights")


@mutant("EXPORT-RECORD")
class EachEntryHasTheNextRecord(ExportLoader):
    def index(self, data):
        index = super().index(data)
        for number, entry in enumerate(index.values()):
            entry["path_name"] = f"{entry['path_name'].rpartition('_')[0]}_{number}"
        return index


@mutant("EXPORT-VIEW")
class RecordIsTheTensor(ExportLoader):
    def view_of(self, meta):
        sizes = super().view_of(meta)[1]
        return 0, sizes, contiguous(sizes)


@mutant("EXPORT-EMPTY")
class EmptyRecordMeansNoTensor(ExportLoader):
    def lacks_data(self, data, sizes, device):
        return not data


@mutant("EXPORT-NO-DATA")
class FakeTensorIsZeros(ExportLoader):
    def raw(self, data, meta):
        size = math.prod(self.view_of(meta)[1]) * self.export_dtype(meta["dtype"]).size
        return super().raw(data or bytes(size), meta)


@mutant("EXPORT-DEVICE")
class OnlyTheCpuHasData(ExportLoader):
    def lacks_data(self, data, sizes, device):
        return device != "cpu" or super().lacks_data(data, sizes, device)


@mutant("EXPORT-ORDER")
class ByteOrderOfExportIsIgnored(ExportLoader):
    def has_big_endian_records(self):
        return False


@mutant("EXPORT-UNKNOWN")
class UnknownKeyIsRefused(ExportLoader):
    def value_of(self, name, entry, folder):
        require(len(entry) == 4, "an unknown key")
        return super().value_of(name, entry, folder)


@mutant("EXPORT-GRAPH")
class ShapeComesFromTheGraph(ExportLoader):
    def value_of(self, name, entry, folder):
        module = json.loads(self.records[f"models/{self.model_name}.json"])["graph_module"]
        for spec in module["signature"]["input_specs"]:
            (stored,) = spec.values()
            if name in stored.values():
                meta = module["graph"]["tensor_values"][stored["arg"]["name"]]
                entry["tensor_meta"]["sizes"] = meta["sizes"]
        return super().value_of(name, entry, folder)


@mutant("EXPORT-DTYPES")
class NumbersAreThoseOfC10PlusOne(ExportLoader):
    """That is right up to complex128."""

    def export_dtype(self, number):
        return DTYPES["qint8"] if number == 13 else super().export_dtype(number)


@mutant("EXPORT-OWN-DTYPE")
class RecordKeepsItsFirstDtype(ExportLoader):
    def index(self, data):
        index, first = super().index(data), {}
        for entry in index.values():
            meta = entry["tensor_meta"]
            meta["dtype"] = first.setdefault(entry["path_name"], meta["dtype"])
        return index


@mutant("EXPORT-PICKLED")
class PickledTensorIsReadRaw(ExportLoader):
    def is_pickled(self, entry):
        return False


@mutant("EXPORT-OBJECTS")
class ObjectIsRefused(ExportLoader):
    def other_object(self):
        refuse("no tensor")


@mutant("EXPORT-MODELS")
class OnlyTheFirstModelIsRead(ExportLoader):
    def model_names(self):
        return super().model_names()[:1]


@mutant("EXPORT-CHECKPOINTS")
class OnlyIndexesAreRead(ExportLoader):
    def part(self, model, part):
        return {} if f"data/{part}/{model}.pt" in self.records else super().part(model, part)


@mutant("EXPORT-FLAT")
class FlatConstantsAreLeftOut(ExportLoader):
    def flat(self):
        return self.checkpoint(self.record("serialized_state_dict.pt"))


@mutant("EXPORT-VERSION")
class ArchiveVersionIsNotChecked(ExportLoader):
    def check_marks(self):
        require(self.record("archive_format") == b"pt2", "another format")


@mutant("EXPORT-COMPILED")
class CompiledModelHasNoWeights(ExportLoader):
    def check_not_compiled(self):
        pass

    def joined(self, models):
        is_compiled = any(name.startswith("data/aotinductor/") for name in self.records)
        return models if is_compiled else super().joined(models)


@mutant("EXPORT-NO-MODEL")
class NoModelIsAnEmptyResult(ExportLoader):
    def joined(self, models):
        return super().joined(models) if models else {}


@mutant("EXPORT-MISSING")
class MissingIndexIsEmpty(ExportLoader):
    def missing(self, name):
        return b'{"config": {}}' if name.endswith(".json") else super().missing(name)


@mutant("EXPORT-INDEX")
class SymbolicSizeIsItsHint(ExportLoader):
    def as_int(self, number):
        return super().as_int(number.get("as_expr", {}).get("hint", number))


@mutant("EXPORT-DTYPE-UNKNOWN")
class UnknownNumberIsFloat32(ExportLoader):
    def export_dtype(self, number):
        return DTYPES[NAMES.get(number, "float32")]


@mutant("EXPORT-LAYOUT")
class LayoutIsNotChecked(ExportLoader):
    def check_layout(self, layout):
        pass
