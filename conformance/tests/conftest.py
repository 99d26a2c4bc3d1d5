import gc
import json
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

MISBEHAVING = Path(__file__).parent / "faulty" / "misbehaving.py"
PLANTED = Path(__file__).parent / "faulty" / "planted.py"
WARM_START = Path(__file__).parent / "warm_start.py"
# Whether these are printed depends on how busy the machine is.
PROGRESS = re.compile(r"^\d+/\d+ (cases|properties)(, about .* left)?\n", re.MULTILINE)

gc.set_threshold(100_000)  # As the command does, for archives of 65,536 entries.


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out the tests marked slow")


def pytest_ignore_collect(collection_path, config):
    """Even collecting the mutants' tests takes seconds, in each worker."""
    return (config.option.quick and collection_path.name == "test_mutants.py") or None


def pytest_collection_modifyitems(config, items):
    """`-m "not slow"` would replace the markers that pyproject.toml leaves out."""
    if config.option.quick:
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("slow")])
        items[:] = [i for i in items if not i.get_closest_marker("slow")]


@pytest.hookimpl(optionalhook=True, wrapper=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, because many tests wait for a time-out or a process."""
    return (yield) + 1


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


@pytest.fixture(scope="session")
def warm_start(tmp_path_factory):
    output = tmp_path_factory.mktemp("warm") / "output"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, WARM_START], text=True, **pipes) as server:

        def start(words, folder):
            print(json.dumps([str(folder), str(output), *words]), file=server.stdin, flush=True)
            return int(server.stdout.readline()), output.read_text("utf-8")

        yield start


def cold_start(words, folder, env):
    done = subprocess.run(
        [sys.executable, "-m", "ptconform", *words],
        cwd=folder,
        env=env,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=400,
        check=False,
    )
    return done.returncode, done.stdout


def _chooses_cases_but_no_jobs(words):
    flags = {word.partition("=")[0] for word in words}
    return "--only" in flags and "--jobs" not in flags


@pytest.fixture
def ptconform(tmp_path, request):
    """Runs the real command in an empty folder. `run` also gets a JSON report."""

    def run(*arguments, env=None):
        report = tmp_path / "report.json"
        report.unlink(missing_ok=True)
        words = [str(argument) for argument in arguments]
        words[1:1] = ["--json", str(report)] if words[0] == "run" else []
        if words[0] == "run" and _chooses_cases_but_no_jobs(words):
            # Starting the reference's two jobs costs more than a few cases do.
            words[1:1] = ["--jobs", "1"]
        if env is None and sys.platform == "linux":
            status, text = request.getfixturevalue("warm_start")(words, tmp_path)
        else:
            status, text = cold_start(words, tmp_path, env)
        assert "Traceback" not in text.replace("log       Traceback", "")
        text = PROGRESS.sub("", text)
        return Finished(status, text, json.loads(report.read_bytes()) if report.exists() else None)

    return run


@pytest.fixture
def misbehaving():
    """The end of a command line that runs one of the adapters of faulty/misbehaving.py."""
    return lambda *words: ["--", sys.executable, str(MISBEHAVING), *map(str, words)]


@pytest.fixture
def planted():
    """The same for the faults of faulty/planted.py."""
    return lambda fault: ["--", sys.executable, str(PLANTED), fault]
