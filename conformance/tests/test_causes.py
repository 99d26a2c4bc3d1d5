"""One bug is one cause, and the grave things are said."""

import json
import pickle
import re
import shlex
import struct
import sys
import zipfile

import pytest

from ptconform.adapter import crash_line, profile
from ptconform.cases.demands import needs
from ptconform.cases.loader import bundled_cases
from ptconform.reports import pytorch_notes
from ptconform.run import causes
from ptconform.run.causes import symptoms
from ptconform.run.results import Result
from ptconform.run.session import Settings, open_session
from ptconform.verdict import MADE_THE_CALL, Outcome, Verdict

VIEWS = ["--only", "tensor/view/*slice*", "--only", "tensor/view/t*", "--only", "tensor/basic/t*"]
TINY = ["--only", "tensor/combination/[zl]*-int64-*-tiny*"]


def replying(script):
    """An adapter that runs this line for each request, whose id is `n`."""
    loop = f"import json, sys\nfor line in sys.stdin:\n n = json.loads(line)['id']; {script}"
    return ["--", sys.executable, "-u", "-c", loop]


def failed(report):
    return sorted(case["id"] for case in report["cases"] if case["standing"] == "failed")


@pytest.mark.slow
def test_one_bug_is_one_cause_on_one_screen(ptconform, planted, tmp_path):
    done = ptconform("run", *VIEWS, *TINY, *planted("strides-ignored"))
    (cause,) = done.report["causes"]
    assert sorted(cause["cases"]) == failed(done.report)
    assert len(cause["cases"]) > 10
    assert cause["title"] == "The strides were ignored: wrong values, and no error"
    assert (cause["rule"], cause["level"]) == ("VIEW-STRIDES", "everyday")
    assert "a tensor that is not contiguous" in cause["condition"]
    assert cause["cases"][0].startswith("tensor/view/")
    assert (len(done.text.splitlines()) <= 40, done.text.count("rerun  ")) == (True, 1)
    (tmp_path / "report.json").rename(tmp_path / "first.json")
    assert ptconform("matrix", "first.json", "--html", "page.html").status == 0
    assert cause["title"] in (tmp_path / "page.html").read_text("utf-8")


@pytest.mark.slow
def test_the_list_and_the_table_wait_for_verbose(ptconform, planted):
    short, long = (
        ptconform("run", *VIEWS, *words, *planted("offset-ignored"))
        for words in ([], ["--verbose"])
    )
    assert all(name in long.text for name in failed(long.report))
    assert ("claimed  passed" in short.text, "claimed  passed" in long.text) == (False, True)


@pytest.mark.slow
def test_known_failures_have_the_causes_that_their_maintainer_wrote(ptconform, tmp_path):
    cases = {
        "One.": ["tensor/view/transposed", "tensor/dtype/int8"],
        "Two.": ["tensor/dtype/int16"],
    }
    listed = [
        {"reason": reason, "cases": [{"case": name, "outcome": "false-reject"} for name in names]}
        for reason, names in cases.items()
    ]
    (tmp_path / "known.yaml").write_text(json.dumps({"format": 2, "causes": listed}))
    only = [word for names in cases.values() for name in names for word in ("--only", name)]
    refusing = replying("print(json.dumps({'id': n, 'rejected': 'no'}))")
    done = ptconform(
        "run", *only, "--claim", "everyday", "--known-failures", "known.yaml", *refusing
    )
    found = {cause["title"]: set(cause["cases"]) for cause in done.report["known_causes"]}
    assert found == {reason: set(names) for reason, names in cases.items()}


def test_a_passing_run_is_short(ptconform):
    done = ptconform("run", *VIEWS)
    assert (done.status, done.report["causes"]) == (0, [])
    assert len(done.text.splitlines()) <= 20


def test_three_bugs_are_three_causes_with_wrong_data_in_common_files_first():
    bugs = {
        "tensors.views": Verdict(Outcome.WRONG_VALUE, "w[0]", "expected 1.0, got 2.0"),
        "tensors.devices": Verdict(Outcome.FALSE_REJECT, "load", "refused: no such device"),
        "tensors.big-endian": Verdict(Outcome.WRONG_VALUE, "w[0]", "expected 1.0, got 4e-41"),
    }
    results, expected = [], {feature: set() for feature in bugs}
    for case in bundled_cases().values():
        if re.match("tensor/(view|order|device|dtype)/", case.id) and case.expect == "accept":
            met = [feature for feature in bugs if feature in needs(case)]
            if len(met) == 1:
                expected[met[0]].add(case.id)
            if len(met) < 2:
                results.append(Result(case, bugs[met[0]] if met else Verdict(Outcome.PASS)))
    found = causes.find(results, set().union(*expected.values()))
    assert [set(cause.cases) for cause in found] == list(expected.values())


