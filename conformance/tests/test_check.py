"""`ptconform check`: on every golden file, on other projects' files, and as a command."""

import gzip
import io
import json
import os
import sys
import zipfile
from fnmatch import fnmatchcase
from functools import cache

import numpy as np
import pytest

import ptref
from ptconform import locations
from ptconform.catalog.rules import all_rules
from ptconform.file_tools.checking.findings import check
from ptconform.file_tools.opening import open_file

REAL_FILES = locations.ROOT.parent / "shared" / "real_files"
# Such a file is sound, and is refused for what is asked of it.
NOT_OF_THE_FILE = ("FORMAT-RELATIVE", "READ-", "CPP-MISSING", "EXPORT-COMPILED")
# Once a file is read, little shows these: they are in the spelling of a call or a pickle.
NOT_ALWAYS_TOLD = {
    f"tensors.{name}" for name in ("old-calls", "foreign-pickle", "storage-views", "unrestricted")
}
# Each of these cases has a feature for a reason that `check` does not see in its file.
UNTOLD = {
    "older": "dtype/named-float32",
    "zip64": "view/empty-but-*",
    "big-endian": "legacy/says-*",
    "cpp-pickle": "cpp/pickle-tensor",
    "loose": "pickle/after-stop-another-pickle pickle/after-stop-junk",
    "foreign": "legacy/listed-* archive/gap-after-directory",
    "foreign-zip64": "archive/gap-after-directory",
    "comment": "archive/gap-after-directory",
    "extra-records": "archive/version-* form/big-endian-untyped-* order/big-record-last "
    "pickle/after-stop-zeros script/debug-record-is-no-pickle script/traced-inputs "
    "export/other-records",
    # A distributed checkpoint does not show which keys were integers.
    "keys": "distributed/paths captured/*/distributed-training",
}


def golden(name):
    return locations.GOLDEN / f"{name}.pt"


def is_excused(case_id, feature):
    globs = UNTOLD.get(feature.removeprefix("tensors."), "").split()
    return any(fnmatchcase(case_id, f"tensor/{glob}") for glob in globs)


@cache
def checked_goldens():
    found = []
    files, folders = (locations.GOLDEN.glob(f"[ct][oe]n*/**/*.{end}") for end in ("pt", "dcp"))
    for path in sorted([*files, *folders]):
        case = json.loads(path.with_suffix(".json").read_bytes())
        if case["op"] in ("tensors", "read_records"):
            with open_file(path, as_container=case["op"] == "read_records") as opened:
                opened.name = case.get("file_name", path.name)
                found.append((case, check(opened)))
    return found


@pytest.mark.slow
def test_exactly_the_bad_golden_files_have_errors_and_need_what_their_cases_need():
    wrong, untold = [], []
    for case, checked in checked_goldens():
        is_bad = case["expect"] == "reject" and not case["rules"][0].startswith(NOT_OF_THE_FILE)
        is_bad |= case["id"] == "tensor/relative/export"  # This imitation lacks an index.
        if case["expect"] != "either" and bool(checked.count("error")) != is_bad:
            wrong.append(case["id"])
        for each in checked.findings:
            assert each.rule in all_rules()
            is_placed = each.offset is not None or checked.format == "distributed"
            assert is_placed or each.rule in ("PICKLE-ANY-INPUT", "STREAM-DAMAGED")
        if checked.needs and case["expect"] == "accept":
            missed = {*case["features"]} - {*checked.needs.features} - NOT_ALWAYS_TOLD
            untold += [(case["id"], each) for each in missed if not is_excused(case["id"], each)]
    assert len(checked_goldens()) > 1800
    assert wrong == []
    # The rest are features of a value that a case names for a reason of its own.
    assert len(untold) < 15, untold
    # A real file has no such reason. A feature too many would let a loader refuse it.
    assert [each for each in untold if "/captured/" in each[0]] == []


@pytest.mark.parametrize(
    ("name", "features"),
    [
        ("basic/one-tensor", ""),
        ("view/column-slice", "strides views"),
        ("order/big-bfloat16", "big-endian dtype.bfloat16"),
        ("format/compressed-zip-gzip", "compressed"),
        ("archive/alignment-8", "alignments"),
        ("archive/order-pickle-last", "extra-records older"),
        ("archive/order-directory-reversed", "foreign older"),
        ("pickle/no-memo-flat", "foreign-pickle"),
        ("pickle/protocol-4-flat", "protocol-4"),
    ],
)
def test_a_file_needs_no_more_than_it_has(name, features):
    with open_file(golden(f"tensor/{name}")) as opened:
        needed = check(opened).needs.features
    assert needed == ["tensors", *(f"tensors.{each}" for each in features.split())]


