"""A correct reader of exports (spec/export.md), in steps so small that a mutant replaces one."""

import io
import json
import zipfile

from mutants.checkpoints.base.dtypes import DTYPES
from mutants.checkpoints.base.loader import Loader
from mutants.checkpoints.base.model import Memory, Storage
from mutants.errors import RefusalError, refuse, require

NAMES = dict(
    zip(
        (*range(1, 14), *range(28, 36)),
        (
            *("uint8", "int8", "int16", "int32", "int64", "float16", "float32", "float64"),
            *("complex32", "complex64", "complex128", "bool", "bfloat16", "uint16"),
            *("float8_e4m3fn", "float8_e5m2", "float8_e4m3fnuz", "float8_e5m2fnuz"),
            *("float8_e8m0fnu", "uint32", "uint64"),
        ),
        strict=True,
    )
)
PARTS = ("weights", "constants")


class ExportLoader(Loader):
    def tensors(self):
        try:
            with zipfile.ZipFile(self.file) as archive:
                for entry in archive.infolist():
                    entry.CRC = entry.CRC or None  # So that zipfile does not check a CRC of 0.
                entries = {name: archive.read(name) for name in archive.namelist()}
        except zipfile.BadZipFile as error:
            raise RefusalError(error) from None
        if "serialized_exported_program.json" in entries:
            self.records = entries
            return self.listed(self.flat())
        self.records = {name.partition("/")[2]: data for name, data in entries.items()}
        self.check_marks()
        self.check_not_compiled()
        return self.listed(self.joined({name: self.model(name) for name in self.model_names()}))

    def record(self, name):
        return self.records[name] if name in self.records else self.missing(name)

    def missing(self, name):
        refuse(f"no record {name}")

    def check_marks(self):
        require(self.record("archive_format") == b"pt2", "another format")
        require(self.record("archive_version") == b"0", "another version")

    def check_not_compiled(self):
        for name in self.records:
            if name.startswith("data/aotinductor/"):
                require(name.split("/")[2] in self.model_names(), "a compiled model")

    def model_names(self):
        return [name[7:-5] for name in self.records if name.startswith("models/")]

    def joined(self, models):
        require(models, "no model")
        return models if len(models) > 1 else next(iter(models.values()))

    def flat(self):
        weights, constants = "serialized_state_dict.pt", "serialized_constants.pt"
        return self.checkpoint(self.record(weights)) | self.checkpoint(self.record(constants))

    def model(self, name):
        self.model_name = name
        return {key: each for part in PARTS for key, each in self.part(name, part).items()}

    def part(self, model, part):
        if (name := f"data/{part}/{model}.pt") in self.records:
            return self.checkpoint(self.records[name])
        index = self.index(self.record(f"data/{part}/{model}_{part}_config.json"))
        return {name: self.value_of(name, entry, f"data/{part}/") for name, entry in index.items()}

    def checkpoint(self, data):
        return self.load_archive(io.BytesIO(data)) if data else {}

    def index(self, data):
        try:
            return json.loads(data)["config"]
        except json.JSONDecodeError as error:
            raise RefusalError(error) from None

    def value_of(self, name, entry, folder):
        data = self.record(folder + entry["path_name"])
        if "constants" in folder and entry["path_name"].startswith(("custom_obj_", "opaque_obj_")):
            return self.other_object()
        if self.is_pickled(entry):
            return self.checkpoint(data)
        require(entry["tensor_meta"], "no tensor_meta")
        return self.raw(data, entry["tensor_meta"])

    def other_object(self):
        return None

    def is_pickled(self, entry):
        return entry["use_pickle"]

    def raw(self, data, meta):
        self.check_layout(meta["layout"])
        dtype, (offset, sizes, strides) = self.export_dtype(meta["dtype"]), self.view_of(meta)
        if self.lacks_data(data, sizes, meta["device"]["type"]):
            return None
        memory = Memory(len(data), is_big_endian=self.has_big_endian_records()).fill(data)
        storage = Storage(memory, dtype, len(data) // dtype.size)
        return self.view(storage, dtype, offset, sizes, strides)

    def check_layout(self, layout):
        require(layout == 7, "not strided")

    def export_dtype(self, number):
        require(number in NAMES, "an unknown dtype")
        return DTYPES[NAMES[number]]

    def view_of(self, meta):
        sizes, strides = (tuple(map(self.as_int, meta[key])) for key in ("sizes", "strides"))
        return self.as_int(meta["storage_offset"]), sizes, strides

    def as_int(self, number):
        require("as_int" in number, "no integer")
        return number["as_int"]

    def lacks_data(self, data, sizes, device):
        return device == "meta" or (not data and 0 not in sizes)

    def has_big_endian_records(self):
        return self.records.get("byteorder") == b"big"
