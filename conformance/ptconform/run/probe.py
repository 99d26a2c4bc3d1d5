"""Finding out which calls an adapter answers, before anything depends on that."""

from ptconform.cases.loader import bundled_cases
from ptconform.run.runner import Result, Session

# Between them, these small cases make every call. One request for each optional call, since an
# adapter may answer a whole request as unsupported.
_CASES = (
    "basic/one-record", "write/one-record", "basic/read-again", "read/range-stored", "read/into",
    "read/chunks-stored-7", "read/parallel-2", "filter/on-list", "write/deflated-100",
    "write/zeros-100", "write/reserved-100", "version/write-min-4", "padding/write-alignment-16",
    "write/no-crc",
)  # fmt: skip


def probe(session: Session) -> list[Result]:
    """Afterwards, the session knows its calls and its claims."""
    attempts = (session.attempt(bundled_cases()[f"container/{name}"]) for name in _CASES)
    return [result for result in attempts if result]
