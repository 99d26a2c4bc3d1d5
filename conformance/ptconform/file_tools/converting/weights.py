"""The weights of a module, and what is left behind with it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ptconform.file_tools.converting.costs import Costs
from ptconform.file_tools.converting.layers import Layer, Layers
from ptconform.file_tools.converting.losses import Loss
from ptconform.file_tools.converting.stray_tensors import Steps, TensorSearch
from ptconform.quoting import brief
from ptref import Module

_ATTRIBUTES, _TRANSIENT, _FILES = "attributes", "buffers that are not persistent", "extra files"
_STRAYS = "these are not in its state dict, so loading it needs strict=False"


@dataclass
class Weights:
    state: list[tuple[str, Any]] = field(default_factory=list)
    metadata: dict[str, dict[str, Any]] = field(default_factory=dict)
    strays: list[tuple[str, Any]] = field(default_factory=list)  # As a frozen module has.
    losses: list[Loss] = field(default_factory=list)  # Their places are within the module.
    # Names, under what they are.
    left: defaultdict[str, dict[str, None]] = field(default_factory=lambda: defaultdict(dict))

    def notes(self) -> list[str]:
        kinds = (kind for kind in (_ATTRIBUTES, _TRANSIENT, _FILES) if self.left[kind])
        left = ["code", *(f"{kind} ({', '.join(self.left[kind])})" for kind in kinds)]
        lines = [f"a module becomes its weights. Left behind: {'; '.join(left)}"]
        if self.strays:
            names = brief(", ".join(name for name, _ in self.strays))
            lines.append(f"{_STRAYS}: {names}")
        return lines


class _Visit(NamedTuple):
    module: Any
    layer: Layer
    path: str  # With a dot at its end, unless it is empty.
    key: str  # The same, as the keys of the state dict have it.


class WeightCollector:
    """One for all the modules of a file, which may share their parts."""

    def __init__(self, costs: Costs) -> None:
        self._costs, self._layers, self._steps = costs, Layers(costs), Steps(costs)

    def weights_of(self, value: Any) -> Weights | None:
        """None if it is no module, or one whose form is not known."""
        root = value.root if isinstance(value, Module) else value
        if (layer := self._layers.of(root)) is None:
            return None
        found, search = Weights(), TensorSearch(self._layers, self._steps)
        unscripted: list[tuple[str, Any]] = []
        for visit in self._tree(_Visit(root, layer, "", ""), found, search):
            found.state += self._named(visit.key, visit.layer.own)
            unscripted += self._named(visit.key, visit.layer.unscripted)
            self._add_the_rest(visit, found, search)
        found.state += unscripted
        if isinstance(value, Module):
            for name, constant in [*value.steps()][1:]:
                search.look_into(name, constant)
            found.left[_FILES] = dict.fromkeys(value.extra_files)
        found.strays = search.run([each for _, each in found.state])
        found.losses += search.losses
        found.left[_ATTRIBUTES] |= search.left
        self._costs.spend_on_text(sum(map(len, found.left[_ATTRIBUTES])))
        return found

    def _tree(self, root: _Visit, found: Weights, search: TensorSearch) -> Iterator[_Visit]:
        """In the order of state_dict(): a shared module comes once for each path to it."""
        if not root.layer.has_state:
            search.look_into("", root.module)
            return
        yield root
        above = {id(root.module): (root, iter(root.layer.children.items()))}
        while above:
            parent, waiting = above[next(reversed(above))]
            if (step := next(waiting, None)) is None:
                above.popitem()
                continue
            name, child = step
            self._costs.spend_on_name(2 * (len(parent.path) + len(name)))
            path, layer = parent.path + name, self._layers.of(child)
            if id(child) in above:  # state_dict() itself would never end.
                found.left[_ATTRIBUTES][name] = None
            elif layer is None:
                what = "a module that is saved in a form of its own"
                found.losses.append(Loss(path, what, "its keys are missing"))
                search.keep_whole(path, child)
            elif not layer.has_state:
                search.look_into(path, child)
            else:
                key = parent.key + ("" if name == parent.layer.unwrapped_child else f"{name}.")
                yield (visit := _Visit(child, layer, f"{path}.", key))
                above[id(child)] = (visit, iter(layer.children.items()))

    def _add_the_rest(self, visit: _Visit, found: Weights, search: TensorSearch) -> None:
        layer, name = visit.layer, visit.path[:-1]
        self._costs.spend_on_name(len(name))
        self._costs.spend(len(layer.doubts) + len(layer.metadata.get("spectral_norm", ())))
        found.metadata[name] = dict(layer.metadata)
        instead = "its keys may differ from those of state_dict()"
        found.losses += [Loss(name, what, instead) for what in layer.doubts]
        found.left[_TRANSIENT] |= {key: None for key, _ in self._named(visit.path, layer.transient)}
        search.look_beside_the_state(name, visit.module, layer)

    def _named(self, prefix: str, entries: dict[str, Any]) -> Iterator[tuple[str, Any]]:
        for name, value in entries.items():
            self._costs.spend_on_name(len(prefix) + len(name))
            yield prefix + name, value
