"""Loading case files, and checking that each case stands on the specification."""

from collections.abc import Iterable, Iterator, Mapping
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import TypeVar

import msgspec

from ptconform import locations
from ptconform.building.scripts.evaluator import MISTAKES
from ptconform.cases import tables
from ptconform.cases.combinations import own_rows
from ptconform.cases.combinations.entries import entry_of
from ptconform.cases.combinations.factors import row_named
from ptconform.cases.demands import needs
from ptconform.cases.tables import Entry
from ptconform.catalog.features import all_features
from ptconform.catalog.rules import all_rules
from ptconform.errors import RecipeError, SetupError, suggestion
from ptconform.files import yaml_document
from ptconform.files.yaml_document import Document
from ptconform.files.yaml_mistakes import Steps
from ptconform.ops.interface import Case
from ptconform.ops.table import OPS, golden

Item = TypeVar("Item")

# Each stands on the one before, so the first failure of a run is the likeliest cause of the rest.
_LAYERS = ("container", "checkpoint", "module")
_FILE_KEYS = ("since", "parts")  # `parts` is a place for YAML anchors.


@cache
def bundled_cases() -> dict[str, Case]:
    paths = sorted(locations.CASES.glob("[!.]*.yaml"), key=lambda path: (_layer_of(path), path))
    return _from_documents(map(yaml_document.read_bundled, paths), {}, validate=False)


def _layer_of(path: Path) -> int:
    layer = path.stem.partition("-")[0]
    if layer not in _LAYERS:
        raise SetupError(f"{path}: expected a name that starts with one of {', '.join(_LAYERS)}")
    return _LAYERS.index(layer)


def with_own_cases(paths: Iterable[Path]) -> dict[str, Case]:
    """The bundled cases, and then those in a user's files and folders."""
    return load(_files(paths), bundled_cases(), validate=True)


def own_cases(paths: Iterable[Path], cases: dict[str, Case]) -> dict[str, Case]:
    """Those of `cases` that come from these files and folders."""
    documents = map(yaml_document.read, _files(paths))
    return {
        entry["id"]: cases[entry["id"]]
        for document in documents
        for _, _, entry in _entries(document)
    }


def _files(paths: Iterable[Path]) -> list[Path]:
    files: dict[Path, Path] = {}
    for path in paths:
        inside = sorted(
            each for each in path.rglob("*") if each.suffix.lower() in (".yaml", ".yml")
        )
        files |= {each.resolve(): each for each in (inside if path.is_dir() else [path])}
    return list(files.values())


def load(
    paths: Iterable[Path], earlier: Mapping[str, Case] = {}, *, validate: bool = False
) -> dict[str, Case]:
    """The earlier cases and the new ones, which may have their twins among the earlier.

    With `validate`, each new one is built once, so that a mistake in it is told with its place.
    """
    return _from_documents(map(yaml_document.read, paths), earlier, validate=validate)


def _from_documents(
    documents: Iterable[Document], earlier: Mapping[str, Case], *, validate: bool
) -> dict[str, Case]:
    found = [item for document in documents for item in _entries(document)]
    by_id = {str(entry.get("id")): entry for _, _, entry in found}
    cases = dict(earlier)
    for twin in {str(entry.get("twin")) for _, _, entry in found if "edit" in entry} & set(earlier):
        by_id[twin] = msgspec.json.decode(msgspec.json.encode(earlier[twin]))
    for document, at, entry in found:
        op = str(at[0])
        try:
            case = document.convert(_combined(_resolved(entry, by_id), op), OPS[op].case_type, at)
        except (ValueError, TypeError, AttributeError) as error:  # An edit of a malformed recipe.
            raise document.error(str(error), *at) from None
        if cases.setdefault(case.id, case) is not case:
            raise document.error(f"the id {case.id} is used twice", *at)
    for (document, at, _), case in zip(found, list(cases.values())[len(earlier) :], strict=True):
        for key, problem in _problems(case, cases):
            raise document.error(problem, *at, key)
        if validate and (mistake := _mistake_in(case)):
            raise document.error(mistake, *at)
    return cases


