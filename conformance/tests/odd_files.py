"""Checkpoints that no case has: odd names, records, opcodes, and arguments of admitted calls.

Nothing here says what PyTorch makes of them. The tests ask it.
"""

import io
import struct
import zipfile

import numpy as np

from ptref import Global, Object
from ptref.checkpoint import legacy
from ptref.pickles.writer import PersistentId, Pickler

HOOKS = Object(Global("collections", "OrderedDict"))
STORAGES = {
    "floats": np.array([1.5, -2.25, 3.125, 4e7], "<f4"),
    "doubles": np.array([0.5, 2], "<f8"),
    "bytes": np.arange(4, dtype="u1"),
    "longs": np.array([0, 2, 2, 1, 0, 0, 1, 1], "<i8"),
    "ints": np.array([0, 2, 2, 1, 0, 0, 1, 1], "<i4"),
    "nothing": np.zeros(0, "<f4"),
}
CLASSES = {"doubles": "Double", "bytes": "Byte", "longs": "Long", "ints": "Int"}


def named(name):
    return Global.parse(name)


def call(name, *args, **more):
    return Object(named(name), args, **more)


def storage(key="floats", cls=None, device="cpu", count=None):
    cls = cls or named(f"torch.{CLASSES.get(key, 'Float')}Storage")
    count = len(STORAGES[key]) if count is None else count
    return PersistentId(("storage", cls, key, device, count))


def tensor(held=None, offset=0, shape=(4,), stride=(1,), hooks=HOOKS, *flags):
    view = (held or storage(), offset, shape, stride)
    return call("torch._utils._rebuild_tensor_v2", *view, False, hooks, *flags)


def row(key, offset, length):
    return tensor(storage(key), offset, (length,))


def typed(held, dtype, count=4):
    view = (held, 0, (count,), (1,), False, HOOKS)
    return call("torch._utils._rebuild_tensor_v3", *view, named(f"torch.{dtype}"))


def sparse(layout, *parts):
    layout = call("torch.serialization._get_layout", f"torch.sparse_{layout}")
    return call("torch._utils._rebuild_sparse_tensor", layout, parts)


def coo(offset, *coalesced, key="longs"):
    places = tensor(storage(key), offset, (1, 2), (2, 1))
    return sparse("coo", places, row("floats", 0, 2), (3,), *coalesced)


def csr(offset, keys=("longs", "longs"), stride=1):
    columns = tensor(storage(keys[1]), offset, (2,), (stride,))
    return sparse("csr", row(keys[0], 0, 3), columns, row("floats", 0, 2), (2, 3))


def quantized(scheme, *scaling, grad=False):
    view = (storage("bytes", named("torch.QUInt8Storage")), 0, (2, 2), (2, 1))
    scheme = (named(f"torch.per_{scheme}"), *scaling)
    return call("torch._utils._rebuild_qtensor", *view, scheme, grad, HOOKS)


def with_state(state, cls="torch.Tensor"):
    inner = tensor()
    return call(
        "torch._tensor._rebuild_from_type_v2", inner.callable, named(cls), inner.args, state
    )


def parameter(state):
    return call("torch._utils._rebuild_parameter_with_state", tensor(), True, HOOKS, state)


def pickled(value):
    """Bytes are opcodes that make one value."""
    if isinstance(value, bytes):
        return b"\x80\x02" + value + b"."
    return Pickler().dump({"w": value})


def archive(value=None, folder=b"odd", **changes):
    """A record's name is text with each byte as one character. None takes a record away."""
    records = {"data.pkl": pickled(tensor() if value is None else value)}
    records |= {f"data/{key}": data.tobytes() for key, data in STORAGES.items()}
    records |= {"byteorder": b"little", "version": b"3\n"} | changes
    names = {}  # The zipfile module writes only names that are sound.
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as written:
        for number, (name, data) in enumerate(records.items()):
            if data is not None:
                full = folder + b"/" + name.encode("latin1")
                names[stand_in := f"<{number}".ljust(len(full), ">")] = full
                written.writestr(zipfile.ZipInfo(stand_in), data)
    data = stream.getvalue()
    for stand_in, full in names.items():
        data = data.replace(stand_in.encode(), full)
    return data


