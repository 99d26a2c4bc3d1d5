"""A model's weights, or its constants, as an index and the records that it names."""

import json
from collections import Counter
from collections.abc import Callable
from typing import Any

from ptconform.building.archives.recipe import Holding, Record
from ptconform.building.checkpoints.dialects import Dialect
from ptconform.building.checkpoints.pickling import Stored
from ptconform.building.recipe import AS_SAVED, Form
from ptconform.catalog.dtypes import all_dtypes
from ptref import AnyTensor, Device, MetaTensor, Object, Tensor

_STRIDED = 7
_OF_ENTRY = ("path_name", "is_param", "use_pickle", "tensor_meta")
_HIGHEST_NUMBER = 11  # So that the numbers sort otherwise as text.


def tensor_meta(tensor: Any) -> dict[str, Any]:
    if (number := all_dtypes()[tensor.dtype].export) is None:
        raise ValueError(f"an export cannot hold {tensor.dtype}")
    device = Device.parse("meta" if isinstance(tensor, MetaTensor) else tensor.device)
    return {
        "dtype": number,
        "sizes": [{"as_int": size} for size in tensor.shape],
        "requires_grad": tensor.requires_grad,
        "device": {"type": device.type, "index": device.index},
        "strides": [{"as_int": step} for step in tensor.stride],
        "storage_offset": {"as_int": getattr(tensor, "offset", 0)},
        "layout": _STRIDED,
    }


class IndexWriter:
    """The numbers in the names of records run on from model to model."""

    def __init__(self, form: Form, checkpoint: Callable[[str, Any, Form], Record]) -> None:
        self._form = form
        self._checkpoint = checkpoint  # Makes a record that is a whole checkpoint.
        self._counts: Counter[str] = Counter()

    def records(self, model: str, part: str, values: dict[str, Any]) -> list[Record]:
        """`part` is weights or constants."""
        folder, prefix = f"data/{part}/", "weight_" if part == "weights" else "tensor_"
        groups: dict[object, list[str]] = {}
        for name in sorted(values, key=lambda name: not self._is_pickled(name, values[name])):
            groups.setdefault(self._group_of(name, values[name]), []).append(name)
        records, config = [], {}
        for names in groups.values():
            records.append(record := self._record(folder, prefix, names[0], values[names[0]]))
            for name in names:
                config[name] = self._entry(name, values[name], record.name.removeprefix(folder))
        text = self._text(config)
        return [*records, Holding(name=f"{folder}{model}_{part}_config.json", data=text.encode())]

    def _is_pickled(self, name: str, value: Any) -> bool:
        is_plain = isinstance(value, Tensor | MetaTensor) and not value.subclass
        return not is_plain or name in self._form.export.pickled

    def _group_of(self, name: str, value: Any) -> object:
        """What the tensors of one record have in common."""
        if self._is_pickled(name, value):
            return name
        if isinstance(value, MetaTensor) or not value.storage.nbytes:
            return type(value), value.dtype
        if value.conj or value.neg:
            raise ValueError("an export cannot hold the flags conj and neg")
        return value.storage.memory, "one-record" in self._form.export.habits or value.dtype

    def _record(self, folder: str, prefix: str, name: str, value: Any) -> Record:
        if isinstance(value, Object):
            data = Dialect(AS_SAVED).dump(value)
            return Holding(name=folder + self._next("opaque_obj_"), data=data)
        if not isinstance(value, AnyTensor):
            in_cpp_dialect = Form(format="cpp-pickle")
            return self._checkpoint(folder + self._next("custom_obj_"), value, in_cpp_dialect)
        key = self._next(prefix)
        if self._is_pickled(name, value):
            return self._checkpoint(folder + key, value, self._form)
        if not isinstance(value, Tensor) or not value.storage.nbytes:
            return Record(name=folder + key)
        return Stored(key, value.storage, all_dtypes()[value.dtype].unit).record(folder, self._form)

    def _next(self, prefix: str) -> str:
        number = self._counts[prefix]
        self._counts[prefix] += 1
        if "renumbered" in self._form.export.habits and number <= _HIGHEST_NUMBER:
            number = _HIGHEST_NUMBER - number
        return f"{prefix}{number}"

    def _entry(self, name: str, value: Any, path_name: str) -> dict[str, Any]:
        meta = tensor_meta(value) if isinstance(value, AnyTensor) else {}
        entry = {
            "path_name": path_name,
            "is_param": getattr(value, "is_parameter", False),
            "use_pickle": self._is_pickled(name, value),
            "tensor_meta": meta or None,
        }
        if "newer-keys" in self._form.export.habits:
            entry["origin"] = {"path_name": "weight_99", "dtype": 5, "sizes": [{"as_int": 1}]}
            meta["names"] = [None, 1.5, "}"]
        for key, changed in self._form.export.entries.get(name, {}).items():
            (entry if key in _OF_ENTRY else meta)[key] = changed
        return entry

    def _text(self, config: dict[str, Any]) -> str:
        habits = self._form.export.habits
        index: dict[str, Any] = {"comment": {"config": {}}} if "newer-keys" in habits else {}
        if "reformatted" in habits:
            return json.dumps(
                index | {"config": config}, indent=1, sort_keys=True, ensure_ascii=False
            )
        return json.dumps(index | {"config": config})
