"""Implementations with one mistake each, and legal ones, by which the cases are measured.

They share no code with the suite, so that they cannot share its misreadings of the specification.
The families are container/, checkpoints/, modules/ and exports/. Each has a correct implementation
in base/, its mutants in mistakes/, and its legal variants in variants.py. The small family in
distributed/ has one file for each of the first two. registry.py says how to declare them.
"""

import importlib
import pkgutil

from mutants.registry import MUTANTS, VARIANTS

__all__ = ["MUTANTS", "VARIANTS"]

# Importing a module registers what it declares, so a new file needs no line here.
for module in pkgutil.walk_packages(__path__, f"{__name__}."):
    importlib.import_module(module.name)
