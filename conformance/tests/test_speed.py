"""What keeps a command quick: it imports little, and does each piece of work once."""

import subprocess
import sys

import pytest

from ptconform import locations
from ptconform.adapter import profile
from ptconform.building import builder
from ptconform.cases import loader
from ptconform.errors import RecipeError
from ptconform.files import yaml_document
from ptconform.ops.interface import Prepared
from ptconform.ops.tensors.case import TensorsCase
from ptconform.run import ahead
from ptconform.run.runner import Settings, open_session
from ptconform.verdict import Outcome

FILE = str(locations.GOLDEN / "tensor/basic/one-tensor.pt")
LISTS_ITS_MODULES = """
import atexit, sys
from ptconform.cli import main
atexit.register(lambda: print(*sys.modules, file=sys.stderr))
main()
"""
INTERRUPTED_AT_ITS_START = """
import runpy, sys
def interrupt(event, args):
    if event == "import" and args[0] == "click":
        raise KeyboardInterrupt
sys.addaudithook(interrupt)
runpy.run_module("ptconform", run_name="__main__")
"""


def case(number, value="{'w': torch.arange(3.)}"):
    return TensorsCase(id=f"own/{number}", rules=("VIEW-OFFSET",), why="", value=value)


@pytest.mark.parametrize("words", [["--help"], ["check", FILE], ["inspect", FILE]])
def test_a_command_on_files_imports_no_test_library_and_no_case(words):
    command = [sys.executable, "-c", LISTS_ITS_MODULES, *words]
    modules = set(
        subprocess.run(command, capture_output=True, text=True, check=True).stderr.split()
    )
    assert "ptconform.cli" in modules
    assert not modules & {"hypothesis", "pytest", "ptconform.cases", "ptconform.ops", "torch"}


def test_an_interrupt_during_the_imports_shows_no_traceback():
    command = [sys.executable, "-c", INTERRUPTED_AT_ITS_START]
    done = subprocess.run(command, capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (130, b"")


def test_the_bundled_files_pass_the_checks_that_loading_them_skips():
    ids = loader.bundled_cases()
    for path in [*locations.CASES.glob("*.yaml"), *locations.SPEC.glob("*.yaml")]:
        yaml_document.read(path)
    assert loader.own_cases([locations.CASES], ids).keys() == ids.keys()


def test_an_own_case_is_built_once(tmp_path, monkeypatch):
    (tmp_path / "own.yaml").write_text(
        "tensors: [{id: own/a, rules: [VIEW-OFFSET], why: W., value: '[torch.arange(3.)]'}]"
    )
    built, build = [], builder.build
    monkeypatch.setattr(builder, "build", lambda *given: built.append(given) or build(*given))
    cases = loader.load([tmp_path / "own.yaml"], rehearse=True)
    with open_session(profile.from_name("reference"), Settings()) as session:
        (result,) = session.run(list(cases.values()), cases, lambda _: None).results
    assert (result.outcome, len(built)) == (Outcome.PASS, 1)


def test_looking_ahead_keeps_the_order_and_holds_only_so_much(monkeypatch):
    monkeypatch.setattr(ahead, "_MOST_BYTES", 1)
    cases = [case(number) for number in range(5)]
    lookahead, seen = ahead.Lookahead(cases, lambda _: True), []
    for each in lookahead:
        assert lookahead.take(each).file == each.prepare().file
        seen.append(each)
        assert [lookahead.prepare_one(), lookahead.prepare_one()] == [each != cases[-1], False]
    assert seen == cases


def test_a_bulky_case_is_prepared_only_when_it_is_next(monkeypatch):
    cases = [case(0), case(1), case(2, "[torch.zeros(100000)]"), case(3)]
    prepared = []
    monkeypatch.setattr(TensorsCase, "prepare", lambda c: prepared.append(c.id) or Prepared())
    lookahead = ahead.Lookahead(cases, lambda _: True)
    for each in lookahead:
        lookahead.take(each)
        while lookahead.prepare_one():
            pass
    assert prepared == ["own/0", "own/1", "own/3", "own/2"]


def test_a_mistake_that_is_met_ahead_waits_for_its_turn():
    lookahead = ahead.Lookahead([case(0), case(1, "no_such_word")], lambda _: True)
    turns = iter(lookahead)
    next(turns)
    assert lookahead.prepare_one()
    with pytest.raises(RecipeError, match="no_such_word"):
        lookahead.take(next(turns))
