"""Levels, and kinds of value that a loader passes over."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

from few_cases import command, shrink_suite
from ptconform.adapter import profile
from ptconform.adoption import narrowing
from ptconform.building.scripts.evaluator import evaluate
from ptconform.cases import kinds, loader
from ptconform.cases.demands import needs
from ptconform.catalog.levels import all_levels
from ptconform.judging.tensors import delivery
from ptconform.judging.tensors.leaves import forms_of, leaves
from ptconform.judging.tensors.matching import Sent
from ptconform.reports import levels as in_words
from ptconform.run import gate, levels
from ptconform.run.known_failures import KnownFailures
from ptconform.run.results import Result, Run
from ptconform.verdict import Outcome, Verdict

CASES = loader.bundled_cases()
CORE, VIEW, RARE = "tensor/basic/one-tensor", "tensor/view/transposed", "tensor/key/tuple"
LEGACY, SPARSE = "tensor/legacy/no-dimensions", "tensor/rebuild/coo"
ARRAY, TEXTS = "tensor/beside/numpy-array", "tensor/numpy-other/text"
LARGE, WRITTEN = "tensor/size/past-64-mib-float32", "container/write/one-record"
BY_NAME = sorted(needs(CASES[RARE]))

# It gives only dense tensors, and refuses those whose strides are in refused.json.
ADAPTER = """\
import json, sys, ptref
refused = json.load(open("refused.json"))

def load(path):
    for name, t in ptref.tensors(ptref.load(path)):
        if isinstance(t, ptref.Tensor):
            if "permuted" in refused and t.stride[-1:] > (1,):
                raise ValueError(f"{path} is not contiguous")
            if "tuple-keys" in refused and "(" in name:
                raise ValueError("a key is a tuple")
            data = t.numpy().tobytes()
            yield {"name": name, "dtype": t.dtype, "shape": t.shape, "hex": data.hex()}

for line in sys.stdin:
    request = json.loads(line)
    try:
        reply = {"tensors": list(load(request["path"]))}
    except ValueError as error:
        reply = {"unsupported" if "as-unsupported" in refused else "rejected": str(error)}
    print(json.dumps({"id": request["id"], **reply}), flush=True)
