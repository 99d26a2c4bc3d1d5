"""The committed cases cover the factors, have those that they name, and report them."""

import math
import re
from collections import OrderedDict, defaultdict
from itertools import combinations, product

import pytest

from ptconform import locations
from ptconform.building.scripts.evaluator import evaluate
from ptconform.cases import loader
from ptconform.cases.combinations import own_rows
from ptconform.cases.combinations.factors import FACTORS_OF_OP, RARE, TRIPLES, is_valid
from ptconform.cases.demands import needs
from ptconform.catalog.dtypes import all_dtypes
from ptconform.errors import SetupError
from ptconform.values.parts import all_parts, children
from ptref import Module, Tensor
from ptref.values.views import contiguous_strides

COMBINED = [case for case in loader.bundled_cases().values() if case.factors and not case.large]
CASES = [case for case in COMBINED if case.factors["format"] in FACTORS_OF_OP["tensors"]["format"]]
PLAIN = [case for case in CASES if RARE.isdisjoint(case.factors.values())]


def fewest_rare_values(op, count, cases=CASES):
    """For any so many values that share a case, the fewest other rare values that one has."""
    found = defaultdict(lambda: math.inf)
    for values in (set(case.factors.values()) for case in cases if case.op == op):
        for some in map(frozenset, combinations(values, count)):
            found[some] = min(found[some], len((values - some) & RARE))
    return found


def valid_tuples(factors, count):
    for columns in combinations(factors.values(), count):
        yield from (frozenset(some) for some in product(*columns) if is_valid(*some))


@pytest.mark.parametrize("op", FACTORS_OF_OP)
def test_every_valid_pair_occurs_with_no_other_rare_value(op):
    fewest = fewest_rare_values(op, 2)
    for pair in valid_tuples(FACTORS_OF_OP[op], 2):
        lacks_complex = "conj" in pair and pair.isdisjoint({"complex64", "complex128"})
        assert fewest[pair] == lacks_complex, pair


@pytest.mark.parametrize("op", FACTORS_OF_OP)
def test_every_pair_of_other_factors_occurs_with_elements_of_several_bytes(op):
    wide = [case for case in CASES if all_dtypes()[case.factors["dtype"]].size > 1]
    fewest = fewest_rare_values(op, 2, wide)
    others = {factor: values for factor, values in FACTORS_OF_OP[op].items() if factor != "dtype"}
    assert [pair for pair in valid_tuples(others, 2) if fewest[pair] != ("conj" in pair)] == []


@pytest.mark.parametrize("op", FACTORS_OF_OP)
@pytest.mark.parametrize("among", TRIPLES)
def test_every_valid_triple_occurs_with_no_other_rare_value(op, among):
    fewest = fewest_rare_values(op, 3)
    own = {f: [v for v in values if v in FACTORS_OF_OP[op][f]] for f, values in among.items()}
    assert [triple for triple in valid_tuples(own, 3) if fewest[triple]] == []


@pytest.mark.parametrize("name", own_rows.FACTORS)
def test_every_valid_pair_of_the_factors_of_a_format_with_its_own_rows_occurs(name):
    found = fewest_rare_values("tensors", 2, [c for c in COMBINED if c.factors["format"] == name])
    assert set(valid_tuples(own_rows.FACTORS[name], 2)) <= found.keys()


def test_the_triples_have_every_dtype_and_at_1_mib_every_width_and_kind():
    every = [all_dtypes()[name] for name in FACTORS_OF_OP["tensors"]["dtype"]]
    assert {name for among in TRIPLES for name in among["dtype"]} == {d.name for d in every}
    large = [
        all_dtypes()[n] for among in TRIPLES if "1mib" in among["size"] for n in among["dtype"]
    ]
    assert {d.size for d in large} == {d.size for d in every}
    assert {d.kind for d in large} == {d.kind for d in every}


def test_a_case_of_everyday_values_needs_only_everyday_features():
    dtypes = ("float64", "float16", "bfloat16", "int32", "int16", "int8", "uint8", "bool")
    of_values = ("state-dict", "nesting", "views", "permuted", "strides", "parameters")
    assert {feature for case in PLAIN for feature in needs(case)} == {
        *(f"tensors.dtype.{name}" for name in dtypes),
        *(f"tensors.{name}" for name in of_values),
        *("tensors", "write_value", "save.nesting", "save.dtypes"),
    }


