"""The action, its annotations and its summary, and the workflows that use them."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

import msgspec
import pytest
import yaml
from markdown_it import MarkdownIt

from few_cases import command, shrink_suite, write_reader
from ptconform import locations
from ptconform.adoption.starter import project
from ptconform.adoption.starter.languages import LANGUAGES
from ptconform.cases.loader import bundled_cases
from ptconform.catalog.rules import all_rules
from ptconform.reports import annotations, markdown
from ptconform.reports.report import Report
from ptconform.run.causes import Cause
from ptconform.run.gate import Gate, Graded
from ptconform.run.results import Result
from ptconform.verdict import Outcome, Standing, Verdict

ACTION = yaml.safe_load((locations.ROOT / "action.yml").read_text())
CASE = "container/basic/one-record"
HOSTILE = "100%0A,\n::error::x ##[error]y ```` <img src=x> [a](b) | *c* \x1b[0m\ud800"
SHOUTER = f"""
import json, sys
for line in sys.stdin:
    print(json.dumps({{"id": json.loads(line)["id"], "rejected": {HOSTILE!r}}}), flush=True)
"""


def documented(key):
    text = (locations.ROOT / "docs" / "ci.md").read_text("utf-8")
    blocks = re.findall(r"^```yaml\n((?:.*\n)*?)```", text, re.MULTILINE)
    return [block for block in blocks if key in block]


def run_step(name, folder, inputs=None, python=sys.executable, action=locations.ROOT):
    """As GitHub's runner does. Gives the status, the log, the outputs and the summary."""
    step = next(step for step in ACTION["runs"]["steps"] if step["id"] == name)
    given = {key: each.get("default") for key, each in ACTION["inputs"].items()} | (inputs or {})
    values = {f"inputs.{key}": value for key, value in given.items()}
    values |= {"steps.install.outputs.python": python, "steps.python.outputs.python-path": python}

    def filled(text):
        return re.sub(r"\$\{\{ (\S+) }}", lambda match: str(values[match[1]]), text)

    assert "${{" not in step["run"]
    temporary = folder / "runner temp"
    temporary.mkdir(exist_ok=True)
    files = {key: temporary / key for key in ("GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY")}
    for path in files.values():
        path.write_text("")
    runner = {"RUNNER_TEMP": temporary, "RUNNER_OS": "Linux", "GITHUB_WORKSPACE": folder}
    own = {key: filled(value) for key, value in step["env"].items()}
    done = subprocess.run(
        ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]],
        cwd=folder / filled(step.get("working-directory", ".")),
        env=os.environ | files | runner | own | {"GITHUB_ACTION_PATH": action},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        check=False,
    )
    outputs, summary = (path.read_text("utf-8") for path in files.values())
    return done.returncode, done.stdout, dict(re.findall("(.+?)=(.*)", outputs)), summary


def workflow_commands(log):
    """Those that the runner would act on: each as its name, its properties and its message."""
    found, token = [], None
    for line in re.split(r"\r\n?|\n", log):
        match = re.match(r"\s*::(\S+?)(?: (.*?))?::(.*)", line) or re.search(
            r"##\[(\w+)()](.*)", line
        )
        if match and token:
            token = None if match[1] == token else token
        elif match and match[1] == "stop-commands":
            token = match[3]
        elif match:
            pairs = (pair.split("=", 1) for pair in (match[2] or "").split(",") if pair)
            found.append((match[1], {key: unquote(text) for key, text in pairs}, unquote(match[3])))
    assert token is None
    return found


def test_a_step_of_ones_own_takes_no_command_from_an_adapter():
    noisy = f"import sys; print(' ::stop-commands::x\\n::error::y', file=sys.stderr){SHOUTER}"
    words = ["-m", "ptconform", "run", "--only", CASE, "--", sys.executable, "-c", noisy]
    log = subprocess.run(
        [sys.executable, *words], check=False, capture_output=True, text=True
    ).stdout
    assert "stop-commands" in log.partition("rerun")[0]
    assert workflow_commands(log) == []


