"""`ptconform init`, and its adapters at work."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from fillings import fill_in
from ptconform.adapter import profile
from ptconform.adoption.starter import project
from ptconform.adoption.starter.languages import LANGUAGES
from ptconform.errors import SetupError

CASES = """\
tensors:
- {id: own/a-panic, <<: &a {rules: [VIEW-STRIDES], why: w, value: '{"w": torch.zeros(2)}'}, file_name: a.panic}
- {id: own/a-refusal, <<: *a, file_name: a.refuse}
- id: own/good
  <<: *a
  value: '{"é": torch.arange(6.).reshape(2, 3), "n": torch.tensor(-2), "e": torch.zeros(0)}'
  file_name: é 🔥.pt
write_records:
- {id: own/long-request, rules: [PAD-ALIGN], why: w, calls: [{call: put, name: a, text: LONG}, {call: close}]}
"""  # noqa: E501
WRITER_CASES = r"""
write_value:
- id: own/good
  <<: &a {rules: [SAVE-VALUE], why: w}
  value: |
    t = torch.arange(30000.).reshape(2, 15000).t()
    {"é 🔥\"\\\n\0": t, "again": t, "n": torch.tensor(-2), "e": torch.zeros(0)}
- {id: own/nested, <<: *a, value: '{"a": {"w": torch.zeros(2)}}'}
bulk_write:
- {id: own/bulk, <<: *a, value: 't = torch.arange(9.); {"w": t[2:], "v": t[::2], "n": torch.tensor(3)}'}
"""  # noqa: E501
EVERY_LANGUAGE = [
    "python",
    pytest.param("javascript", marks=pytest.mark.tools),
    *(pytest.param(name, marks=pytest.mark.toolchains) for name in ("rust", "go", "c", "c++")),
]
DEBIAN_CRATES = Path("/usr/share/cargo/registry")


def listing(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def started(ptconform, tmp_path, language, *words):
    assert ptconform("init", "--language", language, *words).status == 0
    if any(DEBIAN_CRATES.glob("serde_json-*")):  # Then no index is needed.
        (tmp_path / ".cargo").mkdir()
        (tmp_path / ".cargo" / "config.toml").write_text(
            f'source.crates-io.replace-with = "debian"\nsource.debian.directory = "{DEBIAN_CRATES}"'
        )
    return tmp_path / "conformance"


def check_unfilled(done, function):
    _, problem, _ = done.text.splitlines()
    assert problem.startswith(f"the run ended early: {function} is not filled in yet")
    assert (done.status, len(done.outcomes)) == (1, 1)


def add_cases(folder, cases):
    (folder / "own.yaml").write_text(cases, "utf-8")
    settings = yaml.safe_load((folder / "profile.yaml").read_text())
    settings |= {"env": {"PYTHON": sys.executable, "PYTHONUTF8": "1"}, "cases": "own.yaml"}
    (folder / "profile.yaml").write_text(json.dumps(settings))


@pytest.mark.parametrize("language", EVERY_LANGUAGE)
def test_a_template_works_once_its_function_is_filled_in(ptconform, tmp_path, language):
    folder = started(ptconform, tmp_path, language)
    run = ["run", "conformance/profile.yaml", "--only", "tensor/basic/one-tensor"]
    check_unfilled(
        ptconform(*run, "--only", "tensor/view"), f"load() in {LANGUAGES[language].adapter}"
    )

    filled = fill_in(folder, language, writer=False)
    add_cases(folder, CASES.replace("LONG", "x" * 99_999))
    done = ptconform(*run, "--only", "own", "--claim", "tensors.any-name")
    assert done.status == 1, done.text
    assert done.outcomes == {
        "tensor/basic/one-tensor": "pass",
        "own/a-panic": "crash",
        "own/a-refusal": "false-reject",
        "own/good": "pass",
        "own/long-request": "unsupported",
    }, done.text
    _, panic, refusal, *_ = done.report["cases"]
    assert "out of bounds" in panic["log"]
    assert "not today" in refusal["detail"]
    if language in ("python", "javascript"):
        line = filled.partition("not today")[0].count("\n") + 1
        assert f"(at {LANGUAGES[language].adapter}:{line})" in refusal["detail"]


@pytest.mark.parametrize("language", EVERY_LANGUAGE)
def test_a_writers_template_works_once_its_function_is_filled_in(ptconform, tmp_path, language):
    folder = started(ptconform, tmp_path, language, "--writer")
    run = ["run", "conformance/profile.yaml", "--only"]
    check_unfilled(ptconform(*run, "save/basic"), f"save() in {LANGUAGES[language].adapter}")

    fill_in(folder, language, writer=True)
    add_cases(folder, WRITER_CASES)
    done = ptconform(*run, "own", "--only", project.LOADER.first_case)
    assert done.status == 0, done.text
    assert done.outcomes == {
        "tensor/basic/one-tensor": "unsupported",
        "own/good": "pass",
        "own/nested": "unsupported",
        "own/bulk": "pass",
    }, done.text


@pytest.mark.toolchains
@pytest.mark.parametrize("role", [project.LOADER, project.WRITER], ids=lambda role: role.name)
@pytest.mark.parametrize(
    ("language", "compiler"),
    [("c", "cc -std=c99"), ("c++", "c++ -std=c++17"), ("c++", "c++ -std=c++20")],
)
def test_c_and_cpp_compile_without_a_warning(tmp_path, role, language, compiler):
    project.write(project.files(language, tmp_path, tmp_path, None, None, role))
    flags = ["-Wall", "-Wextra", "-pedantic", "-Werror", "-c", LANGUAGES[language].adapter]
    subprocess.run([*compiler.split(), *flags], cwd=tmp_path, check=True)


@pytest.mark.toolchains
@pytest.mark.parametrize("role", [project.LOADER, project.WRITER], ids=lambda role: role.name)
def test_a_go_adapter_builds_in_a_module_of_go_1_17(tmp_path, role):
    (tmp_path / "go.mod").write_text("module example.com/old\n\ngo 1.17\n")
    project.write(project.files("go", tmp_path / "c", tmp_path, None, None, role))
    subprocess.run(["go", "build", "-o", "adapter.exe", "."], cwd=tmp_path / "c", check=True)


@pytest.mark.toolchains
@pytest.mark.parametrize("role", [project.LOADER, project.WRITER], ids=lambda role: role.name)
def test_the_templates_are_formatted(tmp_path, role):
    for language in ("go", "rust"):
        project.write(project.files(language, tmp_path / language, tmp_path, None, None, role))
    assert not subprocess.check_output(["gofmt", "-l", "go"], cwd=tmp_path)
    if shutil.which("rustfmt"):
        subprocess.run(["rustfmt", "--check", "rust/adapter.rs"], cwd=tmp_path, check=True)


def test_a_go_adapter_joins_the_module_around_it(tmp_path):
    def names():
        return {path.name for path in project.files("go", tmp_path / "c", tmp_path, None, None)}

    alone = names()
    (tmp_path / "go.mod").touch()
    assert alone - names() == {"go.mod"}


@pytest.mark.parametrize(
    ("name", "make"),
    [
        ("conformance/known-failures.yaml", Path.touch),
        (".github/workflows/conformance.yml", Path.touch),
        (".github", Path.touch),
        ("conformance/adapter.py", Path.mkdir),
        ("conformance/profile.yaml", lambda path: path.symlink_to("nowhere")),
    ],
)
def test_nothing_is_written_if_anything_is_in_the_way(ptconform, tmp_path, name, make):
    (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
    make(tmp_path / name)
    before = listing(tmp_path)
    done = ptconform("init", "--language", "python")
    assert (done.status, f"nothing was written: {name}\n" in done.text) == (2, True)
    assert listing(tmp_path) == before


def test_a_failure_halfway_leaves_nothing(tmp_path):
    with pytest.raises((SetupError, OSError), match="too long"):
        project.write({tmp_path / "a" / "b" / "first": "", tmp_path / "a" / ("x" * 300): ""})
    assert listing(tmp_path) == {}


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--suite", "a/b@c\n- run: x"], "expected OWNER/REPOSITORY@COMMIT"),
        (["--suite", "a/b@c", "--ci", "none"], "writes none"),
        (["../elsewhere"], "lies outside"),
        (["${{ secrets.X }}"], "choose another folder"),
    ],
)
def test_wrong_use(ptconform, tmp_path, words, message):
    done = ptconform("init", "--language", "go", *words)
    assert (done.status, message in done.text, listing(tmp_path)) == (2, True, {})


def test_the_workflow_goes_to_the_root_and_names_stay_text(tmp_path, monkeypatch):
    root = tmp_path / 'my: "lib" #1'
    (root / ".git").mkdir(parents=True)
    (root / "sub").mkdir()
    monkeypatch.chdir(root / "sub")
    folder = Path("it's $(a) b")
    project.write(project.files("python", folder, project.repository_root(), "github", "a/b@c"))
    assert profile.from_profile(folder / "profile.yaml").name == root.name
    workflow = yaml.safe_load((root / ".github/workflows/conformance.yml").read_text())
    step = workflow["jobs"]["conformance"]["steps"][-1]
    printed = subprocess.check_output(["sh", "-c", f"printf '%s\n' {step['with']['arguments']}"])
    assert step["uses"] == "a/b@c"
    assert os.fsdecode(printed).splitlines()[0] == f"sub/{folder}/profile.yaml"
