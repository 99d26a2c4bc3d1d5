"""Loaders with one entry missing from a table, or wrong in it. Each stands for many mutants."""

from mutants.checkpoints.base.dtypes import DTYPES
from mutants.checkpoints.base.loader import Loader
from mutants.errors import require


class LacksOpcode(Loader):
    opcode = None

    def step(self, name):
        require(name != self.opcode, "an unknown opcode")
        super().step(name)


class MisreadsArgument(Loader):
    opcode = kind = None

    def argument_kinds(self, name):
        return [self.kind] if name == self.opcode else super().argument_kinds(name)


class LacksGlobal(Loader):
    name = None

    def find_global(self, module, name):
        found = super().find_global(module, name)
        require(found.name != self.name, "an unknown global")
        return found


class SkipsCall(Loader):
    """It takes the call for some object, and so loses what that would have made."""

    name = None

    def maker_of(self, name):
        return None if name == self.name else super().maker_of(name)


class ConfusesDtype(Loader):
    right = wrong = None

    def confused(self, dtype):
        return DTYPES[self.wrong] if dtype.name == self.right else dtype

    def class_dtype(self, kind):
        return self.confused(super().class_dtype(kind))

    def named_dtype(self, dtype):
        return self.confused(super().named_dtype(dtype))


class OnlyInLegacy:
    """Put before a mutant, it confines the mistake to a second code path, for legacy streams."""

    def load(self, stream):
        if self.is_legacy(stream):
            return super().load(stream)
        self.__class__ = Loader
        return self.load(stream)


class OnlyInTar:
    def load(self, stream):
        if self.is_tar(stream):
            return super().load(stream)
        self.__class__ = Loader
        return self.load(stream)
