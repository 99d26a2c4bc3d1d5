"""A file that is no checkpoint, or only part of one, is refused for what it is."""

import gzip
import io
import pickle
import struct
import zipfile

import numpy as np
import pytest

import ptref
from ptref import FormatError


def safetensors(header_length):
    return struct.pack("<Q", header_length) + b'{"w":{"dtype":"F32"}}'.ljust(600)


OTHERS = [
    ("Git LFS pointer", b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n"),
    ("HTML page", b"<!DOCTYPE html><title>404</title>"),
    ("HTML page", b"\xef\xbb\xbf\r\n <HTML>"),
    ("XML", b"<?xml version='1.0'?><Error>AccessDenied</Error>"),
    ("JSON", b'{"error": "not found"}'),
    ("plain text", b"Entry not found"),
    ("safetensors", safetensors(600)),
    ("safetensors", safetensors(0x0280)),  # It starts as a pickle does,
    ("safetensors", safetensors(0x613C)),  # and this as a tag.
    ("GGUF", b"GGUF\x03\0\0\0" + bytes(40)),
    ("plain pickle", pickle.dumps({"w": 1})),
    ("all zeros", bytes(2000)),
    ("starts with 01 02", b"\x01\x02\xff"),
]


@pytest.mark.parametrize(("cause", "data"), OTHERS, ids=[cause for cause, _ in OTHERS])
def test_other_files_are_named(cause, data, path):
    path.write_bytes(data)
    packed = gzip.compress(data)
    for origin in (path, io.BytesIO(packed), gzip.GzipFile(fileobj=io.BytesIO(packed))):
        with pytest.raises(FormatError, match=f"{cause}.*FORMAT-UNKNOWN"):
            ptref.load(origin)


def test_an_endless_stream_of_something_else():
    class Endless:
        def read(self, length):
            assert length <= 512
            return b"y" * length

    with pytest.raises(FormatError, match="plain text"):
        ptref.load(Endless())


@pytest.mark.parametrize(
    ("record", "cause"),
    [("constants.pkl", "TorchScript"), ("archive_format", "torch.export"), ("a", "no data.pkl")],
)
def test_other_archives_are_named(record, cause, path):
    with ptref.ArchiveWriter(path) as writer:
        writer.put(record, b"N.")
    with pytest.raises(FormatError, match=cause):
        ptref.load(path)


@pytest.mark.parametrize("form", ["zip", "deflated", "legacy", "tar", "gzip", "bz2", "xz"])
def test_a_download_that_is_cut_off_anywhere(form, small_files):
    data = small_files[form]
    # A tar file has no mark before byte 257, and padding after its last member.
    lengths = range(262, len(data.rstrip(b"\0")), 7) if form == "tar" else range(1, len(data))
    for length in lengths:
        with pytest.raises(FormatError, match="cut off"):
            ptref.load(io.BytesIO(data[:length]))


def test_an_empty_file_and_a_missing_one(path):
    with pytest.raises(FileNotFoundError):
        ptref.load(path)
    path.touch()
    with pytest.raises(ptref.EndOfStreamError, match="empty"):
        ptref.load(path)


def test_damage_that_only_the_callers_decompressor_can_see(small_files):
    whole, outer = small_files["legacy"], io.BytesIO()
    with zipfile.ZipFile(outer, "w") as archive:
        archive.writestr("model.pt", whole)
    damaged = whole[:-1] + b"\x41"
    in_zip = zipfile.ZipFile(io.BytesIO(outer.getvalue().replace(whole, damaged)))
    in_gzip = gzip.GzipFile(fileobj=io.BytesIO(gzip.compress(whole, 0).replace(whole, damaged)))
    for stream in (in_zip.open("model.pt"), in_gzip):
        with pytest.raises(FormatError, match=r"CRC.*STREAM-DAMAGED"):
            ptref.load(stream)


@pytest.mark.parametrize(("count", "word"), [(2, "two"), (3, "several")])
def test_saves_in_one_file_are_no_distributed_checkpoint(count, word, saved, path):
    path.write_bytes(saved([1]) * count)
    with pytest.raises(FormatError, match=f"^there are {word} saves in one file") as refusal:
        ptref.load(path)
    assert "distributed" not in str(refusal.value)


@pytest.mark.parametrize("part", ["", "archive", "archive/data.pkl", "archive/data/0", "lone"])
def test_what_is_left_of_an_unzipped_checkpoint(part, saved, tmp_path):
    zipfile.ZipFile(io.BytesIO(saved({"w": np.ones(2)}))).extractall(tmp_path)
    (tmp_path / "lone").write_bytes((tmp_path / "archive/data.pkl").read_bytes())
    folder = "FOLDER" if part == "lone" else "archive"
    with pytest.raises(FormatError, match=f"an unzipped checkpoint; .*zip -r again.pt {folder} "):
        ptref.load(tmp_path / part)
