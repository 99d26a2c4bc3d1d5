"""How a case failed, without the names and numbers that differ from case to case."""

import cmath
import re
from contextlib import suppress
from typing import NamedTuple

from ptconform.run.results import Result
from ptconform.verdict import WITH_DATA, Outcome, Verdict

# Many languages put a whole message in quotes. Other text in quotes is a name.
_QUOTED_MESSAGE = re.compile(r"""(^|[:(] ?)(["'])([A-Za-z]+ .*)\2(?=\)*$)""")
_PARTICULARS = re.compile(
    r"""(?<!\w)b?'[^']*'|"[^"]*"|`[^`]*`|\[[^\]]*\]|\S*/\S+|\b[0-9a-f]{2}( [0-9a-f]{2})+\b"""
    r"|[\w.+-]*\d[\w.+-]*|\b(nan|inf|[Tt]rue|[Ff]alse)\b"
)
# What comes before a message, and says nothing of the bug.
_PREAMBLE = re.compile(r"^(refused: |it does not load: |the adapter raised )(\w+(: |\())?")
_LONGEST_WORDING = 60
_LONGEST_MESSAGE = 500

# The judges' own words for each kind of wrong data, and the report's.
_KINDS = {
    "not refused, nor read": "a bad file is read as other data",
    "it came under the name": "tensors come under wrong names",
    "missing, and no error|tensor of a module is missing": "tensors are left out",
    "this tensor, ": "tensors are given that should not be",
    "expected the dtype": "wrong dtypes",
    "expected the shape": "wrong shapes",
    r"elements in \d+ bytes": "wrong numbers of elements",
    r"^expected (bytes [\da-f ]+|\S+)( \(bytes[^)]*\))?, got ": "wrong values",
    "expected the type": "wrong types",
    r'^expected the value "-?\d+"': "wrong integers",
    "^expected the (bits|real|imag) ": "wrong floats",
    "^expected the hex ": "wrong bytes",
    r"^expected \d+ (items|pairs), ": "containers have wrong lengths",
}
_OF_OUTCOME = {
    Outcome.UNSUPPORTED: "something that is claimed is not supported",
    Outcome.WARNING: "a SHOULD is not kept",
    Outcome.FALSE_REJECT: "good input is refused",
    Outcome.FALSE_ACCEPT: "bad input is accepted",
    Outcome.BAD_OUTPUT: "the written file is wrong",
    Outcome.WRONG_VALUE: "wrong answers",
    Outcome.TIMEOUT: "the adapter does not reply in time",
    Outcome.CRASH: "the adapter crashes",
    Outcome.PROTOCOL_ERROR: "the adapter breaks the protocol",
}
# Nearly any bug could show like these.
_VAGUE = (_KINDS["not refused, nor read"], _KINDS["this tensor, "])
_ELEMENTS = re.compile(r"expected (\S+?),? (?:\(bytes[^)]*\), )?got ([^\s;]+)")


class Symptom(NamedTuple):
    outcome: Outcome
    kind: str  # In plain words.
    message: str  # Without its particulars. Empty if it only tells the kind.
    hint: str  # The mistake that gives exactly this data, if the judge has found one.
    rule: str

    @property
    def is_definite(self) -> bool:
        """Whether this is wrong data of a kind that only some bugs give."""
        return self.outcome in WITH_DATA and self.kind not in _VAGUE


def symptom(result: Result) -> Symptom:
    verdict = result.verdict
    if verdict.outcome is Outcome.FALSE_ACCEPT:  # Each rule is a check of its own.
        rule = verdict.rule or result.case.rules[0]
        return Symptom(verdict.outcome, _OF_OUTCOME[verdict.outcome], "", "", rule)
    kind, message = _OF_OUTCOME.get(verdict.outcome, str(verdict.outcome)), _masked(verdict)
    if verdict.outcome in WITH_DATA:
        found = (words for sign, words in _KINDS.items() if re.search(sign, verdict.detail))
        known = next(found, None)
        kind, message = (known, "") if known else (kind, message[:_LONGEST_WORDING])
    hint = re.sub(r"the data of .*", "the data of another tensor", verdict.cause)
    return Symptom(verdict.outcome, kind, message, hint, verdict.rule or "")


def look(verdict: Verdict) -> str:
    """What wrong data looks like, in more detail than its kind."""
    if not (elements := _ELEMENTS.match(verdict.detail)):
        return _masked(verdict)
    right, got = elements.groups()
    if re.sub("[-+]", "", right) == re.sub("[-+]", "", got):
        return "another sign"
    with suppress(ValueError, OverflowError):
        if not complex(got):
            return "zero"
        if cmath.isclose(complex(right), complex(got), rel_tol=0.01):
            return "rounded"
    return "another number"


def _masked(verdict: Verdict) -> str:
    text = verdict.detail[:_LONGEST_MESSAGE]
    if verdict.outcome not in WITH_DATA:
        text = _QUOTED_MESSAGE.sub(r"\1\3", text)
    text = _PARTICULARS.sub("#", _PREAMBLE.sub("", text))
    return re.sub(r"#[#\W]*", "# ", text)[: 3 * _LONGEST_WORDING]
