"""Asking for pages ahead of a read is invisible to the owner of the buffer."""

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
