"""torch.nn.Module, as far as its pickle and its state dict show it."""

from collections import OrderedDict
from collections.abc import Collection
from typing import Any

from ptref import Global, Object, Tensor

MODULE = Global("torch.nn.modules.module", "Module")
PARTS = ("_parameters", "_buffers", "_modules")
_NON_PERSISTENT = "_non_persistent_buffers_set"
_LATER_HOOKS = (
    "_forward_hooks", "_forward_hooks_with_kwargs", "_forward_hooks_always_called",
    "_forward_pre_hooks", "_forward_pre_hooks_with_kwargs", "_state_dict_hooks",
    "_state_dict_pre_hooks", "_load_state_dict_pre_hooks", "_load_state_dict_post_hooks",
)  # fmt: skip


def new() -> Object:
    state: dict[str, Any] = {
        "training": True,
        "_parameters": {},
        "_buffers": {},
        _NON_PERSISTENT: set(),
        "_backward_pre_hooks": OrderedDict(),
        "_backward_hooks": OrderedDict(),
        "_is_full_backward_hook": None,
        **{name: OrderedDict() for name in _LATER_HOOKS},
        "_modules": {},
    }
    return Object(MODULE, state=state, new=True)


def is_module(value: Any) -> bool:
    """Of whatever class, since only its state shows that it derives from nn.Module."""
    state = value.state if isinstance(value, Object) else None
    is_like = isinstance(state, dict) and all(isinstance(state.get(p), dict) for p in PARTS)
    return is_like or (isinstance(value, Object) and value.callable == MODULE)


def put(module: Object, name: str, value: Any) -> None:
    if is_module(value):
        module.state["_modules"][name] = value
    elif getattr(value, "is_parameter", False):
        module.state["_parameters"][name] = value
    else:
        module.state[name] = value


def register_buffer(
    module: Object, name: str, tensor: Tensor | None, persistent: bool = True
) -> None:
    module.state["_buffers"][name] = tensor
    if not persistent:
        module.state[_NON_PERSISTENT].add(name)


def non_persistent(value: Object) -> Collection[Any]:
    """The names of the buffers that a module's state dict leaves out."""
    names = value.state.get(_NON_PERSISTENT) if isinstance(value.state, dict) else None
    match names:
        case set():
            return names
        case Object(args=(list(items),)):  # dill makes the class set by a call.
            return items
    return ()


def add_module(module: Object, name: str, child: Object | None) -> None:
    module.state["_modules"][name] = child


def holding(tensors: dict[str, Tensor]) -> Object:
    """A module with these Parameters and buffers, and the submodules that their names imply."""
    root = new()
    for dotted, tensor in tensors.items():
        *path, name = dotted.split(".")
        module = root
        for step in path:
            if step not in module.state["_modules"]:
                add_module(module, step, new())
            module = module.state["_modules"][step]
        (register_parameter if tensor.is_parameter else register_buffer)(module, name, tensor)
    return root


def register_parameter(module: Object, name: str, tensor: Tensor | None) -> None:
    module.state["_parameters"][name] = tensor


def state_dict(module: Object) -> OrderedDict[str, Tensor]:
    state: OrderedDict[str, Tensor] = OrderedDict()
    metadata = vars(state)["_metadata"] = OrderedDict()
    waiting = [("", module)]
    while waiting:
        prefix, each = waiting.pop()
        metadata[prefix[:-1]] = {"version": 1}
        for name, t in (each.state["_parameters"] | each.state["_buffers"]).items():
            if t is not None and name not in non_persistent(each):
                view = (t.offset, t.shape, t.stride, t.conj, t.neg)
                state[prefix + name] = Tensor(t.storage, t.dtype, *view)
        if len(metadata) > 10_000:
            raise ValueError("a module holds itself")
        children = reversed(each.state["_modules"].items())
        waiting += [(f"{prefix}{name}.", child) for name, child in children if child is not None]
    return state
