"""What the conformance cases cannot reach: streams, laziness, threads and the errors themselves."""

import io
import os
import pickle
import random
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from ptref import ArchiveReader, ArchiveWriter, FormatError, MissingRecordError

BIG = random.Random(0).randbytes(1_500_000)
RECORDS = {"a": b"hello", "big": BIG, "empty": b"", "code": b"pass\n" * 300_000}


def archive_bytes(records=RECORDS):
    stream = io.BytesIO()
    with ArchiveWriter(stream) as writer:
        for name, data in records.items():
            writer.put(name, data, deflate=name == "code")
    return stream.getvalue()


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "model.pt"
    path.write_bytes(archive_bytes())
    return path


class CountingStream(io.BytesIO):
    count = 0

    def read(self, size=-1):
        data = super().read(size)
        self.count += len(data)
        return data


class TricklingStream(io.BytesIO):
    def read(self, size=-1):
        return super().read(min(size, 7))


def test_opening_and_metadata_read_no_payload(monkeypatch):
    monkeypatch.setattr("ptref.runtime.parts.SMALL", 1 << 16)
    stream = CountingStream(archive_bytes())
    reader = ArchiveReader(stream)
    assert (reader.size("big"), reader.offset("big"), reader.has("code")) == (len(BIG), 192, True)
    assert reader.get_range("big", 1_000_000, 10) == BIG[1_000_000:1_000_010]
    assert stream.count < 1000


def test_a_hidden_record_is_never_read():
    stream = CountingStream(archive_bytes({"m.debug_pkl": BIG}))
    buffer = bytearray(b"x" * 5)
    reader = ArchiveReader(stream, skip_debug=True)
    assert (reader.get("m.debug_pkl"), reader.get_into("m.debug_pkl", buffer)) == (b"", 0)
    assert buffer == b"xxxxx"
    assert stream.count < 1000


def test_a_stream_counts_from_where_it_stands_and_is_handed_back_there():
    stream = io.BytesIO(b"junk" + archive_bytes())
    stream.seek(4)
    with ArchiveReader(stream) as reader:
        assert (reader.get("a"), reader.offset("a")) == (b"hello", 64)
    assert stream.tell() == 4


def test_short_reads_are_continued():
    assert ArchiveReader(TricklingStream(archive_bytes({"a": BIG[:999]}))).get("a") == BIG[:999]


@pytest.mark.parametrize("as_stream", [False, True])
def test_threads_share_a_reader(path, as_stream):
    with path.open("rb") as stream, ArchiveReader(stream if as_stream else path) as reader:
        names = list(RECORDS) * 20
        with ThreadPoolExecutor(8) as pool:
            assert list(pool.map(reader.get, names)) == [RECORDS[name] for name in names]


def test_iterators_can_be_interleaved_and_abandoned(path):
    with ArchiveReader(path) as reader:
        next(reader.chunks("code", 10))
        pairs = list(zip(reader.chunks("big", 70_001), reader.chunks("code", 70_001), strict=True))
    assert [b"".join(chunks) for chunks in zip(*pairs, strict=True)] == [BIG, RECORDS["code"]]


def test_each_extra_reader_reads_its_share(path):
    extras = [CountingStream(path.read_bytes()) for _ in range(2)]
    with ArchiveReader(path) as reader:
        for _ in range(2):
            assert reader.get_parallel("big", extras) == BIG
    assert [extra.count for extra in extras] == [2 * 500_000] * 2


def test_reading_into_an_array():
    values = np.arange(6, dtype="<f4").reshape(2, 3)
    reader = ArchiveReader(io.BytesIO(archive_bytes({"a": values, "empty": b""})))
    target = np.zeros((2, 3), "<f4")
    assert reader.get_into("a", target) == 24
    assert (target == values).all()
    assert reader.get_into("empty", np.zeros((0, 3))) == 0


def test_a_range_of_a_deflated_record_spans_pieces(path):
    with ArchiveReader(path) as reader:
        assert reader.get_range("code", 500_003, 600_000) == RECORDS["code"][500_003:1_100_003]
        with pytest.raises(FormatError, match="READ-RANGE"):
            reader.get_range("a", 3, 3)


def test_an_error_has_its_rule_and_offset_and_survives_pickling():
    damaged = bytearray(archive_bytes({"a": b"hello"}))
    damaged[64] ^= 1
    with pytest.raises(FormatError, match=r"damaged.*\(ZIP-CRC-CHECK, at byte 64\)") as caught:
        ArchiveReader(io.BytesIO(damaged)).get("a")
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (copy.rule, copy.offset) == ("ZIP-CRC-CHECK", 64)


def test_a_missing_record_has_its_own_error(path):
    with ArchiveReader(path) as reader, pytest.raises(MissingRecordError, match="no record 'b'"):
        reader.get("b")


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "empty"), (archive_bytes({})[:-30], "cut off"), (b"<html>" * 9, "no ZIP file")],
    ids=["empty", "cut", "html"],
)
def test_a_file_that_is_no_archive_is_told_apart(content, cause):
    with pytest.raises(FormatError, match=cause):
        ArchiveReader(io.BytesIO(content))


def test_a_file_that_shrinks_is_an_error(path):
    with ArchiveReader(path) as reader:
        os.truncate(path, 1000)
        with pytest.raises(FormatError, match="shrank"):
            reader.get("big")


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_refused_and_not_waited_for(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(FormatError, match="pipe"):
        ArchiveReader(tmp_path / "pipe")


def test_a_version_record_that_inflates_hugely_is_not_inflated():
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a/version", b"3" + b" " * 5_000_000)
    stream.seek(0)
    with pytest.raises(FormatError, match="limit"):
        ArchiveReader(stream)


def test_any_damage_is_refused_or_harmless():
    records = {"a": b"hello" * 3, "code": b"pass\n" * 20}
    sound = archive_bytes(records)
    refusals = 0
    for position in range(len(sound)):
        for change in (0x01, 0x80, 0xFF):
            damaged = bytearray(sound)
            damaged[position] ^= change
            try:
                reader = ArchiveReader(io.BytesIO(damaged))
                assert {name: reader.get(name) for name in records} == records
            except FormatError:
                refusals += 1
    assert 0 < refusals < 3 * len(sound)


def test_ptref_imports_neither_torch_nor_the_suite():
    code = "import ptref, sys; sys.exit(bool({'torch', 'ptconform'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
