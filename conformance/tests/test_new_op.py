"""What docs/code.md says of a new op, tried on a copy of the project."""

import json
import os
import shutil
import subprocess
import sys

from ptconform import locations

FEATURE = (
    "- {id: count_bytes, op: count_bytes, core: true, summary: A size., calls: [count_bytes]}\n"
)
CASE_TYPE = """
from typing import ClassVar

from ptconform.ops.bases.checkpoint_case import CheckpointCase
from ptconform.ops.schemas import Schemas
from ptconform.schemas.terms import WHOLE
from ptconform.verdict import Outcome, Verdict


class CountCase(CheckpointCase, frozen=True, kw_only=True):
    op: ClassVar[str] = "count_bytes"

    def attempt(self, bench):
        answer = bench.ask_once(self.op, bench.place(self.file_name), "count", {})
        is_right = answer.content == bench.prepared.file.size
        return Verdict(Outcome.PASS if is_right else Outcome.WRONG_VALUE)

    def expectation(self, value):
        return {"count": self.built(value).size}

    @classmethod
    def schemas(cls):
        return Schemas(result=("count", WHOLE), required={"count": WHOLE})
"""
CASES = "count_bytes: [{id: count/one, rules: [ZIP-END], why: New., value: torch.zeros(3)}]"
ADAPTER = """
import json, os, sys
for line in sys.stdin:
    request = json.loads(line)
    count = os.path.getsize(request["path"]) + int(sys.argv[1])
    print(json.dumps({"id": request["id"], "count": count}), flush=True)
"""


def test_a_new_op_is_one_file_and_one_feature(tmp_path):
    for part in ("spec", "conformance/ptconform"):
        shutil.copytree(locations.ROOT / part, tmp_path / part)
    (folder := tmp_path / "conformance/ptconform/ops/count_bytes").mkdir()
    (folder / "case.py").write_text(CASE_TYPE)
    with (tmp_path / "spec/features.yaml").open("a") as features:
        features.write(FEATURE)
    (cases := tmp_path / "conformance/cases").mkdir()
    (cases / "checkpoint-counts.yaml").write_text(CASES)
    env = os.environ | {"PYTHONPATH": str(tmp_path / "conformance")}

    def status(*words):
        command = [sys.executable, "-m", "ptconform", *words]
        return subprocess.run(command, cwd=tmp_path, env=env, check=False).returncode

    adapter = ["--", sys.executable, "-c", ADAPTER]
    assert [status("run", *adapter, error) for error in "01"] == [0, 1]
    assert status("golden", "--schemas") == 0
    for name in ("request", "reply", "export"):
        schema = json.loads((tmp_path / f"spec/schemas/{name}.schema.json").read_bytes())
        assert "count_bytes" in schema["$defs"]
