"""All that adopting a profile would change, found without changing anything."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace

from ptconform.adapter.profile import Target
from ptconform.adoption import baseline, claims, exclusions, opt_in
from ptconform.adoption.baseline import Baseline, NotAdoptedError
from ptconform.adoption.exclusions import Exclusion
from ptconform.ops.interface import Case
from ptconform.properties.search import Search
from ptconform.reports.progress import Show, over_cases
from ptconform.run.gate import Gate, Graded
from ptconform.run.known_failures import KnownFailures
from ptconform.run.probe import probe
from ptconform.run.results import Result, Run
from ptconform.run.runner import run_cases
from ptconform.run.session import Session, Settings, open_session
from ptconform.verdict import Outcome, Standing

Progress = Callable[[str, str], AbstractContextManager[Show]]  # Takes a heading and a unit.

_REGRESSED = (
    "this fails now, but is not a known failure; fix it, or record it with --accept-regressions"
)


@dataclass(frozen=True)
class Choices:
    settings: Settings
    search: Search  # With no examples, the properties are left alone.
    claims: frozenset[str]  # To make, whatever the run shows.
    accept_regressions: bool


@dataclass(frozen=True)
class Plan:
    baseline: Baseline
    exclusions: list[Exclusion]


def as_gate(failure: Result) -> Gate:
    return Gate([Graded(failure, Standing.FAILED)], frozenset(), [], full=False, strict=False)


def make(
    target: Target,
    known: KnownFailures,
    cases: Mapping[str, Case],
    choices: Choices,
    progress: Progress,
) -> Plan:
    """Raises NotAdoptedError."""
    strict = choices.search.strict
    # Until a first adoption, there is nothing to regress from.
    is_guarded = bool(known.suite or known.rows) and not choices.accept_regressions

    def run_with_progress(session: Session, chosen: Sequence[Case], purpose: str) -> Run:
        if not chosen:
            return Run([], session.claims)
        with progress(f"{len(chosen)} cases, {purpose}", "cases") as show:
            return run_cases(session, chosen, cases, over_cases(chosen, session.claims, show))

    with open_session(target, choices.settings) as session:
        first = run_with_progress(session, list(cases.values()), "as the profile stands")
    baseline.check_health(first, full=True, strict=strict)
    if is_guarded and (worse := baseline.regressions(first, known, strict=strict)):
        raise NotAdoptedError(_REGRESSED, Gate(worse, first.claims, [], True, strict))

    held = first.claims | choices.claims
    shown = [*first.results, *opt_in.try_cases(target, choices.settings, cases, held)]
    proposal = claims.proposed(shown, held, target.disclaims)
    with open_session(replace(target, claims=proposal, prepare=None), choices.settings) as session:
        settled = baseline.under_new_claims(
            first,
            session.claims,
            known,
            cases,
            lambda chosen, purpose: run_with_progress(session, chosen, purpose),
            strict=strict,
        )
        baseline.check_health(settled.run, full=True, strict=strict)
        if not choices.search.examples:
            return Plan(settled, [])
        probe(session)
        search = replace(choices.search, excludes=KnownFailures(settled.entries).excludes)
        found = []
        with progress("the properties", "properties") as show:
            for each in exclusions.find(session, search, settled.run, show):
                result = each.finding.result
                if result.outcome is Outcome.PROTOCOL_ERROR:
                    baseline.check_health(Run([result], session.claims), full=False, strict=strict)
                if is_guarded and exclusions.failed_before(result, first.claims, known.excludes):
                    raise NotAdoptedError(_REGRESSED, as_gate(result))
                found.append(each)
        baseline.check_health(Run([], proposal, session.ended_early), full=False, strict=strict)
    return Plan(settled, found)
