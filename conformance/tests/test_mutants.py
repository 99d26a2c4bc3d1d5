"""The cases catch every mutant under its own rule, and raise no alarm on a legal variant."""

import gc
import re
from functools import cache

import pytest

from mutants import MUTANTS, VARIANTS
from mutants.families import CHECKPOINTS, EXPORTS, FAMILIES, FOLDERS, MODULES
from mutants.trials import Trials
from ptconform.cases.demands import demands, needs
from ptconform.cases.loader import bundled_cases, own_cases
from ptconform.locations import CASES as CASE_FOLDER
from ptconform.verdict import Outcome

pytestmark = pytest.mark.slow

MODULE_FORMATS = {"tensors.script", "tensors.lite", "tensors.flatbuffer"}
OF_MODULES = {
    *own_cases(CASE_FOLDER.glob("module-*.yaml"), bundled_cases()),
    *(case.id for case in bundled_cases().values() if MODULE_FORMATS & needs(case)),
}
TRIED = [(mutant, op) for mutant in MUTANTS for op in mutant.ops]

# The mutants' plain implementation makes an index for each byte. test_sizes.py has larger tensors.
CASES = [
    c
    for c in bundled_cases().values()
    if not (c.large or c.factors) and (demands(c).needs_holes or demands(c).weight < 4 << 20)
]
# No mutant needs these, and there are too many to try on each variant.
COMBINED = [
    case for case in bundled_cases().values() if case.factors and not demands(case).is_bulky
]
QUICK = [case for case in CASES if not demands(case).is_bulky]
# A script with a long loop costs as much as dozens of others. It comes late, or not at all.
LOOP = re.compile(r"in range\(\d{2,}|opcodes\(.* \* \d{4}|module_of\(.* for ")
LONG = [case for case in QUICK if LOOP.search(getattr(case, "value", ""))]
SHORT = [case for case in QUICK if not LOOP.search(getattr(case, "value", ""))]
# These take seconds. Tables end in their largest row, which is the likeliest to catch a mutant.
BULKY = [case for case in reversed(CASES) if demands(case).is_bulky]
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


def family_for_tensors(case):
    if "tensors.export" in needs(case):
        return EXPORTS
    if "tensors.distributed" in needs(case):
        return FOLDERS
    return MODULES if case.id in OF_MODULES else CHECKPOINTS


def is_for(family, ops, case):
    """The op `tensors` has cases for several families, and each reads only its own kind of file."""
    is_own = case.op != "tensors" or family_for_tensors(case) is family
    return case.op in ops and is_own


@cache
def citing(family, rule, op):
    cheapest_first = SHORT + LONG + BULKY + LARGE_READS
    return [case for case in cheapest_first if rule in case.rules and is_for(family, [op], case)]


def summaries(results):
    return {result.case.id: result.verdict.summary for result in results}


@pytest.mark.parametrize("cases", [QUICK, BULKY, COMBINED], ids=["quick", "bulky", "combined"])
@pytest.mark.parametrize("family", FAMILIES, ids=lambda family: family.name)
def test_the_unmutated_implementation_passes(trials, family, cases):
    chosen = [case for case in cases if is_for(family, family.ops, case) and case.id not in SLOWEST]
    assert summaries(trials.failures(family.correct, chosen)) == {}


@pytest.mark.parametrize(
    ("mutant", "op"), TRIED, ids=[f"{op}-{m.rule}-{m.name}" for m, op in TRIED]
)
def test_a_case_of_its_rule_catches_the_mutant(trials, mutant, op):
    cases = citing(mutant.family, mutant.rule, op)
    catch = next(trials.failures(mutant.answer, cases), None)
    assert catch, f"it passes all {len(cases)} cases that cite {mutant.rule}"
    # Any other exception is a slip in the mutant, which every case would catch.
    assert catch.outcome is not Outcome.CRASH or "CrashError" in catch.log, catch.log


@pytest.mark.parametrize("variant", VARIANTS, ids=lambda each: f"{each.ops[0]}-{each.name}")
@pytest.mark.parametrize("step", [3, pytest.param(1, marks=pytest.mark.thorough)])
def test_a_legal_variant_passes(trials, variant, step):
    """Each takes another third of the cases, unless the test is thorough."""
    first = VARIANTS.index(variant) % step
    cases = [case for case in SHORT if is_for(variant.family, variant.ops, case)][first::step]
    found = trials.failures(
        variant.answer, cases, claims=variant.claims, disclaims=variant.disclaims, strict=False
    )
    assert summaries(found) == {}
