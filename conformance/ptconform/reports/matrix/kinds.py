"""What an outcome means to someone who uses the implementation, whatever it claims."""

from enum import Enum

from ptconform.reports.stored import StoredCase
from ptconform.verdict import Outcome


class Kind(Enum):
    """The worst first. Each has a word, a sign and its meaning."""

    WRONG = ("wrong", "✗", "wrong or missing data, read or written with no error")
    CRASHED = ("crashed", "!", "a crash, a hang or a broken reply")
    UNCHECKED = ("unchecked", "◇", "took a bad, ambiguous or unsafe file as a sound one")
    REFUSED = ("refused", "○", "refused something good, or lacks a call or a quality")
    WARNED = ("warned", "△", "broke a SHOULD")
    PASSED_OVER = ("passed over", "»", "read the file, but left out the data of this kind")
    PASSED = ("passed", "✓", "did what the specification asks")
    UNDECIDED = ("undecided", "?", "skipped, or failed only for another feature")
    ABSENT = ("no op", "—", "the adapter has no such operation")
    NOT_RUN = ("not run", "·", "not in this report")

    def __init__(self, word: str, sign: str, meaning: str) -> None:
        self.word, self.sign, self.meaning = word, sign, meaning


FAULTS = (Kind.WRONG, Kind.CRASHED, Kind.UNCHECKED, Kind.REFUSED, Kind.WARNED)

_OF_OUTCOME = {
    Outcome.PASS: Kind.PASSED,
    Outcome.SKIPPED: Kind.UNDECIDED,
    Outcome.INCONCLUSIVE: Kind.UNDECIDED,
    Outcome.UNSUPPORTED: Kind.REFUSED,
    Outcome.WARNING: Kind.WARNED,
    Outcome.FALSE_REJECT: Kind.REFUSED,
    Outcome.FALSE_ACCEPT: Kind.UNCHECKED,
    Outcome.BAD_OUTPUT: Kind.WRONG,
    Outcome.WRONG_VALUE: Kind.WRONG,
    Outcome.TIMEOUT: Kind.CRASHED,
    Outcome.CRASH: Kind.CRASHED,
    Outcome.PROTOCOL_ERROR: Kind.CRASHED,
}


def kind_of(case: StoredCase) -> Kind:
    # Where a validation is not claimed, a bad file that was taken is `unsupported` too.
    return Kind.UNCHECKED if case.unchecked else _OF_OUTCOME[case.outcome]
