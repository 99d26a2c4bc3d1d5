"""Small files that would cost much time or memory. They name only harmless globals, or none."""

import bz2
import copy
import gzip
import io
import json
import struct
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

import ptref
from harnesses import HARNESSES, zipped
from ptref import Global, Object, Tensor
from ptref.modules.flatbuffer.builder import Builder
from ptref.modules.flatbuffer.schema import TAGS

MIB = 1 << 20
DEEP = 200_000
ONE = Tensor.from_numpy(np.zeros(1, "i8"))
THING = Global("nowhere", "Thing")
_INDEX = "data/weights/0_weights_config.json"

# Opcodes. Each of the first three leaves one value on the stack.
TENSOR = (
    b"ctorch._utils\n_rebuild_tensor_v2\n((Vstorage\nctorch\nLongStorage\nV0\nVcpu\nK\1tQ"
    b"K\0))\x89NtR"
)
DEEP_TUPLE = b"N" + b"\x85" * DEEP
LOOP = b"]q\0h\0a"
DOUBLING = b"q\0h\0\x86" * 80

CODE = b"class M(Module):\n  __parameters__ = []\n  __buffers__ = []\n  x : Any\n"


def saved(value: Any, **options: Any) -> bytes:
    file = io.BytesIO()
    ptref.save(value, file, weights_only=False, **options)
    return file.getvalue()


def checkpoint(opcodes: bytes) -> bytes:
    return zipped({"data.pkl": b"\x80\x02" + opcodes + b".", "data/0": bytes(8), "version": b"3\n"})


def module(opcodes: bytes, code: bytes = CODE) -> bytes:
    """They make its attribute x."""
    pickle = b"\x80\x02c__torch__\nM\nq\xff)\x81}X\1\0\0\0xq\xfe" + opcodes + b"sb."
    records = {"data.pkl": pickle, "constants.pkl": b"\x80\x02).", "code/__torch__.py": code}
    return zipped(records | {"data/0": bytes(8), "version": b"3\n"})


def legacy(opcodes: bytes) -> bytes:
    return saved(None, legacy=True).replace(b"\x80\x02N.", b"\x80\x02" + opcodes + b".")


def with_stream(base: bytes, name: str, stream: bytes, size: int, twins: int = 0) -> bytes:
    """One record is this deflate stream, with no CRC. So are data/1 and on, in the same place."""
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(base)) as old, zipfile.ZipFile(file, "w") as new:
        for each in old.namelist():
            if each != f"archive/{name}":
                new.writestr(zipfile.ZipInfo(each), old.read(each))
        new.writestr(entry := zipfile.ZipInfo(f"archive/{name}"), stream)
        entry.compress_type, entry.file_size, entry.CRC = zipfile.ZIP_DEFLATED, size, 0
        for number in range(1, twins + 1):
            new.filelist.append(twin := copy.copy(entry))
            twin.filename = f"archive/data/{number}"
    return file.getvalue()


def bomb(base: bytes, name: str, mebibytes: int, filler: bytes = b"\0", twins: int = 0) -> bytes:
    deflater = zlib.compressobj(wbits=-15)
    block = deflater.compress(filler * MIB) + deflater.flush(zlib.Z_FULL_FLUSH)
    return with_stream(base, name, block * mebibytes + deflater.flush(), mebibytes * MIB, twins)


def storages(count: int, size: int) -> bytes:
    one = b"(Vstorage\nctorch\nByteStorage\nV%d\nVcpu\nL%d\ntQ"
    return checkpoint(b"(" + b"".join(one % (key, size) for key in range(count)) + b"l")


def overlapping_headers() -> bytes:
    """Each local header is followed by the next, and says that a name of 64 KiB follows."""
    header = struct.pack("<4s22xHH", b"PK\3\4", 0xFFFF, 0)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("archive/version", b"3\n")
        archive.writestr(filler := zipfile.ZipInfo("archive/filler"), header * 22_000)
        for number in range(18_000):
            archive.filelist.append(entry := zipfile.ZipInfo(f"archive/{number}"))
            entry.CRC, entry.header_offset = 0, filler.header_offset + 44 + number * len(header)
    return file.getvalue()