def test_the_manual_lists_the_factors():
    manual = (locations.ROOT / "docs" / "cases.md").read_text("utf-8")
    for factor, values in FACTORS_OF_OP["tensors"].items():
        shown = ", ".join(f"*{value}*" if value in RARE else value for value in values)
        assert f"| `{factor}` | {shown} |" in manual


def view_of(tensor):
    if 0 in tensor.stride:
        return "expanded"
    if tensor.stride == contiguous_strides(tensor.shape):
        size = math.prod(tensor.shape) * all_dtypes()[tensor.dtype].size
        return "whole" if size == tensor.storage.nbytes else "offset"
    if list(tensor.stride) != sorted(tensor.stride, reverse=True):
        return "permuted"
    return "stepped" if tensor.stride[-1] > 1 else "narrowed"


def test_each_value_has_the_factors_of_its_case():
    for case in CASES:
        row, root = case.factors, evaluate(case.value).value
        *setup, _ = case.value.split("; ")[:3]
        tensor = evaluate("; ".join([*setup, "w"])).value
        size = math.prod(tensor.shape) * all_dtypes()[tensor.dtype].size
        least, most = {"empty": (0, 0), "tiny": (1, 512), "128kib": (131_073, 150_000)}.get(
            row["size"], (2**20 + 1, 1_100_000)
        )
        assert least <= size <= most, case.id
        assert (tensor.dtype, f"{len(tensor.shape)}d") == (row["dtype"], row["rank"]), case.id
        assert not size or view_of(tensor) == row["view"], case.id
        flags = (tensor.is_parameter, tensor.conj, tensor.neg)
        assert flags == tuple(row["flag"] == f for f in ("parameter", "conj", "neg")), case.id
        assert row["flag"] == "parameter" or tensor.requires_grad == (row["flag"] == "grad")
        held = [c for part in all_parts(root) for c in children(part) if isinstance(c, Tensor)]
        repeats = len(held) - len({(t.storage.memory, t.offset, t.shape, t.stride) for t in held})
        shares = len(held) - len({each.storage.memory for each in held})
        assert shares == (row["sharing"] != "unshared"), case.id
        assert repeats or row["sharing"] != "tied", case.id
        kind = {"statedict": OrderedDict, "root": Tensor}.get(row["place"])
        assert isinstance(root, Module) or kind in (None, type(root)), case.id


@pytest.mark.slow
def test_a_failure_reports_its_factors_and_those_that_it_shares(ptconform, planted):
    globs = ("zip-*-permuted-128kib*", "zip-*-permuted-tiny*", "zip-*-whole-128kib*")
    only = [word for glob in globs for word in ("--only", f"tensor/combination/{glob}")]
    done = ptconform("run", "--verbose", *only, *planted("strided-tail"))
    failed = [case for case in done.report["cases"] if case["outcome"] == "wrong-value"]
    shared = f"{len(failed)} failing cases of tensors have view=permuted, size=128kib; no such"
    assert shared in done.text
    for case in failed:
        assert case["factors"] == loader.bundled_cases()[case["id"]].factors
    words = r"factors +format=zip, dtype=\w+, view=permuted, size=128kib, rank="
    assert re.search(words, done.text)
    assert re.search(words, ptconform("explain", failed[0]["id"]).text)


@pytest.mark.parametrize(
    ("op", "fields", "message"),
    [
        ("tensors", "combination: zip-flaot16", "did you mean float16"),
        ("tensors", "combination: zip-legacy", "two values of format"),
        ("tensors", "combination: tar-bool", "tar does not go with bool"),
        ("tensors", "combination: zip, value: '1'", "no value beside it"),
        ("write_value", "combination: big", "no factor of write_value has the value big"),
        ("read_value", "combination: zip", "only in a case of tensors or write_value"),
    ],
)
def test_a_faulty_combination_is_refused_with_its_place(tmp_path, op, fields, message):
    (tmp_path / "cases.yaml").write_text(f"{op}:\n  - {{id: a/b, why: w, {fields}}}\n")
    with pytest.raises(SetupError, match=rf"cases\.yaml:2:\d+: .*combination: .*{message}"):
        loader.load([tmp_path / "cases.yaml"])
