"""Commands that need a full run, on a suite of a few cases, in this process."""

import json

from click.testing import CliRunner

from ptconform import cli, locations
from ptconform.cases import loader
from ptconform.run import probe  # noqa: F401 (or it might be imported later, and keep the few)


def shrink_suite(monkeypatch, *globs):
    cases = loader.bundled_cases()
    chosen = {case.id for case in loader.select(cases, globs)}
    chosen |= {cases[name].twin for name in chosen}
    few = {name: case for name, case in cases.items() if name in chosen}
    monkeypatch.setattr(loader, "bundled_cases", lambda: few)
    return few


def write_reader(path):
    """The reference's own profile claims ops that a few cases would not show."""
    adapter = locations.ADAPTERS / "reference" / "adapter.py"
    path.write_text(
        json.dumps({"name": "r", "command": ["{python}", str(adapter)], "claims": "read_records"})
    )


def command(*words):
    done = CliRunner().invoke(cli.ptconform, list(map(str, words)), catch_exceptions=False)
    return done.exit_code, done.output