def test_a_loaders_own_messages_tell_its_bugs_apart_even_in_quotes():
    messages = {
        "tensor/archive/comment-classic": "Refused('no end record')",
        "tensor/legacy/empty-storage": "Refused('a wrong count')",
        "tensor/pickle/protocol-4-long-keys": "Refused('a negative length')",
    }
    results = [
        Result(case, Verdict(Outcome.FALSE_REJECT, "load", f"refused: {messages[name]}"))
        if name in messages
        else Result(case, Verdict(Outcome.PASS))
        for name, case in bundled_cases().items()
        if re.match("tensor/(archive|legacy|pickle)/[cep]", name)
    ]
    assert sorted(cause.cases for cause in causes.find(results, messages)) == [
        (name,) for name in messages
    ]


def grouped(verdicts):
    """The cases of each cause, in a run in which the other cases of their folders pass."""
    folders = tuple(name.rpartition("/")[0] + "/" for name in verdicts)
    results = [
        Result(case, verdicts.get(name, Verdict(Outcome.PASS)))
        for name, case in bundled_cases().items()
        if name.startswith(folders)
    ]
    return sorted(sorted(cause.cases) for cause in causes.find(results, verdicts))


def wrong(detail, hint=""):
    return Verdict(Outcome.WRONG_VALUE, "w[0]", detail, cause=hint)


ACCEPTED = Verdict(Outcome.FALSE_ACCEPT, "load", "expected a refusal, got a value")


def test_each_missing_check_is_a_cause():
    bounds = ["tensor/archive/bad-count-too-high", "tensor/archive/bad-directory-too-long"]
    inflating = ["tensor/archive/bad-deflate-too-short"]
    assert grouped(dict.fromkeys(bounds + inflating, ACCEPTED)) == [bounds, inflating]


def test_a_record_that_is_neither_read_nor_checked_is_one_cause():
    verdicts = {
        "tensor/order/bad-capitals": ACCEPTED,
        "tensor/order/big-float32": wrong("expected 1.0, got 4e-41"),
        "tensor/view/tail": wrong("expected the shape [2], got [6]"),
    }
    first, second, third = verdicts
    assert grouped(verdicts) == [[first, second], [third]]


@pytest.mark.parametrize(
    ("first", "second", "count"),
    [
        (wrong("expected 1.0, got 2.0"), wrong("expected 3.0, got 5.0"), 1),
        (wrong("expected 1.0, got 2.0"), wrong("expected 3.0, got -3.0"), 2),
        (wrong("expected 1.0, got 2.0", "one"), wrong("expected 3.0, got 5.0", "another"), 2),
    ],
)
def test_wrong_data_of_another_look_or_mistake_is_another_cause(first, second, count):
    assert len(grouped({"tensor/view/tail": first, "tensor/view/transposed": second})) == count


def test_one_message_is_one_cause_whatever_its_numbers():
    names = ["tensor/dtype/int8", "tensor/key/none"]
    refusals = [Verdict(Outcome.FALSE_REJECT, "load", f"refused: no byte {n}") for n in (7, 80)]
    assert grouped(dict(zip(names, refusals, strict=True))) == [names]


def test_among_many_bugs_a_likeness_is_not_enough():
    alike = dict.fromkeys(
        ["tensor/view/tail", "tensor/view/column-slice"], wrong("expected the shape [2], got [3]")
    )
    others = {
        name: Verdict(Outcome.FALSE_REJECT, "load", f"refused: no {name.split('/')[1]}")
        for name in (
            *("tensor/archive/comment-classic", "tensor/key/none", "tensor/order/big-float32"),
            *("tensor/tar/gnu-signature", "tensor/script/kind-meta", "tensor/dtype/int8"),
            *("tensor/legacy/python2", "tensor/rebuild/no-hooks"),
        )
    }
    assert sorted(alike) in grouped(alike | dict(list(others.items())[:2]))
    assert len(grouped(alike | others)) == 10


@pytest.mark.parametrize(
    ("detail", "look"),
    [
        ("expected (1-2j), got (1+2j) (2 of 2 elements differ)", "another sign"),
        ("expected 3, got 0", "zero"),
        ("expected 0.1, got 0.10009765625", "rounded"),
        ("expected True, got False", "another number"),
        ("expected the type list, got tuple", "expected the type list, got tuple"),
    ],
)
def test_what_wrong_data_looks_like(detail, look):
    assert symptoms.look(wrong(detail)) == look


