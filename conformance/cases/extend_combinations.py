"""Adds rows to the files of combinations until every pair and triple occurs: tox -e combinations

The rows that are there stay, since their ids are permanent. There are covering arrays of the
everyday values, then of each rare value among those, and then of each pair of rare values.
"""

import random
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from pathlib import Path
from typing import Any

import covertable
import yaml

from ptconform import __version__
from ptconform.cases.combinations import factors, own_rows
from ptconform.cases.combinations.factors import FACTORS_OF_OP, MODULE_FORMATS, RARE, TRIPLES, Row
from ptconform.catalog.dtypes import all_dtypes
from ptconform.files.atomic import replace_file

Domain = Mapping[str, Sequence[str]]  # Factors, each with the values that an array may use.

_CHECKPOINTS = Path(__file__).with_name("checkpoint-combinations.yaml")
_MODULES = Path(__file__).with_name("module-combinations.yaml")
_HEAD = "# Written by extend_combinations.py. docs/cases.md explains the names of the rows.\n"
_PREFIXES = {"tensors": "tensor", "write_value": "save"}
_WHY = "Code that is right for each of these conditions alone can be wrong where they meet."
# These make a case slow, so a row has them only where an array needs them.
_COSTLY = ({"1mib"}, {"1mib", "tied"})


def domains(op: str) -> Iterator[tuple[Domain, Row]]:
    """Each with the rare values that all of its rows have."""
    own = FACTORS_OF_OP[op]
    rare = [(factor, value) for factor in own for value in own[factor] if value in RARE]
    for count in (0, 1, 2):
        for fixed in map(dict, combinations(rare, count)):
            if len(fixed) < count or not factors.is_valid(*fixed.values()):
                continue
            domain = {}
            for factor in (each for each in own if each not in fixed):
                valid = [v for v in own[factor] if factors.is_valid(v, *fixed.values())]
                # Only a rare dtype can have the conj flag.
                domain[factor] = [v for v in valid if v not in RARE] or valid
            if all(domain.values()):
                yield domain, fixed


def arrays(domain: Domain, fixed: Row) -> Iterator[tuple[Domain, Domain, int]]:
    """The values that each may use, those that it covers with the fixed ones, and its strength."""
    for among in TRIPLES:
        if all(value in among.get(factor, ()) for factor, value in fixed.items()):
            part = {f: [v for v in among[f] if v in domain[f]] for f in among if f in domain}
            if all(part.values()):
                yield domain, part, 3 - len(fixed)
    if "dtype" in domain:
        # Elements of one byte hide a missing swap, and an offset that is taken for bytes.
        wide = {**domain, "dtype": [v for v in domain["dtype"] if all_dtypes()[v].size > 1]}
        yield wide, wide, 2 - len(fixed)
    yield domain, domain, 2 - len(fixed)


def extend(rows: list[Row], op: str) -> None:
    for widest, fixed in domains(op):
        for domain, part, strength in arrays(widest, fixed):
            alike = [row for row in rows if fixed.items() <= row.items() and _is_in(row, domain)]
            covered = {each for row in alike for each in _tuples(row, part, strength)}
            for made in _covering(part, strength, alike):
                if new := _tuples(made, part, strength) - covered:
                    needed = dict(cell for cells in new for cell in cells)
                    rows.append(_filled({**needed, **fixed}, domain))
                    covered |= _tuples(rows[-1], part, strength)


def _is_in(row: Row, domain: Domain) -> bool:
    return all(row[factor] in values for factor, values in domain.items())


def _tuples(row: Row, domain: Domain, strength: int) -> set[tuple[tuple[str, str], ...]]:
    return set(combinations([(f, row[f]) for f in domain if row[f] in domain[f]], strength))


def _covering(domain: Domain, strength: int, rows: list[Row]) -> list[Row]:
    """A covering array that starts with these rows."""
    presets = [{factor: row[factor] for factor in domain} for row in rows if _is_in(row, domain)]
    constraints = list(_constraints(domain))
    return list(covertable.make(domain, max(1, strength), constraints=constraints, presets=presets))


def _constraints(domain: Domain) -> Iterator[dict[str, Any]]:
    for one, other in combinations(domain, 2):
        for value in domain[one]:
            allowed = [each for each in domain[other] if factors.is_valid(value, each)]
            if allowed != domain[other]:
                conditions = [
                    {"operator": "ne", "left": one, "value": value},
                    {"operator": "in", "left": other, "values": allowed},
                ]
                yield {"operator": "or", "conditions": conditions}


def _filled(needed: Row, domain: Domain) -> Row:
    """With the other factors by chance, which brings most pairs and many further triples."""
    chooser = random.Random("-".join(sorted(needed.values())))
    avoided = [each for each in _COSTLY if not each <= set(needed.values())]
    while True:
        # The plainest value twice as often, since some implementations refuse any other.
        row = {f: chooser.choice([values[0], *values]) for f, values in domain.items()} | {**needed}
        drawn = set(row.values())
        if factors.is_valid(*drawn) and not any(each <= drawn for each in avoided):
            return row


def extend_own_rows(format_name: str) -> None:
    """Every pair, and nothing is rare."""
    path = Path(__file__).with_name(f"checkpoint-{format_name}-combinations.yaml")
    entries, domain = (
        yaml.safe_load(path.read_text("utf-8"))["tensors"],
        own_rows.FACTORS[format_name],
    )
    rows = [own_rows.row_named(n, format_name) for entry in entries for n in entry["for"]["row"]]
    covered = {each for row in rows for each in _tuples(row, domain, 2)}
    new = [row for row in _covering(domain, 2, rows) if _tuples(row, domain, 2) - covered]
    if names := [own_rows.name_of(row, format_name) for row in new]:
        entries.append(_entry(f"tensor/{format_name}", f"{format_name}-$row", names))
        _write(path, {"tensors": entries})
    print(f"{format_name}: {len(rows) + len(names)} rows, of which {len(names)} are new")


def _entry(prefix: str, combination: str, names: list[str]) -> dict[str, Any]:
    return {
        "id": f"{prefix}/combination/$row",
        "since": __version__,
        "why": _WHY,
        "combination": combination,
        "for": {"row": names},
    }


def _write(path: Path, document: dict[str, Any]) -> None:
    replace_file(path, (_HEAD + yaml.safe_dump(document, sort_keys=False, width=100)).encode())


def main() -> None:
    for format_name in own_rows.FACTORS:
        extend_own_rows(format_name)
    documents = {path: yaml.safe_load(path.read_text("utf-8")) for path in (_CHECKPOINTS, _MODULES)}
    for op in FACTORS_OF_OP:
        entries = [entry for each in documents.values() for entry in each.get(op, [])]
        rows = [factors.row_named(name, op) for entry in entries for name in entry["for"]["row"]]
        count = len(rows)
        extend(rows, op)
        added: dict[Path, list[str]] = {}
        for row in rows[count:]:
            path = _MODULES if row["format"] in MODULE_FORMATS else _CHECKPOINTS
            added.setdefault(path, []).append(factors.name_of(row))
        for path, names in added.items():
            documents[path].setdefault(op, []).append(_entry(_PREFIXES[op], "$row", names))
            _write(path, documents[path])
        print(f"{op}: {len(rows)} rows, of which {len(rows) - count} are new")


if __name__ == "__main__":
    main()
