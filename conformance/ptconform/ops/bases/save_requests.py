"""What a writer is asked to save."""

from typing import Any

from ptconform.building.traits import Traits
from ptconform.values.graphs import Grapher
from ptconform.values.model import content, elements

_BULKY_BYTES = 1 << 14  # A request has them as hex, and twice.


def fields(value: Any) -> dict[str, Any]:
    grapher = Grapher(elements)
    return {"value": grapher.node(value), "storages": storages_of(grapher)}


def is_bulky(script: Traits) -> bool:
    return script.is_bulky or script.weight > _BULKY_BYTES


def storages_of(grapher: Grapher) -> list[str]:
    return [content(memory).to_bytes().hex() for memory in grapher.memories]
