"""The suite as pytest tests. Nothing registers this module, so it costs nothing until imported.

from ptconform.pytest_plugin import conformance_tests

test_conformance = conformance_tests("profile.yaml")
"""

import contextlib
import os
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NoReturn

import pytest

from ptconform.adapter import profile
from ptconform.adapter.in_process import AdapterFunction
from ptconform.adapter.profile import Target
from ptconform.cases import loader, saving
from ptconform.errors import SetupError
from ptconform.ops.interface import Case
from ptconform.ops.table import OPS
from ptconform.properties.search import DEFAULT_EXAMPLES, Search, search
from ptconform.properties.table import PROPERTIES
from ptconform.quoting import plain, plain_lines, shell_line
from ptconform.reports import levels as levels_in_words
from ptconform.reports.report import Rows, explanation
from ptconform.run import gate, levels, releases
from ptconform.run import known_failures as known_failures_file
from ptconform.run.known_failures import KnownFailures
from ptconform.run.probe import probe
from ptconform.run.results import Result, Run
from ptconform.run.session import Session, Settings, open_session
from ptconform.verdict import Outcome, Standing

__all__ = ["conformance_tests"]

_GATE = "gate"


class KnownFailureError(Exception):
    """A case failed just as its entry says. It is the one error that an xfail mark excuses."""


class ConformanceWarning(UserWarning):
    """A SHOULD was broken."""


def conformance_tests(
    target: str | os.PathLike[str] | Sequence[str | os.PathLike[str]] | AdapterFunction,
    *,
    claims: Sequence[str] = (),
    disclaims: Sequence[str] = (),
    known_failures: str | os.PathLike[str] | None = None,
    python: str | None = None,
    match_by_content: bool = False,
    strict: bool = False,
    large: bool = False,
    timeout: float | None = None,
    seed: int = 0,
    examples: int = DEFAULT_EXAMPLES,
    save: str | os.PathLike[str] = "ptconform-failures",
) -> Callable[..., None]:
    """A test function with one test for each case, one for each property, and one for the gate.

    `target` is a profile or a bundled adapter's name, a command as a list, or a function from a
    request to its reply. With `examples=0`, the properties are left out.
    """
    try:
        chosen = _target(target, python).with_overrides(
            claims,
            disclaims,
            Path(known_failures).absolute() if known_failures else None,
            by_content=match_by_content,
            timeout=timeout,
        )
        known = known_failures_file.load_optional(chosen.known_failures)
        chosen, known = releases.installed(chosen, known)  # The marks depend on it.
        searching = Search(seed, examples, strict, known.excludes)
        cases = loader.with_own_cases(chosen.cases)
        suite = _Suite(
            chosen, known, cases, Settings(large=large), searching, Path(save).absolute()
        )
    except SetupError as error:
        _fail(plain_lines(str(error)))

    @pytest.mark.parametrize("subject", suite.parameters())
    def test(subject: str, request: pytest.FixtureRequest) -> None:
        try:
            suite.check(subject, request.config)
        except SetupError as error:
            _fail(plain_lines(str(error)))

    return test


def _target(target: Any, python: str | None) -> Target:
    if callable(target):
        return profile.from_function(target)
    if isinstance(target, str | os.PathLike):
        return profile.from_name(os.fspath(target), python)
    return profile.from_command([os.fspath(word) for word in target], python)


def _fail(lines: Sequence[str]) -> NoReturn:
    raise pytest.fail.Exception("\n".join(lines), pytrace=False) from None


