"""Trying a property's examples on an adapter, and shrinking the first that fails."""

import contextlib
import random
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace

import hypothesis
import msgspec
from hypothesis import HealthCheck, Phase, Verbosity
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.database import InMemoryExampleDatabase
from hypothesis.strategies import SearchStrategy

from ptconform.cases import kinds
from ptconform.cases.loader import bundled_cases
from ptconform.catalog.features import feature_of_call
from ptconform.errors import SetupError
from ptconform.ops.interface import Case
from ptconform.ops.table import OPS
from ptconform.properties.property import Property
from ptconform.run import gate
from ptconform.run.results import Result
from ptconform.run.session import Session
from ptconform.verdict import Outcome, Verdict

DEFAULT_EXAMPLES = 200
SHRINK_SECONDS = 30.0

_DRAWS_PER_EXAMPLE = 10  # Some are excluded, and some come twice.
_BYTES_PER_DRAW = 4096


@dataclass(frozen=True)
class Search:
    seed: int = 0
    examples: int = DEFAULT_EXAMPLES
    strict: bool = False
    excludes: frozenset[str] = frozenset()
    shrink_seconds: float = SHRINK_SECONDS


@dataclass(frozen=True)
class Finding:
    """The example that speaks for a property: its smallest failure, or else its best result."""

    property: Property
    result: Result
    failed: bool = False
    examples: int = 0  # Tried before the first failure, that one included.
    inputs: Sequence[Case] = ()  # Those examples.


@dataclass
class History:
    """What earlier searches have met, so that one with more exclusions repeats none of it."""

    harmless: dict[int, Result] = field(default_factory=dict)  # By the hash of the input.
    # By the strategy and the hash of the random bytes. None if they gave no allowed input.
    drawn: dict[tuple[int, int], Case | None] = field(default_factory=dict)


class _FalsifiedError(Exception):
    pass


class _Stop(BaseException):
    """Ends a search. Hypothesis would take an Exception for a failure, and shrink it."""

    def __init__(self, error: SetupError | None = None) -> None:
        self.error = error


def search(
    prop: Property,
    session: Session,
    settings: Search,
    on_example: Callable[[Case], None] = lambda _: None,
    history: History | None = None,
) -> Finding:
    """The session must have been probed."""
    if missing := [call for call in prop.calls if call not in session.answered_calls]:
        return _untried(prop, Outcome.UNSUPPORTED, f"needs the call {missing[0]}")
    if prop.awaits and prop.awaits not in session.assumed_claims:
        return _untried(prop, Outcome.SKIPPED, f"needs a claim to {prop.awaits}")
    searcher = _Searcher(prop, session, settings, on_example, history or History())
    started = time.monotonic()
    try:
        strategies = prop.strategies(session.answered_calls, settings.examples)
        for number, (strategy, examples) in enumerate(strategies):
            searcher.explore(number, strategy, examples)
    except _FalsifiedError:
        with contextlib.suppress(_Stop):
            searcher.drop_calls()
    except _Stop as stop:
        if stop.error:
            raise stop.error from None
    result = searcher.failure or searcher.best
    if result is None:
        return _untried(prop, Outcome.SKIPPED, session.ended_early or "every example is excluded")
    timed = replace(result, seconds=time.monotonic() - started)
    return Finding(prop, timed, searcher.failure is not None, len(searcher.inputs), searcher.inputs)


def _untried(prop: Property, outcome: Outcome, detail: str) -> Finding:
    """Its simplest example stands in, to give reports an op, rules and features."""
    ((strategy, _),) = prop.strategies(frozenset(prop.calls), 1)
    quick = hypothesis.settings(database=None, phases=(Phase.generate,), verbosity=Verbosity.quiet)
    case = hypothesis.find(strategy, lambda _: True, settings=quick)
    needs = tuple(map(feature_of_call, prop.calls))
    named = msgspec.structs.replace(case, id=prop.id, why=prop.statement, features=needs)
    return Finding(prop, Result(named, Verdict(outcome, detail=detail)))