def with_zip64_end(count: int, size: int) -> bytes:
    data = bytearray(saved(ONE))
    struct.pack_into("<3Q", data, data.rindex(b"PK\6\6") + 24, count, count, size)
    return bytes(data)


def compressed_directory() -> bytes:
    """Five million entries. A file can be compressed in several parts."""
    entries, rounds = struct.pack("<4s42x", b"PK\1\2") * 10_000, 500
    count, size, start = 10_000 * rounds, len(entries) * rounds, b"PK\3\4".ljust(30, b"\0")
    end = struct.pack("<4sQ12x4Q", b"PK\6\6", 44, count, count, size, len(start))
    end += struct.pack("<4s4xQI4s18x", b"PK\6\7", len(start) + size, 1, b"PK\5\6")
    return gzip.compress(start) + gzip.compress(entries) * rounds + gzip.compress(end)


def flatbuffer(add_values: Callable[[Builder], list[int]], names: int = 1) -> bytes:
    """Its root has so many attributes, and each is the last of the values."""
    out = Builder()
    values = [out.table("IValue", tag=0), *add_values(out)]
    values.append(_value(out, "Object", attrs=[len(values) - 1] * names))
    attributes = [f"a{number}" for number in range(names)]
    kind = out.table("ObjectType", type_name="__torch__.M", type=1, attr_names=attributes)
    storage = out.table("StorageData", data=bytes(8))
    parts = {"ivalues": values, "object_types": [kind], "storage_data": [storage]}
    root = out.table("Module", bytecode_version=9, state_obj=len(values) - 1, **parts)
    return bytes(out.finish(root))


def _value(out: Builder, tag: str, **fields: Any) -> int:
    return out.table("IValue", tag=TAGS.index(tag), value=out.table(tag, **fields))


def scales_of_scales(out: Builder, depth: int, *, twice: bool) -> list[int]:
    scaling = None
    for _ in range(depth):
        part = out.table("TensorMetadata", scalar_type=13, quantized_schema=scaling)
        scaling = out.table("QuantizedSchema", scales=part, zero_points=part if twice else None)
    return [_value(out, "TensorMetadata", scalar_type=13, quantized_schema=scaling)]


def with_root_offset(offset: int) -> bytes:
    return struct.pack("<i", offset) + flatbuffer(lambda _: [])[4:]


def with_offsets_back_to_the_root() -> bytes:
    """In 32-bit arithmetic, the offset of each value would lead to the root again."""
    data = bytearray(flatbuffer(lambda _: []))
    word: Callable[[str, int], int] = lambda code, at: struct.unpack_from(code, data, at)[0]  # noqa: E731
    root = word("<I", 0)
    field = root + word("<H", root - word("<i", root) + 12)
    for at in range(first := field + word("<I", field) + 4, first + 8, 4):
        struct.pack_into("<i", data, at, root - at)
    return bytes(data)


def expanded(*shape: int) -> Tensor:
    return replace(ONE, shape=shape, stride=(0,) * len(shape))


def doubled(value: Any, times: int) -> Any:
    for _ in range(times):
        value = (value, value)
    return value


def modules_that_share(count: int) -> bytes:
    held = {f"p{number}": ONE for number in range(count)}
    state = {"_parameters": held, "_buffers": {}, "_modules": {}}
    return saved([Object(THING, state=state, new=True) for _ in range(count)])


def layer(*children: Object, **attributes: Any) -> Object:
    named = {str(number): child for number, child in enumerate(children)}
    held = {"_parameters": {"w": ONE}, "_buffers": {}, "_modules": named}
    return Object(THING, state=held | attributes, new=True)


def nested_layers(depth: int, names: bytes) -> bytes:
    """Each has the one before it as its child, under each letter of the names."""
    start = b"cnowhere\nThing\n)\x81(V_parameters\n(Vw\nh\1dV_buffers\n}V_modules\n("
    children = b"".join(b"V%c\nh\0" % name for name in names)
    level = start + b"%sddbq\0"
    return checkpoint(TENSOR + b"q\1" + b"0" + level % b"" + (b"0" + level % children) * depth)


