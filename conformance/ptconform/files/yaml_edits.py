"""Changing a YAML file through its text, so that its comments and layout survive.

ruamel.yaml writes the whole file again. That joins wrapped lines, gives all lists one indentation,
and drops the comments within a `[list]` or above `---`.
"""

import json
import re
from collections.abc import Sequence

import yaml

from ptconform.files import yaml_document
from ptconform.files.yaml_document import Document

Edit = tuple[int, int, str]  # Start, end, and the text to put there.


def editable(document: Document) -> Document:
    """With its empty keys, and a line feed at the end of each line. `encode` restores the rest."""
    text = re.sub(r"\r\n?", "\n", document.text)
    return yaml_document.parse(document.path, text + "\n" * (text[-1:] not in ("", "\n")))


def applied(text: str, edits: Sequence[Edit]) -> str:
    for start, end, new in sorted(edits, key=lambda edit: edit[:2])[::-1]:
        text = text[:start] + new + text[end:]
    return text


def top_keys(document: Document) -> dict[str, tuple[yaml.Node, yaml.Node]]:
    if not isinstance(document.root, yaml.MappingNode):
        return {}
    return {key.value: (key, value) for key, value in document.root.value}


def new_value(key: yaml.Node, value: yaml.Node, text: str) -> Edit:
    end = max(_last(value).end_mark.index, key.end_mark.index + 1)
    return key.end_mark.index, end, f": {text}".rstrip()


def with_value(document: Document, key: str, value: str) -> Edit:
    """Gives a key at the top its value."""
    if key in top_keys(document):
        return new_value(*top_keys(document)[key], scalar(value))
    return _new_key(document, key, json.dumps(value), f" {scalar(value)}\n")


def with_items(document: Document, key: str, items: Sequence[str], held: Sequence[str]) -> Edit:
    """Adds to the list under a key at the top. `held` is what a single text there stands for."""
    text, flow = document.text, json.dumps([*held, *items])
    indent = " " * (document.root.start_mark.column + 2 if document.root else 2)

    def block(dash: str) -> str:
        return "".join(f"{dash}{scalar(item)}\n" for item in items)

    if key not in top_keys(document):
        return _new_key(document, key, flow, "\n" + block(f"{indent}- "))
    name, value = top_keys(document)[key]
    if isinstance(value, yaml.SequenceNode) and not value.flow_style:
        end = end_of(text, value)
        return end, end, block(" " * value.start_mark.column + "- ")
    if isinstance(value, yaml.SequenceNode) and value.value:
        last = value.value[-1]
        before = text[line_start(text, last.start_mark.index) : last.start_mark.index]
        gap = " " if before.strip() else f"\n{before}"
        words = map(json.dumps if last.style else scalar, items)
        return last.end_mark.index, last.end_mark.index, "".join(f",{gap}{w}" for w in words)
    if not value.value and value.start_mark.index == value.end_mark.index:
        end = end_of(text, name)
        return end, end, block(f"{indent}- ")
    is_block = getattr(value, "style", None) in ("|", ">")  # It takes its line feed with it.
    return value.start_mark.index, value.end_mark.index, flow + "\n" * is_block


def line_start(text: str, index: int) -> int:
    return text.rfind("\n", 0, index) + 1


def end_of(text: str, node: yaml.Node) -> int:
    """Just past the node's last line."""
    return text.index("\n", _last(node).end_mark.index - 1) + 1


def _new_key(document: Document, key: str, flow: str, block: str) -> Edit:
    root = document.root
    assert isinstance(root, yaml.MappingNode)
    if root.flow_style:
        end = root.value[-1][1].end_mark.index
        return end, end, f', "{key}": {flow}'
    # The mapping's own end, and not its last value's, which may be an alias of an earlier one.
    end = line_start(document.text, root.end_mark.index)
    return end, end, f"{' ' * root.start_mark.column}{key}:{block}"


def scalar(text: str) -> str:
    return text if re.fullmatch(r"[A-Za-z][\w./-]*", text, re.ASCII) else json.dumps(text)


def _last(node: yaml.Node) -> yaml.Node:
    """A block's own end lies past the comments that follow it; its last value's does not."""
    while isinstance(node, yaml.CollectionNode) and not node.flow_style:
        node = node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1]
    return node
