"""The errors of PyYAML and msgspec, in words for someone who edits a YAML file."""

import re
from typing import Any

import msgspec
import yaml

from ptconform.errors import suggestion

_UNQUOTED_PYTHON = r"(?<![\"'])\{python}"
QUOTE_PYTHON = 'YAML takes { for the start of keys, so put text that starts "{python}" in quotes'
_YAML_WORDS = {"`object`": "keys with values", "`array`": "a list", "`str`": "text"}
Steps = tuple[str | int, ...]


class Key(str):
    """A last step that leads to the key itself, and not to its value."""


def syntax_message(error: yaml.MarkedYAMLError, text: str) -> str:
    message = "not valid YAML: " + ", ".join(filter(None, (error.context, error.problem)))
    lines = text.splitlines()
    number = error.problem_mark.line if error.problem_mark else len(lines)
    line = lines[number] if number < len(lines) else ""
    if "\t" in line[: len(line) - len(line.lstrip())]:
        return f"{message}; indent with spaces, not tabs"
    if re.search(_UNQUOTED_PYTHON, line):
        return f"{message}; {QUOTE_PYTHON}"
    if "alias" in message:
        return f"{message}; put text that starts with * in quotes"
    if line.startswith("```"):
        return f"{message}; remove the Markdown fence around it"
    if "\xa0" in "".join(lines[max(0, number - 1) : number + 1]):
        return f"{message}; this line or the one before holds a no-break space"
    if "mapping values" in message:
        return f"{message}; put text that holds ': ' in quotes"
    if "escape" in message or "hexdecimal" in message:
        return f"{message}; put text that holds a backslash in single quotes"
    return message


def shape_message(problem: str, shape: type) -> tuple[str, Steps]:
    """msgspec's message in YAML's words, and the place that it names."""
    message, _, place = problem.partition(" - at `$")
    steps: Steps = tuple(key or int(index) for key, index in re.findall(r"\.(\w+)|\[(\d+)]", place))
    there = _type_at(shape, steps)
    choices = " or ".join(map(str, getattr(there, "values", ())))
    if unknown := re.fullmatch(r"Object contains unknown field `(.*)`", message, re.DOTALL):
        keys = list(_fields(there))
        expected = f" (expected one of {', '.join(keys)})" if keys else ""
        return f"unknown key{expected}{suggestion(unknown[1], keys)}", (*steps, Key(unknown[1]))
    if missing := re.fullmatch(r"Object missing required field `(.*)`", message):
        return f"expected the key {missing[1]}", steps
    if choices and (wrong := re.fullmatch(r"Invalid enum value (.*)", message, re.DOTALL)):
        return f"expected {choices}, got {wrong[1]}", steps
    if mismatch := re.fullmatch(r"Expected `(.*)`, got `(.*)`", message):
        kinds = [f"`{kind}`" for kind in mismatch[1].split(" | ") if kind != "null"]
        message = f"Expected {' or '.join(kinds)}, got `{mismatch[2]}`"
        if kinds == ["`str`"] and mismatch[2] in ("int", "float", "bool"):
            message += f"; try {choices}" if choices else "; put it in quotes"
    for term, words in _YAML_WORDS.items():
        message = message.replace(term, words)
    return message[0].lower() + message[1:], steps


def _fields(info: Any) -> dict[str, Any]:
    return {field.encode_name: field.type for field in getattr(info, "fields", ())}


def _type_at(shape: type, steps: Steps) -> Any:
    info: Any = msgspec.inspect.type_info(shape)
    for step in steps:
        item = getattr(info, "item_type", None)
        info = _fields(info).get(step) if isinstance(step, str) else item
        options = [t for t in getattr(info, "types", ()) if t != msgspec.inspect.NoneType()]
        info = options[0] if len(options) == 1 else info
    return info