def select(cases: Mapping[str, Item], patterns: Iterable[str], kind: str = "cases") -> list[Item]:
    """The cases whose id, or a folder of it, matches any of the globs; all, given none."""
    chosen: set[str] = set()
    for pattern in patterns:
        globs = (pattern, pattern.rstrip("/") + "/*")
        matched = {name for name in cases if any(fnmatchcase(name, glob) for glob in globs)}
        if not matched:
            hint = suggestion(pattern, cases) or f"; see `ptconform list {kind}`"
            raise SetupError(
                f"no {'case' if kind == 'cases' else 'property'} matches {pattern}{hint}"
            )
        chosen |= matched
    return [case for name, case in cases.items() if not chosen or name in chosen]


def _entries(document: Document) -> Iterator[tuple[Document, Steps, Entry]]:
    sections = document.decode(dict)
    for op, entries in sections.items():
        if op in _FILE_KEYS:
            continue
        if op not in OPS:
            keys = [*OPS, *_FILE_KEYS]
            raise document.error(
                f"unknown key (expected one of {', '.join(keys)}){suggestion(str(op), keys)}", op
            )
        since = {"since": sections["since"]} if "since" in sections else {}
        for index, entry in enumerate(document.convert(entries, list[Entry], (op,))):
            try:
                expanded = tables.expand(since | entry)
            except ValueError as error:
                raise document.error(str(error), op, index) from None
            yield from ((document, (op, index), each) for each in expanded)


def _resolved(entry: Entry, by_id: dict[str, Entry]) -> Entry:
    """With `edit`, a case's archive is its twin's, changed."""
    if "edit" not in entry:
        return entry
    base = by_id.get(str(entry.get("twin")), {}).get("archive")
    if not isinstance(base, dict):
        raise ValueError("edit: expected a twin that has an archive of its own")
    rest = {key: value for key, value in entry.items() if key != "edit"}
    return rest | {"archive": tables.edited(base, entry["edit"])}


def _combined(entry: Entry, op: str) -> Entry:
    """With `combination`, a case's value, file and rules follow from the name of a row."""
    if "combination" not in entry:
        return entry
    name = str(entry["combination"])
    format_name, _, rest = name.partition("-")
    try:
        if op == "tensors" and format_name in own_rows.FACTORS:
            made = own_rows.ENTRY_OF[format_name](own_rows.row_named(rest, format_name))
        else:
            made = entry_of(row_named(name, op), op)
    except ValueError as error:
        raise ValueError(f"combination: {error}") from None
    if given := {"value", "file", "factors"} & entry.keys():
        raise ValueError(f"combination: expected no {min(given)} beside it")
    return made | {key: value for key, value in entry.items() if key != "combination"}


def _mistake_in(case: Case) -> str | None:
    try:
        needs(case)
        golden(case)
        OPS[case.op].validate(case)
    except RecipeError as error:
        return str(error)
    except MISTAKES as error:
        return f"no file can hold this value: {error!r}"
    return None


def _problems(case: Case, cases: dict[str, Case]) -> Iterator[tuple[str, str]]:
    for key, named, known in (
        ("rules", case.rules, all_rules()),
        ("features", case.features, all_features()),
        ("covered_by", filter(None, [case.covered_by]), all_features()),
    ):
        for name in named:
            if name not in known:
                kind = "rules" if key == "rules" else "features"
                yield key, f"{name} is not among the {kind}{suggestion(name, known)}"
    if case.twin is None:
        if case.expect != "accept":
            yield (
                "expect",
                "a case that can be refused needs a twin, to show that the refusal means something",
            )
    elif case.twin not in cases:
        yield "twin", f"there is no case {case.twin}"
    elif (cases[case.twin].expect, cases[case.twin].op) != ("accept", case.op):
        yield "twin", "expected a case of the same op that must be accepted"
