"""A ReadCounter counts the reads of its own file, while it is alive."""

import os
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import ptref
from ptref import ReadCounter
from ptref.runtime import counting

SIZE = 1 << 17


@pytest.fixture
def tensors(path):
    """In a legacy stream, a tensor's data is all that is read for it."""
    ptref.save([np.zeros(SIZE, "u1") for _ in range(16)], path, legacy=True)
    return ptref.load(path)


def test_cached_data_counts_once(tensors, path):
    counter = ReadCounter(path)
    tensors[0][:10].numpy()
    assert counter.bytes_read == 4096
    for _ in range(2):
        tensors[0].numpy()
        assert counter.bytes_read == SIZE


def test_counters_are_independent_and_count_only_while_they_are_open(tensors, path):
    with ReadCounter(path) as first:
        tensors[0].numpy()
        second = ReadCounter(path)
        tensors[1].numpy()
    tensors[2].numpy()
    tensors[3].numpy()
    second.close()
    tensors[4].numpy()
    assert (first.bytes_read, second.bytes_read) == (2 * SIZE, 3 * SIZE)


def test_a_file_is_the_same_under_any_path_and_no_other_is(tensors, path, monkeypatch):
    monkeypatch.chdir(path.parent)
    os.symlink(path, "link.pt")
    counters = [ReadCounter(name) for name in (path.name, "link.pt", "other.pt")]
    monkeypatch.chdir("..")
    tensors[0].numpy()
    assert [counter.bytes_read for counter in counters] == [SIZE, SIZE, 0]


def test_a_compressed_file_counts_as_it_lies(small_files, path):
    path.write_bytes(small_files["gzip"])
    with ReadCounter(path) as counter:
        value = ptref.load(path)
        opened = counter.bytes_read
        value["w"].numpy()
    assert counter.bytes_read == opened >= len(small_files["gzip"])


def test_threads_read_while_others_count(tensors, path):
    def read(tensor):
        with ReadCounter(path):
            tensor.numpy()
        return counter.bytes_read

    with ReadCounter(path) as counter, ThreadPoolExecutor(4) as pool:
        assert min(pool.map(read, sorted(tensors * 3, key=id))) >= SIZE
    assert counter.bytes_read == 16 * SIZE


def test_without_a_counter_nothing_is_counted(tensors, path, monkeypatch):
    ReadCounter(path)  # Dropped at once.
    monkeypatch.setattr(counting, "count", None)
    tensors[0].numpy()
