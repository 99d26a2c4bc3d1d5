"""Every mutant and every legal variant, and the decorators that declare them.

Both take a subclass of a family's reader or writer, and the ops on which it is tried. The default
is the family's first op for reading, or for saving.

A mutant comes with a new rule, or with a kind of mistake that the cases once missed. One that
repeats another for a further dtype, opcode or call adds only time.
"""

from dataclasses import dataclass

from mutants.families import Answer, Family, answer_with, family_of

EVERY_FEATURE = (
    "*",
    "tensors.cycles",
    "tensors.export",
    "tensors.distributed",
    "bulk_write",
    "large-records",
    "failing-stream",
)


@dataclass(frozen=True)
class Implementation:
    name: str
    subclass: type
    family: Family
    answer: Answer
    ops: tuple[str, ...]


@dataclass(frozen=True)
class Mutant(Implementation):
    rule: str


@dataclass(frozen=True)
class Variant(Implementation):
    claims: tuple[str, ...]
    disclaims: tuple[str, ...]


MUTANTS: list[Mutant] = []
VARIANTS: list[Variant] = []


def mutant(rule, *ops):
    """Declares a class that breaks `rule`, and that a case which cites the rule has to catch.

    The cases of each op have to catch it alone, since most implementations offer only one.
    """

    def register(subclass):
        MUTANTS.append(Mutant(*_fields(subclass, ops), rule))
        return subclass

    return register


def row_mutant(rule, base, row, *ops, **attributes):
    """Short for `mutant` on a subclass of `base` that only sets attributes."""
    mutant(rule, *ops)(type(f"{base.__name__}-{row}", (base,), attributes))


def variant(*ops, claims=EVERY_FEATURE, disclaims=()):
    """Declares a class that takes another permitted choice. No case may fail it."""

    def register(subclass):
        VARIANTS.append(Variant(*_fields(subclass, ops), claims, disclaims))
        return subclass

    return register


def _fields(subclass, ops):
    family = family_of(subclass)
    usual = family.reading_ops if issubclass(subclass, family.reader) else family.saving_ops
    return subclass.__name__, subclass, family, answer_with(subclass), ops or usual[:1]
