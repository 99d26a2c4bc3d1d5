"""What `inspect` has found, as lines for people. They are not yet safe to print."""

from collections.abc import Iterator

from ptconform.file_tools.inspecting.document import Document
from ptconform.file_tools.inspecting.outline import Node
from ptconform.file_tools.opening import title_of
from ptconform.quoting import counted

_COLUMNS = ("offset", "size", "items", "method", "crc")


def lines(document: Document) -> Iterator[str]:
    for save in document["saves"]:
        facts = {
            "format": ", in ".join([title_of(save["format"]), *document["compression"][::-1]]),
            "at byte": save["offset"] if len(document["saves"]) > 1 else None,
            "version": save["version"],
            "id": save["id"],
            "folder": save.get("folder"),
            "byte order": save.get("byte_order"),
            "layout": save.get("layout"),
            "models": ", ".join(save.get("models", ())) or None,
            "bytecode": save.get("bytecode_version"),
            "functions": ", ".join(save.get("functions", ())) or None,
            "extra files": ", ".join(save.get("extra_files", ())) or None,
            "tensors": None if save.get("tensors") is None else f"{len(save['tensors']):,}",
        }
        yield from (f"{label:<12} {each}" for label, each in facts.items() if each is not None)
        if "value" in save:
            yield ""
            yield from _tree(save["value"], "")
        if save["records"]:
            yield ""
            yield from _records(save["records"])
        yield from [""] * (save is not document["saves"][-1])


def _tree(node: Node, indent: str) -> Iterator[str]:
    yield indent + (f"{node['key']}: " if "key" in node else "") + _summary(node)
    for item in node.get("items", ()):
        yield from _tree(item, f"{indent}  ")
    if "items" in node and "left_out" in node:
        yield f"{indent}  (and {counted(node['left_out'], 'more item')})"


def _summary(node: Node) -> str:
    if "same_as" in node:
        return f"the {node['type']} #{node['same_as']} again"
    if "value" in node:
        if node["type"] in ("none", "bool", "int", "float", "bytes"):
            return str(node["value"])
        return repr(node["value"]) if node["type"] == "str" else f"{node['type']} {node['value']}"
    words = [node["type"]] if node["type"] != "tensor" else []
    words += [node.get("layout") or node["kind"]] if node.get("kind", "dense") != "dense" else []
    words += [node[key] for key in ("dtype", "class") if node.get(key)]
    words += [str(list(node["shape"]))] if node.get("shape") is not None else []
    words += [flag for flag in ("parameter", "requires_grad", "conj", "neg") if flag in node]
    words += [f"on {node['device']}"] if node.get("device", "cpu") != "cpu" else []
    words += [f"in {node['storage']}"] if node.get("storage") else []
    words += [f"offset {node['offset']} stride {list(node['stride'])}"] if "stride" in node else []
    words += [f"#{node['id']}"] if "id" in node else []
    if "left_out" in node and "items" not in node:
        words.append(f"({counted(node['left_out'], 'item')} not shown)")
    return " ".join(words)


def _records(records: list[Document]) -> Iterator[str]:
    columns = [key for key in _COLUMNS if key in records[0]]
    rows = [columns] + [[str(record[key]) for key in columns] for record in records]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row, name in zip(rows, ["name", *(record["name"] for record in records)], strict=True):
        yield "  ".join([*(cell.rjust(n) for cell, n in zip(row, widths, strict=True)), name])