def test_the_action_on_a_failure(tmp_path):
    (tmp_path / "sub").mkdir()
    known = f"failures:\n\n- {{case: {CASE}, outcome: crash, reason: r}}"
    (tmp_path / "sub" / "k, $(touch x).yaml").write_text(known)
    words = ["--only", CASE, "--known-failures", "k, $(touch x).yaml"]
    arguments = shlex.join([*words, "--", sys.executable, "-c", SHOUTER])
    inputs = {"arguments": arguments, "working-directory": "sub"}
    status, log, outputs, summary = run_step("gate", tmp_path, inputs)
    ((level, properties, message),) = workflow_commands(log)
    assert (status, level) == (1, "error")
    assert properties.pop("title").startswith("false-reject: Good input is refused: 100%0A")
    assert properties == {
        "file": "sub/k, $(touch x).yaml",
        "line": "3",
    }
    assert "100%0A,\\n::error::x \\x23#[error]y" in message
    assert summary.startswith("### FAIL")
    assert json.loads(Path(outputs["json"]).read_text())["cases"][0]["standing"] == "changed"
    assert ElementTree.parse(outputs["junit"]).getroot().get("failures") == "1"
    assert not list(tmp_path.rglob("x"))


@pytest.mark.slow
def test_the_action_merges_shards(tmp_path, monkeypatch):
    shrink_suite(monkeypatch, "container/basic/size-[01]")
    write_reader(tmp_path / "p.yaml")
    for index in (1, 2):
        command(
            "run",
            tmp_path / "p.yaml",
            "--shard",
            f"{index}/2",
            "--json",
            tmp_path / f"s/{index}/report.json",
        )
    status, log, _, summary = run_step("gate", tmp_path, {"command": "merge", "arguments": "s"})
    assert (status, workflow_commands(log), summary[:8]) == (0, [], "### PASS")


@pytest.mark.parametrize(
    ("inputs", "message"),
    [
        ({"command": "golden", "arguments": "a"}, "must be run"),
        ({"arguments": "'a"}, "must be a command line"),
        ({"arguments": " "}, "must be a command line"),
        ({"command": "merge", "arguments": "nowhere"}, "No verdict"),
    ],
)
def test_the_action_on_a_wrong_setup(tmp_path, inputs, message):
    status, log, outputs, _ = run_step("gate", tmp_path, inputs)
    assert (status, outputs, message in workflow_commands(log)[0][2]) == (2, {}, True)


def python_that_needs_a_library_path(folder):
    python = folder / "tool cache" / "bin" / "python"
    python.parent.mkdir(parents=True)
    python.write_text(
        "#!/bin/sh\n"
        f'case ":$LD_LIBRARY_PATH" in *":{folder}/tool cache/lib") ;; *) exit 127; esac\n'
        f'exec {shlex.quote(sys.executable)} "$@"\n'
    )
    python.chmod(0o755)
    return python


def test_the_action_finds_the_library_of_its_python(tmp_path):
    inputs = {"command": "merge", "arguments": "--help"}
    assert run_step("gate", tmp_path, inputs, python_that_needs_a_library_path(tmp_path))[0] == 0


