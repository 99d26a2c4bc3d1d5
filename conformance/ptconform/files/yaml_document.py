"""YAML as people save it, decoded strictly, with the line and column of any mistake."""

import codecs
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import yaml

from ptconform.errors import SetupError
from ptconform.files.yaml_mistakes import QUOTE_PYTHON, Key, Steps, shape_message, syntax_message

MAX_BYTES = 16 << 20
MAX_DEPTH = 40
MAX_VALUES = 1_000_000  # With every alias expanded.

_Loader: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_NULL = "tag:yaml.org,2002:null"
_ENCODINGS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",  # What `>` writes in Windows PowerShell.
    codecs.BOM_UTF16_BE: "utf-16-be",
    b"": "utf-8",
}

Shape = TypeVar("Shape")


@dataclass(frozen=True)
class Document:
    path: Path
    text: str
    root: yaml.Node | None
    data: Any
    mark: bytes = b""  # The byte order mark that the file began with.

    def encode(self, text: str) -> bytes:
        """Text whose lines end in line feeds, as this file was saved."""
        line_end = re.search(r"\r\n?|\n", self.text)
        text = text.replace("\n", line_end[0]) if line_end else text
        return self.mark + text.encode(_ENCODINGS[self.mark])

    def decode(self, shape: type[Shape]) -> Shape:
        return self.convert({} if self.data is None else self.data, shape, ())

    def convert(self, data: object, shape: type[Shape], at: Steps) -> Shape:
        """Decode `data`, which came from the place `at` in this document."""
        try:
            return msgspec.convert(data, shape, strict=False)
        except msgspec.ValidationError as error:
            message, steps = shape_message(str(error), shape)
            raise self.error(message, *at, *steps) from None

    def node(self, *steps: str | int) -> yaml.Node | None:
        """The node at that place, or the nearest one on the way to it."""
        node = self.root
        for step in steps:
            if isinstance(node, yaml.MappingNode):
                side = 0 if isinstance(step, Key) else 1
                node = next((pair[side] for pair in node.value if pair[0].value == step), node)
            elif isinstance(node, yaml.SequenceNode) and step in range(len(node.value)):
                node = node.value[int(step)]
        return node

    def error(self, message: str, *steps: str | int) -> SetupError:
        node = self.node(*steps)
        place = "".join(f"[{s}]" if isinstance(s, int) else f".{s}" for s in steps).lstrip(".")
        placed = f"{place}: {message}" if place else message
        return _error(self.path, node and node.start_mark, placed)


def read(path: Path, *, scalars_as_text: bool = False) -> Document:
    """With `scalars_as_text`, `no` and `1.10` stay as typed, and a key with no value is absent."""
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise SetupError(f"cannot read {path}: {error.strerror}") from None
    if len(raw) > MAX_BYTES:
        raise SetupError(f"{path}: the file is over the limit of {MAX_BYTES >> 20} MiB")
    mark = next(mark for mark in _ENCODINGS if raw.startswith(mark))
    text = _decode_text(path, raw.removeprefix(mark), _ENCODINGS[mark])
    return replace(parse(path, text, scalars_as_text=scalars_as_text), mark=mark)


def read_bundled(path: Path) -> Document:
    """One of the suite's own files, without the checks of `read`, which a test applies to them."""
    text = path.read_text("utf-8")
    try:
        root = yaml.compose(text, _Loader)
        return Document(path, text, root, root and _Loader("").construct_document(root))
    except yaml.YAMLError:
        return read(path)  # It tells the place.


def parse(path: Path, text: str, *, scalars_as_text: bool = False) -> Document:
    try:
        _check_limits(path, text)
        root = yaml.compose(text, _Loader)
        if root is None:
            return Document(path, text, None, None)
        _prepare(path, root, scalars_as_text)
        return Document(path, text, root, _Loader("").construct_document(root))
    except yaml.MarkedYAMLError as error:
        raise _error(path, error.problem_mark, syntax_message(error, text)) from None
    except (yaml.YAMLError, ValueError) as error:
        raise SetupError(f"{path}: not valid YAML: {str(error).splitlines()[0]}") from None


def _error(path: Path, mark: Any, message: str) -> SetupError:
    line, column = (mark.line + 1, mark.column + 1) if mark else (1, 1)
    return SetupError(f"{path}:{line}:{column}: {message}")


def _decode_text(path: Path, raw: bytes, encoding: str) -> str:
    try:
        text = raw.decode(encoding)
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise SetupError(f"{path}:{line}: this is not UTF-8; save the file as UTF-8") from None
    if "\0" in text:
        raise SetupError(f"{path}: this is not UTF-8 text; save the file as UTF-8")
    return text


def _check_limits(path: Path, text: str) -> None:
    """The parser does not recurse, so it can refuse what would overflow the composer."""
    values = 0
    open_collections: list[tuple[str | None, int]] = []
    anchored: dict[str | None, int] = {}
    for event in yaml.parse(text, _Loader):
        if isinstance(event, yaml.CollectionStartEvent):
            open_collections.append((event.anchor, values))
            anchored[event.anchor] = MAX_VALUES  # An alias within its own anchor never ends.
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = open_collections.pop()
            anchored[anchor] = values - before
        values += anchored.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
        if len(open_collections) > MAX_DEPTH:
            raise _error(path, event.start_mark, f"nested deeper than the limit of {MAX_DEPTH}")
        if values > MAX_VALUES:
            raise _error(path, event.start_mark, f"more values than the limit of {MAX_VALUES}")


def _prepare(path: Path, root: yaml.Node, scalars_as_text: bool) -> None:
    pending = [root]
    while pending:
        node = pending.pop()
        if isinstance(node, yaml.SequenceNode):
            pending += node.value
        elif isinstance(node, yaml.MappingNode):
            _check_keys(path, node)
            if scalars_as_text:
                node.value = [pair for pair in node.value if pair[1].tag != _NULL]
            pending += [part for pair in node.value for part in pair]
        elif scalars_as_text and node.value and not node.tag.endswith(":merge"):
            node.tag = "tag:yaml.org,2002:str"


def _check_keys(path: Path, mapping: yaml.MappingNode) -> None:
    seen = set()
    for key, value in mapping.value:
        if mapping.flow_style and (key.value, value.value) == ("python", ""):
            raise _error(path, mapping.start_mark, QUOTE_PYTHON)
        if not isinstance(key, yaml.ScalarNode):
            raise _error(path, key.start_mark, "expected a plain word as the key")
        if key.value in seen:
            raise _error(path, key.start_mark, f"the key {key.value} is given twice")
        seen.add(key.value)


def check_format(document: Document, newest: int) -> None:
    """Before any other check, since a newer format may have keys that this release lacks."""
    stated = document.data.get("format", newest) if isinstance(document.data, dict) else newest
    if str(stated) not in map(str, range(1, newest + 1)):
        raise document.error(
            f"expected {newest}, got {stated}; a newer format needs a newer ptconform", "format"
        )


def as_list(value: str | list[str]) -> list[str]:
    """A list, or words between spaces or commas."""
    return value.replace(",", " ").split() if isinstance(value, str) else value
