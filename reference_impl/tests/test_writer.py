"""Streams, the safety of what is on disk, and a cross-check with zipfile."""

import gc
import gzip
import io
import os
import stat
import zipfile
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from ptref import ArchiveReader, ArchiveWriter, FormatError
from ptref.container import directory, layout
from ptref.source import BytesSource


def write(target, **options):
    with ArchiveWriter(target, archive_name="m", **options) as writer:
        writer.put("a", b"hello")
        writer.reserve("later", 3_000_000)
        writer.put("b", b"x" * 99)
    return writer


def expected():
    stream = io.BytesIO()
    write(stream)
    return stream.getvalue()


class OnlyWrites:
    def __init__(self, limit=None):
        self.data = bytearray()
        self.limit = limit

    def write(self, data):
        self.data += data[: self.limit]
        return self.limit and min(self.limit, len(data))


class FullDisk(io.BytesIO):
    def write(self, data):
        if self.tell() + len(data) > 100:
            raise OSError("no space left")
        return super().write(data)


def test_zipfile_reads_what_was_written(tmp_path):
    records = {"é/0": b"\0\1\2", "empty": b"", "code": b"pass\n" * 999}
    with ArchiveWriter(tmp_path / "a.b.pt") as writer:
        for name, data in records.items():
            writer.put(name, data, deflate=name == "code")
    with zipfile.ZipFile(tmp_path / "a.b.pt") as archive:
        assert archive.testzip() is None
        assert {name: archive.read(f"a.b/{name}") for name in records} == records
        assert archive.getinfo("a.b/code").compress_size < 100
        assert archive.read("a.b/.data/serialization_id").decode() == writer.serialization_id
        assert archive.namelist() == [f"a.b/{name}" for name in writer.names()]


@pytest.mark.parametrize("limit", [None, 100_000])
def test_a_stream_need_not_seek_or_take_everything_at_once(limit):
    stream = OnlyWrites(limit)
    write(stream)
    assert stream.data == expected()


def test_offsets_count_from_the_first_byte_written_even_when_appending(tmp_path):
    (tmp_path / "log").write_bytes(b"junk")
    with (tmp_path / "log").open("ab") as stream:
        write(stream)
    assert (tmp_path / "log").read_bytes() == b"junk" + expected()


def test_writing_through_gzip(tmp_path):
    with gzip.open(tmp_path / "m.gz", "wb") as stream:
        write(stream)
    assert gzip.decompress((tmp_path / "m.gz").read_bytes()) == expected()


def test_a_stream_has_the_folder_archive():
    assert ArchiveWriter(io.BytesIO()).archive_name == "archive"


def test_any_buffer_is_written_as_its_bytes_in_order():
    values = np.arange(6, dtype="<i4").reshape(2, 3)
    arrays = {"whole": values, "turned": values.T, "none": values[:0], "one": np.array(7, "<i4")}
    stream = io.BytesIO()
    with ArchiveWriter(stream) as writer:
        for name, array in arrays.items():
            writer.put(name, array)
    stream.seek(0)
    reader = ArchiveReader(stream)
    assert [reader.get(name) for name in arrays] == [array.tobytes() for array in arrays.values()]


def test_an_exception_leaves_the_old_file_and_no_other(tmp_path):
    path = tmp_path / "m.pt"
    path.write_bytes(b"old")
    with pytest.raises(FormatError), ArchiveWriter(path) as writer:
        writer.reserve("a", -1)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (b"old", [path])


def test_a_dropped_writer_leaves_nothing(tmp_path):
    ArchiveWriter(tmp_path / "m.pt").put("a", b"x")
    gc.collect()
    assert list(tmp_path.iterdir()) == []


def test_after_a_failed_write_the_archive_cannot_be_finished():
    writer = ArchiveWriter(FullDisk())
    with pytest.raises(OSError, match="no space"):
        writer.put("a", bytes(200))
    with pytest.raises(FormatError, match="closed"):
        writer.close()


def test_rewriting_the_file_that_is_being_read(tmp_path):
    write(tmp_path / "m.pt")
    with ArchiveReader(tmp_path / "m.pt") as reader, ArchiveWriter(tmp_path / "m.pt") as writer:
        writer.put("copy", reader.get("a"))
    with ArchiveReader(tmp_path / "m.pt") as reader:
        assert reader.get("copy") == b"hello"