def test_a_hint_that_fits_few_cases_is_not_given():
    cases = [case for name, case in bundled_cases().items() if name.startswith("tensor/view/t")]
    hints = ["the offset was ignored"] + [""] * (len(cases) - 1)
    results = [
        Result(case, Verdict(Outcome.WRONG_VALUE, "w[1]", "expected 1.0, got 2.0", cause=hint))
        for case, hint in zip(cases, hints, strict=True)
    ]
    (cause,) = causes.find(results, [case.id for case in cases])
    assert cause.title == "Wrong values, and no error"


def test_what_pytorch_does_is_said_only_where_the_specification_departs():
    assert "ignore the record" in pytorch_notes.for_case("SCRIPT-BYTEORDER", "own/case")
    assert "make every call" in pytorch_notes.for_case("GLOBAL-INERT", "own/case")
    assert pytorch_notes.for_case("VIEW-OFFSET", "tensor/view/tail") == ""


@pytest.mark.parametrize(
    ("claim", "sign", "status"), [("tensors", -1, 0), ("tensors.inert", -1, 1), ("tensors", 1, 0)]
)
def test_a_loader_that_makes_a_call_is_told_so(ptconform, claim, status, sign):
    case = next(c for c in bundled_cases().values() if c.rules[0] == "GLOBAL-INERT" and c.tolerate)
    tensors = [
        {"name": name, "dtype": "float32", "shape": [len(numbers)]}
        | {"hex": struct.pack(f"<{len(numbers)}f", *numbers).hex()}
        for name, numbers in (("w", [21, 22]), ("x", [sign, 2 * sign, 3 * sign]))
    ]
    adapter = replying(f"print(json.dumps(dict(id=n, tensors={json.dumps(tensors)})))")
    done = ptconform("run", "--only", case.id, "--claim", claim, *adapter)
    has_called = sign < 0
    assert done.status == status
    assert ("DANGER: the loader calls what a file names" in done.text) == has_called
    assert done.report.get("calls_what_files_name", False) == has_called


def test_a_call_shows_even_if_the_loaders_tensors_are_placeholders():
    """Such a loader cannot negate a tensor, so it refuses the files that ask for that."""

    class Unpickler(pickle.Unpickler):
        def find_class(self, module, name):
            if name == "_rebuild_tensor_v2":
                return lambda data, offset, shape, *_: {"shape": shape, "hex": data.hex()}
            return name if module == "torch" else super().find_class(module, name)

    def answer(request):
        with zipfile.ZipFile(request["path"]) as archive:
            unpickler = Unpickler(archive.open("input/data.pkl"))
            unpickler.persistent_load = lambda saved: archive.read(f"input/data/{saved[2]}")
            loaded = unpickler.load()
        return {"tensors": [{"name": n, "dtype": "float32", **t} for n, t in loaded.items()]}

    with open_session(profile.from_function(answer), Settings()) as session:
        result = session.attempt(bundled_cases()["tensor/inert/shape-by-a-function"])
    assert result.verdict.cause == MADE_THE_CALL


@pytest.mark.parametrize(
    ("log", "words"),
    [
        ("ok\npanic: index out of range\n\ngoroutine 1:\nmain.go:1", "panic: index out of range"),
        ("thread 'a' panicked at b.rs:1:2:\nfull\nnote", "thread 'a' panicked at b.rs:1:2: full"),
        ("KeyError: 1\n\nDuring handling\n  File x\nm.BadError: two\r\n", "m.BadError: two"),
        ("a.js:1\n  ^\n\nRangeError: too far\n    at f\n\nNode.js v22", "RangeError: too far"),
        ("terminate called after 'e'\n  what():  no", "terminate called after 'e' what(): no"),
        ("loading\nno Error here", ""),
    ],
)
def test_the_line_that_names_a_crash(log, words):
    assert crash_line.find(log) == words


def test_a_long_stack_does_not_hide_the_panic(ptconform):
    dies = r"sys.exit('loading\n' * 900 + 'panic: out of range\n' + 'main.load()\n' * 900)"
    done = ptconform("run", "--only", "tensor/view/tail", *replying(dies))
    assert "found     the adapter exited with status 1: panic: out of range" in done.text


@pytest.mark.slow
def test_a_leak_of_state_names_the_earlier_file(ptconform, planted):
    guilty = "tensor/order/big-float32"
    only = ["--only", "tensor/basic/t*", "--only", guilty, "--only", "tensor/view/[a-d]*"]
    done = ptconform("run", *only, *planted("stays-swapped"))
    (cause,) = done.report["causes"]
    assert cause["title"].startswith("State leaks between files: ")
    assert f"fails again after the file of {guilty}" in done.text
    assert (done.status, done.outcomes[cause["cases"][0]]) == (1, "wrong-value")
    again = ptconform(*shlex.split(cause["rerun"])[1:])
    assert again.outcomes == {guilty: "pass", cause["cases"][0]: "wrong-value"}
