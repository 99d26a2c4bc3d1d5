"""Profiles and known-failures files, as people write them."""

import json
import sys

import pytest

from ptconform import __version__
from ptconform.adapter import profile
from ptconform.cases.loader import bundled_cases
from ptconform.catalog.features import core_of
from ptconform.errors import SetupError
from ptconform.run import gate, known_failures, known_failures_update
from ptconform.run.results import Result, Run
from ptconform.verdict import Outcome, Verdict

CASES = bundled_cases()
A, B, C = (f"container/basic/size-{size}" for size in (0, 1, 2))
PROFILE = (
    "name: é\ncommand: [./a, --port, 80, no]\nclaims: [read.filter]\ndisclaims: read.deflate\n"
)
KNOWN = f"""\
# About this file: é🔥
suite: 0.0.1  # old
failures:
  # About A.
  - case: {A}
    outcome: crash  # Seen on Linux.
    reason: |
      Two lines,
      both mine: # and no comment.
    excludes: [non-ascii-names]

  - case: {B}
    reason: 'It''s "fixed" soon'
    outcome: [wrong-value, crash]
# The end.
"""
MIGRATED = f"""\
# About this file: é🔥
format: 2
suite: {__version__}  # old
causes:
  # About A.
  - reason: |
      Two lines,
      both mine: # and no comment.
    cases:
      - {{case: {A}, outcome: timeout, excludes: [non-ascii-names]}}  # Seen on Linux.

  - reason: 'It''s "fixed" soon'
    cases:
      - {{case: {B}, outcome: [wrong-value, crash, bad-output]}}

  - reason: NEW
    cases:
      - {{case: {C}, outcome: crash}}
# The end.
"""


def load_profile(tmp_path, data):
    (tmp_path / "p.yaml").write_bytes(data if isinstance(data, bytes) else data.encode())
    return profile.from_profile(tmp_path / "p.yaml")


def update(tmp_path, text, outcomes, *, full=True):
    path = tmp_path / "k.yaml"
    path.write_bytes(text.encode())
    known = known_failures.load(path)
    results = [
        Result(CASES[name], Verdict(Outcome(o), "get", '"x": \x1b #\ud800'))
        for name, o in outcomes.items()
    ]
    decided = gate.decide(
        Run(results, core_of(["read_records"])), known, CASES, full=full, strict=False
    )
    entries = known_failures_update.entries_after(known, decided, set(CASES))
    known_failures_update.write(path, known, entries, results, full=full)
    return path.read_bytes().decode(), known_failures.load(path)


@pytest.mark.parametrize(
    "data",
    [
        PROFILE.encode(),
        PROFILE.encode("utf-8-sig"),
        PROFILE.encode("utf-16"),
        PROFILE.replace("\n", "\r\n").encode(),
        PROFILE.replace("[./a, --port, 80, no]", "./a '--port' 80 no").encode(),
        f"---\n{PROFILE}env:\nknown_failures:\nformat: 1".encode(),
    ],
    ids=["plain", "bom", "utf-16", "crlf", "one-line-command", "empty-keys"],
)
def test_a_profile_however_it_is_saved(tmp_path, data):
    target = load_profile(tmp_path, data)
    assert (target.name, target.launch.command) == ("é", ("./a", "--port", "80", "no"))
    assert target.claims_given({"write_records"}) == {
        "read_records",
        "read.zip64",
        "read.no-crc",
        "read.filter",
    }


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("", "1:1: expected the key command"),
        ("- a\n", "1:1: expected keys with values, got a list"),
        ("command: a\nClaims: [x]\n", "2:1: Claims: unknown key .*did you mean claims"),
        ("command: a\nknown-failures: k\n", "did you mean known_failures"),
        (
            "command: a\nclaims:\n  - read.size\n  - read.filtre\n",
            r"4:5: claims\[1\]: .*mean read.filter",
        ),
        ("command: a\ndisclaims: [read_records]\n", "is an op"),
        ("command: {a: b}\n", "1:10: command: expected text or a list, got keys with values"),
        ("command: []\n", "expected a program"),
        ("command: [{python}, a.py]\n", 'put .*"{python}" in quotes'),
        ("command: {python} a.py\n", 'put .*"{python}" in quotes'),
        ("command: a\nclaims: [*]\n", "in quotes"),
        ("command: a 'b\n", "no closing quotation"),
        ("command: make && ./a\n", "no shell"),
        ("command: a\ncommand: b\n", "2:1: the key command is given twice"),
        ("command:\n\t- a\n", "2:1: .*not tabs"),
        ('command: "C:\\Users\\a"\n', "single quotes"),
        ("format: 2\nnew: x\n", "newer ptconform"),
        ("command: a\n---\ncommand: b\n", "2:1: not valid YAML"),
        (b"command: a\nname: \xe9\n", "2: this is not UTF-8"),
        ("command: " + "[" * 100, "deeper than the limit"),
        ("command: " + "[" * 100_000, "(limit|depth)"),
        ("command: &a [*a]\n", "more values than the limit"),
        (
            "a0: &a0 [x, x]\n"
            + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60)),
            "more values",
        ),
        (b"#" * (17 << 20), "16 MiB"),
    ],
    ids=lambda value: repr(value[:30]),
)
def test_a_mistake_in_a_profile_is_named_with_its_place(tmp_path, data, message):
    with pytest.raises(SetupError, match=rf"p\.yaml.*{message}"):
        load_profile(tmp_path, data)


