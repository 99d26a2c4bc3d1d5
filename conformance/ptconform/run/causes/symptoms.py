"""How a case failed, without the names and numbers that differ from case to case."""

import re
from typing import NamedTuple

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
_VAGUE = (_KINDS["not refused, nor read"], _KINDS["this tensor, "])


class Symptom(NamedTuple):
    outcome: Outcome
    kind: str  # In plain words.
    wording: str  # The message, without its particulars.
    hint: str  # The mistake that gives exactly this data, if the judge has found one.
    rule: str

    @property
    def is_distinct(self) -> bool:
        """Whether it tells more than its kind, as a message or a hint does."""
        return bool(self.hint) or self.wording != self.kind

    @property
    def is_vague(self) -> bool:
        """Whether nearly any bug could show like this."""
        return self.kind in _VAGUE


def symptom(verdict: Verdict) -> Symptom:
    kind = _OF_OUTCOME.get(verdict.outcome, str(verdict.outcome))
    wording = re.sub(r"#[#\W]*", "# ", _PARTICULARS.sub("#", _message(verdict)))
    if verdict.outcome in WITH_DATA:
        found = (words for sign, words in _KINDS.items() if re.search(sign, verdict.detail))
        if known := next(found, None):
            kind = wording = known
    hint = re.sub(r"the data of .*", "the data of another tensor", verdict.cause)
    most = _LONGEST_WORDING * (1 if verdict.outcome in WITH_DATA else 3)
    return Symptom(verdict.outcome, kind, wording[:most], hint, verdict.rule or "")


def _message(verdict: Verdict) -> str:
    text = verdict.detail[:_LONGEST_MESSAGE]
    if verdict.outcome not in WITH_DATA:
        text = _QUOTED_MESSAGE.sub(r"\1\3", text)
    return _PREAMBLE.sub("", text)
