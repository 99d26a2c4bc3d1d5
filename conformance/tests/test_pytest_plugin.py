"""The plugin, in a project of its own."""

import re
import subprocess
import sys
from importlib import metadata
from pathlib import Path
from xml.etree import ElementTree

import pytest

from ptconform import locations

FAULTY = Path(__file__).parent / "faulty"
A, B, C = (f"container/basic/size-{size}" for size in (0, 1, 2))
FEW = "container/basic/size-0] or container/basic/size-1] or container/basic/size-2] or [gate]"
HEAD = f"""
import runpy, sys, ptref
from ptconform.pytest_plugin import conformance_tests
reference = runpy.run_path({str(locations.ADAPTERS / "reference" / "adapter.py")!r})["answer"]
def misbehaving(way):
    return [sys.executable, {str(FAULTY / "misbehaving.py")!r}, way]
def refusing_transposed(request):
    tensors = ptref.load(request["path"]).values() if request["op"] == "tensors" else ()
    is_plain = all(t.numpy().flags.c_contiguous for t in tensors)
    return reference(request) if is_plain else {{"rejected": "no strides"}}
"""
SMALL_SUITE = """
from ptconform.cases import loader
from ptconform.run import probe  # Its samples come from the whole suite.
few = {n: loader.bundled_cases()[n] for n in ("tensor/basic/one-tensor", "tensor/view/transposed")}
loader.bundled_cases = lambda: few
"""


@pytest.fixture
def project(tmp_path):
    """Runs pytest on a test file, and gives its output and each test's result by id."""

    def run(arguments, *options):
        (tmp_path / "test_mine.py").write_text(
            f"{HEAD}\ntest_it = conformance_tests({arguments})\n"
        )
        command = [sys.executable, "-B", "-m", "pytest", "--junitxml=j.xml", *options]
        command += ["-o", "cache_dir=cache"]  # Under tox, all projects would share one.
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
        results = {}
        for case in ElementTree.parse(tmp_path / "j.xml").iter("testcase"):
            found = [child.get("type") if child.tag == "skipped" else child.tag for child in case]
            results[case.get("name").removeprefix("test_it[").removesuffix("]")] = [
                *found,
                "passed",
            ][0]
        return done.stdout, results

    return run


@pytest.mark.slow
@pytest.mark.parametrize("target", ["'reference'", "misbehaving('not')", "reference"])
def test_each_kind_of_target(project, target):
    _, results = project(f"{target}, examples=5", "-k", f"{FEW} or property/id or version/too-new]")
    assert results == dict.fromkeys(
        [A, B, C, "container/version/too-new", "property/id/write", "property/id/read", "gate"],
        "passed",
    )


@pytest.mark.slow
def test_known_failures_are_strict_xfails(project, tmp_path):
    (tmp_path / "k.yaml").write_text(
        f"failures:\n- {{case: {A}, outcome: wrong-value, reason: mine}}\n"
        f"- {{case: {B}, outcome: crash, reason: r}}\n"
    )
    text, results = project("misbehaving('spoils-a'), known_failures='k.yaml'", "-k", FEW)
    assert results == {A: "pytest.xfail", B: "failure", C: "failure", "gate": "passed"}
    assert "READ-GET  A reader MUST" in text
    assert "fails in another way" in text
    text, results = project("reference, known_failures='k.yaml'", "-k", FEW)
    assert results == {A: "failure", B: "failure", C: "passed", "gate": "passed"}
    assert "XPASS(strict)" in text
    assert set(project("reference, known_failures='k.yaml'", "--lf")[1]) == {A, B}


def test_other_wrong_data_is_no_xfail(project, tmp_path):
    entry = f"{{case: {A}, outcome: wrong-value, data: {'a' * 12}}}"
    (tmp_path / "k.yaml").write_text(f"causes: [{{reason: r, cases: [{entry}]}}]")
    text, results = project("misbehaving('spoils-a'), known_failures='k.yaml'", "-k", f"{A}]")
    assert (results, "the wrong data has changed" in text) == ({A: "failure"}, True)


@pytest.mark.slow
def test_xdist(project):
    _, results = project(
        "misbehaving('reads-core-only'), examples=5", "-n", "2", "-k", "version or gate"
    )
    assert set(results.values()) == {"passed", "pytest.skip"}
    assert (results["gate"], results["container/version/write-default"]) == (
        "passed",
        "pytest.skip",
    )


@pytest.mark.slow
@pytest.mark.parametrize("way", ["supports-nothing", "exits"])
def test_doing_nothing_fails_the_gate_test(project, way):
    assert project(f"misbehaving({way!r})", "-k", "[gate]")[1] == {"gate": "failure"}


@pytest.mark.slow
def test_an_entry_for_no_case_fails_the_gate_test(project, tmp_path):
    (tmp_path / "k.yaml").write_text("failures: [{case: gone, outcome: crash, reason: r}]")
    assert project("reference, known_failures='k.yaml'", "-k", "[gate]")[1] == {"gate": "failure"}


@pytest.mark.slow
@pytest.mark.parametrize(("refused", "result"), [("view/transposed", "failure"), ("", "passed")])
def test_no_known_failure_excuses_a_claimed_level(project, tmp_path, refused, result):
    (tmp_path / "conftest.py").write_text(SMALL_SUITE)
    entry = f"{{case: tensor/{refused}, outcome: false-reject, reason: r}}" * bool(refused)
    (tmp_path / "k.yaml").write_text(f"failures: [{entry}]")
    adapter = f"refusing_transposed if {refused!r} else reference"
    text, results = project(
        f"{adapter}, claims=['everyday'], known_failures='k.yaml'", "-k", "[gate]"
    )
    assert results == {"gate": result}
    for words in ("everyday is claimed, but not met", "as tensor/view/transposed: no strides"):
        assert (words in text) == bool(refused)


@pytest.mark.slow
def test_an_exception_is_a_crash_and_no_refusal(project):
    text, results = project(
        "lambda r: 1 / 0 if len(r['calls']) == 1 else reference(r)", "-k", "damaged/crc]"
    )
    assert results == {"container/damaged/crc": "failure"}
    assert "crash  container/damaged/crc" in text


@pytest.mark.slow
def test_a_failed_property_is_saved(project, tmp_path):
    text, results = project(
        f"[sys.executable, {str(FAULTY / 'planted.py')!r}, 'version']",
        "-k",
        "property/version/write",
    )
    assert results == {"property/version/write": "failure"}
    assert Path(re.search(r"saved +(\S+)", text)[1]).parent == tmp_path / "ptconform-failures"


def test_a_wrong_set_up_is_told_plainly(project):
    text, results = project("reference, claims=['read.filtre']")
    assert list(results.values()) == ["error"]
    assert "did you mean read.filter" in text


def test_it_is_inert_in_a_project_that_does_not_use_it(tmp_path):
    assert not [
        each for each in metadata.entry_points(group="pytest11") if "ptconform" in each.value
    ]
    (tmp_path / "test_other.py").write_text(
        "import sys\ndef test_it():\n    assert 'ptconform' not in sys.modules\n"
    )
    subprocess.run([sys.executable, "-m", "pytest"], cwd=tmp_path, capture_output=True, check=True)
