"""Trying cases on a target's adapter, and keeping the run alive whatever it does."""

import contextlib
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from ptconform.adapter import crash_line, messages
from ptconform.adapter.in_process import FunctionAdapter
from ptconform.adapter.messages import (
    AdapterError,
    Answer,
    Call,
    Message,
    Reply,
    ReplyAllowance,
    for_each_call,
)
from ptconform.adapter.process import Adapter, ProcessAdapter
from ptconform.adapter.profile import Target
from ptconform.adapter.workspace import ROOM, Launch, Workspace
from ptconform.cases.demands import awaited_claims, demands, needs, timeout_factor, waits_for_large
from ptconform.errors import RecipeError, SetupError
from ptconform.judging.hashes.replies import digest
from ptconform.ops.exchanges import Exchange
from ptconform.ops.interface import Case, CaseContext, UnusableNameError
from ptconform.ops.table import OPS
from ptconform.run import declining, keeping, levels
from ptconform.run.health import Health
from ptconform.run.results import Result
from ptconform.verdict import Outcome, Verdict


@dataclass(frozen=True)
class Settings:
    jobs: int = 1
    large: bool = False
    keep: Path | None = None  # Where the files of failed cases go.


class Setup(NamedTuple):
    """The arguments of `open_session`, for another process."""

    target: Target
    settings: Settings
    lacking: frozenset[str]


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
        self._assumed_claims = self._target.claims_given(set(OPS))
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

    @property
    def most_jobs(self) -> int:
        """An adapter that is a function exists only in this process."""
        return self._settings.jobs if isinstance(self._target.launch, Launch) else 1

    def hand_over(self) -> Setup:
        """Stops its adapter, or the jobs would have one more than was asked for."""
        self._adapter.stop(gracefully=True)
        return Setup(replace(self._target, prepare=None, check=None), self._settings, self._lacking)

    def cancel(self) -> None:
        """From any thread."""
        self._workspace.cancelled.set()

    def attempt(self, case: Case) -> Result | None:
        """The case's result before its twin is considered, or None if the run has ended."""
        if self.ended_early or self._workspace.cancelled.is_set():
            return None
        try:
            result = self._result_unsent(case) or self._attempt(case)
        except RecipeError as error:
            raise SetupError(f"{case.id}: {error}") from None
        self.health.note_result(result)
        return result

    def afresh(self, cases: Sequence[Case]) -> Result | None:
        """The result of the last case, on a new process that is given only these.

        None for a function, which cannot be started anew. Neither health nor kept files change.
        """
        if not isinstance(self._target.launch, Launch) or self.ended_early:
            return None
        self._adapter.stop(gracefully=True)
        settings = replace(self._settings, keep=None)
        fresh = Session(self._target, settings, self._workspace, self._adapter, self._lacking)
        fresh.health.learn_from(self.health)
        return [fresh.attempt(case) for case in cases][-1]

    def attempts(self, cases: Sequence[Case]) -> Iterator[Result]:
        for case in cases:
            if case.op in self._first_unsupported and self._is_in_doubt(case.op):
                self._settle_doubt(case.op)
            if result := self.attempt(case):
                if result.outcome is Outcome.UNSUPPORTED and not result.is_lacking:
                    self._first_unsupported.setdefault(case.op, result.verdict)
                yield result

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
                self._first_unsupported[op], op, lambda case: self._attempt(case).verdict
            )
        finally:
            self.health = health

    def _result_unsent(self, case: Case) -> Result | None:
        """The result of a case that is not worth a request."""
        if reason := self._reason_to_skip(case):
            return Result(case, Verdict(Outcome.SKIPPED, detail=reason))
        if lacking := self._lacking & needs(case):
            detail = f"the profile's check finds no {min(lacking)}"
            return Result(case, Verdict(Outcome.UNSUPPORTED, detail=detail), is_lacking=True)
        declined = self.health.declined_ops.get(case.op)
        if declined and case.op not in self.health.answered_ops:
            return Result(case, declined)
        return None

    def _reason_to_skip(self, case: Case) -> str | None:
        if awaited := awaited_claims(case, self._assumed_claims):
            return f"needs a claim to {min(awaited)}"
        if waits_for_large(case, self._assumed_claims) and not self._settings.large:
            return "needs --large" + ("" if case.large else ", or a claim to tensors.zip64")
        if demands(case).needs_holes and not self._workspace.has_holes:
            return "needs a file system with holes; set TMPDIR"
        if demands(case).writes_holes and not (
            self._settings.large or self._workspace.seeking_leaves_holes
        ):
            return "needs --large, since a writer's seek fills gigabytes on this system"
        return None

    def _attempt(self, case: Case) -> Result:
        started = time.monotonic()
        try:
            with self._workspace.folder() as folder:
                verdict = self._verdict(case, folder)
                has_failed = verdict.outcome.severity >= Outcome.WARNING.severity
                if self._settings.keep and has_failed and not self._workspace.cancelled.is_set():
                    keeping.keep(folder, self._settings.keep, case)
            if verdict.outcome not in (Outcome.PASS, Outcome.SKIPPED):
                self._workspace.require_room(ROOM + self._bulk_written(case))
        except OSError as error:
            raise SetupError(f"{case.id}: {self._workspace.described(error)}") from None
        log = "" if verdict.outcome is Outcome.PASS else self._adapter.log
        return Result(case, verdict, time.monotonic() - started, log)

    def _verdict(self, case: Case, folder: Path) -> Verdict:
        op = OPS[case.op]
        allowance = ReplyAllowance(timeout_factor(case), demands(case).weight >> 20)
        asked = _Conversation(self._adapter, allowance, self.health)
        context = CaseContext(
            folder,
            needs(case),
            self._assumed_claims,
            asked.ask,
            asked.ask_once,
            self._adapter.session_id,
            self._target.by_content,
        )
        try:
            verdict = op.attempt(case, context)
        except AdapterError as fault:
            self._adapter.stop(gracefully=False)
            return self._verdict_on(fault)
        except UnusableNameError as error:
            return Verdict(Outcome.SKIPPED, detail=str(error))
        match verdict.outcome:
            case Outcome.BAD_OUTPUT:
                return replace(
                    verdict, data=digest(op.wrong_output(case, asked.last[case.op].path))
                )
            case Outcome.WRONG_VALUE:
                *_, last = asked.last.values()
                return replace(verdict, data=digest(op.wrong_answers(case, last, context)))
            case Outcome.FALSE_REJECT | Outcome.UNSUPPORTED:
                if levels.may_refuse(case, self._target.claim_patterns):
                    return replace(verdict, outcome=Outcome.UNSUPPORTED, is_excused=True)
        return verdict

    def _verdict_on(self, fault: AdapterError) -> Verdict:
        """A function's exception is in the detail already."""
        has_died = fault.outcome is Outcome.CRASH and isinstance(self._target.launch, Launch)
        words = crash_line.find(self._adapter.log) if has_died else ""
        return Verdict(fault.outcome, detail=fault.detail + f": {words}" * bool(words))

    def _bulk_written(self, case: Case) -> int:
        if demands(case).writes_holes and self._workspace.seeking_leaves_holes:
            return 0
        return demands(case).bulk_bytes


