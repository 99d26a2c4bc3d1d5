"""No adapter gets a green gate by misbehaving, stalls the run, or outlives it."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from ptconform.adapter.messages import ReplyAllowance
from ptconform.adapter.output import Output
from ptconform.adapter.process import ProcessAdapter
from ptconform.adapter.workspace import Launch, Workspace

FIRST = "container/basic/one-record"
FEW = ["--only", "container/basic/size-?"]
needs_proc = pytest.mark.skipif(sys.platform != "linux", reason="looks in /proc")


def still_running(pid_file):
    alive = []
    for pid in pid_file.read_text().split():
        try:
            state = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0]
        except OSError:
            continue
        alive += [pid] * (state != "Z")
    return alive


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("way", "outcome", "timeout"),
    [
        ("exits", "crash", 10),
        ("closes-output", "crash", 10),
        ("never-reads", "timeout", 0.1),
        ("floods-lines", "protocol-error", 30),
        ("floods-one-line", "protocol-error", 30),
        ("floods-errors", "protocol-error", 30),
        ("floods-replies", "protocol-error", 10),
        ("nests", "protocol-error", 10),
    ],
)
def test_an_adapter_that_never_answers_ends_the_run(ptconform, misbehaving, way, outcome, timeout):
    done = ptconform("run", "--jobs", 2, "--timeout", timeout, *misbehaving(way))
    assert (done.status, list(done.outcomes.values())) == (1, [outcome] * 3)
    assert "no valid reply in 3 starts" in done.text
    assert len(done.text) < 20_000


def test_a_request_that_fills_the_pipe_does_not_block(ptconform, misbehaving):
    done = ptconform(
        "run", "--only", "*/write/size-1048577", "--timeout", 0.1, *misbehaving("never-reads")
    )
    assert (done.status, done.outcomes) == (1, {"write/size-1048577": "timeout"})


@pytest.mark.parametrize(
    "reply",
    [
        {},
        {"id": 99, "rejected": "x"},
        {"id": "1", "rejected": "x"},
        {"id": True, "rejected": "x"},
        {"error": "bug"},
        {"results": []},
        {"results": None},
        {"results": {"value": "00"}},
        {"results": [{"value": "00"}], "rejected": "both"},
        {"results": [{}]},
        {"results": ["00"]},
        {"results": [{"error": "bug"}]},
        {"results": [{"value": None}]},
        {"results": [{"value": "0"}]},
        {"results": [{"value": "0g"}]},
        {"results": [{"value": [0]}]},
    ],
    ids=json.dumps,
)
def test_a_malformed_reply_is_no_refusal(ptconform, misbehaving, reply):
    done = ptconform("run", "--only", "*/damaged/crc", *misbehaving("replies", json.dumps(reply)))
    assert (done.status, done.outcomes) == (1, {"damaged/crc": "protocol-error"})


def test_null_keys_and_upper_case_hex_are_fine(ptconform, misbehaving):
    reply = {"results": [{"value": "74776F", "rejected": None}] * 2, "error": None, "took": 3}
    reply["results"][0] = {"value": None, "unsupported": "no list"}
    done = ptconform("run", "--only", "*/concatenated", *misbehaving("replies", json.dumps(reply)))
    assert (done.status, done.outcomes) == (0, {"ambiguous/concatenated": "pass"})


def test_logs_do_no_harm(ptconform, misbehaving):
    done = ptconform("run", *FEW, *misbehaving("chatters"))
    assert (done.status, set(done.outcomes.values())) == (0, {"pass"})


@pytest.mark.slow
def test_a_second_reply_is_a_protocol_error(ptconform, misbehaving):
    done = ptconform("run", *FEW, *misbehaving("answers-twice"))
    assert (done.status, done.outcomes["basic/size-1"]) == (1, "protocol-error")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("way", "outcome"), [("crashes-on-second", "crash"), ("hangs-on-second", "timeout")]
)
def test_the_run_goes_on_after_a_fault(ptconform, misbehaving, way, outcome):
    done = ptconform("run", *FEW, "--timeout", 2, *misbehaving(way))
    assert (done.status, list(done.outcomes.values())) == (
        1,
        ["pass", outcome, "pass", "pass", "pass"],
    )
    assert ("last words" in done.text) == (outcome == "crash")


def test_a_profile_sets_the_timeout_unless_the_flag_does(ptconform, misbehaving, tmp_path):
    command = json.dumps(misbehaving("never-reads")[1:])
    (tmp_path / "p.yaml").write_text(f"command: {command}\ntimeout: 0.02")
    assert "0.1 s" in ptconform("run", "p.yaml", "--only", FIRST).text
    assert "0.2 s" in ptconform("run", "p.yaml", "--only", FIRST, "--timeout", 0.04).text


def test_ten_timeouts_in_a_row_end_the_run(ptconform, misbehaving):
    some = ["--only", "container/padding/name-length-*"]
    done = ptconform("run", *some, "--timeout", 0.4, *misbehaving("hangs-after-first"))
    assert (done.status, list(done.outcomes.values())) == (1, ["pass"] + ["timeout"] * 10)
    assert "10 times in a row" in done.text


@needs_proc
@pytest.mark.parametrize(("way", "status"), [("lingers", 0), ("exits", 1)])
def test_no_child_outlives_the_run(ptconform, misbehaving, tmp_path, way, status):
    done = ptconform(
        "run", "--only", FIRST, *misbehaving(f"{way}-with-children", tmp_path / "pids")
    )
    assert (done.status, done.outcomes) == (
        status,
        {"basic/one-record": "crash" if status else "pass"},
    )
    starts = 1 + status  # A failure is tried again on a fresh adapter.
    assert len((tmp_path / "pids").read_text().split()) == 3 * starts
    wait_for(lambda: not still_running(tmp_path / "pids"))


@pytest.mark.slow
@needs_proc
@pytest.mark.parametrize("jobs", ["1", "2"])
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_nothing_outlives_a_run_that_is_ended(misbehaving, tmp_path, name, jobs):
    pids, scratch = tmp_path / "pids", tmp_path / "scratch"
    scratch.mkdir()
    command = [sys.executable, "-m", "ptconform", "run", "--jobs", jobs, *FEW]
    command += misbehaving("hangs-with-children", pids)
    environment = os.environ | {"TMPDIR": str(scratch)}

    def default_interrupt():  # A shell starts background jobs with SIGINT ignored.
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    options = {
        "stdout": subprocess.DEVNULL,
        "stderr": subprocess.PIPE,
        "preexec_fn": default_interrupt,
    }
    with subprocess.Popen(command, env=environment, **options) as runner:
        wait_for(lambda: pids.exists() and pids.read_text().endswith("\n"))
        runner.send_signal(getattr(signal, name))
        assert runner.communicate(timeout=60)[1] == b"interrupted\n" * (name != "SIGKILL")
    assert runner.returncode in (130, 143, -9)
    wait_for(lambda: not still_running(pids) and not list(scratch.iterdir()))


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_program_that_does_not_exist_is_a_setup_error(ptconform, jobs):
    done = ptconform("run", "--jobs", jobs, "--", "no-such-program")
    assert done.status == 2
    assert "cannot start no-such-program" in done.text


@pytest.mark.parametrize(("setting", "is_over"), [("reply_mib: 1", True), ("reply_mib: 3", False)])
def test_a_profile_sets_the_limit_on_a_reply(ptconform, tmp_path, setting, is_over):
    reply = """print('{"id": 1, "rejected": "no"' + ' ' * (2 << 20) + '}', flush=True); input()"""
    command = json.dumps([sys.executable, "-S", "-c", reply])
    (tmp_path / "profile.yaml").write_text(f"command: {command}\n{setting}\n")
    done = ptconform("run", tmp_path / "profile.yaml", "--only", FIRST)
    assert ("over the limit of 1 MiB; a profile's reply_mib" in done.text) == is_over


def test_a_reply_does_not_overtake_the_log(monkeypatch):
    keep = Output._add_to_log
    monkeypatch.setattr(
        Output, "_add_to_log", lambda s, text: (time.sleep(0.3 * bool(text)), keep(s, text))
    )
    script = """read line; echo why >&2; echo '{"id": 1}'; read line"""
    with Workspace() as workspace:
        adapter = ProcessAdapter(Launch(("sh", "-c", script)), workspace, 10, 1)
        adapter.ask({}, ReplyAllowance())
        assert adapter.log == "why"
        adapter.stop(gracefully=True)


@needs_proc
def test_ctrl_c_keeps_its_status_when_it_has_ended_the_pipes_reader_too(misbehaving, tmp_path):
    pids = tmp_path / "pids"
    command = [sys.executable, "-m", "ptconform", "run", *FEW]
    with subprocess.Popen(
        command + misbehaving("hangs-with-children", pids),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # noqa: PLW1509
    ) as runner:
        wait_for(pids.exists)
        runner.stdout.close()
        runner.send_signal(signal.SIGINT)
    assert runner.returncode == 130
