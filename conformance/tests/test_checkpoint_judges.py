"""What the judges of checkpoints take and refuse, and what they say of a wrong answer."""

import copy
import random
import runpy

import numpy as np
import pytest

from ptconform import locations
from ptconform.adapter import profile
from ptconform.cases.demands import demands
from ptconform.cases.loader import bundled_cases
from ptconform.judging.graphs import compare
from ptconform.ops.tensors.case import TensorsCase
from ptconform.run.session import Settings, open_session

CASES = bundled_cases()
reference = runpy.run_path(str(locations.ADAPTERS / "reference" / "adapter.py"))["answer"]
JUNK = [None, True, -1, 2**70, 1.5, float("inf"), "", "zz", "00", "tensor", [], [[]], [-1], {}]
JUNK += [[2**62] * 3, [{}], {"type": "ref", "id": []}, {"type": "list"}, "9" * 5000]


def verdict_on(case, change, *, claims=("*",), by_content=False):
    """The verdict on the reference's list of tensors, once it is changed."""

    def answer(request):
        return {"tensors": change(reference(request).get("tensors"))}

    target = profile.from_function(answer).with_overrides(claims, [], None, by_content=by_content)
    with open_session(target, Settings()) as session:
        return session.attempt(CASES[f"tensor/{case}"]).verdict


def each(change):
    return lambda tensors: [tensor | change(tensor) for tensor in tensors]


def sent_as(dtype):
    def change(tensor):
        with np.errstate(all="ignore"):
            data = np.frombuffer(bytes.fromhex(tensor["hex"]), tensor["dtype"]).astype(dtype)
        return {"as": dtype, "dtype": None, "hex": data.tobytes().hex()}

    return each(change)


@pytest.mark.parametrize(
    ("case", "dtype", "outcome"),
    [
        ("dtype/float16-every-pattern", "float32", "pass"),
        ("dtype/float16-every-pattern", "float64", "pass"),
        ("dtype/int32-extremes", "float64", "pass"),
        ("dtype/int32-extremes", "float32", "wrong-value"),
        ("basic/int64-extremes", "float64", "wrong-value"),
        ("basic/int64-extremes", "int32", "wrong-value"),
        ("dtype/float64-extremes", "float32", "wrong-value"),
        ("dtype/uint8-every-pattern", "int8", "wrong-value"),
        ("dtype/bool", "uint8", "pass"),
        ("dtype/complex64", "complex128", "pass"),
    ],
)
def test_widening_is_right_only_if_it_loses_nothing(case, dtype, outcome):
    assert verdict_on(case, sent_as(dtype)).outcome == outcome


@pytest.mark.parametrize(
    ("change", "outcome", "words"),
    [
        (lambda tensors: tensors[::-1], "pass", ""),
        (each(lambda t: {"hex": t["hex"].upper(), "extra": 1}), "pass", ""),
        (each(lambda t: {"shape": [float(n) for n in t["shape"]]}), "pass", ""),
        (lambda tensors: tensors[1:], "wrong-value", "missing, and no error was given; 1 of 2"),
        (lambda tensors: [], "wrong-value", "2 of 2 are missing"),
        (lambda tensors: tensors * 2, "wrong-value", "one more than the paths to it"),
        (lambda t: [*t, t[0] | {"name": "x", "shape": [0], "hex": ""}], "wrong-value", "not in"),
        (each(lambda t: {"name": "m." + t["name"]}), "wrong-value", "match by content"),
        (each(lambda t: {"dtype": "f32"}), "wrong-value", "not PyTorch's name of a dtype"),
        (each(lambda t: {"dtype": "int32"}), "wrong-value", "expected the dtype float32"),
        (each(lambda t: {"shape": [1, *t["shape"]]}), "wrong-value", "expected the shape"),
        (each(lambda t: {"hex": t["hex"] + "00"}), "wrong-value", "elements in"),
        (each(lambda t: {"hex": None}), "wrong-value", "got 0 bytes"),
        (each(lambda t: {"hex": "0"}), "protocol-error", '"hex" must be'),
        (each(lambda t: {"name": 0}), "protocol-error", '"name"'),
        (lambda tensors: {t["name"]: t for t in tensors}, "protocol-error", "a list of tensors"),
    ],
)
def test_a_list_of_tensors(change, outcome, words):
    verdict = verdict_on("basic/two-tensors", change)
    assert (verdict.outcome, words in verdict.detail) == (outcome, True), verdict


def test_matching_by_content_forgives_names_and_nothing_else():
    renamed = each(lambda tensor: {"name": "x"})
    for change, outcome in [
        (renamed, "pass"),
        (lambda tensors: renamed(tensors)[1:], "wrong-value"),
        (lambda tensors: renamed(tensors[:1] * len(tensors)), "wrong-value"),
    ]:
        for case in ("basic/two-tensors", "tree/equal-leaf-names"):
            assert verdict_on(case, change, by_content=True).outcome == outcome


def test_matching_by_content_leaves_a_tensor_without_a_dtype_to_the_leaf_that_needs_it():
    widened = each(lambda t: {"dtype": None, "as": "float32"} if t["dtype"] == "float32" else {})
    assert (
        verdict_on("form/deflated-empty-storages-between", widened, by_content=True).outcome
        == "pass"
    )


def test_the_tensors_of_a_module_are_owed_only_under_their_claim():
    assert verdict_on("tree/module", lambda _: []).outcome == "wrong-value"
    assert verdict_on("tree/module", lambda _: [], claims=["tensors"]).outcome == "unsupported"


