import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

MISBEHAVING = Path(__file__).parent / "faulty" / "misbehaving.py"


@dataclass
class Finished:
    status: int
    text: str
    report: dict | None

    @property
    def outcomes(self):
        return {
            case["id"].removeprefix("container/"): case["outcome"] for case in self.report["cases"]
        }


@pytest.fixture
def ptconform(tmp_path):
    """Runs the real command in an empty folder. `run` also gets a JSON report."""

    def run(*arguments, **options):
        report = tmp_path / "report.json"
        report.unlink(missing_ok=True)
        words = [str(argument) for argument in arguments]
        words[1:1] = ["--json", str(report)] if words[0] == "run" else []
        done = subprocess.run(
            [sys.executable, "-m", "ptconform", *words],
            cwd=tmp_path,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=400,
            check=False,
            **options,
        )
        assert "Traceback" not in done.stdout.replace("log       Traceback", "")
        parsed = json.loads(report.read_bytes()) if report.exists() else None
        return Finished(done.returncode, done.stdout, parsed)

    return run


@pytest.fixture
def misbehaving():
    """The end of a command line that runs one of the adapters of faulty/misbehaving.py."""
    return lambda *words: ["--", sys.executable, str(MISBEHAVING), *map(str, words)]