@pytest.mark.skipif(os.name != "posix", reason="needs links, modes and devices")
def test_links_modes_and_devices_survive(tmp_path):
    (tmp_path / "real").touch(mode=0o600)
    (tmp_path / "link.pt").symlink_to("real")
    write(tmp_path / "link.pt")
    assert (tmp_path / "real").read_bytes() == expected()
    assert stat.S_IMODE((tmp_path / "real").stat().st_mode) == 0o600
    os.mkfifo(tmp_path / "pipe")
    descriptor = os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)
    ArchiveWriter(tmp_path / "pipe").close()
    assert os.read(descriptor, 4) == b"PK\3\4"
    os.close(descriptor)


def test_a_missing_folder_is_reported_under_the_callers_path(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"m\.pt"):
        ArchiveWriter(tmp_path / "absent" / "m.pt")


def test_the_entry_of_a_huge_deflated_record_far_in_reads_back():
    """PyTorch's does not; the real record would take a minute to deflate."""
    entry = directory.Entry(b"m/a", 0x808, layout.DEFLATED, 1, 2**32 + 16, 4_171_620, 2**32 + 88)
    packed = directory.pack_entry(entry)
    source = BytesSource(packed + directory.pack_end(1, 0, len(packed)))
    read = source.read
    tail = source.size
    source.size = 2**33
    source.read = lambda at, length: read(at if at < tail else at - 2**33 + tail, length)
    assert directory.read(source) == [entry]


def test_threads_share_a_writer(tmp_path):
    records = {str(number): bytes([number]) * 50_000 for number in range(200)}
    with ArchiveWriter(tmp_path / "m.pt") as writer, ThreadPoolExecutor(4) as pool:
        list(pool.map(writer.put, records, records.values()))
    with ArchiveReader(tmp_path / "m.pt") as reader:
        assert {name: reader.get(name) for name in records} == records


def test_numpy_integers_do_not_wrap_and_objects_are_no_data(tmp_path):
    with ArchiveWriter(tmp_path / "m.pt", alignment=np.uint8(64)) as writer:
        writer.reserve("a", np.int32(2**31 - 1))
        writer.put("b", bytes(300))
        with pytest.raises(TypeError, match="addresses"):
            writer.put("c", np.array([1, "a"], dtype=object))
    with ArchiveReader(tmp_path / "m.pt") as reader:
        assert reader.get_range("b", np.uint8(200), np.uint8(60)) == bytes(60)


def test_a_read_only_file_is_not_replaced(tmp_path, monkeypatch):
    (tmp_path / "m.pt").touch(mode=0o444)
    monkeypatch.setattr(
        os, "access", lambda path, _: os.stat(path).st_mode & 0o200
    )  # Even as root.
    with pytest.raises(PermissionError):
        ArchiveWriter(tmp_path / "m.pt")


def test_pieces_give_the_same_archive_as_the_whole():
    data, files = b"PK\x07\x08" + bytes(range(200)), [io.BytesIO(), io.BytesIO()]
    with ArchiveWriter(files[0]) as whole, ArchiveWriter(files[1]) as in_pieces:
        whole.put("a", data)
        in_pieces.put_pieces("a", len(data), (data[at : at + 3] for at in range(0, len(data), 3)))
    assert files[0].getvalue() == files[1].getvalue()


@pytest.mark.parametrize("size", [2, 4])
def test_pieces_of_another_size_leave_no_file(tmp_path, size):
    writer = ArchiveWriter(tmp_path / "a.pt")
    with pytest.raises(FormatError, match="are not"):
        writer.put_pieces("a", size, [b"abc"])
    assert (writer.closed, list(tmp_path.iterdir())) == (True, [])


def test_a_name_that_is_not_utf8_is_not_said_to_be():
    stream = io.BytesIO()
    with ArchiveWriter(stream, archive_name="m") as writer:
        writer.put("\udc82", b"a")
        writer.put("ü", b"b")
    assert zipfile.ZipFile(stream).namelist()[:2] == ["m/é", "m/ü"]