def stream(value, info=None, keys=()):
    head = [Pickler().dump(each) for each in (legacy.MAGIC, legacy.VERSION, info)]
    parts = [*head, pickled(value), Pickler().dump([*keys])]
    data = [struct.pack("<Q", len(STORAGES[key])) + STORAGES[key].tobytes() for key in keys]
    return b"".join(parts + data)


def in_stream(key="floats", cls=None, view=None):
    return PersistentId((*storage(key, cls).value, view))


def records(**named_so):
    return {name.replace("_", "-"): archive(**changes) for name, changes in named_so.items()}


UNTYPED = named("torch.storage.UntypedStorage")
CONTAINERS = {
    "plain": archive(),
    "folder-latin1": archive(folder=b"caf\xe9"),
    "folder-utf8": archive(folder="café".encode()),
    "folder-backslash": archive(folder=b"a\\b"),
    "folder-long": archive(folder=b"a" * 505),
    "folder-longer": archive(folder=b"a" * 600),
    "folder-nul": archive(folder=b"a\0b"),
    "junk-after": archive() + b"junk",
    **records(
        name_latin1={"caf\xe9": b"x"},
        name_utf8={"caf\xc3\xa9": b"x"},
        name_surrogate={"\xed\xa0\x80": b"x"},
        name_cut_within_a_letter={"a" * 506 + "\xc3\xa9": b"x"},
        name_cut_before_a_letter={"a" * 507 + "\xe9": b"x"},
        name_latin1_after_nul={"a\0\xe9": b"x"},
        name_constants_before_nul={"constants.pkl\0": b"x"},
        name_empty={"": b""},
        name_upper={"data.pkl": None, "DATA.PKL": pickled(tensor())},
        name_two_cases={"DATA/FLOATS": bytes(16)},
        name_two_cases_unused={"a": b"", "A": b""},
        alignment_word={".storage_alignment": b"none"},
        alignment_empty={".storage_alignment": b""},
        alignment_spaced={".storage_alignment": b" +6_4\n"},
        alignment_zero={".storage_alignment": b"0"},
        alignment_long={".storage_alignment": b"1" * 5000},
        format_word={".format_version": b"\xff"},
        id_latin1={".data/serialization_id": b"\xe9" * 40},
        id_word={".data/serialization_id": b"word"},
        id_empty={".data/serialization_id": b""},
        version_twice={".data/version": b"3\n", "version": b"junk"},
    ),
}
VALUES = {
    "python2-text": b"U\x02\xc3\xa9",
    "python2-latin1": b"U\x01\xe9",
    "python2-latin1-dropped": b"U\x01\xe9N",
    "python2-latin1-key": b"}U\x01\xe9Ns",
    "surrogate": "\ud800",
    "protocol-0": b"\x80\x00N",
    "protocol-5": b"\x80\x05N",
    "name-split-early": b"ctorch\nnn.parameter.Parameter\n",
    "name-split-early-call": b"ctorch\nserialization._get_layout\nX\x0d\0\0\0torch.strided\x85R",
    "mark-left": b"(N",
    "empty-appends": b"](e",
    "set-no-arguments": call("builtins.set"),
    "set-of-text": call("builtins.set", "ab"),
    "set-of-number": call("builtins.set", 1),
    "set-new": call("builtins.set", [1], new=True),
    "set-appended": call("builtins.set", items=[1]),
    "complex-of-integers": call("builtins.complex", 1, 2),
    "complex-of-one": call("builtins.complex", 1.0),
    "complex-of-word": call("builtins.complex", "x"),
    "complex-of-none": call("builtins.complex", None, None),
    "bytearray-of-length": call("builtins.bytearray", 3),
    "bytearray-negative": call("builtins.bytearray", -1),
    "bytearray-of-text": call("builtins.bytearray", "a"),
    "encode-utf8": call("_codecs.encode", "é", "utf-8"),
    "encode-unknown": call("_codecs.encode", "a", "no-such"),
    "encode-number": call("_codecs.encode", 1, "latin1"),
    "encode-new": call("_codecs.encode", "a", "latin1", new=True),
    "counter-empty": call("collections.Counter"),
    "counter-filled": call("collections.Counter", pairs={"a": 1}),
    "counter-of-number": call("collections.Counter", 1),
    "counter-new": call("collections.Counter", {"a": 1}, new=True),
    "ordered-of-number": call("collections.OrderedDict", 1),
    "ordered-of-triples": call("collections.OrderedDict", [(1, 2, 3)]),
    "ordered-new": call("collections.OrderedDict", new=True, pairs={"a": tensor()}),
    "ordered-new-of-pairs": call("collections.OrderedDict", [("a", tensor())], new=True),
    "size-of-text": call("torch.Size", ("a",)),
    "size-of-number": call("torch.Size", 1),
    "size-empty": call("torch.Size"),
    "size-negative": call("torch.Size", (-1,)),
    "size-huge": call("torch.Size", (1 << 70,)),
    "size-new": call("torch.Size", (1,), new=True),
    "device-unknown": call("torch.device", "gpu"),
    "device-upper": call("torch.device", "CPU"),
    "device-empty": call("torch.device", ""),
    "device-renamed": call("torch.device", "npu", 0),
    "device-negative": call("torch.device", "cuda", -1),
    "device-far": call("torch.device", "cuda", 1000),
    "device-in-text": call("torch.device", "cuda:1"),
    "device-none": call("torch.device", None),
    **{
        f"device-{kind}": call("torch.device", kind, 0)
        for kind in """cpu cuda ipu xpu mkldnn opengl opencl ideep hip ve fpga maia xla lazy vulkan
        mps meta hpu mtia privateuseone metal ort""".split()  # noqa: SIM905
    },
    "layout-unknown": call("torch.serialization._get_layout", "torch.dense"),
    "layout-bare": call("torch.serialization._get_layout", "strided"),
    "layout-jagged": call("torch.serialization._get_layout", "torch.jagged"),
    "layout-mkldnn": call("torch.serialization._get_layout", "torch._mkldnn"),
    "dtype-called": call("torch.float32"),
    "scheme-called": call("torch.per_tensor_affine"),
    "storage-class-called": call("torch.FloatStorage"),
    "tensor-class-called": call("torch.FloatTensor"),
    "tensor-class-of-text": call("torch.FloatTensor", "a"),
    "tensor-class-bare": named("torch.FloatTensor"),
    "parameter-empty": call("torch.nn.parameter.Parameter"),
    "parameter-new": call("torch.nn.parameter.Parameter", tensor(), new=True),
    "call-of-a-call": Object(call("builtins.set", 1)),
    "rebuild-new": Object(tensor().callable, tensor().args, new=True),
    "bad-call-as-key": {call("torch.float32"): 1},
    "hooks-none": tensor(hooks=None),
    "hooks-number": tensor(hooks=1),
    "flags-unknown": tensor(None, 0, (4,), (1,), HOOKS, {"other": True}),
    "flags-of-numbers": tensor(None, 0, (4,), (1,), HOOKS, {1: 2}),
    "flags-of-text": tensor(None, 0, (4,), (1,), HOOKS, {"other": "a"}),
    "shape-list": tensor(shape=[4], stride=[1]),
    "shape-of-70": tensor(shape=(1,) * 70, stride=(1,) * 70),
    "empty-far": tensor(offset=100, shape=(0,)),
    "storage-bare": storage(),
    "storage-cuda-class": tensor(storage(cls=named("torch.cuda.FloatStorage"))),
    "storage-short-untyped": typed(storage("bytes", named("torch.UntypedStorage")), "uint8"),
    "storage-old-untyped": typed(storage("bytes", named("torch.storage._UntypedStorage")), "uint8"),
    "storage-untyped-v2": tensor(storage("bytes", UNTYPED)),
    "storage-typed-v3": typed(storage(), "int32"),
    "storage-id-list": tensor(PersistentId(list(storage().value))),
    "storage-count-bool": tensor(storage("nothing", count=False), shape=(0,)),
    "storage-two-classes": [tensor(), tensor(storage(cls=named("torch.IntStorage")))],
    "storage-empty-as-two": [
        row("nothing", 0, 0),
        tensor(storage("nothing", named("torch.IntStorage")), shape=(0,)),
    ],
    "dtype-of-a-later-release": named("torch.bcomplex32"),
    "state-name": with_state({"name": "a"}),
    "state-shape": with_state({"shape": 1}),
    "state-method": with_state({"sum": 1}),
    "state-grad": with_state({"grad": 1}),
    "state-number-key": with_state({1: 1}),
    "state-number": with_state(1),
    "state-list": with_state([1]),
    "state-none": with_state(None),
    "state-pair": with_state(({"a": 1}, {"b": 2})),
    "state-triple": with_state(({}, {}, {})),
    "state-of-parameter": parameter({"dtype": 1}),
    "class-parameter": with_state({}, "torch.nn.parameter.Parameter"),
    "class-parameter-state": with_state({"a": 1}, "torch.nn.parameter.Parameter"),
    "class-size": with_state({}, "torch.Size"),
    "class-float-tensor": with_state({}, "torch.FloatTensor"),
    "wrapper-plain": call(
        "torch._utils._rebuild_wrapper_subclass",
        *(named("torch.Tensor"), named("torch.float32"), (1,), (1,), 0),
        call("torch.serialization._get_layout", "torch.strided"),
        *(call("torch.device", "cpu"), False),
    ),
    "coo": coo(0),
    "coo-sorted": coo(0, True),
    "coo-unsorted": coo(2, False),
    "coo-unsorted-coalesced": coo(2, True),
    "coo-repeated-coalesced": coo(1, True),
    "coo-int32": coo(0, key="ints"),
    "csr": csr(0),
    "csr-unsorted": csr(2),
    "csr-repeated": csr(1),
    "csr-int32": csr(0, ("ints", "ints")),
    "csr-mixed": csr(0, ("ints", "longs")),
    "csr-strided": csr(0, stride=2),
    "quantized": quantized("tensor_affine", 0.5, 1),
    "quantized-far-zero": quantized("tensor_affine", 0.5, 1000),
    "quantized-integer-scale": quantized("tensor_affine", 1, 1),
    "quantized-grad": quantized("tensor_affine", 0.5, 1, grad=True),
    "channels": quantized("channel_affine", row("doubles", 0, 2), row("longs", 0, 2), 0),
    "channels-lists": quantized("channel_affine", [0.5, 2.0], [0, 1], 0),
    "channels-mixed": quantized("channel_affine", [0.5, 2.0], row("longs", 0, 2), 0),
    "channels-integer-scales": quantized("channel_affine", *[row("longs", 1, 2)] * 2, 0),
}
STREAMS = {
    "legacy": stream(tensor(in_stream()), keys=["floats"]),
    "legacy-latin1": stream(b"U\x01\xe9"),
    "legacy-info-global": stream(None, info=named("no_such.thing")),
    "legacy-device": stream(call("torch.device", "gpu")),
    "legacy-junk-after": stream(None) + b"junk",
    "legacy-view": stream(tensor(in_stream(view=("v", 1, 2)), shape=(2,)), keys=["floats"]),
}
FILES = {
    **{f"{name}.pt": data for name, data in (CONTAINERS | STREAMS).items()},
    **{f"{name}.pt": archive(value) for name, value in VALUES.items()},
    "misnamed.safetensors": archive(),
}
