"""The golden command, and the golden files as plain data."""

import hashlib
import io
import json
import pickletools
import re
import shutil
import sys
import zipfile
from pathlib import Path

import pytest

import ptref
from few_cases import command
from ptconform import locations
from ptconform.building import builder
from ptconform.building.archives import captures
from ptconform.building.recipe import Form
from ptconform.building.scripts.evaluator import evaluate
from ptconform.cases import listing, loader
from ptconform.cases.demands import demands
from ptconform.cli import golden
from ptconform.errors import SetupError
from ptconform.locations import GOLDEN_INDEX
from ptconform.publishing.golden import folder
from ptconform.publishing.golden.render import render
from ptref import ArchiveReader, FormatError

SOME = loader.select(
    loader.bundled_cases(), ["*/version/too-*", "*/zip64/offset-100000000", "*/records-2000"]
)


def contents(root):
    return {path.relative_to(root): path.read_bytes() for path in root.rglob("*") if path.is_file()}


def test_the_index_lists_each_case_as_it_is_now():
    """If not, run `ptconform golden`."""
    cases = loader.bundled_cases().values()
    assert [case.id for case in cases if not listing.looked_up(case)] == []


def test_the_command_builds_a_sample_of_the_committed_files(tmp_path, monkeypatch):
    light = [case for case in loader.bundled_cases().values() if not demands(case).is_bulky]
    sample = {case.id: case for case in light[::50]}
    monkeypatch.setattr(golden, "bundled_cases", lambda: sample)
    assert command("golden", "--out", tmp_path)[0] == 0
    assert command("golden", "--check", "--out", tmp_path)[0] == 0
    built = contents(tmp_path)
    assert len(built) > len(sample)
    changed = [name for name in built if built[name] != (locations.GOLDEN / name).read_bytes()]
    assert changed == [Path(GOLDEN_INDEX)]


@pytest.mark.slow
def test_the_command_finds_each_difference_from_the_committed_files(ptconform, tmp_path):
    out = shutil.copytree(locations.GOLDEN, tmp_path / "out")
    (out / "container/basic/one-record.pt").write_bytes(bytes(857))
    (out / "container/captured/torch-1.4.0/script.pt").unlink()
    (out / "mine.txt").write_text("mine")
    damaged = contents(out)
    done = ptconform("golden", "--check", "--out", out)
    assert (done.status, contents(out)) == (1, damaged)
    assert done.text.splitlines()[:-1] == [
        "changed: container/basic/one-record.pt",
        "missing: container/captured/torch-1.4.0/script.pt",
        "stray: mine.txt",
    ]


@pytest.mark.parametrize("letter", ["b", "\xe9"])
def test_the_bytes_do_not_depend_on_which_texts_the_interpreter_shares(letter):
    """Python 3.11 has two objects for "b", and one for "\xe9". Later ones have one for each."""

    def times_written(value, **form):
        built = builder.build(value, Form(**form)).to_bytes()
        pickle = zipfile.ZipFile(io.BytesIO(built)).read("archive/data.pkl")
        return [text for _, text, _ in pickletools.genops(pickle)].count(letter)

    literal, computed = sys.intern(letter), chr(ord(letter))
    assert times_written([literal, computed]) == 1
    assert times_written([literal, letter.encode("latin1")]) == 2
    assert times_written([literal, evaluate("torch.zeros(1)").value], keys=(computed,)) == 2


@pytest.mark.parametrize("kind", ["changed", "missing", "stray"])
def test_each_difference_is_seen_alone_and_repaired(tmp_path, kind):
    regenerate(tmp_path, SOME, large=False)
    path = tmp_path / ("mine.txt" if kind == "stray" else "container/version/too-new.json")
    path.unlink() if kind == "missing" else path.write_text("x")
    found = vars(folder.compare(tmp_path, render(SOME, large=False)))
    assert [key for key, value in found.items() if value and key != "total"] == [kind]
    regenerate(tmp_path, SOME, large=False)
    assert (path.read_text() == "x") == (kind == "stray")


def test_only_files_of_an_earlier_index_are_removed(tmp_path):
    regenerate(tmp_path, SOME, large=False)
    found = regenerate(tmp_path, SOME[:1], large=False)
    assert "container/version/too-new.pt" in found.removed
    assert len(contents(tmp_path)) == 2


