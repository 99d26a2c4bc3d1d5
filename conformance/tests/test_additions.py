"""What docs/code.md says of a new op, format, report and adapter, tried on a copy of the code."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from ptconform import locations

OP_FEATURE = (
    "- {id: count_bytes, op: count_bytes, core: true, summary: A size., calls: [count_bytes]}\n"
)
CASE_TYPE = """
from typing import ClassVar

from ptconform.ops.bases import checkpoint_case
from ptconform.ops.interface import Op
from ptconform.ops.schemas import Schemas
from ptconform.schemas.terms import WHOLE
from ptconform.verdict import Outcome, Verdict


class CountCase(checkpoint_case.CheckpointCase, frozen=True, kw_only=True):
    op: ClassVar[str] = "count_bytes"


def attempt(case, context):
    file = checkpoint_case.built(case)
    answer = context.ask_once(case.op, context.place(case.file_name, file), "count", {})
    return Verdict(Outcome.PASS if answer.content == file.size else Outcome.WRONG_VALUE)


def golden(case):
    return checkpoint_case.golden(case, lambda _: {"count": checkpoint_case.built(case).size})


OP = Op(
    case_type=CountCase,
    demands=checkpoint_case.demands,
    attempt=attempt,
    describe=checkpoint_case.describe,
    golden=golden,
    schemas=Schemas(result=("count", WHOLE), required={"count": WHOLE}),
)
"""
OP_CASES = "count_bytes: [{id: count/one, rules: [ZIP-END], why: New., value: torch.zeros(3)}]"
ADAPTER = """
import json, os, sys
for line in sys.stdin:
    request = json.loads(line)
    count = os.path.getsize(request["path"]) + int(sys.argv[1])
    print(json.dumps({"id": request["id"], "count": count}), flush=True)
"""

FORMAT_FEATURE = "- {id: tensors.tagged, op: tensors, summary: Tagged streams., format: tagged}\n"
FORMAT_BUILDER = """
from ptconform.building.formats import legacy
from ptconform.building.formats.interface import Format
from ptconform.files.sparse import SparseFile

FORMAT = Format(lambda *given: SparseFile.joined([b"TAGGED", legacy.FORMAT.build(*given)]))
"""
FORMAT_READER = """
from ptref.checkpoint import legacy
from ptref.checkpoint.cursors import SourceCursor

def begins(head):
    return head.startswith(b"TAGGED")

def read(source, limits):
    return legacy.read(SourceCursor(source, 6, source.size), limits), source.size
"""
FORMAT_CASES = """
since: 0.1.0
tensors:
  - id: tagged/one
    rules: [VIEW-OFFSET]
    why: New.
    value: '{"w": torch.arange(6.)[2:]}'
    file: {format: tagged}
