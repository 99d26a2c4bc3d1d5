"""The cases catch every mutant under its own rule, and raise no alarm on a legal variant."""

import gc
import re
from functools import cache

import pytest

import mutants
from mutants import checkpoints
from mutants.adapter import CONTAINER_OPS
from mutants.trials import Trials
from ptconform.cases.loader import bundled_cases
from ptconform.catalog.rules import all_rules
from ptconform.verdict import Outcome

MUTANTS = mutants.MUTANTS + checkpoints.MUTANTS
VARIANTS = mutants.VARIANTS + checkpoints.VARIANTS

CASES = [case for case in bundled_cases().values() if not case.large]
QUICK = [case for case in CASES if not case.is_bulky()]
# A script with a long loop costs as much as dozens of others. It comes late, or not at all.
LOOP = re.compile(r"in range\(\d{2,}|opcodes\(.* \* \d{4}")
LONG = [case for case in QUICK if LOOP.search(getattr(case, "value", ""))]
SHORT = [case for case in QUICK if not LOOP.search(getattr(case, "value", ""))]
# These take seconds. Tables end in their largest row, which is the likeliest to catch a mutant.
BULKY = [case for case in reversed(CASES) if case.is_bulky()]
# Each takes as long as 500 others. The container's own cases cover so many entries.
SLOWEST = ("tensor/basic/late-dtype-past-65535", "tensor/archive/entries-past-65535")
# A mutant reads no more than it is asked for, so these cost it nothing.
LARGE_READS = [c for c in bundled_cases().values() if c.large and c.op == "read_records"]


@pytest.fixture(scope="module")
def trials(tmp_path_factory):
    gc.freeze()  # Or the collector goes through all cases and tests again and again.
    with Trials(tmp_path_factory.mktemp("kept"), large=True) as opened:
        yield opened
    gc.unfreeze()


@cache
def citing(rule, ops):
    cheapest_first = SHORT + LONG + BULKY + LARGE_READS
    return [case for case in cheapest_first if case.op in ops and rule in case.rules]


def summaries(results):
    return {result.case.id: result.verdict.summary for result in results}


def test_every_binding_rule_has_a_mutant():
    binding = {rule.id for rule in all_rules().values() if rule.level != "MAY"}
    assert binding <= {mutant.rule for mutant in MUTANTS} <= set(all_rules())


@pytest.mark.parametrize("cases", [QUICK, BULKY], ids=["quick", "bulky"])
@pytest.mark.parametrize(
    ("answer", "ops"),
    [(mutants.correct, CONTAINER_OPS), (checkpoints.correct, checkpoints.OPS)],
    ids=["container", "checkpoint"],
)
def test_the_unmutated_implementation_passes(trials, answer, ops, cases):
    chosen = [case for case in cases if case.op in ops and case.id not in SLOWEST]
    assert summaries(trials.failures(answer, chosen)) == {}


@pytest.mark.parametrize(
    "mutant", MUTANTS, ids=lambda each: f"{each.ops[0]}-{each.rule}-{each.name}"
)
def test_a_case_of_its_rule_catches_the_mutant(trials, mutant):
    cases = citing(mutant.rule, mutant.ops)
    catch = next(trials.failures(mutant.answer, cases), None)
    assert catch, f"it passes all {len(cases)} cases that cite {mutant.rule}"
    # Any other exception is a slip in the mutant, which every case would catch.
    assert catch.outcome is not Outcome.CRASH or "CrashError" in catch.log, catch.log


@pytest.mark.parametrize("variant", VARIANTS, ids=lambda each: f"{each.ops[0]}-{each.name}")
def test_a_legal_variant_passes(trials, variant):
    cases = [case for case in SHORT if case.op in variant.ops]
    found = trials.failures(
        variant.answer, cases, claims=variant.claims, disclaims=variant.disclaims, strict=False
    )
    assert summaries(found) == {}