def sparse_layer(size: int) -> Object:
    """All of its weight is zero, so the file has none of it."""
    scaling = [Tensor.from_numpy(np.ones(1, each)) for each in ("f4", "i1")]
    blocks = [Tensor.from_numpy(np.zeros(*each)) for each in ((2, "i4"), (0, "i4"), (0, "u1"))]
    state = ((2, None, size, 1, *scaling, True, *blocks, size, size), "")
    packed = Object(Global("torch", "ScriptObject"), state=state, new=True)
    cls = Global("torch.ao.nn.sparse.quantized.linear", "LinearPackedParams")
    return Object(cls, state=(packed, True, Global("torch", "qint8")), new=True)


def sharing(count: int, make: Callable[[], Any]) -> bytes:
    return saved([make() for _ in range(count)])


def words(count: int) -> dict[str, None]:
    return dict.fromkeys(map(str, range(count)))


def sparse_tensors() -> bytes:
    places = Tensor.from_numpy(np.zeros((1, MIB), "i1"))
    return sharing(
        10_000, partial(ptref.SparseTensor, "sparse_coo", (1,), (places,), expanded(MIB))
    )


def storage_views(count: int, size: int) -> bytes:
    one = b"(Vstorage\nctorch\nByteStorage\nV0\nVcpu\nL%d\n(V%d\nL%d\nL%d\nttQ"
    views = b"".join(one % (MIB, number, number, size) for number in range(count))
    head = legacy(b"(" + views + b"l").removesuffix(b"]q\0.")
    return head + b"(V0\nl." + struct.pack("<q", MIB) + bytes(MIB)


def tar_of_costly_pickles(count: int) -> bytes:
    pickle = b"}N" + b"2\x86" * 15 + b"Ns0(K\1Vcpu\nctorch\nByteStorage\nt." + bytes(8)
    storages = b"L%d\n." % count + pickle * count + b"]."
    return HARNESSES["tar"].file(b"<member>".join([storages, b"K\0.", b"N."]))


def many_bombs() -> bytes:
    file = io.BytesIO()
    with ptref.ArchiveWriter(file) as archive:
        archive.put("data.pkl", b"(" + b"]" * 200_000 + b"l.", deflate=True)
    return file.getvalue() * 20


def export(index: bytes, record: bytes = bytes(8), models: int = 1) -> bytes:
    """Each model has this index of weights, and the one record is w."""
    records = {"archive_format": b"pt2", "archive_version": b"0", ".data/version": b"6\n"}
    for number in range(models):
        records[f"models/{number}.json"] = b"{}"
        records[f"data/weights/{number}_weights_config.json"] = index
        records[f"data/constants/{number}_constants_config.json"] = b'{"config": {}}'
    return zipped(records | {"data/weights/w": record})


def index(count: int = 1, *sizes: int, pickled: bool = False) -> bytes:
    """So many names for the record w, each of which repeats its first element."""
    meta = {"dtype": 5, "layout": 7, "requires_grad": False, "device": {"type": "cpu"}}
    meta |= {"sizes": [{"as_int": size} for size in sizes], "storage_offset": {"as_int": 0}}
    meta |= {"strides": [{"as_int": 0}] * len(sizes)}
    entry = {"path_name": "w", "is_param": False, "use_pickle": pickled, "tensor_meta": meta}
    return json.dumps({"config": dict.fromkeys(map(str, range(count)), entry)}).encode()


