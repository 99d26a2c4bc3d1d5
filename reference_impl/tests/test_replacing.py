"""What becomes of the file that `save` replaces."""

import errno
import gzip
import io
import os
import stat
import sys
import tempfile

import numpy as np
import pytest

import ptref
from ptref.runtime import replacing, spooling

posix = pytest.mark.skipif(os.name == "nt", reason="Windows has no modes, owners or /dev")


@pytest.fixture
def old(path):
    path.write_bytes(b"old")
    return path


@posix
@pytest.mark.parametrize("mode", [0o600, 0o640, 0o666, 0o755])
def test_the_mode_is_kept_and_the_draft_is_private_until_then(mode, old):
    old.chmod(mode)
    drafts = []

    def look(*_):
        drafts.extend(stat.S_IMODE(each.stat().st_mode) for each in old.parent.glob(".*.partial"))

    ptref.save(np.ones(3), old, progress=look)
    assert set(drafts) == {0o600}
    assert stat.S_IMODE(old.stat().st_mode) == mode
    assert os.listdir(old.parent) == [old.name]


@posix
def test_a_new_file_has_the_mode_of_any_new_file(old):
    ptref.save([1], new := old.with_name("new.pt"))
    assert new.stat().st_mode == old.stat().st_mode


def test_the_time_of_modification_is_that_of_the_save(old):
    os.utime(old, (1000, 1000))
    ptref.save([1], old)
    assert old.stat().st_mtime > 1e9


@posix
@pytest.mark.parametrize("may_give_away", [True, False])
def test_the_owner_and_group_are_kept_as_far_as_they_may_be(may_give_away, old, monkeypatch):
    if os.geteuid():
        pytest.skip("only root can set up another user's file")
    os.chown(old, 1234, 5678)
    fchown = os.fchown

    def as_a_member_of_the_group(descriptor, owner, group):
        if owner != -1:
            raise PermissionError
        fchown(descriptor, owner, group)

    if not may_give_away:
        monkeypatch.setattr(os, "fchown", as_a_member_of_the_group)
    ptref.save([1], old)
    assert (old.stat().st_uid, old.stat().st_gid) == (1234 * may_give_away, 5678)


@pytest.mark.parametrize("legacy", [False, True])
def test_data_is_synced_before_the_rename_only_when_a_file_is_replaced(legacy, path, monkeypatch):
    events, replace = [], os.replace
    monkeypatch.setattr(os, "fsync", lambda descriptor: events.append(os.fstat(descriptor).st_size))
    monkeypatch.setattr(os, "replace", lambda *paths: (events.append("rename"), replace(*paths)))
    ptref.save(np.ones(3), path, legacy=legacy)
    assert events == ["rename"]
    ptref.save(np.ones(3), path, legacy=legacy)
    assert events == ["rename", path.stat().st_size, "rename"]


@posix
def test_a_hard_link_keeps_the_old_content_and_a_symbolic_link_stays(old):
    (hard := old.with_name("hard")).hardlink_to(old)
    (symbolic := old.with_name("symbolic")).symlink_to(old)
    ptref.save([1], symbolic)
    assert (hard.read_bytes(), ptref.load(old), symbolic.is_symlink()) == (b"old", [1], True)


@pytest.mark.parametrize("call", ["replace", "fsync"])
def test_a_failure_at_the_end_names_the_file_and_leaves_it_whole(call, old, monkeypatch):
    number, cause = {"replace": (errno.EBUSY, "mounted"), "fsync": (errno.ENOSPC, "space")}[call]

    def fail(*_):
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr(os, call, fail)
    with pytest.raises(OSError, match=cause) as error:
        ptref.save([1], old)
    assert (error.value.errno, error.value.filename) == (number, str(old))
    assert (os.listdir(old.parent), old.read_bytes()) == ([old.name], b"old")


@posix
def test_a_log_behind_a_descriptor_is_added_to(old, saved):
    with old.open("ab") as log:
        ptref.save([1], f"/dev/fd/{log.fileno()}", legacy=True)
    assert old.read_bytes() == b"old" + saved([1], legacy=True)


@pytest.mark.skipif(sys.platform != "linux", reason="it looks at Linux's list of open files")
def test_on_windows_the_file_is_closed_before_it_is_replaced(path, monkeypatch):
    def replace_unless_open(draft, target, replace=os.replace):
        descriptors = (f"/proc/self/fd/{each}" for each in os.listdir("/proc/self/fd"))
        if str(target) in map(os.path.realpath, descriptors):
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(draft, target)

    ptref.save({"w": np.arange(1000)}, path)
    monkeypatch.setattr(os, "replace", replace_unless_open)
    before = ptref.load(path)
    with pytest.raises(OSError, match="open in another program"):
        ptref.save([1], path)
    monkeypatch.setattr(replacing, "sys", type("Windows", (), {"platform": "win32"}))
    ptref.save([1], path)
    assert (ptref.load(path), before["w"].numpy().tolist()) == ([1], list(range(1000)))


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="there is no device that is full")
def test_a_full_disk_is_named(saved, monkeypatch):
    with pytest.raises(OSError, match="No space left on device: '/dev/full'"):
        ptref.save(np.ones(3), "/dev/full")
    monkeypatch.setattr(tempfile, "TemporaryFile", lambda **_: open("/dev/full", "r+b"))  # noqa: SIM115
    monkeypatch.setattr(spooling, "_KEPT_IN_MEMORY", 100)
    with pytest.raises(OSError, match=f"temporary file in {tempfile.gettempdir()}: No space"):
        ptref.load(io.BytesIO(gzip.compress(saved(np.ones(3)))))
