"""What keeps a command quick: it imports little, and skips what the tests have checked."""

import subprocess
import sys

import pytest

from ptconform import locations
from ptconform.cases import loader
from ptconform.files import yaml_document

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
