"""Refusals. Each names the rule of the specification behind it."""


class FormatError(Exception):
    """A file or a request breaks `rule`; `offset` is the byte at fault, where there is one.

    With `limit`, the file may be sound, and only costs more than the limit of that name allows.
    """

    def __init__(
        self, rule: str, message: str, offset: int | None = None, limit: str | None = None
    ) -> None:
        super().__init__(rule, message, offset, limit)
        self.rule = rule
        self.message = message
        self.offset = offset
        self.limit = limit

    def __str__(self) -> str:
        place = "" if self.offset is None else f", at byte {self.offset}"
        return f"{self.message} ({self.rule}{place})"


class MissingRecordError(FormatError):
    """The archive has no record of the name asked for."""


class MissingKeyError(FormatError, LookupError):
    """A module, or an archive of the C++ API, has nothing of the kind asked for under a key."""


class EndOfStreamError(FormatError, EOFError):
    """The stream holds no further save."""


class UnreadTensorError(TypeError):
    """A question about a tensor's elements, which only its array can answer."""
