"""Implementations with one mistake each, and legal ones, by which the cases are measured.

They share no code with the suite, so that they cannot share its misreadings of the specification.
Each chapter of the container has a module of mutants, and checkpoints and modules a package each.
"""

from mutants import debug_filter, names, padding, records, serialization_id, versions, zip32, zip64
from mutants.adapter import answerer
from mutants.reader import Reader
from mutants.registry import MUTANTS
from mutants.variants import VARIANTS
from mutants.writer import Writer

CHAPTERS = (debug_filter, names, padding, records, serialization_id, versions, zip32, zip64)

correct = answerer(Reader, Writer)

__all__ = ["CHAPTERS", "MUTANTS", "VARIANTS", "correct"]
