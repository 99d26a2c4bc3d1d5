"""Requests and replies. Most ops are a list of calls; the others have one result."""

import binascii
import re
from collections.abc import Callable, Sequence, Sized
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, Literal, NamedTuple

import msgspec

from ptconform.quoting import brief, quoted
from ptconform.schemas import terms, values
from ptconform.schemas.terms import Schema
from ptconform.verdict import Outcome

Message = dict[str, Any]

_SECONDS_PER_MIB = 2  # For a loader that takes each element in a slow language.
_REPLY_PER_BYTE = 16  # As hex, from a loader that widens a byte to a double.


class AdapterError(Exception):
    """The adapter crashed, timed out or broke the protocol. None of these is a refusal."""

    def __init__(self, outcome: Outcome, detail: str) -> None:
        super().__init__(detail)
        self.outcome = outcome
        self.detail = detail


class ReplyAllowance(NamedTuple):
    """What one reply may take, beyond the profile's own figures."""

    time_outs: float = 1
    data_mib: int = 0  # Of the tensors that the request is about.

    def seconds(self, time_out: float) -> float:
        return self.time_outs * time_out + _SECONDS_PER_MIB * self.data_mib

    def reply_mib(self, usual: int) -> int:
        return usual + _REPLY_PER_BYTE * self.data_mib


def protocol_error(detail: str) -> AdapterError:
    return AdapterError(Outcome.PROTOCOL_ERROR, detail)


@dataclass(frozen=True)
class ValueType:
    description: str
    accepts: Callable[[Any], bool]
    schema: Schema


def left_to_judge(schema: Schema) -> ValueType:
    return ValueType("any value, which its judge checks", lambda value: True, schema)


def from_hex(value: object) -> bytes | None:
    try:
        return binascii.a2b_hex(value) if isinstance(value, str) else None
    except ValueError:
        return None


def _is_hex(value: object) -> bool:
    return from_hex(value) is not None


def list_of(description: str, accepts: Callable[[Any], bool], schema: Schema) -> ValueType:
    def accepts_all(value: object) -> bool:
        return isinstance(value, list) and all(map(accepts, value))

    return ValueType(f"a list of {description}", accepts_all, terms.list_of(schema))


NULL = ValueType("null", lambda value: value is None, terms.NULL)
BOOLEAN = ValueType("true or false", lambda value: isinstance(value, bool), terms.BOOLEAN)
NUMBER = ValueType("a number", lambda value: type(value) in (int, float), terms.WHOLE)
TEXT = ValueType("a string", lambda value: isinstance(value, str), terms.TEXT)
HEX = ValueType("a string of hex digit pairs", _is_hex, terms.HEX)
TEXTS = list_of("strings", TEXT.accepts, terms.TEXT)
HEXES = list_of("hex strings", _is_hex, terms.HEX)
GRAPH = left_to_judge(values.NODE)
TENSORS = left_to_judge(values.TENSORS)


class Call(
    msgspec.Struct,
    frozen=True,
    forbid_unknown_fields=True,
    tag_field="call",
    tag=lambda name: re.sub("(?<!^)(?=[A-Z])", "_", name).lower(),
):
    """One call as it is sent. Its name is the class's, in snake case."""

    value_type: ClassVar[ValueType] = NULL

    @property
    def call(self) -> str:
        return str(self.__struct_config__.tag)

    def __str__(self) -> str:
        words = [self.call]
        for key, value in msgspec.structs.asdict(self).items():
            if key == "hex":
                words.append(f"{len(value) // 2} bytes" if len(value) > 32 else f"hex={value}")
            else:
                words.append(quoted(value) if key == "name" else f"{key}={value}")
        return " ".join(words)


class Answer(NamedTuple):
    kind: Literal["value", "rejected", "unsupported"]
    content: Any  # The value, or the reason.


# One answer for each call, or one that refuses the request as a whole.
Reply = list[Answer] | Answer


_NULL = Answer("value", None)  # Nearly every answer of a writer.
_NULL_RESULT = {"value": None}


def request(op: str, path: Path, calls: Sequence[Call]) -> Message:
    return {"op": op, "path": str(path), "calls": msgspec.to_builtins(calls)}


def parse_reply(reply: Message, calls: Sequence[Call]) -> Reply:
    whole = _parse_answer(reply, "results", "the reply")
    if whole.kind != "value":
        return whole
    results = whole.content
    if not isinstance(results, list) or len(results) != len(calls):
        got = len(results) if isinstance(results, list) else brief(repr(results), 60)
        raise protocol_error(
            f"expected a list of {len(calls)} results, one for each call, got {got}"
        )
    answers = []
    for call, result in zip(calls, results, strict=True):
        answer = _NULL if result == _NULL_RESULT else _parse_answer(result, "value", call)
        if answer.kind == "value" and not call.value_type.accepts(answer.content):
            got = brief(repr(answer.content), 60)
            raise protocol_error(
                f"{call}: the value must be {call.value_type.description}, got {got}"
            )
        answers.append(answer)
    return answers


def for_each_call(reply: Reply, calls: Sized) -> list[Answer]:
    """A refusal of the whole request answers each of its calls."""
    return [reply] * len(calls) if isinstance(reply, Answer) else reply


def parse_result(reply: Message, key: str) -> Answer:
    """The reply of an op with one result, which is under `key`."""
    return _parse_answer(reply, key, "the reply")


def _parse_answer(message: object, result_key: str, subject: object) -> Answer:
    """Keys that hold null count as absent, since typed languages send every key of a struct."""
    if isinstance(message, dict):
        if message.get("error") is not None:
            raise protocol_error(f"the adapter reports an error: {brief(str(message['error']))}")
        given = [
            key for key in (result_key, "rejected", "unsupported") if message.get(key) is not None
        ]
        if given == [result_key] or (not given and result_key in message):
            return Answer("value", message[result_key])
        if len(given) == 1:
            kind: Any = given[0]
            return Answer(kind, brief(str(message[kind])))
    keys = f'"{result_key}", "rejected", "unsupported" and "error"'
    raise protocol_error(
        f"{subject}: expected an object with one of {keys}, got {brief(repr(message), 100)}"
    )
