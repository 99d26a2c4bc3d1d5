"""Making text from files and adapters fit to show."""

import re
import shlex
import sys
from collections.abc import Iterable, Sequence

# Control codes, line separators, direction overrides, and what XML or UTF-8 cannot hold.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
# What starts a command in the log of GitHub Actions, Azure Pipelines or TeamCity.
_LOG_COMMAND = re.compile(r"^\s*:(?=:)|#(?=#[a-z]{0,8}\[)")


def plain(text: str) -> str:
    """One line that a terminal, a CI server or an XML parser can take only as text."""
    text = _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], text)
    if "::" in text or "##" in text:
        return _LOG_COMMAND.sub(lambda match: f"{match[0][:-1]}\\x{ord(match[0][-1]):x}", text)
    return text


def plain_lines(text: str) -> list[str]:
    return [plain(line) for line in re.split(r"\r?\n", text)]


def shell_line(words: Iterable[str]) -> str:
    """A command for the system's shell, which on Windows is cmd.exe."""
    return " ".join(map(_cmd_word if sys.platform == "win32" else shlex.quote, words))


def _cmd_word(word: str) -> str:
    """`subprocess.list2cmdline` quotes for the program alone, and leaves `&` and `%` to cmd.exe."""
    if re.fullmatch(r"[\w+:./\\-]+", word):
        return word
    # cmd.exe expands %NAME% even within quotes, and takes \" for their end, which "" is not.
    parts = (re.sub(r'(\\+)(?="|\Z)', r"\1\1", part) for part in word.split("%"))
    return "^%".join('"' + part.replace('"', '""') + '"' for part in parts)


def brief(text: str, limit: int = 300) -> str:
    return text if len(text) <= limit else f"{text[:limit]}... ({len(text)} characters)"


def abridged(items: Sequence[str], most: int) -> list[str]:
    """The first ones, and then a count of the others."""
    return [*items[:most], *[f"and {len(items) - most} more"] * (len(items) > most)]


def listed(items: Sequence[str], most: int) -> str:
    """The same on one line."""
    return ", ".join(abridged(items, most))


def quoted(name: str | bytes) -> str:
    text = name if isinstance(name, str) else name.decode("utf-8", "surrogateescape")
    return repr(text) if len(text) <= 80 else f"{text[:60]!r}... ({len(text)} characters)"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def first_difference(expected: bytes, got: bytes) -> str:
    at = next((i for i, (a, b) in enumerate(zip(expected, got, strict=False)) if a != b), None)
    sizes = f"expected {len(expected)} bytes, got {len(got)}"
    if at is None:
        return sizes
    bytes_there = f"expected {expected[at : at + 8].hex(' ')}, got {got[at : at + 8].hex(' ')}"
    return f"from byte {at}, {bytes_there}" + ("" if len(expected) == len(got) else f"; {sizes}")
