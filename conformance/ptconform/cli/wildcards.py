"""Windows' shells leave `*.pt` and `~` to the program.

click would expand every argument: the glob of `--only tensor/*`, `$NAME`, and `model[1].pt` too.
"""

import glob
import os
from collections.abc import Sequence

_TAKING_MANY_FILES = ("check", "merge", "matrix")


def expanded(arguments: Sequence[str]) -> list[str]:
    words = [os.path.expanduser(w) if w.startswith(("~/", "~\\")) else w for w in arguments]
    if not words or words[0] not in _TAKING_MANY_FILES:
        return words
    return [path for word in words for path in _matches(word) or [word]]


def _matches(word: str) -> list[str]:
    """No name on Windows holds `*` or `?`, but one may hold brackets."""
    if "*" not in word and "?" not in word:
        return []
    return sorted(glob.glob(word.replace("[", "[[]"), recursive=True))
