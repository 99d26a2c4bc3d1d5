"""Trying cases on a target's adapter, and keeping the run alive whatever it does."""

import contextlib
import gc
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from pathlib import Path

from ptconform.adapter import last_words, messages
from ptconform.adapter.in_process import FunctionAdapter
from ptconform.adapter.messages import (
    AdapterError,
    Allowance,
    Answer,
    Call,
    Message,
    Reply,
    for_each_call,
)
from ptconform.adapter.process import Adapter, ProcessAdapter
from ptconform.adapter.profile import Target
from ptconform.adapter.workspace import ROOM, Launch, Workspace
from ptconform.cases import listing
from ptconform.catalog.features import core_of
from ptconform.errors import RecipeError, SetupError
from ptconform.judging.hashes.replies import digest
from ptconform.ops.exchanges import Exchange
from ptconform.ops.interface import Bench, Case, UnusableNameError
from ptconform.ops.table import CASE_TYPES
from ptconform.run import crew, declining, keeping, levels
from ptconform.run.ahead import Lookahead
from ptconform.run.health import Health
from ptconform.run.results import Result, Run
from ptconform.verdict import Outcome, Verdict

# The thread that reads a reply waits so long for the one that prepares the next cases.
_SWITCH_SECONDS = 0.0005


@dataclass(frozen=True)
class Settings:
    jobs: int = 1
    large: bool = False
    keep: Path | None = None  # Where the files of failed cases go.


