"""Splitting the cases over several machines."""

from collections.abc import Sequence

from ptconform.cases.demands import demands
from ptconform.ops.interface import Case


def shard(cases: Sequence[Case], index: int, count: int) -> list[Case]:
    """Part `index` of `count`, from 1. It depends only on the cases, and keeps their order."""
    if count == 1:
        return list(cases)
    families: dict[str, list[Case]] = {}
    for case in cases:
        families.setdefault(case.twin or case.id, []).append(case)

    slow = {
        name: sum(demands(case).is_bulky for case in family) for name, family in families.items()
    }
    # The slow ones are dealt out first. Then the biggest family goes to the smallest shard.
    ranked = sorted(families, key=lambda n: (-slow[n], -len(families[n]), families[n][0].op, n))
    sizes, loads = [0] * min(count, len(families)), [0] * min(count, len(families))
    chosen = set()
    for name in ranked:
        fill = loads if slow[name] else sizes
        smallest = fill.index(min(fill))
        sizes[smallest] += len(families[name])
        loads[smallest] += slow[name]
        if smallest == index - 1:
            chosen.add(name)
    return [case for case in cases if (case.twin or case.id) in chosen]
