"""What makes a subclass of the loader or the saver a mutant."""

from mutants.checkpoints.base.adapter import answerer
from mutants.checkpoints.base.loader import Loader
from mutants.checkpoints.base.saver import Saver
from mutants.registry import Mutant

MUTANTS = []


def answer_with(subclass):
    if issubclass(subclass, Loader):
        return answerer(subclass, Saver)
    return answerer(Loader, subclass)


def mutant(rule, op=None):
    """Only cases of one op count, since most implementations offer no other."""

    def register(subclass):
        ops = (op or ("tensors" if issubclass(subclass, Loader) else "write_value"),)
        MUTANTS.append(Mutant(subclass.__name__, rule, subclass, answer_with(subclass), ops))
        return subclass

    return register


def row_mutant(rule, base, row, op=None, **attributes):
    """One of a table of mutants that differ only in their attributes."""
    mutant(rule, op)(type(f"{base.__name__}-{row}", (base,), attributes))
