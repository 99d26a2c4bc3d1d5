"""A correct writer of checkpoints, in steps so small that a mutant replaces only one."""

import io
import os

from mutants.checkpoints.base.dtypes import DTYPES, UNTYPED
from mutants.checkpoints.base.failing import FailingStream
from mutants.checkpoints.base.formats import CODECS
from mutants.checkpoints.base.legacy import MAGIC, VERSION
from mutants.checkpoints.base.model import contiguous
from mutants.checkpoints.base.pickler import (
    NONE,
    Pickler,
    boolean,
    call,
    integer,
    integers,
    named,
    text,
    tuple_of,
)
from mutants.container.base.writer import Writer
from mutants.errors import require

HOOKS = call("collections.OrderedDict")


def rebuild(name, *arguments):
    return call(f"torch._utils._rebuild_{name}", *arguments)


def as_bytes(data):
    """The data of bulk_write has never been hex."""
    return bytes.fromhex(data) if isinstance(data, str) else data


class MemoryWriter(Writer):
    def open(self, path):
        return io.BytesIO()


class Saver(Pickler):
    container = MemoryWriter
    mode = "wb"

    def __init__(self, path):
        self.path = path
        self.file = self.stream = self.open(path)

    def open(self, path):
        return open(path, self.mode)

    def begin(self, storages, *, is_legacy):
        self.storages, self.is_legacy = [*map(as_bytes, storages)], is_legacy
        self.keys, self.saved, self.units = {}, {}, {}

    # Storages

    def new_key(self):
        return str(len(self.keys))

    def key_of(self, label, data):
        if label not in self.keys:
            self.keys[label] = self.new_key()
        return self.keys[label]

    def class_of(self, dtype):
        if dtype.storage:
            return f"torch.{dtype.storage}"
        return "torch.ByteStorage" if self.is_legacy else UNTYPED

    def count_of(self, data, dtype):
        return len(data) // dtype.size if dtype.storage else len(data)

    def storage(self, label, data, dtype, device="cpu"):
        return {"type": "id", "label": label, "data": data, "dtype": dtype, "device": device}

    def id_items(self, node):
        key, count = (
            self.key_of(node["label"], node["data"]),
            self.count_of(node["data"], node["dtype"]),
        )
        self.saved.setdefault(key, (count, node["data"]))
        kind, key = named(self.class_of(node["dtype"])), {"type": "key", "value": key}
        items = [text("storage"), kind, key, text(node["device"]), integer(count)]
        return items + [NONE] * self.is_legacy

    def dump_id(self, node):
        unit = node["dtype"].name if node["dtype"].storage else "uint8"
        require(self.units.setdefault(node["label"], unit) == unit, "two dtypes on one storage")
        self.dump(tuple_of(*self.id_items(node)))
        self.emit("binpersid")

    def dump_storage(self, node):
        data, dtype = self.storages[node["storage"]], DTYPES[node["dtype"]]
        self.dump(self.storage(node["storage"], data, dtype, node.get("device", "cpu")))

    # Tensors

    def keeps_view(self, node):
        return "storage" in node

    def placement(self, node):
        """The label and the data of its storage, its offset and its strides."""
        if self.keeps_view(node):
            return node["storage"], self.storages[node["storage"]], node["offset"], node["stride"]
        return object(), as_bytes(node["hex"]), 0, contiguous(node["shape"])

    def view_arguments(self, node):
        label, data, offset, strides = self.placement(node)
        storage = self.storage(label, data, DTYPES[node["dtype"]], node.get("device", "cpu"))
        return [storage, integer(offset), integers(node["shape"]), integers(strides)]

    def requires_grad(self, node):
        return boolean(node.get("requires_grad", False) and not node.get("parameter"))

    def dense_call(self, node):
        arguments = [*self.view_arguments(node), self.requires_grad(node), HOOKS]
        if DTYPES[node["dtype"]].storage:
            return rebuild("tensor_v2", *arguments)
        return rebuild("tensor_v3", *arguments, named(f"torch.{node['dtype']}"))

    def with_traits(self, node, inner):
        attributes = [node["attributes"]] if node.get("attributes") else []
        if node.get("parameter"):
            name = "parameter_with_state" if attributes else "parameter"
            gradient = boolean(node.get("requires_grad", False))
            return rebuild(name, inner, gradient, HOOKS, *attributes)
        if not attributes:
            return inner
        arguments = [named(inner["name"]), named("torch.Tensor"), tuple_of(*inner["arguments"])]
        return call("torch._tensor._rebuild_from_type_v2", *arguments, *attributes)

    def dump_rebuilt(self, node, inner):
        outer = self.with_traits(node, inner)
        self.reduce(node, outer["name"], *outer["arguments"])

    def dump_tensor(self, node):
        self.dump_rebuilt(node, self.dense_call(node))

    def sparse_data(self, node):
        size = {"type": "size", "items": [*map(integer, node["shape"])]}
        return tuple_of(*node["indices"], node["values"], size)

    def dump_sparse(self, node):
        layout = {"type": "layout", "value": node["layout"]}
        self.dump_rebuilt(node, rebuild("sparse_tensor", layout, self.sparse_data(node)))

    def packed(self, data, per_byte):
        groups = [data[at : at + per_byte] for at in range(0, len(data), per_byte)]
        return bytes(sum(v << 8 // per_byte * i for i, v in enumerate(each)) for each in groups)

    def scheme(self, node):
        kind, axis = ("channel", [integer(node["axis"])]) if "axis" in node else ("tensor", [])
        return tuple_of(named(f"torch.per_{kind}_affine"), node["scale"], node["zero_point"], *axis)

    def dump_quantized(self, node):
        data = self.packed(bytes.fromhex(node["hex"]), DTYPES[node["dtype"]].per_byte)
        view = self.view_arguments(
            {"dtype": node["dtype"], "shape": node["shape"], "hex": data.hex()}
        )
        self.dump_rebuilt(node, rebuild("qtensor", *view, self.scheme(node), boolean(False), HOOKS))

    def dump_meta(self, node):
        arguments = [integers(node["shape"]), integers(contiguous(node["shape"]))]
        dtype, gradient = named(f"torch.{node['dtype']}"), self.requires_grad(node)
        self.dump_rebuilt(node, rebuild("meta_tensor_no_storage", dtype, *arguments, gradient))

    # Formats

    def records(self, pickle):
        settings = {".format_version": b"1", ".storage_alignment": b"64", "byteorder": b"little"}
        storages = {f"data/{key}": data for key, (_, data) in self.saved.items()}
        return {"data.pkl": pickle} | settings | storages

    def put_record(self, writer, name, data):
        writer.put(name.encode(), data)

    def archive(self, value, storages, file_name):
        self.begin(storages, is_legacy=False)
        writer = self.container(file_name)
        for name, data in self.records(self.pickled(value)).items():
            self.put_record(writer, name, data)
        writer.close()
        return writer.file.getvalue()

    def legacy_header(self):
        sizes = [[text(k), integer(v)] for k, v in {"short": 2, "int": 4, "long": 4}.items()]
        machine = [
            [text("protocol_version"), integer(VERSION)],
            [text("little_endian"), boolean(True)],
            [text("type_sizes"), {"type": "dict", "pairs": sizes}],
        ]
        return [integer(MAGIC), integer(VERSION), {"type": "dict", "pairs": machine}]

    def legacy_keys(self):
        return sorted(self.saved)

    def legacy_storage(self, count, data):
        return count.to_bytes(8, "little") + data

    def legacy_data(self):
        return b"".join(self.legacy_storage(*self.saved[key]) for key in self.legacy_keys())

    def write_value(self, value, storages):
        self.file.write(self.archive(value, storages, os.fsencode(self.path)))

    # The calls of write_stream

    def call_compress(self, codec):
        self.stream = CODECS[codec](self.file, "wb")

    def call_fail_after(self, length, once):
        self.stream = FailingStream(self.file, length, once)

    def call_write(self, hex):
        self.stream.write(bytes.fromhex(hex))

    def call_save(self, value, storages):
        self.stream.write(self.archive(value, storages, b"archive"))

    def call_save_legacy(self, value, storages):
        self.begin(storages, is_legacy=True)
        pickles = [*map(self.pickled, [*self.legacy_header(), value])]
        pickles.append(self.pickled({"type": "list", "items": [*map(text, self.legacy_keys())]}))
        self.stream.write(b"".join(pickles))
        self.write_legacy_data(self.legacy_data())

    def write_legacy_data(self, data):
        self.stream.write(data)