HARD: dict[str, Callable[[], bytes]] = {
    "bomb/pickle": lambda: bomb(checkpoint(b"N"), "data.pkl", 2000),
    "bomb/storage": lambda: bomb(storages(1, 1100 * MIB), "data/0", 1100),
    "bomb/extra-file": lambda: bomb(module(b"N"), "extra/x", 1100),
    "bomb/code": lambda: bomb(module(b"N"), "code/__torch__.py", 4, b"\n"),
    "bomb/version": lambda: bomb(checkpoint(b"N"), "version", 2000),
    "bomb/opcodes": lambda: bomb(checkpoint(b"N"), "data.pkl", 4, b"\x8f"),
    "bomb/objects": lambda: gzip.compress(legacy(b"(" + b"\x8f" * 250_000 + b"l")),
    "bomb/numbers": lambda: gzip.compress(legacy(b"]" + (b"(" + b"K\1" * 1000 + b"e") * 2000)),
    "bomb/steps": lambda: bomb(checkpoint(b"N"), "data.pkl", 200, b"\x88"),
    "bomb/rows": lambda: bomb(checkpoint(b"N"), "data.pkl", 100, b"]"),
    "bomb/calls": lambda: gzip.compress(legacy(b"ca\nb\nq\0(" + b"h\0)R" * 2_000_000 + b"l")),
    "bomb/many-objects": lambda: gzip.compress(legacy(b"(" + b"\x8f" * 1_500_000 + b"l")),
    "bomb/directory": compressed_directory,
    "bomb/empty-members": lambda: gzip.compress(gzip.compress(b"") * 1_000_000),
    "bomb/layers": lambda: gzip.compress(gzip.compress(gzip.compress(saved(ONE)))),
    "overlap/records": lambda: bomb(storages(2000, 100 * MIB), "data/0", 100, twins=1999),
    "overlap/empty-streams": lambda: with_stream(
        storages(5000, 0), "data/0", b"\0\0\0\xff\xff" * 200_000 + b"\3\0", 0, 4999
    ),
    "overlap/headers": overlapping_headers,
    "overlap/views": lambda: storage_views(5000, MIB - 5000),
    "claim/entries": lambda: with_zip64_end(1 << 60, 400),
    "claim/directory": lambda: with_zip64_end(7, 1 << 60),
    "claim/text": lambda: checkpoint(b"\x8d" + struct.pack("<Q", 1 << 62)),
    "claim/storage": lambda: storages(1, 1 << 60),
    "claim/legacy-bytes": lambda: legacy(b"B\xff\xff\xff\xff"),
    "claim/tar-storages": lambda: HARNESSES["tar"].file(b"L%d\n.<member><member>" % (1 << 60)),
    "claim/memo": lambda: checkpoint(b"Nr\xff\xff\xff\xffj\xff\xff\xff\xff"),
    "claim/memo-in-text": lambda: checkpoint(b"Np%d\n" % (1 << 70)),
    "deep/lists": lambda: checkpoint(b"]" * DEEP + TENSOR + b"a" * DEEP),
    "deep/module": lambda: module(DEEP_TUPLE),
    "deep/key": lambda: checkpoint(b"}" + DEEP_TUPLE + b"Ns"),
    "deep/calls": lambda: checkpoint(b"cnowhere\nThing\n" + b")R" * DEEP),
    "deep/type": lambda: module(b"N", CODE.replace(b"Any", b"List[" * 9000 + b"int" + b"]" * 9000)),
    "deep/scales": lambda: flatbuffer(partial(scales_of_scales, depth=1000, twice=False)),
    "doubling/values": lambda: checkpoint(b"N" + DOUBLING),
    "doubling/tensors": lambda: checkpoint(TENSOR + DOUBLING),
    "doubling/module": lambda: module(TENSOR + DOUBLING),
    "doubling/key": lambda: checkpoint(b"}N" + DOUBLING + b"Ns"),
    "doubling/object-as-key": lambda: saved({Object(THING, doubled(1, 80)): 1}),
    "doubling/scales": lambda: flatbuffer(partial(scales_of_scales, depth=80, twice=True)),
    "loop/value": lambda: checkpoint(LOOP + TENSOR + b"a"),
    "loop/module": lambda: module(LOOP),
    "loop/key": lambda: checkpoint(b"}q\0h\0Ns"),
    "loop/within-a-key": lambda: checkpoint(b"}q\0h\0\x85Ns"),
    "loop/object-as-key": lambda: checkpoint(b"cnowhere\nThing\n)Rq\0h\0h\0s"),
    "loop/root-offset": lambda: with_root_offset(0),
    "loop/value-offsets": with_offsets_back_to_the_root,
    "loop/tuple": lambda: flatbuffer(lambda out: [_value(out, "Tuple", items=[1])]),
    "strides/dense": lambda: saved(expanded(MIB, MIB)),
    "strides/module": lambda: saved(ptref.ScriptObject.of({"w": expanded(MIB, MIB)})),
    "strides/sparse": lambda: saved(
        ptref.SparseTensor("sparse_coo", (1,), (expanded(1, 1 << 40),), expanded(1 << 40))
    ),
    "strides/jagged": lambda: sharing(
        100, partial(ptref.JaggedTensor, ONE, expanded(MIB), None, 1, {})
    ),
    "strides/dimensions": lambda: saved(expanded(*[1 << 62] * 50_000, 0)),
    "strides/empty-array": lambda: saved(np.empty((1 << 40, 0), "U1")),
    "shared/text": lambda: checkpoint(b"(V" + b"\\U00010000" * 200 + b"\n" + b"2" * 400_000 + b"l"),
    "shared/shape": lambda: saved(doubled(expanded(*[1 << 62] * 250, 0), 17)),
    "shared/state": lambda: sharing(10_000, partial(Object, THING, state=words(10_000))),
    "shared/keywords": lambda: sharing(10_000, partial(Object, THING, kwargs=words(10_000))),
    "shared/path": lambda: sharing(
        5000, partial(Object, Global("pathlib", "PurePosixPath"), ("a" * 100_000,) * 10_000)
    ),
    "shared/attributes": lambda: checkpoint(
        b"(ctorch._utils\n_rebuild_parameter_with_state\n(" + TENSOR + b"\x89N("
        + b"".join(b"V%d\nN" % number for number in range(30_000))
        + b"dtR\x89N\x87q\0ctorch._utils\n_rebuild_parameter\nq\1"
        + b"h\1h\0R" * 10_000 + b"l"
    ),
    "shared/indices": sparse_tensors,
    "shared/children": lambda: modules_that_share(5000),
    "shared/storage": lambda: storage_views(10_000, 1),
    "shared/buffers": lambda: flatbuffer(lambda out: [_value(out, "TensorMetadata")], 30_000),
    "layers/deep": lambda: nested_layers(20_000, b"a"),
    "layers/doubling": lambda: nested_layers(80, b"ab"),
    "layers/doubling-attribute": lambda: saved(layer(x=doubled(expanded(2), 80))),
    "layers/long-names": lambda: sharing(5000, partial(layer, **{"\U00010000" * 100_000: 1})),
    "layers/shared-lists": lambda: sharing(5000, partial(layer, x=[[ONE] for _ in range(5000)])),
    "layers/shared-numbers": lambda: sharing(5000, partial(layer, x=[0.5] * 100_000)),
    "layers/sparse": lambda: sharing(1000, partial(sparse_layer, 10_000)),
    "many/saves": lambda: bz2.compress(legacy(b"N") * 2000) * 100,
    "many/costly-saves": lambda: legacy(b"}N" + b"2\x86" * 15 + b"Ns") * 2000,
    "many/costly-pickles": lambda: tar_of_costly_pickles(2000),
    "many/bombs": many_bombs,
    "many/paths": lambda: saved(doubled(ONE, 17), legacy=True) * 500,
    "export/index-bomb": lambda: bomb(export(b""), _INDEX, 400, b" "),
    "export/index-of-lists": lambda: export(b'{"config": {}, "x": [' + b"[[]]," * 200_000 + b"0]}"),
    "export/deep-index": lambda: export(b"[" * DEEP),
    "export/long-number": lambda: export(index(1, 7).replace(b"7}", b"7" * 500_000 + b"}")),
    "export/graph-bomb": lambda: bomb(export(index()), "models/0.json", 400, b"["),
    "export/pickled-bomb": lambda: bomb(export(index(pickled=True)), "data/weights/w", 900),
    "export/inner-bomb": lambda: export(
        index(pickled=True), bomb(checkpoint(b"N"), "data.pkl", 900, b"]")
    ),
    "export/shared-checkpoint": lambda: export(index(3000, pickled=True), saved(doubled(ONE, 17))),
    "export/strides": lambda: export(index(1, MIB, MIB)),
    "export/dimensions": lambda: export(index(1, *[1 << 62] * 20_000)),
    "export/many-models": lambda: export(index(), models=2000),
    "odd/unused-name-twice": lambda: with_stream(storages(0, 0), "data/1", b"\3\0", 0, twins=1),
    "odd/backslash-in-a-global": lambda: module(b"c__torch__\nx\\\n"),
    "odd/id-in-a-typed-list": lambda: module(
        b"ctorch.jit._pickle\nbuild_intlist\n(X\7\0\0\0storagectorch\nLongStorage\n"
        b"X\1\0\0\0000X\3\0\0\0cpuK\1l\x85RQ"
    ),
    "odd/dtype-of-numpy": lambda: saved(np.dtype("f4")),
}  # fmt: skip