class _Conversation:
    """The requests of one case. It notes what their replies show of the adapter."""

    def __init__(self, adapter: Adapter, allowance: ReplyAllowance, health: Health) -> None:
        self._adapter = adapter
        self._allowance = allowance
        self._health = health
        self.last: dict[str, Exchange] = {}  # By op. Reading a written file back is another op.

    def ask(self, op: str, path: Path, calls: Sequence[Call]) -> Reply:
        try:
            raw = self._adapter.ask(messages.request(op, path, calls), self._allowance)
            reply = messages.parse_reply(raw, calls)
        except AdapterError:
            self._health.answered_calls.update(call.call for call in calls)
            raise
        answers = zip(calls, for_each_call(reply, calls), strict=True)
        given = {type(call): call for call, answer in answers if answer.kind != "unsupported"}
        self._health.note_reply(op, [call.call for call in given.values()])
        self.last[op] = Exchange(op, path, calls, reply)
        return reply

    def ask_once(self, op: str, path: Path, key: str, fields: Message) -> Answer:
        try:
            raw = self._adapter.ask({"op": op, "path": str(path), **fields}, self._allowance)
            answer = messages.parse_result(raw, key)
        except AdapterError:
            self._health.answered_calls.add(op)
            raise
        self._health.note_reply(op, [op] * (answer.kind != "unsupported"))
        self.last[op] = Exchange(op, path, (), answer)
        return answer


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
            adapter.stop(gracefully=not workspace.cancelled.is_set())
