"""What a file's pickles are made of, as the machine that reads them meets it."""

from collections.abc import Callable, Mapping
from contextvars import ContextVar
from typing import Any, Self

from ptref.pickles import opcodes
from ptref.pickles.inert import Global

Step = Callable[[Any], object]

_NAMES = {code: name for name, code in vars(opcodes).items() if isinstance(code, bytes)}

current: "ContextVar[PickleSurvey | None]" = ContextVar("survey", default=None)


class PickleSurvey:
    """Within its `with` block, it takes note of every pickle that this thread loads."""

    def __init__(self) -> None:
        self.opcodes: set[str] = set()  # But for STOP.
        self.globals: set[Global] = set()  # Whichever opcode names them.
        self.protocol = 1  # The highest. Before protocol 2, a pickle does not state its own.

    def __enter__(self) -> Self:
        self._token = current.set(self)
        return self

    def __exit__(self, *_: object) -> None:
        current.reset(self._token)

    def watching(self, steps: Mapping[bytes, Step]) -> dict[bytes, Step]:
        """Each step takes note once, and then gives way to the plain one."""

        def noting(opcode: bytes) -> Step:
            def step(machine: Any) -> object:
                self.opcodes.add(_NAMES[opcode])
                watched[opcode] = steps[opcode]
                return steps[opcode](machine)

            return step

        watched = {opcode: noting(opcode) for opcode in steps}
        return watched
