"""An adapter that is a Python function in this process. Nothing can time it out."""

import json
import traceback
from collections.abc import Callable

from ptconform.adapter.messages import AdapterError, Message, protocol_error
from ptconform.quoting import brief
from ptconform.verdict import Outcome

AdapterFunction = Callable[[Message], Message]


class FunctionAdapter:
    def __init__(self, answer: AdapterFunction) -> None:
        self.log = ""
        self._answer = answer

    def session_id(self) -> None:
        """It has no process of its own."""

    def ask(self, request: Message, allowance: object) -> Message:
        self.log = ""
        try:
            # Through JSON both ways, so that it behaves as it would in a process of its own.
            reply = self._answer(json.loads(json.dumps({"id": 1, **request})))
        except (Exception, SystemExit) as error:
            self.log = traceback.format_exc()
            raise AdapterError(Outcome.CRASH, brief(f"the adapter raised {error!r}")) from None
        if not isinstance(reply, dict) or reply.get("id", 1) != 1:
            raise protocol_error(
                f"expected a dict with the request's id or none, got {brief(repr(reply), 100)}"
            )
        try:
            return dict(json.loads(json.dumps(reply)))
        except (TypeError, ValueError, RecursionError) as error:
            raise protocol_error(f"the reply is not JSON: {error}") from None

    def stop(self, *, gracefully: bool) -> None:
        """There is nothing to end."""
