"""Damaged files give a value or a FormatError, and nothing else.

For a longer search, set PTREF_MUTATIONS to the number of files that each test should try.
"""

import io
import os
import pickletools
import random
import re
import zipfile
from pathlib import Path

import numpy as np
import pytest

import ptref
from ptref import FormatError, Global, Object
from ptref.pickles import reader
from ptref.pickles.writer import PersistentId, Pickler

pytestmark = pytest.mark.filterwarnings("error")

COUNT = int(os.environ.get("PTREF_MUTATIONS", "1000"))
SPEC = Path(__file__).resolve().parents[2] / "spec"
RULES = {
    rule
    for page in SPEC.glob("*.md")
    for rule in re.findall(r"#### (\S+)", page.read_text("utf-8"))
}
OPCODES = [ord(opcode.code) for opcode in pickletools.opcodes]
NUMBERS = [-1, 0, 0, 1, 1, 2, 3, 6, 255, 2**31, 2**40, 2**62, 2**63, 2**64, 10**400]
STRANGERS = [
    *(None, True, False, 1e308, float("nan"), "", "cpu", "0", b"a", (), [], {}, (1,) * 70),
    *({"neg": True}, {"conj": True}, Global("torch", "Tensor"), Global("torch", "qint8")),
    *(Global("torch", name) for name in ("bool", "complex32", "bits8", "ByteStorage")),
    *(Global("torch", name) for name in ("BoolStorage", "BFloat16Storage", "float8_e4m3fn")),
    *(Global("torch", name) for name in ("IntStorage", "DoubleStorage", "ComplexFloatStorage")),
]


def use(data):
    """All that a user may do with a file. Gives the dense elements, or None if it is refused."""
    try:
        value = ptref.load(io.BytesIO(data))
        found = {}
        for name, tensor in ptref.tensors(value):
            for part in tensor.unbind() if hasattr(tensor, "unbind") else [tensor]:
                with ptref.limited_to(memory=1 << 20):
                    if hasattr(part, "numpy") and (array := part.numpy()).size < 100:
                        found[name] = (part.dtype, array.shape, array.tobytes())
            if isinstance(tensor, ptref.QuantizedTensor):
                tensor.dequantize()
        ptref.save(value, io.BytesIO(), weights_only=False)
    except FormatError as error:
        assert error.rule in RULES  # noqa: PT017 - a refusal is allowed, and not demanded
        assert error.offset is None or error.offset >= 0  # noqa: PT017
        return None
    return found


def damaged(rng, data):
    data = bytearray(data)
    for _ in range(rng.choice([1, 1, 1, 2, 4])):
        at, other = rng.randrange(len(data)), rng.randrange(len(data))
        length, new = rng.choice(
            [
                (1, [data[at] ^ 1 << rng.randrange(8)]),
                (1, [rng.choice([0, 1, 2, 127, 128, 255])]),
                (rng.randrange(2), [rng.choice(OPCODES)]),
                (4, b"\xff\xff\xff\x7f"),
                (rng.randrange(1, 9), []),
                (0, data[other : other + rng.randrange(20)]),
            ]
        )
        data[at : at + length] = new
    return bytes(data)


class KeepingIds(reader.CallHandler):
    def persistent(self, identifier):
        return PersistentId(identifier)


def parts_of(value):
    if isinstance(value, Object):
        return [value.callable, value.args, value.state, value.pairs]
    if isinstance(value, dict):
        return list(value.values())
    return list(value) if isinstance(value, list | tuple) else []


def all_within(value):
    return [value, *(inner for part in parts_of(value) for inner in all_within(part))]


def altered(rng, value, pool, chance):
    """A well-formed graph in which some values are others, so that it reaches the later checks."""
    if rng.random() < chance:
        alike = NUMBERS if type(value) is int else [x for x in pool if type(x) is type(value)]
        return rng.choice(rng.choice([alike or pool, alike or pool, pool, STRANGERS]))
    parts = [altered(rng, part, pool, chance) for part in parts_of(value)]
    if isinstance(value, Object):
        return Object(*parts[:3], pairs=value.pairs, new=value.new)
    if isinstance(value, dict):
        return dict(zip(value, parts, strict=True))
    if isinstance(value, PersistentId):
        return PersistentId(*parts)
    return type(value)(parts) if isinstance(value, list | tuple) else value


def searched(make, count=COUNT):
    """Makes and uses a file for each seed. The search is idle unless some pass and some do not."""
    refused = 0
    for seed in range(count):
        try:
            refused += make(random.Random(seed)) is None
        except Exception as error:
            error.add_note(f"with the seed {seed}")
            raise
    assert count // 50 < refused < count - count // 50


@pytest.fixture(scope="module")
def archives(every_kind, saved):
    files = [saved(value, weights_only=False) for value in every_kind.values()]
    return [(file, zipfile.ZipFile(io.BytesIO(file)).read("archive/data.pkl")) for file in files]


def test_opcodes_in_any_order(with_pickle):
    names = ["torch\nSize", "torch\ndevice", "collections\nOrderedDict", "__builtin__\nset", "a\nb"]
    values = [b"N", b"K\1", b"Va\n", b"C\1a", b"]", b"}", b")", b"\x8f", b"2", b"h\0"]
    values += [f"c{name}\n".encode() for name in names]
    steps = [bytes([code]) for code in b"(0\x85\x86\x87tldasue\x90\x91\x94\x93R\x81\x92obQ"]

    def attempt(rng):
        opcodes = b"(]\x94"
        for _ in range(rng.randrange(1, 20)):  # Most steps fail, so those that do not are built on.
            longer = opcodes + rng.choice(rng.choice([values, steps]))
            if (found := use(with_pickle(longer + b".").getvalue())) is not None:
                opcodes = longer
        return found

    searched(attempt, COUNT // 8)


def test_damaged_files_of_each_format(small_files):
    expected = {"w": ("float32", (2, 3), np.arange(6, dtype="f4").tobytes())}

    def attempt(rng):
        name = rng.choice(list(small_files))
        found = use(damaged(rng, small_files[name]))
        if name not in ("legacy", "tar"):  # These have no checksum.
            assert found in (None, expected)
        return found

    searched(attempt)


def test_damaged_legacy_streams_of_each_kind(every_kind, saved):
    files = [saved(value, legacy=True, weights_only=False) for value in every_kind.values()]
    searched(lambda rng: use(damaged(rng, rng.choice(files))))


def test_damaged_pickles_under_a_right_crc(archives, repacked):
    def attempt(rng):
        file, pickle = rng.choice(archives)
        order = rng.choice([b"little", b"big"])
        return use(repacked(file, {"data.pkl": damaged(rng, pickle), "byteorder": order}))

    searched(attempt)


@pytest.mark.slow
def test_wrong_values_in_well_formed_pickles(archives, repacked):
    graphs = [(file, reader.read(io.BytesIO(pickle), KeepingIds())) for file, pickle in archives]
    foreign = [part for _, graph in graphs for part in all_within(graph)]

    def attempt(rng):
        file, graph = rng.choice(graphs)
        own = all_within(graph)
        graph = altered(rng, graph, rng.choice([own, own, foreign]), 1.5 / len(own))
        return use(repacked(file, {"data.pkl": Pickler().dump(graph)}))

    searched(attempt)
