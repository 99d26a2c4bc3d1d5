"""All that adopting a profile would change, found without changing anything."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import click

from ptconform.adapter.profile import Target
from ptconform.adoption import claims, exclusions, opt_in
from ptconform.cases.demands import needs
from ptconform.catalog.features import all_features
from ptconform.ops.interface import Case
from ptconform.ops.table import OPS
from ptconform.properties.search import Search
from ptconform.reports import progress
from ptconform.run import gate, known_failures_update
from ptconform.run.gate import Graded
from ptconform.run.known_failures import RECORDABLE, KnownFailure, KnownFailures
from ptconform.run.probe import probe
from ptconform.run.results import Result, Run
from ptconform.run.runner import run_cases
from ptconform.run.session import Session, Settings, open_session
from ptconform.verdict import Outcome, Standing

_REGRESSED = (
    "this is not a known failure, or it fails in another way than is known.\n"
    "Fix it, or record it with --accept-regressions. A fix can uncover such failures too"
)


class NotAdoptedError(Exception):
    """The implementation fails in a way that must not be recorded."""

    def __init__(self, advice: str, failures: list[Graded], problems: Sequence[str] = ()) -> None:
        super().__init__(advice)
        self.failures = failures
        self.problems = problems


@dataclass
class Plan:
    run: Run  # Under the new claims.
    entries: dict[str, KnownFailure]
    # The failures of properties, by the kind of input that has to be left out for each.
    excluded: dict[str, Result] = field(default_factory=dict)
    unavoidable: Result | None = None  # One for which no kind would do.


@dataclass(frozen=True)
class Adoption:
    target: Target
    known: KnownFailures
    cases: Mapping[str, Case]
    settings: Settings
    search: Search  # With no examples, the properties are left alone.
    accept_regressions: bool

    def plan(self, forced: frozenset[str]) -> Plan:
        """`forced` is claimed whatever the run shows. Raises NotAdoptedError."""
        with open_session(self.target, self.settings) as session:
            first = self._run(session, list(self.cases.values()), "as the profile stands")
        self._check_health(first, full=True)
        graded = self._decided(first, self.known).graded
        if self._is_guarded and (worse := [e for e in graded if e.is_new_failure and not e.newer]):
            # Causes are told apart by the cases that pass.
            passed = [Graded(r, Standing.OK) for r in first.results if r.outcome is Outcome.PASS]
            raise NotAdoptedError(_REGRESSED, worse + passed)

        held = first.claims | forced
        shown = [*first.results, *opt_in.try_cases(self.target, self.settings, self.cases, held)]
        proposal = claims.proposed(shown, held, self.target.disclaims)
        claiming = replace(self.target, claims=proposal, prepare=None)
        with open_session(claiming, self.settings) as session:
            run = self._under_new_claims(first, session)
            plan = Plan(run, self._entries(first, run, session))
            self._check_health(run, full=True)
            if self.search.examples:
                self._add_exclusions(plan, session, first.claims)
        return plan

    @property
    def _is_guarded(self) -> bool:
        """Until a first adoption, there is nothing to regress from."""
        return bool(self.known.suite or self.known.rows) and not self.accept_regressions

    def _decided(self, run: Run, known: KnownFailures, *, full: bool = False) -> gate.Gate:
        return gate.decide(run, known, self.cases, full=full, strict=self.search.strict)

    def _run(self, session: Session, cases: Sequence[Case], purpose: str) -> Run:
        if cases:
            click.echo(f"running {len(cases)} cases, {purpose}")
        with progress.shown("cases") as show:
            advance = progress.over_cases(cases, session.claims, show)
            return run_cases(session, cases, self.cases, advance)

    def _check_health(self, run: Run, *, full: bool = False) -> None:
        """Raises NotAdoptedError for what no known failure can excuse."""
        decided = self._decided(run, KnownFailures({}), full=full)
        failed = [each for each in decided.graded if each.fails_gate]
        if broken := [each for each in failed if each.result.outcome is Outcome.PROTOCOL_ERROR]:
            advice = "a protocol error is the adapter's own fault, and cannot be recorded"
            raise NotAdoptedError(advice, broken, decided.problems)
        if decided.problems:
            working = {result.case.op for result in run.results if gate.upholds_claim(result)}
            of_others = [each for each in failed if each.result.case.op not in working]
            simplest = sorted(of_others, key=lambda each: len(needs(each.result.case)))[:1]
            advice = "the adapter has to work before its failures can be recorded"
            shown = failed[-1:] if run.ended_early else simplest
            raise NotAdoptedError(advice, shown, decided.problems)

    def _under_new_claims(self, first: Run, session: Session) -> Run:
        """A claim changes how the cases of its op are judged."""
        ops = {all_features()[name].op for name in session.claims - first.claims}
        of_ops = (result for result in first.results if result.case.op in ops)
        undecided = [result.case for result in of_ops if _may_change(result, session.claims)]
        again = self._run(session, undecided, "with the new claims")
        self._check_health(again)
        newest = {result.case.id: result for result in (*first.results, *again.results)}
        return Run(list(newest.values()), session.claims)

    def _entries(self, first: Run, run: Run, session: Session) -> dict[str, KnownFailure]:
        """A fault that varies would turn tomorrow's gate red, so each new one is tried again."""
        decided = self._decided(run, self.known)
        entries = known_failures_update.entries_after(self.known, decided, self.cases)
        for each in self._decided(first, self.known).graded:
            if each.standing is Standing.FAILED and each.result.case.id not in entries:
                entries[each.result.case.id] = known_failures_update.unexplained(each.result)
        outcomes = {result.case.id: result.outcome for result in run.results}
        fresh = [self.cases[n] for n in outcomes if n in entries and n not in self.known.entries]
        second = self._run(session, fresh, "to confirm their failures")
        self._check_health(second)
        for result in second.results:
            name = result.case.id
            seen = dict.fromkeys((*entries[name].outcomes, outcomes[name], result.outcome))
            recordable = tuple(outcome for outcome in seen if outcome in RECORDABLE)
            entries[name] = replace(entries[name], outcomes=recordable)
        return entries

    def _add_exclusions(self, plan: Plan, session: Session, old_claims: frozenset[str]) -> None:
        probe(session)
        search = replace(self.search, excludes=KnownFailures(plan.entries).excludes)
        click.echo("running the properties")
        with progress.shown("properties") as show:
            for result, kind in exclusions.find(session, search, plan.run, show):
                self._check_health(Run([result], session.claims))
                is_old = exclusions.failed_before(result, old_claims, self.known.excludes)
                if self._is_guarded and is_old:
                    raise NotAdoptedError(_REGRESSED, [Graded(result, Standing.FAILED)])
                if kind:
                    plan.excluded[kind] = result
                else:
                    plan.unavoidable = result
        self._check_health(Run([], session.claims, session.ended_early))


def _may_change(result: Result, claims: frozenset[str]) -> bool:
    if OPS[result.case.op].claims_tighten_passes:
        return True
    if result.outcome is Outcome.UNSUPPORTED:  # A refusal counts once all its features are claimed.
        return result.verdict.by_answer or needs(result.case) <= claims
    return result.outcome in (Outcome.SKIPPED, Outcome.INCONCLUSIVE)
