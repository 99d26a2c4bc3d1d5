"""One module without its children, however it was saved: what it gives to a state dict."""

from dataclasses import dataclass, field
from typing import Any

from ptconform.file_tools.converting import dill_calls, objects, quantized, torch_classes
from ptconform.file_tools.converting.costs import Costs
from ptconform.values import nn_modules
from ptref import AnyTensor, Global, Object, OpaqueObject, ScriptObject

_TRANSIENT = "_non_persistent_buffers_set"
_HOOKS = ("_state_dict_pre_hooks", "_state_dict_hooks")
_METHODS = ("state_dict", "_save_to_state_dict")
# What every module has. A user may have put something there.
_BOOKKEEPING = {*nn_modules.new().state, "_compiled_call_impl"} - {"training"}

_COMPILED = "torch._dynamo.eval_frame.OptimizedModule"
_TRACED = (
    "torch.fx.graph_module.reduce_graph_module",
    "torch.fx.graph_module.deserialize_graphmodule",
)
_SPECTRAL_NORM_HOOK = "torch.nn.utils.spectral_norm.SpectralNormStateDictHook"
_UNWRAPPING_HOOK = Global(
    "torch.distributed.algorithms._checkpoint.checkpoint_wrapper",
    "ActivationWrapper._post_state_dict_hook",
)
# They add only packed attributes, which are refused wherever they are.
_PACKED_WEIGHT_HOOKS = (
    "torch.ao.quantization.fx._lower_to_native_backend._save_packed_weight",
    "torch.ao.quantization.fx.graph_module._save_packed_weight",
)


@dataclass
class Layer:
    own: dict[str, Any] = field(default_factory=dict)  # Its entries of the state dict.
    children: dict[str, Any] = field(default_factory=dict)
    attributes: dict[str, Any] = field(default_factory=dict)  # All that is in no other field.
    transient: dict[str, Any] = field(default_factory=dict)  # Buffers that are not persistent.
    metadata: dict[str, Any] = field(default_factory=lambda: {"version": 1})
    # A scripted quantized layer has no entries. These are the ones that it had before scripting.
    unscripted: dict[str, Any] = field(default_factory=dict)
    unwrapped_child: str | None = None  # Its name is taken out of the keys.
    has_state: bool = True
    arguments: Any = None  # Those that its class is called with, when it is loaded.
    doubts: list[str] = field(default_factory=list)  # Signs that its state dict is another.


class Layers:
    """Each is worked out once, however often the file holds it."""

    def __init__(self, costs: Costs) -> None:
        self.costs = costs
        self._known: dict[int, Layer | None] = {}

    def of(self, value: Any) -> Layer | None:
        """None if it is no module, or one whose form is not known."""
        if not isinstance(value, Object | ScriptObject | OpaqueObject):
            return None
        if id(value) not in self._known:
            read = _pickled if isinstance(value, Object) else _scripted
            self._known[id(value)] = read(value, self.costs)
        return self._known[id(value)]


def _pickled(call: Any, costs: Costs) -> Layer | None:
    state, arguments = objects.attributes_of(call.state, costs), call.args or None
    if call.name == _COMPILED and call.args:  # The rest is the compiler's.
        return Layer(children={"_orig_mod": call.args[0]})
    if call.name in _TRACED and call.args:  # The rest is the imports of its code.
        state, arguments = objects.attributes_of(call.args[0], costs), None
    if state is None and not isinstance(call.state, tuple):
        return None
    if state is not None and not all(isinstance(state.get(p), dict) for p in nn_modules.PARTS):
        return None
    names, members = _lineage(call.callable, costs)
    kind = next((torch_classes.QUANTIZED[n] for n in names if n in torch_classes.QUANTIZED), "")
    layer = _from_tuple(kind, call.state) if state is None else _from_dict(state, costs)
    if layer is None:
        return None
    layer.arguments = arguments
    layer.has_state = not any(name in torch_classes.WITHOUT_STATE for name in names)
    unsaved = {*layer.attributes, *layer.children}
    held = {*unsaved, *(state["_buffers"] if state else ())}
    layer.metadata["version"] = _version(names, layer.attributes, members, held)
    if kind:
        layer.own |= _quantized_entries(layer, kind, costs)
    elif not call.name.startswith("torch.") and torch_classes.looks_quantized(unsaved):
        layer.doubts.append("a quantized layer of a class of its own")
    overridden = [name for name in _METHODS if name in layer.attributes or name in members]
    overridden += ["get_extra_state"] * ("get_extra_state" in members)
    layer.doubts += [f"a {name} of its own" for name in overridden]
    for name in _HOOKS:
        _apply_hooks(layer, name, costs)
    return layer


def _from_tuple(kind: str, state: Any) -> Layer | None:
    fields = quantized.FIELDS.get(kind)
    if fields and isinstance(state, tuple) and len(state) == len(fields):
        return Layer(attributes=dict(zip(fields, state, strict=True)))
    return None