@pytest.mark.skipif(not REAL_FILES.exists(), reason="needs the files of other projects")
def test_no_file_of_another_project_has_an_error(ptconform):
    done = ptconform("check", "--json", REAL_FILES)
    assert (done.status, len(json.loads(done.text)["files"])) == (0, 101)


@pytest.fixture
def model(tmp_path):
    ptref.save({name: np.arange(100, dtype="f4") for name in "abc"}, tmp_path / "model.pt")
    return tmp_path / "model.pt"


def findings(done):
    return [
        (f["severity"], f["rule"], f["offset"])
        for f in json.loads(done.text)["files"][0]["findings"]
    ]


def rezip(path, **changes):
    with zipfile.ZipFile(io.BytesIO(path.read_bytes())) as old, zipfile.ZipFile(path, "w") as new:
        for name in old.namelist():
            change = changes.get(name.rpartition("/")[2].replace(".", "_"), lambda data: data)
            if change:
                new.writestr(name, change(old.read(name)))


def test_each_damaged_record_is_listed_with_its_offset(ptconform, model):
    assert ptconform("check", "--strict", model).status == 0
    data, archive = bytearray(model.read_bytes()), ptref.ArchiveReader(model)
    offsets = [archive.offset(f"data/{key}") for key in "02"]
    for offset in offsets:
        data[offset + 9] ^= 1
    model.write_bytes(data)
    done = ptconform("check", "--json", model)
    assert (done.status, findings(done)) == (1, [("error", "ZIP-CRC-CHECK", at) for at in offsets])
    assert f"ZIP-CRC-CHECK at byte {offsets[1]}" in ptconform("check", model).text


def test_one_fault_in_a_pickle_does_not_hide_the_next(ptconform, model):
    too_long = lambda data: b"Ke\x85".join(data.rsplit(b"Kd\x85", 1))  # noqa: E731
    rezip(model, data_pkl=too_long, **{"0": None, "1": lambda data: data[:-4]})
    errors = [f for f in findings(ptconform("check", "--json", model)) if f[0] == "error"]
    assert [rule for _, rule, _ in errors] == ["STORAGE-MISSING", "STORAGE-SIZE", "VIEW-BOUNDS"]
    assert bytes(model.read_bytes()[offset] for *_, offset in errors) == b"QQR"


def test_warnings_fail_only_if_strict(ptconform, model):
    rezip(model, serialization_id=None)
    done = ptconform("check", "--json", model)
    assert done.status == 0
    assert {"PAD-ALIGN", "SAVE-MAPPABLE", "ID-LAST"} <= {rule for _, rule, _ in findings(done)}
    assert ptconform("check", "--strict", model).status == 1


def test_every_save_of_a_stream_is_checked(ptconform, tmp_path):
    stream = io.BytesIO()
    for _ in range(3):
        ptref.save(np.ones(9), stream, legacy=True)
    data = stream.getvalue()
    for content, expected in (
        (data, []),
        (data + b"junk", [("warning", "SAVE-LEGACY", len(data))]),
        (data[:-1], [("error", "LEGACY-DAMAGED", len(data) - 80)]),
    ):
        (tmp_path / "a.gz").write_bytes(gzip.compress(content))
        assert findings(ptconform("check", "--json", "a.gz")) == expected


def test_a_folder_has_its_files_found_by_name_or_by_content(ptconform, model, tmp_path):
    (inner := tmp_path / "sub" / "deep").mkdir(parents=True)
    (inner / "pytorch_model.bin").write_bytes(model.read_bytes())
    (inner / "failed.pth").write_text("<html>")
    (inner / "notes.txt").write_text("<html>")
    (inner / "loop").symlink_to(tmp_path)
    os.mkfifo(inner / "pipe.pt")
    done = ptconform("check", "--json", ".")
    files = {os.path.basename(f["path"]): f["passed"] for f in json.loads(done.text)["files"]}
    assert done.status == 1
    assert files == {"model.pt": True, "failed.pth": False, "pytorch_model.bin": True}
    (tmp_path / "empty").mkdir()
    assert ptconform("check", "empty").status == 2
    done = ptconform("check", "missing.pt", model)
    assert (done.status, "model.pt: ok" in done.text, "missing.pt" in done.text) == (2, True, True)


def test_a_failed_download_is_found_among_the_bin_files_of_other_programs(ptconform, tmp_path):
    pointer = b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n"
    failed = {"adapter.bin": pointer, "a.pt": pointer, "empty.BIN": b"", "page.bin": b"<html>"}
    others = {"tokens.bin": bytes(99), "ggml.bin": b"GGUF", "a.png": pointer, "__init__.py": b""}
    (hub := tmp_path / "hub").mkdir()
    for name, data in (failed | others).items():
        (hub / name).write_bytes(data)
    done = ptconform("check", "--json", hub)
    report = json.loads(done.text)
    said = {os.path.basename(f["path"]): f["findings"][0]["message"] for f in report["files"]}
    assert (done.status, set(said), report["skipped"]) == (1, set(failed), len(others))
    assert "git lfs pull" in said["adapter.bin"]
    assert "is empty" in said["empty.BIN"]


