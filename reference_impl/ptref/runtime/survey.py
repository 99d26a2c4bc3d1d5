"""What a file's pickles are made of, as the machine that reads them meets it."""

from contextvars import ContextVar
from typing import Any, Self

from ptref.pickles import opcodes
from ptref.pickles.inert import Global

_NAMES = {
    code[0]: name
    for name, code in vars(opcodes).items()
    if isinstance(code, bytes) and code != opcodes.STOP
}

current: "ContextVar[PickleSurvey | None]" = ContextVar("survey", default=None)


class PickleSurvey:
    """Within its `with` block, it takes note of every pickle that this thread loads."""

    def __init__(self) -> None:
        self.opcodes: set[str] = set()  # But for STOP.
        self.globals: set[Global] = set()  # Whichever opcode names them.
        self.protocol = 1  # The highest. Before protocol 2, a pickle does not state its own.
        self.classes: set[Global] = set()  # The globals whose __new__ is called.
        self.has_python2_bytes = False  # A string of Python 2 that is not UTF-8.

    def __enter__(self) -> Self:
        self._token = current.set(self)
        return self

    def __exit__(self, *_: object) -> None:
        current.reset(self._token)

    def note(self, kind: str, found: Any) -> None:
        match kind:
            case "opcodes":
                self.opcodes.update(_NAMES[code] for code in _NAMES.keys() & set(found))
            case "protocol":
                self.protocol = max(self.protocol, found)
            case "global":
                self.globals.add(found)
            case "class":
                self.classes.add(found)
            case "bytes":
                self.has_python2_bytes = True
