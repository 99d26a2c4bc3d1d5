"""Cases whose input is a folder: who meets one, and how it is exported and kept."""

import hashlib
import json
import sys
from pathlib import Path

import jsonschema
import pytest

import ptref
from few_cases import command, shrink_suite
from ptconform.adapter import profile
from ptconform.cases import loader
from ptconform.errors import SetupError
from ptconform.publishing.export.export_index import INDEX

ROWS, OUTSIDE = "tensor/distributed/rows", "tensor/distributed/bad/outside-the-folder"
ADAPTER = """\
import json, os, sys, ptref
for line in sys.stdin:
    request = json.loads(line)
    reply = {"unsupported": "no"}
    if os.path.isdir(request["path"]) and os.path.exists("dies"):
        sys.exit(open("dies", "a").write("x"))
    if request["op"] == "tensors":
        reply = {"tensors": [
            {"name": name, "dtype": t.dtype, "shape": t.shape, "hex": t.numpy().tobytes().hex()}
            for name, t in ptref.tensors(ptref.load(request["path"]))
        ]}
    print(json.dumps({"id": request["id"], **reply}), flush=True)
"""


@pytest.fixture(autouse=True)
def _adapter(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("adapter.py").write_text(ADAPTER)
    Path("p.yaml").write_text(json.dumps({"command": [sys.executable, "adapter.py"]}))


def test_a_folder_waits_for_a_claim_that_adopt_tries(monkeypatch):
    shrink_suite(monkeypatch, "tensor/basic/one-tensor", ROWS)
    Path("dies").touch()
    assert (command("run", "p.yaml", "--claim", "tensors*")[0], Path("dies").read_text()) == (0, "")
    for is_claimed in (False, True):
        assert command("adopt", "p.yaml", "--examples", 0)[0] == 0
        assert ("tensors.distributed" in profile.from_name("p.yaml").claims) == is_claimed
        Path("dies").unlink(missing_ok=True)


def test_keep_copies_the_folder_and_spares_a_users_file():
    Path("dies").touch()
    words = ("run", "p.yaml", "--claim", "tensors.distributed", "--only", ROWS, "--keep", "kept")
    assert [command(*words)[0] for _ in range(2)] == [1, 1]
    kept = Path("kept", ROWS, "checkpoint")
    assert ptref.load(kept)["w"][3].numpy().tolist() == [10, 11, 12]
    (kept / ".metadata").write_text("mine")
    assert (command(*words)[0], (kept / ".metadata").read_text()) == (2, "mine")


def test_an_export_has_folders_only_on_request():
    assert command("export", "plain", "--only", ROWS, "--only", "tensor/basic/one-tensor")[0] == 0
    assert not list(Path("plain").rglob("*.dcp"))
    assert command("export", "out", "--only", OUTSIDE, "--feature", "tensors.distributed")[0] == 0
    index = json.loads(Path("out", INDEX).read_bytes())
    jsonschema.validate(index, json.loads(Path("out", index["$schema"]).read_bytes()))
    assert [case["id"] for case in index["cases"]] == [ROWS, OUTSIDE]
    for case in index["cases"]:
        assert len(case["members"]) == 3
        for member in case["members"]:
            data = Path("out", case["folder"], member["name"]).read_bytes()
            assert (len(data), hashlib.sha256(data).hexdigest()) == (
                member["size"],
                member["sha256"],
            )


@pytest.mark.parametrize(
    ("op", "folder", "problem"),
    [
        ("tensors", "{split: {v: [2]}}", "nothing of the name v"),
        (
            "tensors",
            "{split: {w: [2]}, variant: safetensors, habits: [one-file]}",
            "only one chunk",
        ),
        ("read_value", "{}", "only the op tensors"),
    ],
)
def test_a_mistake_in_a_recipe_is_told(op, folder, problem):
    Path("own.yaml").write_text(
        f"{op}:\n- id: my/case\n  rules: [DIST-CHUNKS]\n  why: x\n"
        f"  value: '{{\"w\": torch.arange(4)}}'\n  file: {{format: distributed, folder: {folder}}}"
    )
    with pytest.raises(SetupError, match=problem):
        loader.load([Path("own.yaml")], validate=True)