@pytest.mark.parametrize(
    ("name", "options", "note"),
    [
        ("tensor/legacy/one-tensor", [], "a legacy stream has no CRC"),
        ("tensor/tar/one-tensor", [], "a tar file has no CRC"),
        ("tensor/flatbuffer/deep", [], "a flatbuffer module has no CRC"),
        ("tensor/archive/no-crc", [], "it was written with CRCs off"),
        ("tensor/basic/one-tensor", ["--container"], "only its container is checked"),
    ],
)
def test_what_cannot_be_verified_has_a_note_and_passes(ptconform, name, options, note):
    done = ptconform("check", "--strict", *options, golden(name))
    first, second = done.text.splitlines()[:2]
    assert (done.status, ": ok, but not fully verified (" in first) == (0, True)
    assert second.split(maxsplit=1)[0] == "note"
    assert note in second
    report = json.loads(ptconform("check", "--json", *options, golden(name)).text)
    assert (report["files"][0]["findings"], len(report["files"][0]["notes"])) == ([], 1)


def test_a_reserved_record_has_a_warning_until_it_is_filled(ptconform, model):
    path = model.with_name("reserved.pt")
    with ptref.ArchiveReader(model) as old, ptref.ArchiveWriter(path) as new:
        for name in ("data.pkl", "data/0"):
            new.put(name, old.get(name))
        for name in ("data/1", "data/2"):
            new.reserve(name, old.size(name))
    with ptref.ArchiveReader(path) as archive:
        offsets = [archive.offset(name) for name in ("data/1", "data/2")]
    for offset in offsets:
        done = ptconform("check", "--json", "--strict", path)
        assert (done.status, findings(done)) == (1, [("warning", "WRITE-RESERVE", offset)])
        with path.open("r+b") as file:
            file.seek(offset + 399)
            file.write(b"\1")
    done = ptconform("check", "--strict", path, model)
    assert (done.status, "model.pt: ok (" in done.text) == (0, True)
    assert "2 records of 7 cannot be verified" in done.text
    assert done.text.endswith("0 failed; 1 passed without being fully verified\n")


@pytest.mark.parametrize(
    ("name", "line", "works"),
    [
        ("basic/one-tensor", "yes", [True, True]),
        ("tar/one-tensor", "no: it is a tar file", [False, False]),
        ("legacy/one-tensor", "yes on 2.13, no on 2.16 (it is a legacy stream)", [True, False]),
        (
            "dtype/bcomplex32",
            "no on 2.13 (it has torch.bcomplex32, of a later release), yes on 2.16",
            [False, True],
        ),
    ],
)
def test_the_releases_are_named_where_they_differ(ptconform, name, line, works):
    path = golden(f"tensor/{name}")
    assert f"  weights_only {line}\n" in ptconform("check", path).text
    said = json.loads(ptconform("check", "--json", path).text)["files"][0]["needs"]["weights_only"]
    assert [said["releases"][each]["works"] for each in ("2.13", "2.16")] == works
    assert (said["works"], bool(said["caveats"])) == (works[0], works == [True, False])


@pytest.mark.parametrize(
    "pickle",
    [b"cno_such\nthing\n.", b"\x80\x04\x8c\x07no_such\x8c\x05thing\x93.", b"(ino_such\nthing\n."],
)
def test_a_global_is_listed_whichever_opcode_names_it(ptconform, model, pickle):
    rezip(model, data_pkl=lambda _: pickle)
    (checked,) = json.loads(ptconform("check", "--json", model).text)["files"]
    assert checked["globals"] == ["no_such.thing"]
    assert "it has the global no_such.thing" in checked["needs"]["weights_only"]["reasons"]


@pytest.mark.parametrize(("name", "can_map"), [(b"data/1", True), (b"byteorder", False)])
def test_a_record_that_is_marked_as_a_directory_is_misread(model, name, can_map):
    # PyTorch is not asked, since its uninitialised memory may by chance hold the right bytes.
    data = bytearray(model.read_bytes())
    data[data.rindex(b"model/" + name) - 8] |= 0x10  # The external attributes of its entry.
    model.write_bytes(data)
    with open_file(model) as opened:
        needs = check(opened).needs
    assert (needs.weights_only.works, needs.mmap.works) == (False, can_map)


