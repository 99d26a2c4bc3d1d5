"""Adding to a profile by editing its text, so that comments and layout survive."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from ptconform.adapter.profile import ProfileFile
from ptconform.errors import SetupError
from ptconform.files import yaml_document, yaml_edits
from ptconform.files.yaml_document import Document, as_list
from ptconform.files.yaml_edits import Edit
from ptconform.files.yaml_mistakes import Steps


def extended(
    path: Path,
    *,
    claims: Sequence[str],
    cases: Sequence[str],
    known_failures: str,
    release: str | None = None,
) -> bytes:
    """The file with more claims and folders of cases, and with `known_failures` if it has none.

    The claims go to `release`, since a run shows nothing about the others.
    """
    saved = yaml_document.read(path, scalars_as_text=True)
    expected = saved.decode(dict[str, Any])
    if "command" not in expected:  # It was read before, but that was minutes ago.
        raise saved.error("expected the key command")
    old_cases = expected.get("cases", [])
    at, mapping = _claims_mapping(saved, expected, release)
    lists = [
        (at, mapping, "claims", as_list(mapping.get("claims", [])), claims),
        ((), expected, "cases", [old_cases] if isinstance(old_cases, str) else old_cases, cases),
    ]
    steps: list[Callable[[Document], Edit]] = []
    if "known_failures" not in expected:
        expected["known_failures"] = known_failures
        steps.append(partial(yaml_edits.with_value, key="known_failures", value=known_failures))
    for place, holder, key, held, more in lists:
        if more:
            holder[key] = [*held, *more]
            steps.append(partial(_with_items, at=place, key=key, items=more, held=held))
    if not steps:
        return path.read_bytes()
    text = yaml_edits.editable(saved).text
    try:
        for step in steps:  # One at a time, since several may add to the end.
            text = yaml_edits.applied(text, [step(yaml_document.parse(path, text))])
        is_right = yaml_document.parse(path, text, scalars_as_text=True).data == expected
    except SetupError:
        is_right = False
    if not is_right:
        raise SetupError(
            f"{path}: cannot add to a profile of this layout, so nothing was written; "
            "write claims and cases as plain lists, without anchors or aliases"
        )
    return saved.encode(text)


def _claims_mapping(
    saved: Document, profile: dict[str, Any], release: str | None
) -> tuple[Steps, dict[str, Any]]:
    """The mapping that holds the claims, and its place."""
    if release is None:
        return (), profile
    for index, each in enumerate(saved.decode(ProfileFile).releases):
        if each.name == release:
            return ("releases", index), profile["releases"][index]
    raise saved.error(f"expected the release {release}", "releases")


def _with_items(
    document: Document, at: Steps, key: str, items: Sequence[str], held: Sequence[str]
) -> Edit:
    return yaml_edits.with_items(replace(document, root=document.node(*at)), key, items, held)