class Session:
    """A target's adapter, and what is known so far of its health."""

    def __init__(
        self,
        target: Target,
        settings: Settings,
        workspace: Workspace,
        adapter: Adapter,
        lacking: frozenset[str],
    ) -> None:
        self.health = Health()
        self._lacking = lacking
        self._target = replace(target, disclaims=target.disclaims | lacking)
        self._settings = settings
        self._workspace = workspace
        self._adapter = adapter
        # A verdict on an op exists only if the op was answered, so judges may assume that all are.
        self._assumed_claims = self._target.claims_given(set(CASE_TYPES))
        self._own_claims = self._target.claims_given(set())
        self._first_unsupported: dict[str, Verdict] = {}  # By op.

    @property
    def claims(self) -> frozenset[str]:
        return self._target.claims_given(self.health.answered_ops)

    @property
    def assumed_claims(self) -> frozenset[str]:
        """Those that it would make if it answered every op, which no choice of cases changes."""
        return self._assumed_claims

    @property
    def answered_calls(self) -> frozenset[str]:
        """Those not called unsupported, or crashed on. An op with one result counts as a call."""
        return frozenset(self.health.answered_calls)

    @property
    def ended_early(self) -> str | None:
        return self.health.ended_early

    def cancel(self) -> None:
        """From any thread."""
        self._workspace.cancelled.set()

    def attempt(self, case: Case, ahead: Lookahead | None = None) -> Result | None:
        """The case's result before its twin is considered, or None if the run has ended."""
        if self.ended_early or self._workspace.cancelled.is_set():
            return None
        result = self._result_unsent(case) or self._attempt(case, ahead)
        self.health.note_result(result)
        return result

    def afresh(self, cases: Sequence[Case]) -> Result | None:
        """The result of the last case, on a new process that is given only these.

        None for a function, which cannot be started anew. Neither health nor kept files change.
        """
        if not isinstance(self._target.launch, Launch) or self.ended_early:
            return None
        self._adapter.stop(politely=True)
        settings = replace(self._settings, keep=None)
        fresh = Session(self._target, settings, self._workspace, self._adapter, self._lacking)
        fresh.health.learn_from(self.health)
        return [fresh.attempt(case) for case in cases][-1]

    def attempts(self, cases: Sequence[Case]) -> Iterator[Result]:
        ahead = Lookahead(cases, self._will_be_sent, self._is_in_doubt)
        for case in ahead:
            if case.op in self._first_unsupported and self._is_in_doubt(case.op):
                self._settle_doubt(case.op)
            if result := self.attempt(case, ahead):
                if result.outcome is Outcome.UNSUPPORTED and not result.is_lacking:
                    self._first_unsupported.setdefault(case.op, result.verdict)
                yield result

    def run(
        self, cases: Sequence[Case], twins: Mapping[str, Case], on_result: Callable[[Result], None]
    ) -> Run:
        """Twins that were not asked for are tried too, but not reported."""
        results: dict[str, Result] = {}
        with self._workers(min(self._settings.jobs, len(cases))) as workers:
            try:
                for result in workers.attempts(cases):
                    results[result.case.id] = result
                    on_result(result)
                asked = list(results.values())
                needed = {r.case.twin for r in asked if r.verdict.by_refusal and r.case.twin}
                for result in workers.attempts([twins[n] for n in sorted(needed - set(results))]):
                    results[result.case.id] = result
            except BaseException:
                self.cancel()
                raise
        final = [result.given_twin(results.get(result.case.twin or "")) for result in asked]
        return Run(final, self.claims, self.ended_early)

    def _workers(self, jobs: int) -> "AbstractContextManager[Session | crew.Crew]":
        if jobs < 2 or not isinstance(self._target.launch, Launch):
            return contextlib.nullcontext(self)
        self._adapter.stop(politely=True)  # Or there would be one more than was asked for.
        ready = replace(self._target, prepare=None, check=None)
        return crew.hire(jobs, (ready, self._settings, self._lacking), self.health)

    def _is_in_doubt(self, op: str) -> bool:
        """Whether the adapter may turn out not to have it."""
        known = (self._own_claims, self.health.answered_ops, self.health.declined_ops)
        return not any(op in each for each in known)

    def _settle_doubt(self, op: str) -> None:
        if self.ended_early or self._workspace.cancelled.is_set():
            return
        # The samples were not asked for, so what they show must not change the claims.
        health, self.health = self.health, Health()
        try:
            health.declined_ops[op] = declining.verdict_on_op(
                self._first_unsupported[op], op, lambda case: self._attempt(case, None).verdict
            )
        finally:
            self.health = health

    def _will_be_sent(self, case: Case) -> bool:
        return self._result_unsent(case) is None

    def _result_unsent(self, case: Case) -> Result | None:
        """The result of a case that is not worth a request."""
        is_answered = case.op in self.health.answered_ops
        declined = None if is_answered else self.health.declined_ops.get(case.op)
        if declined and (listed := listing.looked_up(case)):
            case.knowing(frozenset(listed.features), holes=listed.holes)
        if reason := self._reason_to_skip(case):
            return Result(case, Verdict(Outcome.SKIPPED, detail=reason))
        if self._lacking and (lacking := self._lacking & case.needs()):
            detail = f"the profile's check finds no {min(lacking)}"
            return Result(case, Verdict(Outcome.UNSUPPORTED, detail=detail), is_lacking=True)
        if declined:
            return Result(case, declined)
        absent = None if is_answered else self.health.absent_ops.get(case.op)
        if absent and case.is_bulky():  # Building its file would take up to a second, for nothing.
            return Result(case, absent)
        return None

    def _reason_to_skip(self, case: Case) -> str | None:
        try:
            if awaited := case.awaited_claims(self._assumed_claims):
                return f"needs a claim to {min(awaited)}"
            if case.waits_for_large(self._assumed_claims) and not self._settings.large:
                return "needs --large" + ("" if case.large else ", or a claim to tensors.zip64")
            if case.needs_holes() and not self._workspace.has_holes:
                return "needs a file system with holes; set TMPDIR"
            if case.writes_holes() and not (
                self._settings.large or self._workspace.seeking_leaves_holes
            ):
                return "needs --large, since a writer's seek fills gigabytes on this system"
        except RecipeError as error:
            raise SetupError(f"{case.id}: {error}") from None
        return None

    def _attempt(self, case: Case, ahead: Lookahead | None) -> Result:
        adapter = self._adapter
        started = time.monotonic()
        meanwhile = ahead.prepare_one if ahead else None

        last: dict[
            str, Exchange
        ] = {}  # By op. Reading a written file back is another op, and comes last.

        def allowance() -> Allowance:
            return Allowance(case.patience(), case.weight() >> 20)

        def ask(op: str, path: Path, calls: Sequence[Call]) -> Reply:
            try:
                raw = adapter.ask(messages.request(op, path, calls), allowance(), meanwhile)
                reply = messages.parse_reply(raw, calls)
            except AdapterError:
                self.health.answered_calls.update(call.call for call in calls)
                raise
            answers = for_each_call(reply, calls)
            given = {
                type(c): c for c, a in zip(calls, answers, strict=True) if a.kind != "unsupported"
            }
            self.health.note_reply(op, [call.call for call in given.values()])
            last[op] = Exchange(op, path, calls, reply)
            return reply

        def ask_once(op: str, path: Path, key: str, fields: Message) -> Answer:
            try:
                raw = adapter.ask({"op": op, "path": str(path), **fields}, allowance(), meanwhile)
                answer = messages.parse_result(raw, key)
            except AdapterError:
                self.health.answered_calls.add(op)
                raise
            self.health.note_reply(op, [op] * (answer.kind != "unsupported"))
            last[op] = Exchange(op, path, (), answer)
            return answer

        try:
            with self._workspace.folder() as folder:
                try:
                    askers = (ask, ask_once, adapter.session_id)
                    prepared = ahead.take(case) if ahead else case.prepared()
                    bench = Bench(
                        folder, self._assumed_claims, *askers, prepared, self._target.by_content
                    )
                    verdict = _with_data(case.attempt(bench), case, last, bench)
                except AdapterError as fault:
                    adapter.stop(politely=False)
                    verdict = self._verdict_on(fault)
                except UnusableNameError as error:
                    verdict = Verdict(Outcome.SKIPPED, detail=str(error))
                is_refusal = verdict.outcome is Outcome.FALSE_REJECT
                if is_refusal and levels.may_refuse(case, self._target.claimed_as):
                    verdict = replace(verdict, outcome=Outcome.UNSUPPORTED)
                has_failed = verdict.outcome.severity >= Outcome.WARNING.severity
                if self._settings.keep and has_failed and not self._workspace.cancelled.is_set():
                    keeping.keep(folder, self._settings.keep, case)
            if verdict.outcome not in (Outcome.PASS, Outcome.SKIPPED):
                self._workspace.require_room(ROOM + self._bulk_written(case))
            if verdict.outcome is Outcome.UNSUPPORTED and self._is_first_of_core(case):
                self.health.absent_ops[case.op] = verdict
            log = "" if verdict.outcome is Outcome.PASS else adapter.log
            return Result(case, verdict, time.monotonic() - started, log)
        except RecipeError as error:
            raise SetupError(f"{case.id}: {error}") from None
        except OSError as error:
            raise SetupError(f"{case.id}: {self._workspace.described(error)}") from None

    def _verdict_on(self, fault: AdapterError) -> Verdict:
        """A function's exception is in the detail already."""
        has_died = fault.outcome is Outcome.CRASH and isinstance(self._target.launch, Launch)
        words = last_words.find(self._adapter.log) if has_died else ""
        return Verdict(fault.outcome, detail=fault.detail + f": {words}" * bool(words))

    def _bulk_written(self, case: Case) -> int:
        if case.writes_holes() and self._workspace.seeking_leaves_holes:
            return 0
        return case.bulk_bytes()

    def _is_first_of_core(self, case: Case) -> bool:
        is_known = case.op in self.health.answered_ops or case.op in self.health.absent_ops
        return not is_known and case.needs() <= core_of([case.op])


