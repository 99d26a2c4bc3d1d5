"""A value as the folder of a distributed checkpoint."""

from dataclasses import replace
from typing import Any, NoReturn

from ptconform.building.archives.builder import damaged
from ptconform.building.distributed import data_files, index, items
from ptconform.building.formats.interface import Format
from ptconform.building.formats.zip import FORMAT as ZIP
from ptconform.building.recipe import AS_SAVED, Form
from ptconform.files.sparse import SparseFile, SparseFolder


def _build_folder(value: Any, form: Form) -> SparseFolder:
    own = items.of(value, form.folder)
    files, places = data_files.laid_out(own, form, ZIP.build)
    if form.folder.variant == "ranks":
        for rank in range(1 + max(item.rank for item in own)):
            held = [item for item in own if item.rank == rank]
            files[f"__{rank}.metadata"] = SparseFile.of(index.pickled(held, places, form.folder))
    elif form.folder.variant != "hugging-face":
        files[".metadata"] = SparseFile.of(index.pickled(own, places, form.folder))
    if "stale" in form.folder.habits:
        files = _left_behind(own[-1], form) | files
    files |= {name: ZIP.build(value, AS_SAVED, "archive") for name in form.folder.strays}
    if form.patches or form.cut is not None:
        files[form.folder.damaged] = damaged(files[form.folder.damaged], form.patches, form.cut)
    return {name: files[name] for name in sorted(files) if name not in form.without}


def _left_behind(last: items.Item, form: Form) -> SparseFolder:
    """What an idle thread leaves, and an earlier save of more ranks that had their own indexes."""
    earlier = replace(last, path=("earlier",), rank=last.rank + 1)
    files, places = data_files.laid_out([earlier], form, ZIP.build)
    stale_index = SparseFile.of(index.pickled([earlier], places, form.folder))
    return files | {"__0_1.distcp": SparseFile.of(b""), "__0.metadata": stale_index}


def _no_single_file(*_: object) -> NoReturn:
    raise ValueError("it is a folder, which only the op tensors takes")


FORMAT = Format(
    _no_single_file,
    lambda form: "dcp.save({value}, checkpoint_id={target})",
    build_folder=_build_folder,
)
