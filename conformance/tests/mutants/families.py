"""The correct implementations, from which every mutant and legal variant derives."""

from collections.abc import Callable
from dataclasses import dataclass

from mutants.checkpoints.base import adapter as checkpoints
from mutants.checkpoints.base.loader import Loader
from mutants.checkpoints.base.saver import Saver
from mutants.container.base import adapter as container
from mutants.container.base.reader import Reader
from mutants.container.base.writer import Writer
from mutants.distributed.base import FolderLoader, NoFolderWriter
from mutants.exports.base.loader import ExportLoader
from mutants.modules.base import adapter as modules
from mutants.modules.base.loader import ModuleLoader
from mutants.modules.base.saver import ModuleSaver

Answer = Callable[[dict], dict]


@dataclass(frozen=True)
class Family:
    name: str
    reader: type
    writer: type
    answerer: Callable[[type, type], Answer]
    reading_ops: tuple[str, ...]
    saving_ops: tuple[str, ...]

    @property
    def ops(self):
        return self.reading_ops + self.saving_ops

    @property
    def correct(self):
        return self.answerer(self.reader, self.writer)


def _family(name, reader, writer, adapter):
    return Family(name, reader, writer, adapter.answerer, adapter.READING_OPS, adapter.SAVING_OPS)


CONTAINER = _family("container", Reader, Writer, container)
CHECKPOINTS = _family("checkpoint", Loader, Saver, checkpoints)
MODULES = _family("module", ModuleLoader, ModuleSaver, modules)
FOLDERS = Family("folder", FolderLoader, NoFolderWriter, checkpoints.answerer, ("tensors",), ())
# Nothing saves an export, so its loader stands in the place of a saver too.
EXPORTS = Family("export", ExportLoader, ExportLoader, checkpoints.answerer, ("tensors",), ())
FAMILIES = (CONTAINER, CHECKPOINTS, MODULES, FOLDERS, EXPORTS)


def family_of(subclass):
    # The last that fits, because the classes for modules extend those for checkpoints.
    return next(each for each in FAMILIES[::-1] if issubclass(subclass, each.reader | each.writer))


def answer_with(subclass):
    """An adapter that has `subclass` in place of the correct reader or writer."""
    family = family_of(subclass)
    if issubclass(subclass, family.reader):
        return family.answerer(subclass, family.writer)
    return family.answerer(family.reader, subclass)