def test_a_report_tells_which_files_a_loader_reads(ptconform, tmp_path):
    (tmp_path / "adapter.py").write_text(
        "import json, sys, ptref\n"
        "for line in sys.stdin:\n"
        "    request = json.loads(line)\n"
        "    try:\n"
        "        reply = {'tensors': [\n"
        "            {'name': n, 'dtype': t.dtype, 'shape': t.shape,\n"
        "             'hex': t.numpy().tobytes('A').hex()}\n"
        "            for n, t in ptref.tensors(ptref.load(request['path']))\n"
        "            if 1 / (t.dtype != 'float64')]}\n"
        "    except Exception as error:\n"
        "        reply = {'rejected': str(error)}\n"
        "    print(json.dumps({'id': request['id'], **reply}), flush=True)\n"
    )
    only = [f"--only=tensor/{glob}" for glob in ("basic/one*", "view/transpose*", "dtype/float64*")]
    ptconform("run", *only, "--", sys.executable, "adapter.py")
    (tmp_path / "report.json").rename(tmp_path / "mine.json")
    square = ptref.Tensor.from_numpy(np.eye(3, dtype="f4"))
    turned = ptref.Tensor(square.storage, "float32", 0, (3, 3), (1, 3))
    values = {"yes": square, "misreads": turned, "refuses": np.eye(3), "unknown": square[1:]}
    for answer, value in values.items():
        ptref.save({"w": value}, tmp_path / f"{answer}.pt")
    done = ptconform("check", "--json", "--report", "mine.json", ".")
    said = {f["path"]: f["read_by"][0]["answer"] for f in json.loads(done.text)["files"]}
    assert (done.status, said) == (0, {f"{answer}.pt": answer for answer in values})
    assert "wrong data without an error" in ptconform("check", "--report=mine.json", ".").text
    assert ptconform("check", "--report", "yes.pt", ".").status == 2


@pytest.mark.slow
def test_passing_with_single_bytes_says_nothing_for_a_big_endian_float(ptconform, tmp_path):
    ptconform("run", "--only=tensor/order/big-*", "--only=tensor/basic/one*")
    report = json.loads((tmp_path / "report.json").read_text())
    for case in report["cases"]:
        if "/big-" in case["id"] and not case["id"].endswith(("int8", "bool")):
            case["outcome"] = "wrong-value"
    (tmp_path / "mine.json").write_text(json.dumps(report))
    path = locations.GOLDEN / "tensor/order/big-float32.pt"
    done = ptconform("check", "--json", "--report", "mine.json", path)
    assert json.loads(done.text)["files"][0]["read_by"][0]["answer"] == "misreads"


@pytest.mark.parametrize("place", [0, 3_000_000, 9_000_003])
def test_a_large_record_is_checked_to_its_last_byte(tmp_path, place):
    ptref.save(
        np.random.default_rng(0).integers(0, 256, 9_000_004, "u1"), path := tmp_path / "a.pt"
    )
    for errors in (0, 1):
        with open_file(path) as opened:
            assert check(opened).count("error") == errors
        data = bytearray(path.read_bytes())
        data[ptref.ArchiveReader(path).offset("data/0") + place] ^= 1
        path.write_bytes(data)


def test_what_a_failed_save_leaves_is_an_error(ptconform, tmp_path):
    ptref.ArchiveWriter(tmp_path / "failed.pt").close()
    done = ptconform("check", "failed.pt")
    assert (done.status, "its save failed" in done.text) == (1, True)
    assert ptconform("check", "--container", "failed.pt").status == 0


def test_archives_end_to_end_get_a_warning_unless_they_are_a_shard(ptconform, model):
    for name, wanted in [("two.pt", ["FORMAT-RELATIVE"]), ("two.distcp", [])]:
        model.with_name(name).write_bytes(model.read_bytes() * 2)
        assert [rule for _, rule, _ in findings(ptconform("check", "--json", name))] == wanted


@pytest.mark.parametrize("record", [b"byteorder", b"constants.pkl", b"/byteorder"])
def test_a_damaged_name_does_not_hide_a_record(ptconform, tmp_path, record):
    data = bytearray(golden("tensor/script/big-endian").read_bytes())
    data[data.rindex(record)] ^= 1
    (tmp_path / "a.pt").write_bytes(data)
    with pytest.raises(ptref.FormatError, match="in its local header"):
        ptref.load(tmp_path / "a.pt")
    assert ptconform("check", "a.pt").status == 1


def test_a_damaged_name_that_hides_no_value_stops_only_pytorch(ptconform, model):
    data = bytearray(model.read_bytes())
    data[data.rindex(b".storage_alignment") + 3] ^= 0x80
    model.write_bytes(data)
    assert ptref.load(model)["a"].numpy()[99] == 99
    assert "weights_only no" in ptconform("check", model).text
