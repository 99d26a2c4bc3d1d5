"""The part of a value that `--only` takes. Names are those of `ptref.tensors`, for any value."""

import fnmatch
import re
from collections import OrderedDict
from collections.abc import Callable, Sequence
from typing import Any

from ptconform.file_tools.converting.converter import DEEPEST
from ptref import Size
from ptref.distributed.index import Item, WholeTensor
from ptref.limits import Limits
from ptref.values.walk import NO_KEY, key_name, named_steps

NOTHING = object()

_CHARACTERS_PER_STEP = 256


class Selection:
    """A glob takes each value whose name it matches, and all that is named below such a name."""

    def __init__(self, globs: Sequence[str]) -> None:
        self.globs = globs
        self._patterns = {
            glob: re.compile(f"{fnmatch.translate(glob)}|{fnmatch.translate(f'{glob}.*')}")
            for glob in globs
        }
        self._fixed_starts = [re.split(r"[*?\[]", glob)[0] for glob in globs]

    def matching(self, name: str) -> list[str]:
        return [glob for glob, pattern in self._patterns.items() if pattern.match(name)]

    def may_take(self, entry: WholeTensor | Item) -> bool:
        """Of a distributed checkpoint. The names within a value show only when it is read."""
        may_hold_some = isinstance(entry, Item) and self.may_match_after(f"{entry.name}.")
        return may_hold_some or bool(self.matching(entry.name))

    def may_match_after(self, prefix: str) -> bool:
        return any(prefix.startswith(s) or s.startswith(prefix) for s in self._fixed_starts)


class Pruner:
    """Copies the containers on the way to what is selected, without their other items.

    An object has names within it only once it is converted. `names_within` gives that form of it,
    and the object is kept whole if something in there is selected.
    """

    def __init__(
        self, selection: Selection, limits: Limits, names_within: Callable[[Any], Any] | None = None
    ) -> None:
        self.matched: set[str] = set()
        self._selection, self._limits, self._names_within = selection, limits, names_within
        self._seen: set[int] = set()
        self._above: set[int] = set()

    def prune(self, value: Any, prefix: str = "") -> Any:
        """NOTHING if no part of it is selected. A prefix that is not empty ends in a dot."""
        if id(value) in self._above or not self._selection.may_match_after(prefix):
            return NOTHING
        if len(self._above) == DEEPEST:  # The converter names it as a loss.
            return value
        if not _is_container(value):
            inner = self._names_within(value) if self._names_within else None
            is_wanted = _is_container(inner) and self.prune(inner, prefix) is not NOTHING
            return value if is_wanted else NOTHING
        steps = len(value) * ((id(value) in self._seen) + len(prefix) // _CHARACTERS_PER_STEP)
        self._limits.spend("repeats", steps, "the steps through the names that it repeats")
        self._seen.add(id(value))
        self._above.add(id(value))
        items = [self._item(key, item, prefix) for key, item in named_steps(value)]
        self._above.remove(id(value))
        return NOTHING if all(item is NOTHING for item in items) else _with_items(value, items)

    def _item(self, key: Any, item: Any, prefix: str) -> Any:
        if key is NO_KEY:
            return self.prune(item, prefix)
        name = prefix + key_name(key)
        if not (globs := self._selection.matching(name)):
            return self.prune(item, f"{name}.")
        self.matched.update(globs)
        if len(self.matched) < len(set(self._selection.globs)):
            self.prune(item, f"{name}.")  # Another glob may match only within it.
        return item


def _is_container(value: Any) -> bool:
    return isinstance(value, dict | list | tuple) and not isinstance(value, Size)


def _with_items(container: Any, items: list[Any]) -> Any:
    """In a list, None keeps the place of an item that is left out, and so the names of the rest."""
    if not isinstance(container, dict):
        kept = [None if item is NOTHING else item for item in items]
        return tuple(kept) if isinstance(container, tuple) else kept
    pairs = (pair for pair in zip(container, items, strict=True) if pair[1] is not NOTHING)
    if not isinstance(container, OrderedDict):
        return dict(pairs)
    made = OrderedDict(pairs)
    vars(made).update(vars(container))
    return made
