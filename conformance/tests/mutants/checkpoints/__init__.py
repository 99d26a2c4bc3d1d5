"""Loaders and savers of checkpoints: a correct pair in base/, and subclasses of it elsewhere."""

from mutants.checkpoints.base.adapter import READING_OPS, SAVING_OPS, answerer
from mutants.checkpoints.base.loader import Loader
from mutants.checkpoints.base.saver import Saver
from mutants.checkpoints.mistakes import (
    containers,
    dtypes,
    formats,
    legacy,
    libraries,
    pickles,
    promises,
    rebuild,
    reported,
    saving,
    storages,
    streams,
    values,
    views,
)
from mutants.checkpoints.registry import MUTANTS
from mutants.checkpoints.variants import VARIANTS

TOPICS = (
    *(containers, dtypes, formats, legacy, libraries, pickles, promises, rebuild),
    *(reported, saving, storages, streams, values, views),
)
OPS = READING_OPS + SAVING_OPS

correct = answerer(Loader, Saver)

__all__ = ["MUTANTS", "OPS", "TOPICS", "VARIANTS", "correct"]
