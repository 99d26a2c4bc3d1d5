"""ptref and real PyTorch write the same bytes, and read each other's."""

import importlib
import io
import random

import pytest

from ptref import ArchiveReader, ArchiveWriter

pytestmark = pytest.mark.torch

SPECIAL_NAMES = ["version", ".data/version", "byteorder", ".data/serialization_id"]
DESCRIPTOR = b"PK\x07\x08"


@pytest.fixture(scope="module")
def torch():
    return importlib.import_module("torch")


def random_calls(rng, sizes):
    count = rng.choice([0, 1, 2, 5, 10, 11, 12, 27, 28, 58, rng.randrange(300)])
    names = {
        "".join(rng.choices("abAB/._é权🔥", k=rng.randrange(40))) + "x": 0 for _ in range(count)
    }
    names = [*names, *(name for name in SPECIAL_NAMES if rng.random() < 0.15)]
    rng.shuffle(names)
    calls = [("min_version", rng.randrange(12)) for _ in range(rng.choice([0, 0, 1, 2]))]
    for name in names:
        if rng.random() < 0.15:
            calls.append(("reserve", name, rng.choice(sizes)))
        else:
            data = rng.randbytes(rng.choice([0, 3, 4, rng.randrange(200)]))
            calls.append(("put", name, rng.choice([b"", b"", b"", DESCRIPTOR]) + data))
    return calls


def write_both(torch, rng, calls, theirs, ours):
    crc, alignment = rng.random() < 0.8, rng.choice([64, 64, 64, 1, 2, 7, 100, 4096])
    real = torch._C.PyTorchFileWriter(theirs, crc, alignment)
    methods = {
        "put": lambda name, data: real.write_record(name, data, len(data)),
        "reserve": real.write_record_metadata,
        "min_version": real.set_min_version,
    }
    with ArchiveWriter(ours, compute_crc=crc, alignment=alignment) as writer:
        for call, *arguments in calls:
            methods[call](*arguments)
            getattr(writer, call)(*arguments)
    real.write_end_of_file()
    assert writer.serialization_id == real.serialization_id()


def paths(tmp_path, name):
    for folder in ("theirs", "ours"):
        (tmp_path / folder).mkdir()
    return str(tmp_path / "theirs" / name), str(tmp_path / "ours" / name)


@pytest.mark.parametrize("seed", range(600))
def test_identical_files(torch, seed, tmp_path):
    rng = random.Random(seed)
    calls = random_calls(rng, [0, 1, 77, 5000])
    if seed % 3 == 0:
        streams = io.BytesIO(), io.BytesIO()
        write_both(torch, rng, calls, *streams)
        assert streams[0].getvalue() == streams[1].getvalue()
        return
    name = rng.choice(["m.pt", "a.b.pth", ".a.pt", "plain", "模型.pt", "a\\b.pt", "PK\x07\x08é.pt"])
    write_both(torch, rng, calls, *paths(tmp_path, name))
    assert (tmp_path / "theirs" / name).read_bytes() == (tmp_path / "ours" / name).read_bytes()


@pytest.mark.parametrize("seed", range(100))
def test_identical_files_past_4_gib(torch, seed, tmp_path):
    """Everything is compared but the inside of the holes."""
    rng = random.Random(seed)
    calls = [("reserve", "first", 2**32 - rng.randrange(76, 85))]
    calls += random_calls(rng, [0, 2**32 - 2, 2**32 - 1, 2**32])[:12]
    calls = [call for call in calls if call[0] != "min_version" and call[1] not in SPECIAL_NAMES]
    theirs, ours = paths(tmp_path, "m.pt")
    write_both(torch, rng, calls, theirs, ours)
    real = torch._C.PyTorchFileReader(theirs)
    with ArchiveReader(ours) as reader, open(theirs, "rb") as one, open(ours, "rb") as other:
        holes = [(reader.offset(c[1]), c[2]) for c in calls if c[0] == "reserve"]
        assert [real.get_record_offset(c[1]) for c in calls] == [reader.offset(c[1]) for c in calls]
        for offset, size in holes:
            assert one.read(offset - one.tell()) == other.read(offset - other.tell())
            one.seek(offset + size)
            other.seek(offset + size)
        assert one.read() == other.read()


@pytest.mark.parametrize("count", [5085, 5086, 100_000])
def test_identical_files_with_many_records(torch, count):
    streams = io.BytesIO(), io.BytesIO()
    calls = [("put", f"data/{number}", b"x") for number in range(count)]
    write_both(torch, random.Random(0), calls, *streams)
    assert streams[0].getvalue() == streams[1].getvalue()


def test_torch_loads_a_module_that_ptref_deflated_again(torch, tmp_path):
    module = torch.jit.trace(torch.nn.Linear(3, 2), torch.ones(3))
    torch.jit.save(module, tmp_path / "in.pt")
    with ArchiveReader(tmp_path / "in.pt") as reader, ArchiveWriter(tmp_path / "out.pt") as writer:
        for name in reader.names():
            writer.put(name, reader.get(name), deflate=True)
    assert torch.equal(torch.jit.load(tmp_path / "out.pt")(torch.ones(3)), module(torch.ones(3)))
