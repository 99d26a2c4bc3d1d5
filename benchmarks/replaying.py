"""Whole runs of many implementations that differ little, at the price of their answers alone."""

import hashlib
import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from ptconform.adapter.messages import Message
from ptconform.adapter.profile import Target
from ptconform.ops.interface import Case
from ptconform.run.results import Result
from ptconform.run.session import Settings, open_session

AdapterFunction = Callable[[Message], Message]


class Replayer(ExitStack):
    """A case is judged again only if its answer is not that of the correct implementation."""

    def __init__(self, target: Target, correct: AdapterFunction, cases: Sequence[Case]) -> None:
        super().__init__()
        self._folder = Path(self.enter_context(TemporaryDirectory()))
        relayed = replace(target, launch=self._relay, prepare=None)
        self._session = self.enter_context(open_session(relayed, Settings()))
        self._answer = correct
        self._asked: list[tuple[Message, bytes] | None] | None = None
        self._kept: dict[str, tuple[Message, bytes]] = {}
        self.claims = self._session.assumed_claims
        self.correct_results: list[Result] = []
        for case in cases:
            self._asked = []
            self.correct_results.append(self._attempt(case))
            if len(self._asked) == 1 and self._asked[0]:
                self._kept[case.id] = self._asked[0]
        self._asked = None

    def changes(
        self, answer: AdapterFunction, is_chosen: Callable[[Case], bool]
    ) -> Iterator[Result]:
        """The results of the chosen cases that may differ from the correct ones."""
        self._answer = answer
        cases = (result.case for result in self.correct_results)
        return (self._attempt(case) for case in cases if is_chosen(case) and self._differs(case))

    def _attempt(self, case: Case) -> Result:
        result = self._session.attempt(case)
        assert result is not None, self._session.ended_early
        return result

    def _differs(self, case: Case) -> bool:
        with suppress(Exception):  # The session meets it again, and reports it.
            request, digest = self._kept[case.id]
            if _writes(request):
                Path(request["path"]).unlink(missing_ok=True)
            return _digest(request, self._answer(request)) != digest
        return True

    def _relay(self, request: Message) -> Message:
        if self._asked is None:
            return self._answer(request)
        path = Path(request["path"])
        is_plain = path.parent.is_dir() and path.exists() != _writes(request)
        reply = self._answer(request)
        if not is_plain or "original" in request or path.is_dir():
            self._asked.append(None)
            return reply
        lasting = self._folder / f"{len(self.correct_results)}-{len(self._asked)}" / path.name
        lasting.parent.mkdir()
        if not _writes(request):
            lasting.hardlink_to(path)
        self._asked.append((request | {"path": str(lasting)}, _digest(request, reply)))
        return reply


def _writes(request: Message) -> bool:
    return bool(request["op"].startswith("write"))


def _digest(request: Message, reply: Message) -> bytes:
    path = Path(request["path"])
    written = path.read_bytes() if _writes(request) and path.is_file() else b""
    return hashlib.sha256(json.dumps(reply).encode() + written).digest()
