"""Splitting the cases over several machines."""

from collections.abc import Sequence

from ptconform.ops.interface import Case


def shard(cases: Sequence[Case], index: int, count: int) -> list[Case]:
    """Part `index` of `count`, from 1. It depends only on the cases, and keeps their order."""
    if count == 1:  # Finding the slow ones evaluates every script, which takes seconds.
        return list(cases)
    families: dict[str, list[Case]] = {}
    for case in cases:
        families.setdefault(case.twin or case.id, []).append(case)

    def is_slow(family: list[Case]) -> bool:
        return any(case.is_bulky() for case in family)

    # The slow ones are dealt out first. Then the biggest family goes to the smallest shard.
    ranked = sorted(
        families.items(),
        key=lambda item: (not is_slow(item[1]), -len(item[1]), item[1][0].op, item[0]),
    )
    sizes = [0] * min(count, len(families))
    chosen = set()
    for name, family in ranked:
        smallest = sizes.index(min(sizes))
        sizes[smallest] += len(family)
        if smallest == index - 1:
            chosen.add(name)
    return [case for case in cases if (case.twin or case.id) in chosen]