class _Searcher:
    def __init__(
        self,
        prop: Property,
        session: Session,
        settings: Search,
        on_example: Callable[[Case], None],
        history: History,
    ) -> None:
        self.failure: Result | None = None
        self.best: Result | None = None
        self.inputs: list[Case] = []
        self._harmless, self._drawn = history.harmless, history.drawn
        self._property = prop
        self._session = session
        self._settings = settings
        self._on_example = on_example
        self._random = random.Random(f"{prop.id} {settings.seed}")
        self._deadline = float("inf")
        # Each input is tried once, so even an adapter that varies looks steady to Hypothesis.
        self._failures: dict[int, Result | None] = {}
        self._twins: dict[str, Result | None] = {}

    def explore(self, number: int, strategy: SearchStrategy[Case], examples: int) -> None:
        """Raises _FalsifiedError, having shrunk the failure."""

        @hypothesis.settings(
            database=InMemoryExampleDatabase(),
            derandomize=False,
            deadline=None,
            phases=(Phase.reuse, Phase.shrink),
            suppress_health_check=list(HealthCheck),
            report_multiple_bugs=False,
            verbosity=Verbosity.quiet,
        )
        @hypothesis.seed(self._settings.seed)
        @hypothesis.given(strategy)
        def holds(case: Case) -> None:
            hypothesis.assume(self._is_allowed(case))
            self._drawn[place] = self._drawn[place] or case  # And not what it shrinks to.
            if self._is_failure(case):
                raise _FalsifiedError

        # Left to itself, Hypothesis spends three examples in four on near copies of the last, and
        # favours small numbers. Fed random bytes, it keeps to the generators' own weights.
        try_bytes = holds.hypothesis.fuzz_one_input  # type: ignore[attr-defined]
        goal = len(self.inputs) + examples
        try:
            for _ in range(examples * _DRAWS_PER_EXAMPLE):
                if len(self.inputs) >= goal:
                    break
                data = self._random.randbytes(_BYTES_PER_DRAW)
                place = (number, hash(data))
                if place not in self._drawn or self._fails_again(self._drawn[place]):
                    self._drawn[place] = None
                    try_bytes(data)
        except _FalsifiedError:
            holds()  # Takes the failure from the database, and shrinks it.
            raise

    def drop_calls(self) -> None:
        """Hypothesis shrinks what was drawn, and the calls of a survey are not."""
        while self.failure:
            smaller = OPS[self.failure.case.op].smaller(self.failure.case)
            if not any(map(self._is_failure, filter(self._is_allowed, smaller))):
                return

    def _is_allowed(self, case: Case) -> bool:
        return not kinds.is_any_of(case, self._settings.excludes)

    def _fails_again(self, case: Case | None) -> bool:
        return case is not None and self._is_allowed(case) and self._is_failure(case)

    def _is_failure(self, case: Case) -> bool:
        if time.monotonic() > self._deadline:
            raise _Stop
        case = msgspec.structs.replace(case, id=self._property.id, why=self._property.statement)
        key = hash(msgspec.json.encode(case))
        if key not in self._failures:
            self._failures[key] = self._failure_of(case, key)
        self.failure = self._failures[key] or self.failure
        return self._failures[key] is not None

    def _attempt(self, case: Case) -> Result | None:
        try:
            return self._session.attempt(case)
        except SetupError as error:
            raise _Stop(error) from None

    def _failure_of(self, case: Case, key: int) -> Result | None:
        if (result := self._harmless.get(key) or self._attempt(case)) is None:
            raise _Stop
        if self.failure is None:
            self.inputs.append(case)
            self._on_example(case)
        if gate.is_failure(result, self._session.claims, strict=self._settings.strict):
            self._deadline = min(self._deadline, time.monotonic() + self._settings.shrink_seconds)
            return result
        self._harmless[key] = result
        result = self._given_twin(result)
        if self.best is None or _rank(result) > _rank(self.best):
            self.best = result
        return None

    def _given_twin(self, result: Result) -> Result:
        if not (result.verdict.by_refusal and (name := result.case.twin)):
            return result
        if name not in self._twins:
            self._twins[name] = self._attempt(bundled_cases()[name])
        return result.given_twin(self._twins[name])


def _rank(result: Result) -> tuple[bool, bool, bool]:
    """A warning is worth showing. A pass shows more than a refusal, which anything can give."""
    return (
        result.outcome is Outcome.WARNING,
        gate.is_evidence(result),
        result.outcome is Outcome.PASS,
    )


@contextlib.contextmanager
def hypothesis_home() -> Iterator[None]:
    """Without one, Hypothesis leaves a cache in the user's folder."""
    with tempfile.TemporaryDirectory() as home:
        set_hypothesis_home_dir(home)
        yield