def test_a_failure_shows_the_line_the_element_and_the_cause(ptconform, planted):
    done = ptconform("run", "--only", "tensor/view/column-slice", *planted("strides-ignored"))
    shown = (locations.ROOT / "README.md").read_text("utf-8").split("\n1. ")[1]
    for line in shown.splitlines()[:6]:
        assert line.removesuffix(" ...").partition(" (")[0] in done.text


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "case", "cause"),
    [
        ("offset-ignored", "view/tail", "the offset was ignored"),
        ("strides-ignored", "view/channels-last", "the strides were ignored"),
        ("never-swaps", "order/big-float32", "the bytes were not swapped"),
    ],
)
def test_the_likely_cause_is_the_planted_one(ptconform, planted, fault, case, cause):
    assert f"likely cause: {cause}" in ptconform("run", "--only", f"*/{case}", *planted(fault)).text


def test_no_cause_is_named_for_data_without_a_signature():
    verdict = verdict_on("view/column-slice", each(lambda t: {"hex": "11" + t["hex"][2:]}))
    assert (verdict.subject, "cause" in verdict.detail) == ("w[0, 0]", False)


@pytest.mark.parametrize(
    ("case", "change"),
    [
        ("view/tail", each(lambda t: {"shape": [1, *t["shape"]]})),
        ("view/bad-one-too-long", lambda _: [{"name": "w", "dtype": "float32", "shape": [0]}]),
    ],
)
def test_no_cause_is_named_where_no_element_is_at_fault(case, change):
    verdict = verdict_on(case, change)
    assert (verdict.outcome, "cause" in verdict.detail) == ("wrong-value", False)


def test_wrong_widened_data_is_held_against_tensors_of_any_width():
    def spoil(tensor):
        wrong = {"as": "complex128", "hex": "11" * len(tensor["hex"])}
        return wrong if tensor["dtype"] == "float64" else {}

    assert verdict_on("dtype/all-classes", each(spoil)).outcome == "wrong-value"


def test_an_integer_key_and_its_digits_can_change_places():
    keys = [{"type": "int", "value": "1"}, {"type": "str", "value": "1"}]
    pairs = [[key, key] for key in keys]
    (finding,) = compare(*({"type": "dict", "pairs": each} for each in (pairs, pairs[::-1])))
    assert (finding.detail, finding.is_shortfall) == ("order", True)


@pytest.mark.parametrize(("offsets", "is_right"), [((1, 4), True), ((5, 2), False)])
def test_a_writer_that_trims_a_storage_moves_views_of_all_widths_by_the_same_bytes(
    offsets, is_right
):
    def views(of_bytes, of_halves):
        common = {"type": "tensor", "shape": [], "stride": [], "storage": 0}
        narrow = common | {"dtype": "uint8", "hex": "01", "offset": of_bytes}
        wide = common | {"dtype": "uint16", "hex": "0203", "offset": of_halves}
        return {"type": "list", "items": [narrow, wide]}

    assert (not compare(views(13, 10), views(*offsets), is_copy=True)) == is_right


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


@pytest.mark.slow
@pytest.mark.parametrize("op", ["tensors", "read_value", "read_stream", "read_lazily"])
def test_a_garbled_reply_gets_a_verdict_and_no_traceback(op):
    chance, outcomes = random.Random(op), []

    def garbled(request):
        reply = copy.deepcopy(reference(request))
        owner, key = chance.choice(list(places(reply)))
        if chance.random() < 0.2:
            del owner[key]
        else:
            owner[key] = chance.choice(JUNK)
        return reply

    small = [
        c
        for c in CASES.values()
        if c.op == op and not (demands(c).is_bulky or demands(c).needs_holes)
    ]
    for _ in range(6):
        with open_session(profile.from_function(garbled), Settings()) as session:
            outcomes += filter(None, map(session.attempt, chance.choices(small, k=50)))
    assert {"wrong-value", "protocol-error"} <= {result.outcome for result in outcomes}
    assert max(len(result.verdict.detail) for result in outcomes) < 1500


@pytest.mark.parametrize("case", ["inert/function", "inert/by-stack-global", "legacy/inert"])
def test_a_call_that_was_made_fails_whoever_claims_to_make_none(case):
    def negated(tensors):
        digits = (-np.arange(1, 4, dtype="<f4")).tobytes().hex()
        return [tensors[0], tensors[1] | {"name": "x", "hex": digits}]

    assert verdict_on(case, negated, claims=["tensors.inert"]).outcome == "wrong-value"
    assert verdict_on(case, negated, claims=["tensors"]).outcome == "unsupported"


@pytest.mark.parametrize(("claim", "outcome"), [("*", "wrong-value"), ("tensors", "unsupported")])
def test_a_tolerated_value_under_a_rule_without_a_feature(claim, outcome):
    case = TensorsCase(
        id="own/a",
        rules=("VIEW-OFFSET",),
        why="",
        value='{"w": torch.tensor([1], dtype=torch.int8)}',
        tolerate=('{"w": torch.tensor([2], dtype=torch.int8)}',),
    )
    sent = {"tensors": [{"name": "w", "dtype": "int8", "shape": [1], "hex": "02"}]}
    target = profile.from_function(lambda _: sent).with_overrides([claim], [], None)
    with open_session(target, Settings()) as session:
        assert session.attempt(case).outcome == outcome
