"""Asking for pages ahead of a read is invisible to the owner of the buffer."""

import os
import sys
from types import SimpleNamespace

import pytest

from ptref import pages


@pytest.mark.parametrize("start", [0, 1, 4095])
def test_populating_keeps_every_byte_and_no_hold_on_the_buffer(start):
    content = bytes(range(256)) * 4096
    with pages.mapped(len(content)) as space:  # Closing fails if a view is still held.
        space[:] = content
        with memoryview(space) as view:
            pages.populate(view[start:])
        assert space[:] == content


def test_there_is_no_room_for_more_than_the_address_space():
    assert pages.mapped(1 << 62, sparse=True) is None


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork")
@pytest.mark.parametrize("sparse", [False, True])
@pytest.mark.parametrize("platform", [sys.platform, "darwin"])
def test_a_forked_workers_writes_do_not_show_in_its_parent(platform, sparse, monkeypatch):
    monkeypatch.setattr(pages, "sys", SimpleNamespace(platform=platform))
    with pages.mapped(1 << 16, sparse=sparse) as space:
        if not (child := os.fork()):
            space[0] = 1
            os._exit(0)
        assert (os.waitpid(child, 0)[1], space[0]) == (0, 0)
