"""From values by path to the dicts and lists that were saved (DIST-PATHS)."""

from collections.abc import Iterable
from typing import Any

from ptref.distributed.index import Path
from ptref.errors import FormatError
from ptref.limits import Limits


def nested(values: Iterable[tuple[Path, Any]], limits: Limits) -> dict[str, Any]:
    root: dict[str, Any] = {}
    made = {id(root)}  # A stored value can be a dict or a list too, and no path leads into that.
    taken: set[tuple[int, str | int]] = set()  # A stored value can be None, as a gap is.
    gaps = 0  # Places of lists that nothing has filled yet.
    for path, value in values:
        container: Any = root
        for depth, step in enumerate(path, 1):
            is_last = depth == len(path)
            is_taken = (id(container), step) in taken
            fits = id(container) in made and isinstance(container, dict) == isinstance(step, str)
            if not fits or (is_taken and is_last):
                name = ".".join(str(step)[:200] for step in path[:50])
                raise FormatError("DIST-MALFORMED", f"the path {name!r} runs into another value")
            if not is_taken:
                taken.add((id(container), step))
                if isinstance(step, int):
                    added = max(0, step + 1 - len(container))
                    limits.check("repeats", gaps := gaps + added - 1, "the gaps in its lists")
                    container += [None] * added
                container[step] = value if is_last else {} if isinstance(path[depth], str) else []
                if not is_last:
                    made.add(id(container[step]))
            container = container[step]
    return root