"""
PROFILE = """
name: second
command: ["{python}", %s/reference/adapter.py]
claims: ["tensors*"]
"""


class Copy:
    """The project without its cases and golden files."""

    def __init__(self, root):
        self.root = root
        for part in ("spec", "conformance/ptconform", "conformance/adapters", "reference_impl"):
            shutil.copytree(locations.ROOT / part, root / part)

    def add(self, name, text):
        (self.root / name).parent.mkdir(exist_ok=True)
        with (self.root / name).open("a") as file:
            file.write(text)

    def add_row(self, name, module, row):
        """To the table _FORMATS, with the import that the row needs."""
        head, opening, rest = (self.root / name).read_text().partition("\n_FORMATS")
        rest = rest.replace("= {\n", f"= {{\n{row},\n", 1)
        (self.root / name).write_text(f"{head}\nimport {module}{opening}{rest}")

    def ptconform(self, *words, status=0):
        folders = (str(self.root / name) for name in ("conformance", "reference_impl"))
        env = os.environ | {"PYTHONPATH": os.pathsep.join(folders)}
        command = [sys.executable, "-m", "ptconform", *words]
        done = subprocess.run(
            command, cwd=self.root, env=env, capture_output=True, text=True, check=False
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done.stderr if status == 2 else done.stdout

    def json(self, name):
        return json.loads((self.root / name).read_bytes())


@pytest.fixture
def copy(tmp_path):
    return Copy(tmp_path)


@pytest.mark.slow
def test_a_new_op_is_one_file_and_one_feature(copy):
    copy.add("conformance/ptconform/ops/count_bytes/case.py", CASE_TYPE)
    copy.add("spec/features.yaml", OP_FEATURE)
    copy.add("conformance/cases/checkpoint-counts.yaml", OP_CASES)
    for error in (1, 0):
        adapter = (sys.executable, "-c", ADAPTER, str(error))
        copy.ptconform("run", "--json", "report.json", "--", *adapter, status=error)
    assert "| count\\_bytes | 1 passed |" in copy.ptconform("matrix", "report.json", "--compact")
    copy.ptconform("golden", "--schemas")
    for name in ("request", "reply", "export"):
        assert "count_bytes" in copy.json(f"spec/schemas/{name}.schema.json")["$defs"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("OP = ", "COUNT = ", "ops/count_bytes/case.py: expected an OP"),
        ('= "count_bytes"', '= "count"', "expected an OP whose cases have the op count_bytes"),
        ("core: true, ", "", "core: expected true"),
        ("checkpoint-", "", "counts.yaml: expected a name that starts with one of container"),
    ],
)
def test_a_slip_in_a_new_op_is_named(copy, right, wrong, message):
    for name, text in (
        ("conformance/ptconform/ops/count_bytes/case.py", CASE_TYPE),
        ("spec/features.yaml", OP_FEATURE),
        ("conformance/cases/checkpoint-counts.yaml", OP_CASES),
    ):
        copy.add(name.replace(right, wrong), text.replace(right, wrong))
    assert message in copy.ptconform("list", "cases", status=2)


@pytest.mark.slow
def test_a_new_format_is_one_file_and_one_row_to_build_and_the_same_to_read(copy):
    copy.add("conformance/ptconform/building/formats/tagged.py", FORMAT_BUILDER)
    copy.add("spec/features.yaml", FORMAT_FEATURE)
    copy.add("conformance/cases/checkpoint-tagged.yaml", FORMAT_CASES)
    copy.add("profile.yaml", PROFILE % "conformance/adapters")
    assert "false-reject" in copy.ptconform("run", "profile.yaml", status=1)

    module = "ptref.checkpoint.tagged"
    copy.add("reference_impl/ptref/checkpoint/tagged.py", FORMAT_READER)
    row = f'"tagged": _Format({module}.begins, {module}.read)'
    copy.add_row("reference_impl/ptref/recognition/dispatch.py", module, row)
    copy.ptconform("run", "profile.yaml", "--json", "report.json")
    assert "| tensors.tagged | 1 passed |" in copy.ptconform("matrix", "report.json", "--compact")

    copy.ptconform("golden")
    (file,) = map(str, (copy.root / "golden_files").rglob("*.pt"))
    assert "tagged file" in copy.ptconform("inspect", file)
    needs = json.loads(copy.ptconform("check", "--json", file))["files"][0]["needs"]
    assert "tensors.tagged" in needs["features"]
    assert needs["weights_only"]["reasons"] == ["it is not known to read a tagged file"]


def test_a_new_report_is_one_file_and_one_row_and_a_new_adapter_one_file(copy):
    module = "ptconform.reports.count"
    renderer = "def render(report): return b'%d' % len(report.gate.graded)\n"
    renderer += "def is_earlier(path): return path.read_bytes().isdigit()"
    copy.add("conformance/ptconform/reports/count.py", renderer)
    row = f'"case-count": ("Write how many cases ran.", {module})'
    copy.add_row("conformance/ptconform/cli/reporting.py", module, row)
    copy.add("conformance/adapters/second/profile.yaml", PROFILE % "..")
    copy.add("conformance/cases/checkpoint-one.yaml", FORMAT_CASES.replace("tagged", "zip"))
    copy.ptconform("run", "second", "--case-count", "count.json")
    assert copy.json("count.json") == 1