def test_a_profile_runs_in_its_own_folder(ptconform, tmp_path):
    (tmp_path / "sub").mkdir()
    (tmp_path / "sub" / "build.py").write_text(
        "import os; open('made.py', 'w').write(f'from {os.environ[\"FROM\"]} import main; main()')"
    )
    (tmp_path / "sub" / "p.yaml").write_text(
        'prepare: ["{python}", build.py]\ncommand: ["{python}", made.py, adapter, reference]\nenv: {FROM: ptconform.cli}'
    )
    assert ptconform("run", "sub/p.yaml", "--only", A, "--python", sys.executable).status == 0
    (tmp_path / "sub" / "build.py").write_text("raise SystemExit('no compiler')")
    done = ptconform("run", "sub/p.yaml")
    assert (done.status, "no compiler" in done.text) == (2, True)


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("{case: a, outcome: protocol-error, reason: r}", "cannot be recorded"),
        ("{case: a, outcome: wrong_value, reason: r}", "did you mean wrong-value"),
        ("{case: a, outcome: pass, reason: r}", "only beside"),
        ("{case: a, outcome: crash}", "expected the key reason"),
        ("{case: a, outcome: crash, Reason: r}", "did you mean reason"),
        (
            "{case: a, outcome: crash, reason: r}\n- {case: a, outcome: crash, reason: r}",
            "listed twice",
        ),
        ("a", "expected keys with values"),
    ],
)
def test_a_mistake_in_known_failures_is_named_with_its_place(tmp_path, entry, message):
    with pytest.raises(SetupError, match=rf"k\.yaml:[23]:\d+: failures\[\d\].*{message}"):
        update(tmp_path, f"failures:\n- {entry}\n", {})


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_updating_migrates_with_each_reason_and_comment(tmp_path, line_end):
    text, known = update(
        tmp_path, KNOWN.replace("\n", line_end), {A: "timeout", B: "bad-output", C: "crash"}
    )
    assert known.entries[C].reason.startswith("Not explained yet. ")
    expected = MIGRATED.replace("NEW", json.dumps(known.entries[C].reason))
    assert text == expected.replace("\n", line_end)
    assert known.entries[A].excludes == ("non-ascii-names",)


def test_updating_removes_what_passes_and_keeps_what_did_not_run(tmp_path):
    text, known = update(tmp_path, KNOWN, {A: "pass"}, full=False)
    assert (list(known.entries), known.suite) == ([B], "0.0.1")
    assert known.entries[B].reason == 'It\'s "fixed" soon'
    assert text.endswith("# The end.\n")


@pytest.mark.parametrize(
    "text",
    [
        "",
        "# mine",
        "# mine\nfailures:\n",
        "failures: []  # mine\nsuite: '0.0.1'\n",
        "---\n# mine\nformat: 1\n...\n",
        f"# mine\nfailures: [{{case: {A}, outcome: crash, reason: &r kept}}, {{case: {B}, outcome: crash, reason: *r}}]",
        f"# mine\nfailures:\n- {{case: {A}, outcome: crash, reason: &r kept}}\n- {{case: {B}, outcome: crash, reason: *r}}",
        f"# mine\nfailures:\n-\n  case: {A}\n  outcome:\n  - crash\n  reason: x\n-\n  case: {B}\n  outcome:\n  - timeout\n  reason: kept",
        f'{{"failures": [{{"case": "{B}", "outcome": "crash", "reason": "kept"}}]}}',
    ],
)
def test_updating_a_file_of_any_layout(tmp_path, text):
    updated, known = update(tmp_path, text, {A: "pass", B: "crash", C: "protocol-error"})
    assert {name: entry.outcomes for name, entry in known.entries.items()} == {B: ("crash",)}
    assert (known.entries[B].reason == "kept", "# mine" in updated) == (
        "kept" in text,
        "# mine" in text,
    )


def test_a_list_of_outcomes_grows_and_keeps_its_comments(tmp_path):
    text = f"suite: {__version__}\nfailures:\n- case: {A}\n  outcome:\n  - crash # arm\n  - pass # x86\n  reason: r\n"
    entry = f"      # arm\n      - {{case: {A}, outcome: [crash, pass, timeout]}}  # x86\n"
    assert update(tmp_path, text, {A: "timeout"})[0].endswith(entry)


def test_a_removed_entry_is_printed_whole(ptconform, tmp_path):
    (tmp_path / "k.yaml").write_text(KNOWN, "utf-8")
    done = ptconform("run", "--only", A, "--known-failures", "k.yaml", "--update-known-failures")
    assert "removed | outcome: crash  # Seen on Linux." in done.text
    assert "removed | both mine: # and no comment." in done.text


def test_a_file_of_a_newer_suite_is_not_updated(tmp_path):
    with pytest.raises(SetupError, match="update them with that release"):
        update(tmp_path, KNOWN.replace("0.0.1", "99.0.0"), {A: "pass"})


@pytest.mark.slow
def test_from_red_to_green_and_back(ptconform, misbehaving, tmp_path):
    run = ["run", "--only", A, "--known-failures", "k.yaml"]
    assert ptconform(*run, "--update-known-failures", *misbehaving("spoils-a")).status == 0
    assert ptconform(*run, *misbehaving("spoils-a")).status == 0
    assert ptconform(*run, *misbehaving("refuses")).status == 1
    fixed = ptconform(*run)
    assert (fixed.status, "no longer fails" in fixed.text) == (1, True)
    before = (tmp_path / "k.yaml").read_bytes()
    assert ptconform("run", *run[3:], "--update-known-failures", *misbehaving("exits")).status == 1
    assert (tmp_path / "k.yaml").read_bytes() == before