def _with_data(verdict: Verdict, case: Case, last: dict[str, Exchange], bench: Bench) -> Verdict:
    if verdict.outcome is Outcome.BAD_OUTPUT:
        return replace(verdict, data=digest(case.wrong_output(last[case.op].path)))
    if verdict.outcome is Outcome.WRONG_VALUE:
        return replace(verdict, data=digest(case.wrong_answers([*last.values()][-1], bench)))
    return verdict


@contextlib.contextmanager
def open_session(
    target: Target, settings: Settings, lacking: frozenset[str] = frozenset()
) -> Iterator[Session]:
    """`lacking` is what the profile's check has ruled out, if it has been run already."""
    with Workspace() as workspace:
        if target.prepare:
            workspace.prepare(target.prepare)
        if target.check and not workspace.succeeds(target.check):
            lacking = target.optional
        adapter: Adapter = (
            ProcessAdapter(target.launch, workspace, target.timeout, target.reply_mib)
            if isinstance(target.launch, Launch)
            else FunctionAdapter(target.launch)
        )
        try:
            yield Session(target, settings, workspace, adapter, lacking)
        finally:
            adapter.stop(politely=not workspace.cancelled.is_set())


def tune_interpreter() -> None:
    """For a process that does nothing else, once it has the cases."""
    sys.setswitchinterval(_SWITCH_SECONDS)
    gc.freeze()  # What is there now stays to the end, so no collection needs to look at it.