@dataclass
class _Suite:
    target: Target
    known: KnownFailures
    cases: dict[str, Case]
    settings: Settings
    searching: Search
    save: Path
    _opened: Session | SetupError | None = None
    _probed: list[Result] = field(default_factory=list)
    _results: dict[str, Result] = field(default_factory=dict)

    def parameters(self) -> list[Any]:
        names = [*self.cases, *(PROPERTIES if self.searching.examples else ()), _GATE]
        return [pytest.param(name, id=name, marks=self._marks(name)) for name in names]

    def _marks(self, name: str) -> list[pytest.MarkDecorator]:
        entry = self.known.entries.get(name) if name in self.cases else None
        if entry is None:
            return []
        varies = Outcome.PASS in entry.outcomes
        reason = plain(entry.reason)
        return [pytest.mark.xfail(reason=reason, raises=KnownFailureError, strict=not varies)]

    def check(self, name: str, config: pytest.Config) -> None:
        session = self._session(config)
        if name == _GATE:
            self._check_gate(session)
        elif name in PROPERTIES:
            self._check_property(name, session)
        else:
            result = self._attempt(name, session)
            if result.verdict.by_refusal and (twin := result.case.twin):
                result = result.given_twin(self._results.get(twin) or self._attempt(twin, session))
            self._conclude(result, session, [])

    def _session(self, config: pytest.Config) -> Session:
        """Started by the first test that runs in this process, and ended with pytest."""
        if self._opened is None:
            stack = contextlib.ExitStack()
            config.add_cleanup(stack.close)
            config.add_cleanup(self._forget)
            try:
                self._opened = stack.enter_context(open_session(self.target, self.settings))
                # What a bare command claims must not depend on which tests are selected.
                self._probed = probe(self._opened)
            except SetupError as error:
                self._opened = error
        if isinstance(self._opened, SetupError):
            raise self._opened
        return self._opened

    def _forget(self) -> None:
        self._opened, self._results = None, {}

    def _attempt(self, name: str, session: Session) -> Result:
        result = session.attempt(self.cases[name])
        if result is None:
            self._fail_as_ended(session)
        self._results[name] = result
        return result

    def _fail_as_ended(self, session: Session) -> NoReturn:
        last = self._probed[-1]
        seen = plain_lines(f"{last.verdict.summary}\n{last.log}")
        _fail([f"the run ended early: {session.ended_early}", *seen])

    def _check_property(self, name: str, session: Session) -> None:
        if session.ended_early:
            self._fail_as_ended(session)
        finding = search(PROPERTIES[name], session, self.searching)
        rows = [("seed", str(self.searching.seed))]
        if finding.failed:
            comment = f"Found by {name} with seed {self.searching.seed}."
            path = saving.save(finding.result.case, self.save, comment)
            rows.append(("saved", shell_line([str(path)])))
        self._conclude(finding.result, session, rows)

    def _check_gate(self, session: Session) -> None:
        """What a full run asks beyond its cases. It stands alone, whatever -k and xdist do."""
        results = list(self._probed)
        probed = {result.case.id for result in results}
        for case in levels.cases_of(self.target.levels):
            if case.id not in probed:
                results.append(self._results.get(case.id) or self._attempt(case.id, session))
        for op in session.claims & set(OPS):
            for case in self.cases.values():
                if any(r.case.op == op and gate.upholds_claim(r) for r in results):
                    break
                if case.op == op and case.expect == "accept":
                    results.append(self._attempt(case.id, session))
        run = Run(results, session.claims, session.ended_early)
        decided = gate.decide(run, self.known, self.cases, full=True, strict=False)
        if self.target.levels:
            decided = gate.with_levels(decided, self.target.levels)
        if decided.problems:
            _fail([*map(plain, decided.problems), *levels_in_words.lines(decided)])

    def _conclude(self, result: Result, session: Session, rows: Rows) -> None:
        known = self.known if result.case.id in self.cases else KnownFailures({})
        graded = gate.grade(result, session.claims, known, strict=self.searching.strict)
        lines = [f"{result.outcome}  {result.case.id}"]
        lines += [f"  {line}" for line in explanation(graded, rows)]
        if graded.standing is Standing.KNOWN:
            raise KnownFailureError("\n".join(lines))
        is_strict = graded.entry and Outcome.PASS not in graded.entry.outcomes
        if graded.standing is Standing.FIXED and is_strict:
            return  # Its strict xfail mark fails the test.
        if graded.fails_gate:
            _fail(lines)
        if result.outcome is Outcome.WARNING:
            warnings.warn("\n".join(lines), ConformanceWarning, stacklevel=1)
        elif result.outcome is not Outcome.PASS:
            pytest.skip(plain(f"{result.outcome}: {result.verdict.summary}"))
