"""The manual's examples work, and its links lead somewhere."""

import re
import shlex
import subprocess
import sys

import pytest

from mutants import MUTANTS, VARIANTS
from ptconform import locations
from ptconform.cases import loader
from ptconform.catalog.rules import all_rules
from ptconform.cli import ptconform as commands
from ptconform.run import known_failures

PAGES = [
    locations.ROOT / "README.md",
    *sorted((locations.ROOT / "docs").glob("*.md")),
    *sorted(locations.SPEC.glob("*.md")),
]


def examples(page, language):
    text = (locations.ROOT / "docs" / page).read_text("utf-8")
    return re.findall(rf"^```{language}\n((?:.*\n)*?)```", text, re.MULTILINE)


@pytest.mark.slow
@pytest.mark.parametrize(
    "only", ["tensor/[abdktv]*", pytest.param("tensor", marks=pytest.mark.thorough)]
)
def test_the_example_of_a_loader_and_its_profile(ptconform, tmp_path, only):
    (tmp_path / "adapter.py").write_text(examples("adapters.md", "python")[0])
    (tmp_path / "profile.yaml").write_text(examples("adapters.md", "yaml")[0])
    (tmp_path / "known-failures.yaml").touch()
    assert ptconform("run", "profile.yaml", "--only", only).status == 0


def test_the_example_of_a_reader_of_records(ptconform, tmp_path):
    (tmp_path / "adapter.py").write_text(examples("adapters.md", "python")[1])
    done = ptconform("run", "--only", "container/basic/*", "--", sys.executable, "adapter.py")
    assert (done.status, set(done.outcomes.values())) == (0, {"pass"})


@pytest.mark.parametrize(
    ("page", "last"), [("ptref.md", "module.pt"), ("ptref-modules.md", "sgd.pt")]
)
def test_the_examples_of_ptref(page, last, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec("".join(examples(page, "python")), {})
    assert (tmp_path / last).exists()


def test_the_tests_of_libtorch_have_their_cases():
    text = (locations.ROOT / "docs" / "cases.md").read_text("utf-8")
    table = text.partition("| Cases, under `cpp/` |")[2].partition("\n\n")[0]
    globs = re.findall("`(.*?)`", table)
    assert len(loader.select(loader.bundled_cases(), [f"cpp/{each}" for each in globs])) > 50


def test_the_example_files(tmp_path):
    (tmp_path / "k.yaml").write_text(examples("ci.md", "yaml")[1])
    assert set(known_failures.load(tmp_path / "k.yaml").entries) < set(loader.bundled_cases())
    (tmp_path / "c.yaml").write_text(examples("cases.md", "yaml")[0], "utf-8")
    assert len(loader.load([tmp_path / "c.yaml"])) == 6


@pytest.mark.slow
def test_the_pytest_example(tmp_path):
    (tmp_path / "profile.yaml").write_text(
        "command: ['{python}', -m, ptconform, adapter, reference]"
    )
    (tmp_path / "test_it.py").write_text(examples("pytest.md", "python")[0])
    command = [sys.executable, "-m", "pytest", "-k", "basic/one-record or gate"]
    subprocess.run(command, cwd=tmp_path, capture_output=True, check=True)


def test_each_public_bug_report_has_its_cases():
    text = (locations.ROOT / "docs" / "bug-reports.md").read_text("utf-8")
    rows = re.findall(r"^\| \[.*\|(.*)\|$", text, re.MULTILINE)
    assert rows
    for row in rows:
        globs = re.findall(r"`([^-].*?)`(?:,| |$)", row.removesuffix("(all `--large`) "))
        chosen = loader.select(loader.bundled_cases(), globs)
        assert globs
        assert all(case.large for case in chosen) == ("--large" in row), row


def test_every_flag_is_in_the_manual():
    manual = (locations.ROOT / "docs" / "commands.md").read_text("utf-8")
    for name in commands.list_commands(None):
        assert f"ptconform {name}" in manual
        for parameter in commands.get_command(None, name).params:
            assert all(f"`{flag}" in manual for flag in parameter.opts if flag.startswith("--"))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    text = re.sub(r"(?s)```.*?```", "", page.read_text("utf-8"))
    for target, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", text):
        linked = (page.parent / target if target else page).read_text("utf-8")
        headings = re.findall(r"^#+ (.*)", linked, re.MULTILINE)
        anchors = [
            re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings
        ]
        assert anchor in ["", *anchors], target


def test_the_counts_in_the_figures_are_true():
    """They are lower bounds, so that a new case or rule needs no edit of the page."""
    figures = (locations.ROOT / "docs" / "figures.md").read_text("utf-8")
    counted = {
        "Rules": all_rules(),
        "Cases": loader.bundled_cases(),
        "Mutants": MUTANTS,
        "Legal variants": VARIANTS,
    }
    for label, items in counted.items():
        stated = re.search(rf"\| {label} \| Over ([\d,]+) \|", figures)[1]
        assert len(items) > int(stated.replace(",", "")), label


@pytest.mark.slow
def test_the_commands_on_files(ptconform, tmp_path):
    (tmp_path / "model.pt").write_bytes(
        (locations.GOLDEN / "tensor/basic/one-tensor.pt").read_bytes()
    )
    lines = "".join(examples("files.md", "sh") + examples("convert.md", "sh")).splitlines()
    for words in (shlex.split(line, comments=True)[1:] for line in lines):
        assert ptconform(*words).status == 0, words
    assert (len(lines), (tmp_path / "current.pt").exists()) == (6, True)


def test_every_command_has_an_example_in_its_help(ptconform):
    assert "ptconform run" in ptconform("--help").text
    for name in commands.list_commands(None):
        assert f"ptconform {name}" in ptconform(name, "--help").text.partition("\n")[2], name


def test_the_readme_ranks_the_loaders_as_the_generated_table_does():
    table = (locations.ROOT / "docs" / "loaders.md").read_text("utf-8")
    names, levels = re.findall(r"(?m)^\| (?:Features|Level) \| (.*) \|$", table)
    readme = (locations.ROOT / "README.md").read_text("utf-8").replace("`", "")
    for name, level in zip(names.split(" | "), levels.split(" | "), strict=True):
        assert re.search(rf"(?m)^\| {level} \|.* {name}", readme), name
