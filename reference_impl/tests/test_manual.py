"""The examples of docs/ptref.md work, one after the other."""

import re
from pathlib import Path

MANUAL = Path(__file__).resolve().parents[2] / "docs" / "ptref.md"


def test_the_examples(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"^```python\n(.*?)^```", MANUAL.read_text("utf-8"), re.M | re.S)
    assert examples
    exec("".join(examples), {})
