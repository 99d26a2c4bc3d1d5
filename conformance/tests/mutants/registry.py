"""The decorator that makes a subclass of the reader or the writer a mutant."""

from collections.abc import Callable
from dataclasses import dataclass

from mutants.adapter import answerer
from mutants.reader import Reader
from mutants.writer import Writer


@dataclass(frozen=True)
class Mutant:
    name: str
    rule: str
    subclass: type
    answer: Callable[[dict], dict]
    ops: tuple[str, ...]  # Those whose cases have to catch it.


MUTANTS = []


def answer_with(subclass):
    if issubclass(subclass, Reader):
        return answerer(subclass, Writer)
    return answerer(Reader, subclass)


def mutant(rule):
    def register(subclass):
        op = "read_records" if issubclass(subclass, Reader) else "write_records"
        MUTANTS.append(Mutant(subclass.__name__, rule, subclass, answer_with(subclass), (op,)))
        return subclass

    return register
