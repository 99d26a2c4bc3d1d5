"""Trying many implementations that differ little on the same cases, without repeating work."""

import contextlib
import json
from dataclasses import dataclass
from pathlib import Path

from mutants.registry import EVERY_FEATURE
from ptconform.adapter import profile
from ptconform.cases.demands import demands
from ptconform.run import gate
from ptconform.run.session import Settings, open_session
from ptconform.verdict import Outcome

# A case of these ops judges only the reply and the file that is written.
_READING = ("read_records", "tensors", "read_value", "read_stream", "read_module", "read_cpp")
_WRITING = (
    *("write_records", "write_value", "write_stream"),
    *("write_module", "write_flatbuffer", "write_cpp"),
)


@dataclass(frozen=True)
class _Kept:
    """A request, with a path that outlives its case."""

    request: dict
    existing: bytes | None  # What a writer finds at the path.

    def ask(self, answer):
        path = Path(self.request["path"])
        if self.request["op"] in _WRITING:
            path.unlink(missing_ok=True)
            if self.existing is not None:
                path.write_bytes(self.existing)
        return _digest(self.request, answer(self.request))


class Trials(contextlib.ExitStack):
    """It keeps the request of each case, and a digest of each answer that has passed.

    Most answers of a mutant are those of the correct implementation, and need no second verdict.
    """

    def __init__(self, folder, *, large=False):
        super().__init__()
        self._folder, self._settings = folder, Settings(large=large)
        self._sessions, self._kept, self._passed = {}, {}, set()

    def failures(self, answer, cases, *, claims=EVERY_FEATURE, disclaims=(), strict=True):
        session = self._session(claims, disclaims)
        for case in cases:
            if self._has_passed(answer, case):
                continue
            self._answer, self._case, self._digest = answer, case, None
            result = session.attempt(case)
            if gate.is_failure(result, session.claims, strict=strict):
                yield result
            elif result.outcome is Outcome.PASS and claims == EVERY_FEATURE and not disclaims:
                self._passed.add((case.id, self._digest))

    def _session(self, claims, disclaims):
        if (claims, disclaims) not in self._sessions:
            target = profile.from_function(self._relay).with_overrides(claims, disclaims, None)
            session = self.enter_context(open_session(target, self._settings))
            self._sessions[claims, disclaims] = session
        return self._sessions[claims, disclaims]

    def _has_passed(self, answer, case):
        if case.id not in self._kept:
            return False
        with contextlib.suppress(Exception):  # The session meets it again, and reports it.
            return (case.id, self._kept[case.id].ask(answer)) in self._passed
        return False

    def _relay(self, request):
        if not _can_be_kept(self._case):
            return self._answer(request)
        if self._case.id not in self._kept:
            self._kept[self._case.id] = self._keep(request)
        reply = self._answer(request)
        self._digest = _digest(request, reply)
        return reply

    def _keep(self, request):
        path, existing = Path(request["path"]), None
        # The folders in a file's name are a part of some cases.
        lasting = self._folder / str(len(self._kept)) / getattr(self._case, "file_name", path.name)
        lasting.parent.mkdir(parents=True)
        if request["op"] in _READING:
            lasting.hardlink_to(path)  # A copy would fill in its holes.
        elif path.exists():
            existing = path.read_bytes()
        paths = {"path": str(lasting)}
        if "original" in request:
            paths["original"] = str(lasting.with_name("original"))
            Path(paths["original"]).hardlink_to(request["original"])
        return _Kept(request | paths, existing)


def _can_be_kept(case):
    if any(getattr(case, key, None) for key in ("after", "fails", "obstacle")):
        return False  # It makes several requests, or has prepared its path.
    if "tensors.distributed" in demands(case).features:
        return False  # A folder has no hard links.
    if case.op != "write_records":
        return case.op in _READING + _WRITING
    asks_again = case.twice or case.read_back == "itself"
    # Writing a huge file once more, or taking its digest, costs more than the verdict.
    return not (asks_again or demands(case).is_bulky or demands(case).needs_holes)


def _digest(request, reply):
    path = Path(request["path"])
    written = path.read_bytes() if request["op"] in _WRITING and path.exists() else None
    return hash((json.dumps(reply), written))
