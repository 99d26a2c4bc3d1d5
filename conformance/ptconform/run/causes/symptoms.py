"""How a case failed, without the names and numbers that differ from case to case."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass

from ptconform.verdict import Outcome, Verdict

_PARTICULARS = re.compile(
    r"""(?<!\w)b?'[^']*'|"[^"]*"|`[^`]*`|\[[^\]]*\]|\S*/\S+|\b[0-9a-f]{2}( [0-9a-f]{2})+\b"""
    r"|[\w.+-]*\d[\w.+-]*|\b(nan|inf|[Tt]rue|[Ff]alse)\b"
)
_ELEMENT = re.compile(
    r"expected (\S+)(?: \(bytes[^)]*\))?, got (\S+)(?: \(bytes[^)]*\))?(?: \((\d+) of (\d+) .*)?"
)
_SHAPES = re.compile(r"expected the shape \[(.*?)\], got \[(.*?)\]")
_LONGEST_WORDING = 60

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


@dataclass(frozen=True)
class Symptom:
    outcome: Outcome
    kind: str  # In plain words.
    wording: str  # The message, without its particulars.
    hint: str  # The mistake that gives exactly this data, if the judge has found one.
    rule: str


def symptom(verdict: Verdict) -> Symptom:
    kind = _OF_OUTCOME.get(verdict.outcome, str(verdict.outcome))
    wording = re.sub(r"#[#\W]*", "# ", _PARTICULARS.sub("#", verdict.detail[:1000]))
    if verdict.outcome in (Outcome.WRONG_VALUE, Outcome.BAD_OUTPUT):
        found = (words for sign, words in _KINDS.items() if re.search(sign, verdict.detail))
        if known := next(found, None):
            kind = wording = known
    hint = re.sub(r"the data of .*", "the data of another tensor", verdict.cause)
    most = _LONGEST_WORDING * (3 if verdict.outcome is Outcome.CRASH else 1)
    return Symptom(verdict.outcome, kind, wording[:most], hint, verdict.rule or "")


def marks(verdict: Verdict) -> frozenset[str]:
    """Finer signs of how the data is wrong. One bug often shows the same ones, but not always."""
    words = re.findall(r"[A-Za-z_][\w.]+", verdict.detail[:200].partition("; ")[0])
    if elements := _ELEMENT.fullmatch(verdict.detail):
        return frozenset(_of_elements(verdict.subject, *elements.groups()))
    if shapes := _SHAPES.match(verdict.detail):
        want, got = ([int(n) for n in re.findall(r"\d{1,30}", each)] for each in shapes.groups())
        ranks = (len(got) > len(want)) - (len(got) < len(want))
        return frozenset({f"rank {ranks}", f"count kept {math.prod(want) == math.prod(got)}"})
    if re.search("came under the name|missing, and no error|this tensor, ", verdict.detail):
        # A wrong name shows as any of these, by whether it meets another name.
        return frozenset({"names"})
    return frozenset(words)


def _of_elements(
    subject: str, want: str, got: str, wrong: str | None, total: str | None
) -> Iterator[str]:
    yield "all" if wrong and wrong == total else "some"
    yield "later" if re.search(r"\[[\d, ]*[1-9][\d, ]*\]$", subject) else "first"
    try:
        expected, sent = complex(want), complex(got)
    except ValueError:
        return
    size = max(abs(sent.real), abs(sent.imag))
    error = max(abs(sent.real - expected.real), abs(sent.imag - expected.imag))
    if not sent:
        yield "zero"
    elif sent in (-expected, expected.conjugate()):
        yield "sign"
    elif error < size / 100:
        yield "close"
    elif not 1e-9 < size < 1e9:
        yield "wild"