def test_large_files_are_built_on_request_as_their_json_says(tmp_path):
    regenerate(tmp_path, SOME, large=True)
    sparse = json.loads((locations.GOLDEN / "container/zip64/offset-100000000.json").read_text())
    with (tmp_path / "by-hand.pt").open("wb") as file:
        for extent in sparse["extents"]:
            file.seek(extent["offset"])
            file.write(bytes.fromhex(extent["hex"]))
    for name in ("by-hand.pt", "container/zip64/offset-100000000.pt"):
        assert (tmp_path / name).stat().st_size == sparse["size"]
        with ArchiveReader(tmp_path / name) as reader:
            assert reader.header_offset("a") == 2**32
    bulky = json.loads((locations.GOLDEN / "container/basic/records-2000.json").read_text())
    assert (
        hashlib.sha256((tmp_path / "container/basic/records-2000.pt").read_bytes()).hexdigest()
        == bulky["sha256"]
    )


def test_the_files_can_be_used_without_the_suite():
    checked = 0
    for listed in json.loads((locations.GOLDEN / GOLDEN_INDEX).read_text())["cases"]:
        if len(listed["files"]) < 2 or listed["op"] != "read_records":
            continue
        archive, expectation = (locations.GOLDEN / name for name in listed["files"])
        calls = json.loads(expectation.read_text())["calls"]
        if any(call["call"] == "skip_debug" or "values" not in call for call in calls):
            continue
        for call in (call for call in calls if call["call"] == "get"):
            try:
                with ArchiveReader(archive) as reader:
                    assert reader.get(call["name"]).hex() in call["values"]
            except FormatError:
                assert call["may_reject"]
            checked += 1
    assert checked > 2000


@pytest.mark.slow
def test_the_checkpoints_can_be_used_without_the_suite():
    checked = 0
    for path in locations.GOLDEN.glob("tensor/**/*.pt"):
        case = json.loads(path.with_suffix(".json").read_text())
        if case["expect"] != "accept" or "allowed" in case:
            continue
        found = {
            (name, each.dtype, each.shape, each.numpy().tobytes())
            for name, each in ptref.tensors(ptref.load(path))
            if isinstance(each, ptref.Tensor)
        }
        for wanted in (each for each in case["tensors"] if each["name"] is not None):
            data = bytes.fromhex(wanted["hex"])
            assert (wanted["name"], wanted["dtype"], tuple(wanted["shape"]), data) in found, path
            checked += 1
    assert checked > 2000


def test_no_golden_file_is_large():
    sizes = {path: path.stat().st_size for path in locations.GOLDEN.rglob("*")}
    assert sizes.pop(locations.GOLDEN / locations.GOLDEN_INDEX) < 2 << 20  # A line for each case.
    assert max(sizes.values()) < 1 << 20


def test_a_changed_capture_is_noticed(tmp_path, monkeypatch):
    monkeypatch.setattr(locations, "CAPTURED", shutil.copytree(locations.CAPTURED, tmp_path / "c"))
    with (tmp_path / "c" / "torch-2.13.0" / "stream.pt").open("ab") as file:
        file.write(b"\0")
    with pytest.raises(SetupError, match="hash"):
        captures.load("torch-2.13.0/stream.pt")


def test_no_golden_file_holds_a_path_of_the_machine_that_made_it():
    """Debug records are deflated, and would have the path of each Python file."""
    path_like = re.compile(rb"/(?:tmp|home|root|work|usr|opt|Users)/|site-packages|[A-Z]:\\\\Users")
    inflated = 0
    for path in locations.GOLDEN.rglob("*.pt"):
        parts = [path.read_bytes()]
        if "captured" in path.parts and zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                parts += map(archive.read, archive.namelist())
                inflated += sum(name.endswith(".debug_pkl") for name in archive.namelist())
        assert not any(map(path_like.search, parts)), path
    assert inflated > 10


SMALL = [loader.bundled_cases()["container/basic/one-record"]]


def regenerate(out, cases, large=False):
    return folder.regenerate(out, lambda: render(cases, large=large), has_index=True)


@pytest.mark.parametrize("name", [GOLDEN_INDEX, f"{SMALL[0].id}.pt", f"{SMALL[0].id}.json"])
def test_a_users_own_file_is_not_written_over(name, tmp_path):
    (own := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
    own.write_bytes(b'{"cases": []}')
    with pytest.raises(SetupError, match="would be lost"):
        regenerate(tmp_path, SMALL)
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == [own]


def test_its_own_files_are_known_without_an_index(tmp_path):
    regenerate(tmp_path, SMALL)
    (tmp_path / GOLDEN_INDEX).unlink()
    (tmp_path / f"{SMALL[0].id}.pt").write_bytes(b"of an earlier release")
    assert regenerate(tmp_path, SMALL).changed == [f"{SMALL[0].id}.pt"]