def _from_dict(state: dict[Any, Any], costs: Costs) -> Layer | None:
    parameters, buffers, children = (state[part] for part in nn_modules.PARTS)
    transient = state.get(_TRANSIENT, ())
    transient = members if (members := dill_calls.set_members(transient)) is not None else transient
    if not isinstance(transient, set | frozenset | list | tuple):
        return None
    named = (state, parameters, buffers, children, transient)
    costs.spend(sum(map(len, named)))
    if not all(type(name) is str for names in named for name in names):
        return None
    layer = Layer(_without_none(parameters), _without_none(children))
    transient = set(transient)
    for name, buffer in _without_none(buffers).items():
        (layer.transient if name in transient else layer.own)[name] = buffer
    for name, value in state.items():
        if name not in (*nn_modules.PARTS, _TRANSIENT) and not _is_idle(name, value):
            layer.attributes[name] = value
    return layer


def _scripted(module: Any, costs: Costs) -> Layer | None:
    name = torch_classes.present_name(module.class_name or "")
    kind = torch_classes.QUANTIZED.get(name, "")
    if isinstance(module, OpaqueObject):
        layer = _from_tuple(kind, module.state)
    else:
        layer = _from_attributes(module, costs) if module.is_module else None
    # The others keep their weights in parameters, or cannot be unpacked.
    if layer and kind not in ("", "reference", "packed cell", "packed recurrent"):
        layer.unscripted = _quantized_entries(layer, kind, costs)
        layer.metadata["version"] = torch_classes.VERSIONS.get(name, 1)
    return layer


def _from_attributes(module: ScriptObject, costs: Costs) -> Layer:
    declared, held = module.parameters + module.buffers, module.attributes
    costs.spend(len(declared) + len(held))
    layer = Layer({name: held[name] for name in declared if isinstance(held.get(name), AnyTensor)})
    for name, value in held.items():
        if _is_scripted_module(value):
            layer.children[name] = value
        elif name not in layer.own and not _is_idle(name, value):
            layer.attributes[name] = value
    return layer


def _is_scripted_module(value: Any) -> bool:
    if isinstance(value, OpaqueObject):  # Only its name can tell.
        return torch_classes.present_name(value.class_name) in torch_classes.QUANTIZED
    return isinstance(value, ScriptObject) and value.is_module


def _without_none(values: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


def _is_idle(name: str, value: Any) -> bool:
    return name in _BOOKKEEPING and (value is None or (isinstance(value, dict) and not value))


def _lineage(cls: Any, costs: Costs) -> tuple[list[str], dict[Any, Any]]:
    """The named classes that it is or derives from, and the members of those that are by value."""
    names, members, waiting = [], dict[Any, Any](), [cls]
    while waiting:
        if isinstance(cls := waiting.pop(), Global):
            costs.spend(1)
            names.append(torch_classes.present_name(str(cls)))
        elif found := dill_calls.class_by_value(cls):
            costs.spend(1 + len(found.bases) + len(found.members))
            for name in (name for name in found.members if type(name) is str):
                members.setdefault(name, found.members[name])
            waiting += reversed(found.bases)
    return names, members


def _version(names: list[str], own: dict[str, Any], members: dict[Any, Any], held: set[str]) -> Any:
    if "_version" in own or "_version" in members:
        return own.get("_version", members.get("_version"))
    listed = (torch_classes.VERSIONS[name] for name in names if name in torch_classes.VERSIONS)
    is_torch = all(name.startswith("torch.") for name in names)
    return next(listed, 1 if names and is_torch else torch_classes.version_of_subclass(held))


def _quantized_entries(layer: Layer, kind: str, costs: Costs) -> dict[str, Any]:
    if (entries := quantized.entries(kind, layer.attributes, costs)) is None:
        layer.doubts.append("a quantized layer that lacks attributes, as a traced one does")
        return {}
    layer.attributes = {n: value for n, value in layer.attributes.items() if n not in entries}
    return entries


def _apply_hooks(layer: Layer, name: str, costs: Costs) -> None:
    """Those of PyTorch's own that are known. Nothing can be said of any other."""
    hooks = layer.attributes.get(name, {})
    for hook in hooks.values() if isinstance(hooks, dict) else [hooks]:
        costs.spend(1)
        match hook:
            case Object(state={"fn": Object(state={"name": str(weight)})}) if (
                hook.name == _SPECTRAL_NORM_HOOK
            ):
                costs.spend_on_name(len(weight))
                layer.metadata.setdefault("spectral_norm", {})[f"{weight}.version"] = 1
            case Global() if hook == _UNWRAPPING_HOOK:
                layer.unwrapped_child = "_checkpoint_wrapped_module"
            case Global() if str(hook) in _PACKED_WEIGHT_HOOKS:
                pass
            case _:
                layer.doubts.append(f"a hook in {name}")
                return
