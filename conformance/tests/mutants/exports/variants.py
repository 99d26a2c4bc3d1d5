"""Loaders of exports that take the other choice wherever spec/export.md leaves one."""

from mutants.errors import require
from mutants.exports.base.loader import ExportLoader
from mutants.registry import variant


@variant()
class RefusesWhatItMay(ExportLoader):
    def has_big_endian_records(self):
        require(not super().has_big_endian_records(), "big-endian")
        return False

    def lacks_data(self, data, sizes, device):
        require(device == "meta" or data or 0 in sizes, "a fake tensor")
        return device == "meta"

    def index(self, data):
        index, first = super().index(data), {}
        for entry in index.values():
            dtype = (entry["tensor_meta"] or {}).get("dtype")
            require(first.setdefault(entry["path_name"], dtype) == dtype, "two dtypes")
        return index
