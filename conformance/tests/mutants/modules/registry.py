"""What makes a subclass of the loader or the saver of modules a mutant."""

from mutants.modules.base.adapter import answerer
from mutants.modules.base.loader import ModuleLoader
from mutants.modules.base.saver import ModuleSaver
from mutants.registry import Mutant

TENSORS, MODULE, CPP = "tensors", "read_module", "read_cpp"
RESAVE, FLAT, SAVE_CPP = "write_module", "write_flatbuffer", "write_cpp"
BOTH = (TENSORS, MODULE)

MUTANTS = []


def answer_with(subclass):
    if issubclass(subclass, ModuleLoader):
        return answerer(subclass, ModuleSaver)
    return answerer(ModuleLoader, subclass)


def mutant(rule, *ops):
    """The cases of each op have to catch it alone, since most implementations offer only one."""

    def register(subclass):
        for op in ops:
            MUTANTS.append(Mutant(subclass.__name__, rule, subclass, answer_with(subclass), (op,)))
        return subclass

    return register


def row_mutant(rule, base, row, *ops, **attributes):
    """One of a table of mutants that differ only in their attributes."""
    mutant(rule, *ops)(type(f"{base.__name__}-{row}", (base,), attributes))
