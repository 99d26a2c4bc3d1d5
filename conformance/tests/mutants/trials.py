"""Trying many implementations that differ little on the same cases, without repeating work."""

import contextlib
import json
import os

from ptconform.adapter import profile
from ptconform.run import gate
from ptconform.run.runner import Settings, open_session

# A case of these ops sends one request, and judges nothing but the reply.
_REPEATABLE_OPS = ("tensors", "read_value", "read_stream")


class Trials(contextlib.ExitStack):
    """It keeps the file of each case, and each reply that has passed under the same claims.

    Most replies of a mutant are those of the correct implementation, and need no second verdict.
    """

    def __init__(self, folder, *, large=False):
        super().__init__()
        self._folder, self._settings = folder, Settings(large=large)
        self._sessions, self._requests, self._passed = {}, {}, set()

    def failures(self, answer, cases, *, claims=("*",), disclaims=(), strict=True):
        session = self._session(claims, disclaims)
        for case in cases:
            if self._has_passed(answer, case):
                continue
            self._answer, self._case, self._reply = answer, case, None
            result = session.attempt(case)
            if gate.is_failure(result, session.claims, strict=strict):
                yield result
            elif result.outcome == "pass" and self._reply and (claims, disclaims) == (("*",), ()):
                self._passed.add((case.id, self._reply))

    def _session(self, claims, disclaims):
        if (claims, disclaims) not in self._sessions:
            target = profile.from_function(self._relay).adjusted(claims, disclaims, None)
            session = self.enter_context(open_session(target, self._settings))
            self._sessions[claims, disclaims] = session
        return self._sessions[claims, disclaims]

    def _has_passed(self, answer, case):
        with contextlib.suppress(Exception):  # The session meets it again, and reports it.
            return (case.id, _digest(answer(self._requests[case.id]))) in self._passed
        return False

    def _relay(self, request):
        if request["op"] not in _REPEATABLE_OPS:
            return self._answer(request)
        if self._case.id not in self._requests:
            kept = self._folder / str(len(self._requests)) / os.path.basename(request["path"])
            kept.parent.mkdir()
            kept.hardlink_to(request["path"])  # A copy would fill in its holes.
            self._requests[self._case.id] = request | {"path": str(kept)}
        reply = self._answer(request)
        self._reply = _digest(reply)
        return reply


def _digest(reply):
    return hash(json.dumps(reply))