@pytest.mark.install
def test_the_action_installs_the_suite_with_its_templates_once(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.setenv("PIP_COMPILE", "0")
    ignored = shutil.ignore_patterns(".git", ".tox", ".venv", ".*_cache", "__pycache__")
    action = shutil.copytree(locations.ROOT, tmp_path / "the action", ignore=ignored)
    python = python_that_needs_a_library_path(tmp_path)
    status, log, outputs, _ = run_step("install", tmp_path, python=python, action=action)
    assert status == 0, log
    shutil.rmtree(action)
    assert run_step("install", tmp_path, action=action)[::2] == (0, outputs)
    for name in LANGUAGES:
        init = ["-m", "ptconform", "init", name, "--language", name, "--ci", "none"]
        subprocess.run([outputs["python"], *init], cwd=tmp_path, check=True)
    inputs = {"arguments": f"reference --only {CASE}"}
    assert run_step("gate", tmp_path, inputs, outputs["python"])[0] == 0


def failing(rules, detail=HOSTILE, outcome=Outcome.WRONG_VALUE):
    graded = [
        Graded(
            Result(
                msgspec.structs.replace(bundled_cases()[CASE], id=f"a/{number}", rules=(rule,)),
                Verdict(outcome, detail=detail),
                log=f"{detail}\n" * 8,
            ),
            Standing.FAILED,
        )
        for number, rule in enumerate(rules)
    ]
    gate = Gate(graded, frozenset(), [HOSTILE], full=True, strict=False)
    return Report(HOSTILE, gate, 0.0, lambda _: [("rerun", "this line")], {})


def with_a_cause_for_each_rule(report):
    """However alike the failures are, so that there are more causes than there is room for."""
    by_rule = {}
    for name, graded in report.by_id.items():
        by_rule.setdefault(graded.result.case.rules[0], []).append(name)
    vars(report)["causes"] = [
        Cause("🔥" * 5000 if number else "Wrong", tuple(names), rule, Outcome.WRONG_VALUE)
        for number, (rule, names) in enumerate(by_rule.items())
    ]
    return report


def test_annotations_keep_to_githubs_limits():
    rules = list(all_rules())[:12]
    report = with_a_cause_for_each_rule(failing([rules[0]] * 30 + rules[1:], "🔥" * 5000))
    problem, *findings, rest = workflow_commands(annotations.render(report).decode())
    assert (len(findings), rest[2]) == (8, "4 more are in the job's summary and its log.")
    assert problem[2].startswith("100%0A,\\n::error")
    assert findings[0][1] == {"title": "wrong-value: Wrong (30 cases)"}
    for _, _, message in findings:
        assert len(message.encode("utf-16-le")) <= 2 * 4096
        assert message.endswith("rerun     this line")


def test_text_from_outside_stays_text_in_the_summary():
    text = markdown.render(failing(["PAD-ALIGN"] * 2)).decode()
    page = MarkdownIt("commonmark").enable("table").render(text)
    assert "&lt;img src=x&gt; [a](b)" in page
    ours = {"h3", "h4", "p", "pre", "code", "details", "summary", "table", "thead", "tbody"}
    assert set(re.findall(r"<(\w+)", page)) == ours | {"tr", "th", "td"}
    assert "\x1b" not in page


def test_the_summary_keeps_to_githubs_limit():
    data = markdown.render(with_a_cause_for_each_rule(failing(all_rules(), "🔥" * 5000)))
    assert (len(data) < 1 << 20, b"more are in the log" in data) == (True, True)


@pytest.mark.tools
def test_actionlint_passes_the_action_and_every_workflow(tmp_path):
    """The action is used from a folder, so that its inputs and outputs are checked too."""
    workflows = tmp_path / ".github" / "workflows"
    workflows.mkdir(parents=True)
    (tmp_path / ".git").mkdir()
    (tmp_path / "suite").mkdir()
    shutil.copy(locations.ROOT / "action.yml", tmp_path / "suite")
    texts = documented("runs-on")
    assert len(texts) == 2
    for name in LANGUAGES:
        texts.append([*project.files(name, tmp_path / "c", tmp_path, "github", None).values()][-1])
    texts += [text.replace("OWNER/REPOSITORY@COMMIT", "./suite") for text in texts]
    # actionlint does not look into an action's steps, so they become a workflow.
    inputs = {name: {"type": "string"} for name in ACTION["inputs"]}
    job = {"runs-on": "ubuntu-latest", "steps": ACTION["runs"]["steps"]}
    texts.append(yaml.safe_dump({"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"a": job}}))
    for number, text in enumerate(texts):
        (workflows / f"{number}.yml").write_text(text)
    done = subprocess.run(["actionlint"], cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.slow
@pytest.mark.parametrize("source", ["manual", "init"])
def test_the_gitlab_job_makes_the_reports_that_it_names(tmp_path, monkeypatch, source):
    monkeypatch.chdir(tmp_path)
    shrink_suite(monkeypatch, CASE)
    one = "property/version/read"
    assert command("init", "--language", "go", "--ci", "gitlab")[0] == 0
    texts = {
        "manual": documented("artifacts:")[0],
        "init": Path(".gitlab/conformance.yml").read_text(),
    }
    write_reader(Path("conformance/profile.yaml"))
    job = yaml.safe_load(texts[source])["conformance"]
    for line in job["script"]:
        words = shlex.split(line)[1:]
        assert command(*words, *["--only", one, "--examples", 1] * ("properties" in words))[0] == 0
    for name in job["artifacts"]["reports"]["junit"]:
        assert ElementTree.parse(name).getroot().get("tests") == "1"
