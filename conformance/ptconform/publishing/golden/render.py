"""The files that stand for each case. spec/golden-files.md gives their format."""

import hashlib
import json
import posixpath
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from ptconform import __version__
from ptconform.cases import listing
from ptconform.cases.kinds import named_kinds
from ptconform.files.sparse import SparseFile
from ptconform.locations import GOLDEN_INDEX
from ptconform.ops import table
from ptconform.ops.interface import Case, Demands, Golden
from ptconform.ops.table import work_out_demands

FORMAT = 1
FOLDER_SUFFIX = ".dcp"

# The repository and the wheel hold these files. Those of the first release stay at any size.
_MOST_BYTES_OF_A_CASE = 48 << 10
_FIRST_RELEASE = "0.1.0"


def render(cases: Iterable[Case], *, large: bool) -> Iterator[tuple[str, SparseFile]]:
    """Each file's path and content. Those that take much room come only with `large`."""
    listed = []
    for case in cases:
        demands = work_out_demands(case)  # The index that is there may be out of date.
        files = _case_files(case, demands, large)
        facts = msgspec.to_builtins(demands) | {"features": sorted(demands.features)}
        facts |= {"recipe": listing.digest(case)}
        facts |= {"kinds": kinds} if (kinds := named_kinds(case)) else {}
        listed.append({"id": case.id, "op": case.op, "files": list(files), **facts})
        yield from files.items()
    yield GOLDEN_INDEX, as_json({"format": FORMAT, "suite": __version__, "cases": listed})


def _case_files(case: Case, demands: Demands, large: bool) -> dict[str, SparseFile]:
    golden = table.golden(case)
    head, own_name = head_of(case, golden, demands.features), f"{case.id}.json"
    if large or not demands.is_bulky:
        files = inputs_of(case, golden) if large or not golden.has_holes else {}
        files[own_name] = as_json(head | golden.expectation)
        is_small = sum(file.size for file in files.values()) <= _MOST_BYTES_OF_A_CASE
        if large or is_small or case.since == _FIRST_RELEASE:
            return files
    head.pop("members", None)  # A folder can have hundreds.
    return {own_name: as_json(head | {"omitted": True})}


def inputs_of(case: Case, golden: Golden) -> dict[str, SparseFile]:
    """Its file, or the files of its folder, by their paths among the golden files."""
    files = {f"{case.id}{FOLDER_SUFFIX}/{name}": f for name, f in (golden.folder or {}).items()}
    files |= {f"{case.id}.pt": golden.file} if golden.file else {}
    return {posixpath.normpath(path): file for path, file in files.items()}


def head_of(case: Case, golden: Golden, features: frozenset[str]) -> dict[str, Any]:
    """All keys of a case but those of its expectation."""
    stem = case.id.rpartition("/")[2]
    head: dict[str, Any] = {
        "id": case.id,
        "op": case.op,
        "rules": case.rules,
        "features": sorted(features),
        "why": case.why,
        "expect": case.expect,
        **({"twin": case.twin} if case.twin else {}),
        **({"large": True} if case.large else {}),
        "origin": golden.origin,
    }
    if file := golden.file:
        head |= {"file": f"{stem}.pt", **_size_and_content(file)}
    if golden.folder is not None:
        members = [{"name": name, **_size_and_content(f)} for name, f in golden.folder.items()]
        head |= {"folder": stem + FOLDER_SUFFIX, "members": members}
    return head


def _size_and_content(file: SparseFile) -> dict[str, Any]:
    if file.has_holes:
        extents = [{"offset": at, "hex": data.hex()} for at, data in file.extents]
        return {"size": file.size, "extents": extents}
    return {"size": file.size, "sha256": hashlib.sha256(file.to_bytes()).hexdigest()}


def as_json(document: dict[str, Any]) -> SparseFile:
    """One line for each key, and for each object of a list, so that diffs are short."""
    lines = []
    for key, value in document.items():
        if isinstance(value, list) and value and isinstance(value[0], dict):
            items = ",\n".join(f"  {json.dumps(item)}" for item in value)
            lines.append(f' "{key}": [\n{items}\n ]')
        else:
            lines.append(f' "{key}": {json.dumps(value)}')
    return SparseFile.of(("{\n" + ",\n".join(lines) + "\n}\n").encode())
