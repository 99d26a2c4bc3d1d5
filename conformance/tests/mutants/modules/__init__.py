"""Readers and writers of modules: a correct pair in base/, and subclasses of it elsewhere."""

from mutants.modules.base.adapter import READING_OPS, SAVING_OPS, answerer
from mutants.modules.base.loader import ModuleLoader
from mutants.modules.base.saver import ModuleSaver
from mutants.modules.mistakes import (
    bytecode,
    cpp,
    declarations,
    flatbuffers,
    saving,
    saving_cpp,
    saving_flatbuffers,
    scripts,
)
from mutants.modules.registry import MUTANTS
from mutants.modules.variants import VARIANTS

TOPICS = (bytecode, cpp, declarations, flatbuffers, saving, saving_cpp, saving_flatbuffers, scripts)
OPS = READING_OPS + SAVING_OPS

correct = answerer(ModuleLoader, ModuleSaver)

__all__ = ["MUTANTS", "OPS", "TOPICS", "VARIANTS", "correct"]
