"""From the tensors that a loader gave to the first thing that is wrong with them."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ptconform.adapter.messages import protocol_error
from ptconform.judging import elements
from ptconform.judging.elements import Elements
from ptconform.judging.tensors import causes
from ptconform.judging.tensors.leaves import Leaf, Leaves
from ptconform.quoting import brief, quoted
from ptconform.verdict import Outcome, Verdict

_PLAIN = re.compile(r"[A-Za-z_]\w*(\.[A-Za-z_]\w*)*", re.ASCII)


@dataclass(frozen=True, eq=False)
class Sent:
    name: str
    elements: Elements


def parse(tensors: Any) -> list[Sent]:
    """Raises AdapterError."""
    if not isinstance(tensors, list) or not all(isinstance(each, dict) for each in tensors):
        raise protocol_error(f"expected a list of tensors, got {brief(repr(tensors), 60)}")
    if any(not isinstance(each.get("name"), str) for each in tensors):
        raise protocol_error('each tensor must have a "name", which is a string')
    return [Sent(each["name"], elements.parse(each, quoted(each["name"]))) for each in tensors]


def is_form_of(leaf: Leaf, got: Elements) -> bool:
    return any(
        form.canonical() == got.canonical()
        and (form.shape, form.widened) == (got.shape, got.widened)
        if form.widened
        else form.matches(got)
        for form in leaf.forms
    )


class _Pool:
    """The tensors that no leaf has taken yet, found by name or by content without a search."""

    def __init__(self, sent: list[Sent]) -> None:
        self.left = dict.fromkeys(sent)
        self._widenings = dict.fromkeys(each.elements.widened for each in sent)
        self._by_name: dict[str | None, list[Sent]] = defaultdict(list)
        for each in sent:
            self._by_name[each.name].append(each)

    @cached_property
    def _by_content(self) -> dict[tuple[Any, ...], list[Sent]]:
        """Most cases match by name alone, and need not hash their megabytes."""
        found = defaultdict(list)
        for each in self.left:
            found[_content(each.elements)].append(each)
        return found

    def named(self, name: str | None) -> list[Sent]:
        return [each for each in self._by_name.get(name, ()) if each in self.left]

    def take(self, leaf: Leaf, *, by_name: bool) -> Sent | None:
        if by_name:
            candidates = self.named(leaf.name)
        else:
            alike = filter(None, map(leaf.forms[0].sent_like, self._widenings))
            candidates = [each for form in alike for each in self._by_content[_content(form)]]
            # One that does not say what it was widened from may be all that fits another leaf.
            candidates.sort(key=lambda each: each.elements.dtype is None)
        found = next(
            (c for c in candidates if c in self.left and is_form_of(leaf, c.elements)), None
        )
        if found:
            del self.left[found]
        return found


def _content(got: Elements) -> tuple[Any, ...]:
    return got.shape, got.widened, got.canonical()


def fault(
    expected: Leaves, sent: list[Sent], *, by_content: bool, big_endian: bool = False
) -> Verdict | None:
    pool = _Pool(sent)
    missing = _take_required(pool, expected, by_content)
    strays = [each for each in pool.left if not _is_optional(each, expected, by_content)]
    everything = {leaf.label: leaf.value for leaf in expected.required}
    if missing:
        leaf = missing[0]
        renamed = not pool.named(leaf.name) and pool.take(leaf, by_name=False)
        if renamed:
            # A name with an index or unusual characters was more likely mangled than chosen.
            is_plain = _PLAIN.fullmatch(leaf.label)
            advice = "; if it renames on purpose, match by content" if is_plain else ""
            return _wrong(leaf.label, f"it came under the name {quoted(renamed.name)}{advice}")
        same_name = pool.named(leaf.name) or pool.named(leaf.label)
        alike = [each for each in strays if each.elements.shape == leaf.forms[0].shape]
        unnamed = alike + strays if by_content or leaf.name is None else []
        if candidates := same_name or unnamed:
            return _difference(leaf, candidates[0].elements, everything, big_endian)
        count = f"{len(missing)} of {len(expected.required)} are missing"
        if any(each.name == leaf.name for each in sent):
            count += ", and several paths have this name"
        names = ", ".join(quoted(each.name) for each in sent[:3]) + ", ..." * (len(sent) > 3)
        return _wrong(
            leaf.label, f"missing, and no error was given; {count}; got {names or 'none'}"
        )
    if strays:
        stray = strays[0]
        for leaf in expected.optional:
            if leaf.name == stray.name and not by_content:
                return _difference(leaf, stray.elements, everything, big_endian)
        is_repeat = any(is_form_of(leaf, stray.elements) for leaf in expected.required)
        problem = "one more than the paths to it" if is_repeat else "not in the file"
        shown = f"{stray.elements.dtype or stray.elements.widened} {list(stray.elements.shape)}"
        return _wrong(stray.name, f"this tensor, {brief(shown, 100)}, is {problem}")
    return None


def unmatched(
    expected: Leaves, sent: list[Sent], *, by_content: bool
) -> tuple[list[Leaf], list[Sent]]:
    """All the tensors that did not come rightly, and all that came in their place or besides."""
    pool = _Pool(sent)
    missing = _take_required(pool, expected, by_content)
    return missing, [each for each in pool.left if not _is_optional(each, expected, by_content)]


def _take_required(pool: _Pool, expected: Leaves, by_content: bool) -> list[Leaf]:
    """Gives those that are not there."""
    # Named ones first, so that no other takes a tensor of equal content from them.
    ordered = sorted(expected.required, key=lambda leaf: by_content or leaf.name is None)
    return [
        leaf
        for leaf in ordered
        if not pool.take(leaf, by_name=not by_content and leaf.name is not None)
    ]


def lacking_of_modules(expected: Leaves, sent: list[Sent]) -> Leaf | None:
    pool = _Pool(sent)
    return next((leaf for leaf in expected.of_modules if not pool.take(leaf, by_name=False)), None)


def _is_optional(sent: Sent, expected: Leaves, by_content: bool) -> bool:
    """Under its own name, a sparse tensor cannot be one of its parts."""
    own = [] if by_content else [leaf for leaf in expected.optional if leaf.name == sent.name]
    return any(is_form_of(leaf, sent.elements) for leaf in own or expected.optional)


def _wrong(name: str, detail: str, index: str = "", rule: str | None = None) -> Verdict:
    subject = brief(name, 80) if name else "the tensor"
    return Verdict(Outcome.WRONG_VALUE, subject + index, detail, rule)


def _difference(leaf: Leaf, got: Elements, others: dict[str, Any], big_endian: bool) -> Verdict:
    index, detail = elements.difference(leaf.forms[0], got)
    words, rule = causes.likely(leaf.value, got, others, big_endian=big_endian) or ("", None)
    return replace(_wrong(leaf.label, detail, index, rule), cause=words)