"""


@pytest.fixture
def suite(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return shrink_suite(monkeypatch, CORE, VIEW, RARE, LEGACY, SPARSE, ARRAY, TEXTS, LARGE)


def write_loader(claims="tensors", refused=()):
    Path("adapter.py").write_text(ADAPTER)
    Path("refused.json").write_text(json.dumps(refused))
    Path("p.yaml").write_text(f"command: ['{{python}}', adapter.py]\nclaims: [{claims}]\n")


def met(path):
    return [each["name"] for each in json.loads(Path(path).read_text())["levels"] if each["met"]]


def results(cases, outcomes):
    """All pass but those given. One whose outcome is None does not run."""
    given = {name: outcomes.get(name, "pass") for name in cases}
    return [Result(CASES[name], Verdict(Outcome(o))) for name, o in given.items() if o]


@pytest.mark.parametrize(
    ("outcomes", "count", "is_missed"),
    [
        ({}, 4, False),
        ({VIEW: "warning"}, 4, False),
        ({VIEW: "unsupported"}, 0, True),
        ({VIEW: "wrong-value"}, 0, True),
        ({VIEW: "skipped"}, 0, False),
        ({VIEW: None}, 0, False),
        ({RARE: "crash"}, 1, True),
        ({LEGACY: None}, 1, False),
        ({SPARSE: "false-reject"}, 3, True),
        ({LARGE: "skipped"}, 4, False),
        ({LARGE: "wrong-value"}, 0, True),
    ],
)
def test_a_level_is_met_only_by_cases_that_ran_and_passed(suite, outcomes, count, is_missed):
    found = levels.assess(results(suite, outcomes))
    assert [each.met for each in found] == [True] * count + [False] * (4 - count)
    assert found[-1].is_missed == is_missed


def test_the_rare_cases_are_those_of_their_level():
    for level in all_levels():
        assert all(needs(CASES[name]) <= level.features for name in level.rare)
        assert level.may_pass_over <= level.features


def test_a_writer_is_told_that_no_level_applies(suite):
    ran = results([*suite, WRITTEN], dict.fromkeys(suite, "unsupported"))
    run = Run(ran, frozenset({"write_records"}))
    decided = gate.decide(run, KnownFailures({}), (), full=True, strict=False)
    decided = gate.with_levels(decided, frozenset())
    (line,) = in_words.lines(decided)
    assert decided.passed
    assert "none applies" in line
    assert in_words.highest(in_words.stored(decided)) == "no level shown"


@pytest.mark.slow
def test_an_unclaimed_refusal_blocks_a_level_and_only_a_claim_fails_the_gate(suite):
    write_loader(refused=["permuted"])
    status, text = command("run", "p.yaml", "--json", "r.json", "--badge", "b.svg")
    assert (status, met("r.json")) == (0, [])
    assert f"everyday: refuses 1 file, as {VIEW}" in text
    assert "below everyday" in "".join(ElementTree.parse("b.svg").getroot().itertext())

    status, text = command("adopt", "p.yaml", "--examples", 0, "--claim", "everyday")
    assert (status, profile.from_name("p.yaml").levels) == (1, {"everyday"})
    status, text = command("run", "p.yaml")
    assert (status, "1 known to fail" in text) == (1, True)
    assert "everyday is claimed, but not met" in text


@pytest.mark.slow
@pytest.mark.parametrize(
    ("claims", "status"),
    [("everyday", 0), (", ".join(["everyday", *BY_NAME]), 1), ("common", 1)],
)
def test_a_level_that_is_met_can_be_claimed_though_a_rare_case_is_refused(suite, claims, status):
    write_loader(claims, refused=["tuple-keys"])
    assert command("run", "p.yaml", "--json", "r.json")[0] == status
    assert met("r.json") == ["everyday"]


@pytest.mark.parametrize(
    ("claims", "status"), [(["everyday"], 0), (BY_NAME, 1), (["everyday", *BY_NAME], 1)]
)
def test_only_the_claim_of_a_level_excuses_an_unsupported_rare_case(suite, claims, status):
    write_loader(", ".join(claims), refused=["tuple-keys", "as-unsupported"])
    assert command("run", "p.yaml", "--only", RARE)[0] == status


def test_a_rare_case_stays_excused_in_a_merge(suite):
    write_loader("everyday", refused=["tuple-keys"])
    assert command("run", "p.yaml", "--json", "r.json")[0] == 0
    assert command("merge", "r.json")[0] == 0


def test_the_totals_explain_the_outcomes_that_occur(suite):
    write_loader(refused=["permuted"])
    text = command("run", "p.yaml", "--only", VIEW, "--only", CORE)[1]
    assert "1 pass, 1 unsupported\n  (unsupported: lacks the feature" in text
    assert "inconclusive" not in text


@pytest.mark.slow
@pytest.mark.parametrize(("claim", "status"), [("broad", 0), ("complete", 1)])
def test_shards_meet_a_level_only_together(suite, claim, status):
    write_loader(claim)
    for number in (1, 2):
        words = ("--shard", f"{number}/2", "--json", f"shards/{number}.json")
        assert command("run", "p.yaml", *words)[0] == 0
        assert "broad" not in met(f"shards/{number}.json")
    assert command("merge", "shards", "--json", "r.json")[0] == status
    assert met("r.json") == ["everyday", "common", "broad"]


def test_what_is_passed_over_passes_the_gate_but_earns_no_claim(suite):
    write_loader("tensors.sparse")
    status, text = command("run", "p.yaml", "--json", "r.json")
    assert (status, "complete: passes over tensors.numpy, tensors.sparse" in text) == (0, True)
    counts = json.loads(Path("r.json").read_text())["features"]["tensors.numpy"]
    assert counts["passed"] == counts["passed_over"] == 1
    table = command("matrix", "r.json")[1]
    assert "| tensors.sparse | 1 passed over |" in table
    assert "| Level | broad |" in table

    write_loader()
    status, text = command("adopt", "p.yaml", "--examples", 0)
    claims = profile.from_name("p.yaml").claims
    assert (status, "tensors.permuted" in claims) == (0, True)
    assert not claims & {"tensors.sparse", "tensors.numpy"}
    assert "tensors.numpy-objects" in claims  # These have no data that a loader could give.
    assert "passes over their data:\n  tensors.numpy tensors.sparse" in text


@pytest.mark.parametrize(
    ("case", "feature", "sent_as"),
    [
        (SPARSE, "tensors.sparse", lambda part: [part]),
        (SPARSE, "tensors.sparse", lambda part: [*part.indices, part.values]),
        ("tensor/rebuild/nested", "tensors.nested-tensors", lambda part: part.unbind()),
        ("tensor/rebuild/meta", "tensors.meta", lambda part: [part]),
        ("tensor/rebuild/qint8", "tensors.quantized", lambda part: [part]),
        ("tensor/storage/beside-its-tensor", "tensors.storages", lambda part: [part]),
    ],
)
def test_a_kind_is_delivered_only_by_all_its_data(case, feature, sent_as):
    expected = leaves(evaluate(CASES[case].value).value)
    sent = [Sent(leaf.label, leaf.forms[0]) for leaf in expected.required]
    sent += [Sent("", forms_of(e)[0]) for part in expected.other_kinds for e in sent_as(part)]
    assert delivery.passed(expected, sent).delivered == (feature,)
    assert delivery.passed(expected, sent[:-1]).passed_over == (feature,)


@pytest.mark.parametrize(
    "needed", [{"tensors.dtype.bfloat16"}, {"tensors.dtype.bfloat16", "tensors.strides"}]
)
def test_the_properties_lose_only_the_inputs_that_a_fault_needs(needed):
    names = [name for name in CASES if name.startswith("tensor/dtype/")]
    names += [name for name in CASES if name.startswith("tensor/view/column")]
    failing = [name for name in names if needed <= needs(CASES[name])]
    found = Result(CASES["tensor/dtype/bfloat16-strided"], Verdict(Outcome.WRONG_VALUE))
    kind = narrowing.kind_of(found, results(names, dict.fromkeys(failing, "wrong-value")))
    assert [name for name in names if kinds.is_any_of(CASES[name], frozenset([kind]))] == failing
