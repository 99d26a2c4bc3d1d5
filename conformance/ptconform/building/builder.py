"""From a value and a form to a file."""

import struct
from typing import Any

from ptconform.building import compression
from ptconform.building.archives import builder as archives
from ptconform.building.archives import captures
from ptconform.building.formats.table import FORMATS
from ptconform.building.recipe import Form
from ptconform.building.scripts.evaluator import MISTAKES
from ptconform.errors import RecipeError
from ptconform.files.sparse import SparseFile, SparseFolder


def build(value: Any, form: Form, folder: str = "archive") -> SparseFile:
    """`folder` is the archive's, unless the form names another."""
    try:
        if form.replace_with is not None:
            file = SparseFile.of(archives.bytes_of(form.replace_with))
        elif form.capture:
            file = SparseFile.of(captures.verified(form.capture))
        else:
            file = FORMATS[form.format].build(value, form, folder)
    except (*MISTAKES, struct.error) as error:
        raise RecipeError(f"the checkpoint cannot be built: {error}") from None
    if form.compress:
        file = SparseFile.of(compression.compress(file, form.compress))
    file = SparseFile.joined([file, archives.bytes_of(form.suffix, b"suffix")])
    return archives.damaged(file, form.patches, form.cut)


def is_folder(form: Form) -> bool:
    return FORMATS[form.format].build_folder is not None


def build_folder(value: Any, form: Form) -> SparseFolder:
    if form.capture:
        return captures.verified_folder(form.capture)
    lay_out = FORMATS[form.format].build_folder
    assert lay_out
    try:
        return lay_out(value, form)
    except (*MISTAKES, struct.error) as error:
        raise RecipeError(f"the checkpoint cannot be built: {error}") from None
