"""What torch.load admits by default, from spec/globals.yaml and spec/weights-only.md."""

import pickletools
import re
from functools import cache
from typing import IO

import msgspec

from ptconform import locations
from ptconform.files import yaml_document
from ptref import Global

RELEASES = ("2.13", "2.16")  # Those that the table is confirmed on.


class KnownGlobal(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    role: str
    weights_only: bool
    since: str | None = None
    refused_since: str | None = None


@cache
def all_globals() -> dict[str, KnownGlobal]:
    listed = yaml_document.read_bundled(locations.SPEC / "globals.yaml").decode(list[KnownGlobal])
    return {each.name: each for each in listed}


@cache
def admitted_opcodes() -> frozenset[str]:
    chapter = (locations.SPEC / "weights-only.md").read_text("utf-8")
    return frozenset(re.split(r"```opcodes\n|```", chapter)[1].split())


def admits(name: str, release: str = RELEASES[0]) -> bool:
    """Whether or not the release has that global yet, which `is_in` tells."""
    known = all_globals().get(name)
    if known is None or not known.weights_only:
        return False
    return known.refused_since is None or _numbers(release) < _numbers(known.refused_since)


def is_in(name: str, release: str) -> bool:
    """False only for a global of the table that came later."""
    known = all_globals().get(name)
    return known is None or known.since is None or _numbers(release) >= _numbers(known.since)


def _numbers(release: str) -> list[int]:
    return [int(number) for number in release.split(".")[:2]]


def survey(pickle: IO[bytes]) -> tuple[list[str], list[str]]:
    """The opcodes and the globals of one pickle, by Python's own parser. Raises ValueError."""
    opcodes, names = {}, {}
    for opcode, argument, _ in pickletools.genops(pickle):
        opcodes[opcode.name] = True
        if opcode.name == "GLOBAL":
            module, _, name = str(argument).partition(" ")
            names[str(Global(module, name).from_python2())] = True
    return list(opcodes), list(names)


def objections(opcodes: list[str], names: list[str], release: str = RELEASES[0]) -> list[str]:
    return [f"the opcode {each}" for each in opcodes if each not in admitted_opcodes()] + [
        f"the global {each}" for each in names if not admits(each, release)
    ]
