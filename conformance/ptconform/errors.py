"""The error for everything that is not the fault of the implementation under test."""

import difflib
from collections.abc import Iterable


class SetupError(Exception):
    """Wrong use or set-up. The command prints the message and exits with 2."""


class RecipeError(SetupError):
    """A case asks for a file that cannot be made."""


def suggestion(word: str, choices: Iterable[str]) -> str:
    """A question to append to a message about a misspelt word, or nothing."""
    by_lower = {choice.lower(): choice for choice in choices}
    close = difflib.get_close_matches(word.lower()[:200], by_lower, n=1)
    return f"; did you mean {by_lower[close[0]]}?" if close else ""
