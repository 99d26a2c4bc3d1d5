"""The format packages read and write by themselves: from bytes, and to bytes."""

import numpy as np
import pytest

from ptref import Memory
from ptref.checkpoint import archive, legacy
from ptref.checkpoint.pickler import CheckpointPickler
from ptref.limits import Limits
from ptref.recognition import dispatch
from ptref.source import BytesSource
from ptref.values.storage import Storage


class BytesSink:
    path, position, data = None, 0, b""

    def write(self, data):
        self.data += data
        self.position += len(data)


@pytest.mark.parametrize("form", ["zip", "deflated", "legacy", "tar"])
def test_reading(form, small_files):
    (value, memories), length = dispatch.read(BytesSource(small_files[form]), Limits.of_file(None))
    assert value["w"].numpy().tolist() == [[0, 1, 2], [3, 4, 5]]
    assert ({type(each) for each in memories}, length) == ({Memory}, len(small_files[form]))


@pytest.mark.parametrize("chapter", [archive, legacy])
def test_writing(chapter, saved):
    value, sink = {"w": np.arange(6)}, BytesSink()
    pickler = CheckpointPickler(Limits.of_file(None), legacy=chapter is legacy)
    chapter.write(pickler.dump(value), dict(pickler.storages.values()), sink, Storage.pieces)
    assert sink.data == saved(value, legacy=chapter is legacy)
