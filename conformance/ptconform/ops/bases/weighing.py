"""From what a judge found to a verdict, given what the implementation claims."""

from collections.abc import Iterable

from ptconform.catalog.features import feature_of_rule
from ptconform.catalog.rules import all_rules
from ptconform.judging.graphs import Finding
from ptconform.ops.interface import Case, CaseContext
from ptconform.verdict import Outcome, Verdict, worst
from ptconform.writer_rules.breach import Breach


def weigh(
    findings: list[Finding],
    rules: dict[str, str],
    failure: Outcome,
    case: Case,
    context: CaseContext,
) -> Verdict:
    """An unclaimed detail that is left out shows only in a case that cites its rule."""
    verdicts = [Verdict(Outcome.PASS)]
    for finding in findings:
        rule = rules.get(finding.detail or "")
        feature = feature_of_rule(rule or "", case.op)
        verdict = Verdict(failure, finding.place, finding.problem, rule, cause=finding.cause)
        if not finding.is_shortfall or feature is None or feature in context.claims:
            verdicts.append(verdict)
        elif rule in case.rules:
            verdicts.append(verdict.unclaimed())
    return worst(verdicts)


def weigh_breaches(case: Case, found: Iterable[Breach], context: CaseContext) -> list[Verdict]:
    """A MUST fails any case. A SHOULD, or an unclaimed feature's rule, shows only where cited."""
    verdicts = []
    for breach in sorted(found, key=lambda breach: breach.rule not in case.rules):
        feature = feature_of_rule(breach.rule)
        outcome = (
            Outcome.BAD_OUTPUT if all_rules()[breach.rule].level == "MUST" else Outcome.WARNING
        )
        verdict = Verdict(outcome, breach.subject, breach.detail, breach.rule)
        verdict = verdict.if_claimed(not feature or feature in context.claims)
        if verdict.outcome is Outcome.BAD_OUTPUT or breach.rule in case.rules:
            verdicts.append(verdict)
    return verdicts
