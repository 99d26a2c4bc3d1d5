"""The cases catch every mutant under its own rule, and raise no alarm on a legal variant."""

import pytest

import mutants
from ptconform.adapter import profile
from ptconform.cases.loader import bundled_cases
from ptconform.catalog.rules import all_rules
from ptconform.run import gate
from ptconform.run.runner import Settings, open_session
from ptconform.verdict import Outcome

CASES = [case for case in bundled_cases().values() if not case.large]
QUICK = [case for case in CASES if not case.is_bulky()]
# These take seconds. Tables end in their largest row, which is the likeliest to catch a mutant.
BULKY = [case for case in reversed(CASES) if case.is_bulky()]
# A mutant reads no more than it is asked for, so these cost it nothing.
LARGE_READS = [c for c in bundled_cases().values() if c.large and c.op == "read_records"]


def failures(answer, cases, *, claims=("*",), disclaims=(), strict=True):
    target = profile.from_function(answer).adjusted(claims, disclaims, None)
    with open_session(target, Settings(large=True)) as session:
        for case in cases:
            result = session.attempt(case)
            if gate.is_failure(result, session.claims, strict=strict):
                yield result


def summaries(results):
    return {result.case.id: result.verdict.summary for result in results}


def test_every_binding_rule_has_a_mutant():
    binding = {rule.id for rule in all_rules().values() if rule.level != "MAY"}
    assert binding <= {mutant.rule for mutant in mutants.MUTANTS} <= set(all_rules())


@pytest.mark.parametrize("mutant", mutants.MUTANTS, ids=lambda each: f"{each.rule}-{each.name}")
def test_a_case_of_its_rule_catches_the_mutant(mutant):
    citing = [case for case in QUICK + BULKY + LARGE_READS if mutant.rule in case.rules]
    catch = next(failures(mutant.answer, citing), None)
    assert catch, f"it passes all {len(citing)} cases that cite {mutant.rule}"
    # Any other exception is a slip in the mutant, which every case would catch.
    assert catch.outcome is not Outcome.CRASH or "CrashError" in catch.log, catch.log


@pytest.mark.parametrize("cases", [QUICK, BULKY], ids=["quick", "bulky"])
def test_the_unmutated_implementation_passes(cases):
    assert summaries(failures(mutants.correct, cases)) == {}


@pytest.mark.parametrize("variant", mutants.VARIANTS, ids=lambda variant: variant.name)
def test_a_legal_variant_passes(variant):
    cases = [case for case in QUICK if case.op in variant.ops]
    found = failures(
        variant.answer, cases, claims=variant.claims, disclaims=variant.disclaims, strict=False
    )
    assert summaries(found) == {}
