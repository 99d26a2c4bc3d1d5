"""The state of a C++ optimizer, in either layout, as Python's optimizers give their state dict.

{"state": {position: {field: value}}, "param_groups": [{"params": [position, ...], option: value}]}
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ptref.errors import FormatError, MissingKeyError
from ptref.limits import Limits, limits_for
from ptref.modules.allowed_values import refusal
from ptref.modules.model import Module, ScriptObject
from ptref.values.tensor import Tensor
from ptref.values.typed import ScriptList

VERSION = "1.5.0"
_STEPS_PER_FIELD = 4

State = dict[int, dict[str, Any]]


def _betas(value: Any) -> tuple[float, float]:
    first, second = value
    return _converted(first, float), _converted(second, float)


def _tensors(value: Any) -> ScriptList:
    return ScriptList(map(_tensor, value), "List[Tensor]")


def _tensor(value: Any) -> Tensor:
    return value if isinstance(value, Tensor) else Tensor.from_numpy(value)


# Each field with its type. libtorch takes no integer for a float.
_ADAM_OPTIONS = {"lr": float, "betas": _betas, "eps": float, "weight_decay": float, "amsgrad": bool}
_ADAM_STATE = {"step": int, "exp_avg": _tensor, "exp_avg_sq": _tensor, "max_exp_avg_sq": _tensor}
# fmt: off
_OPTIONS: dict[str, dict[str, Any]] = {
    "SGD": {
        "lr": float, "momentum": float, "dampening": float, "weight_decay": float, "nesterov": bool,
    },
    "Adagrad": dict.fromkeys(
        ("lr", "lr_decay", "weight_decay", "initial_accumulator_value", "eps"), float
    ),
    "Adam": _ADAM_OPTIONS,
    "AdamW": _ADAM_OPTIONS,
    "RMSprop": {
        "lr": float, "alpha": float, "eps": float, "weight_decay": float, "momentum": float,
        "centered": bool,
    },
    "LBFGS": {
        "lr": float, "max_iter": int, "max_eval": int, "tolerance_grad": float,
        "tolerance_change": float, "history_size": int, "line_search_fn": str,
    },
}
_STATE: dict[str, dict[str, Any]] = {
    "SGD": {"momentum_buffer": _tensor},
    "Adagrad": {"step": int, "sum": _tensor},
    "Adam": _ADAM_STATE,
    "AdamW": _ADAM_STATE,
    "RMSprop": {
        "step": int, "square_avg": _tensor, "momentum_buffer": _tensor, "grad_avg": _tensor,
    },
    "LBFGS": {
        "func_evals": int, "n_iter": int, "t": float, "prev_loss": float,
        **dict.fromkeys(("d", "H_diag", "prev_flat_grad"), _tensor),
        **dict.fromkeys(("old_dirs", "old_stps", "ro", "al"), _tensors),
    },
}
# The old layout has a list for each of these fields. The first to be there tells the optimizer.
_ADAM_LISTS = {
    "exp_avg": "exp_average_buffers", "step": "step_buffers",
    "exp_avg_sq": "exp_average_sq_buffers", "max_exp_avg_sq": "max_exp_average_sq_buffers",
}
_OLD_LISTS = {
    "Adam": _ADAM_LISTS,
    "AdamW": _ADAM_LISTS,
    "Adagrad": {"sum": "sum_buffers", "step": "step_buffers"},
    "RMSprop": {
        "square_avg": "square_average_buffers", "momentum_buffer": "momentum_buffers",
        "grad_avg": "grad_average_buffers",
    },
    "SGD": {"momentum_buffer": "momentum_buffers"},
}
# fmt: on
_OLD_LBFGS = ("d", "t", "H_diag", "prev_flat_grad", "prev_loss")
_OLD_LBFGS_LISTS = ("old_dirs", "old_stps")
_MAY_BE_NONE = ("max_eval", "line_search_fn")
_MAY_END_EARLY = ("max_exp_avg_sq", "momentum_buffer", "grad_avg")


def optimizer_state(archive: Module | ScriptObject, limits: Limits | None = None) -> dict[str, Any]:
    """The old layout has no "param_groups", and of its one group only the state (OPTIM-OLD)."""
    root = archive.root if isinstance(archive, Module) else archive
    if not isinstance(root, ScriptObject):
        raise FormatError("OPTIM-DAMAGED", "this is no archive of the C++ API")
    try:
        if "pytorch_version" in root:
            return _new_state(root, limits or limits_for())
        return {"state": _old_state(root)}
    except MissingKeyError as error:
        raise FormatError("OPTIM-DAMAGED", error.message, error.offset) from None


def _new_state(root: ScriptObject, limits: Limits) -> dict[str, Any]:
    if not isinstance(version := root["pytorch_version"], str) or version != VERSION:
        message = f"the optimizer's layout has another version than {VERSION}"
        raise FormatError("OPTIM-DAMAGED", message, root.offset)
    states, groups = root.read("state", kind=ScriptObject), []
    state: State = {}
    position = 0
    seen: set[ScriptObject] = set()

    def attributes_of(*path: str) -> dict[str, Any]:
        """Any number of keys can lead to one object."""
        if (found := root.read(*path, kind=ScriptObject)) in seen:
            limits.spend("repeats", _STEPS_PER_FIELD * len(found.attributes), "its shared fields")
        seen.add(found)
        return dict(found.attributes)

    for number in range(_size(root, "param_groups", "param_groups/size")):
        at = ("param_groups", f"param_groups/{number}")
        attributes_of(*at)
        positions = range(position, position := position + _size(root, *at, "params/size"))
        for index, each in enumerate(positions):
            if (key := root.read(*at, f"params/{index}", kind=str)) in states:  # OPTIM-KEYS
                state[each] = attributes_of("state", key)
        groups.append({**attributes_of(*at, "options"), "params": list(positions)})
    return {"state": state, "param_groups": groups}


def _number(root: ScriptObject, *path: str, kinds: str = "i") -> Any:
    tensor = root.read(*path, kind=Tensor)
    if any(length != 1 for length in tensor.shape) or tensor.numpy().dtype.kind not in kinds:
        raise FormatError("OPTIM-DAMAGED", f"{'.'.join(path)!r} is not one number", root.offset)
    return tensor.numpy().item()


def _size(root: ScriptObject, *path: str) -> int:
    if (size := int(_number(root, *path))) < 0:
        raise FormatError("OPTIM-DAMAGED", f"{'.'.join(path)!r} is negative", root.offset)
    return size


def _old_list(root: ScriptObject, name: str) -> list[Any]:
    keys = (f"{name}/{index}" for index in range(_size(root, f"{name}/size")))
    return [_number(root, k) if name == "step_buffers" else root.read(k, kind=Tensor) for k in keys]


def _old_state(root: ScriptObject) -> State:
    if "H_diag" in root:
        fields: dict[str, Any] = {name: root.read(name, kind=Tensor) for name in _OLD_LBFGS}
        fields |= {name: float(_number(root, name, kinds="f")) for name in ("t", "prev_loss")}
        return {0: fields | {name: _tensors(_old_list(root, name)) for name in _OLD_LBFGS_LISTS}}
    for lists in _OLD_LISTS.values():
        if f"{next(iter(lists.values()))}/size" in root:
            columns = {field: _old_list(root, name) for field, name in lists.items()}
            count = len(next(iter(columns.values())))
            for field, column in columns.items():
                if len(column) > count or (len(column) < count and field not in _MAY_END_EARLY):
                    message = f"the lists of the optimizer differ in length: {lists[field]}"
                    raise FormatError("OPTIM-DAMAGED", message, root.offset)
            return {
                index: {field: each[index] for field, each in columns.items() if index < len(each)}
                for index in range(count)
            }
    raise FormatError("OPTIM-DAMAGED", "the archive holds no optimizer", root.offset)


def optimizer_archive(
    state_dict: Mapping[str, Any], kind: str, *, old_layout: bool = False
) -> ScriptObject:
    """What libtorch's optimizer of this kind loads. The old layout keeps only a part of it."""
    if kind not in _OPTIONS:
        raise refusal(f"expected an optimizer of {', '.join(_OPTIONS)}, got {kind!r}")
    _check_outline(state_dict)
    state = {
        at: _typed(fields, _STATE[kind], "state") for at, fields in state_dict["state"].items()
    }
    groups = state_dict.get("param_groups")
    if old_layout:
        if groups and len(groups) > 1:
            raise refusal("the old layout has only one parameter group")
        order = groups[0]["params"] if groups else range(max(state, default=-1) + 1)
        if state.keys() - order:
            raise refusal("each parameter must be in exactly one group")
        rows = [state.get(at, {}) for at in order]
        return _old_lbfgs(rows) if kind == "LBFGS" else _old_archive(rows, _OLD_LISTS[kind])
    if groups is None:
        raise refusal('the new layout needs "param_groups", with the options')
    positions = [at for group in groups for at in group["params"]]
    keys = {at: str(number + 1) for number, at in enumerate(positions)}  # OPTIM-SAVE
    if len(keys) < len(positions) or state.keys() - keys.keys():
        raise refusal("each parameter must be in exactly one group")
    listed: dict[str, Any] = {"param_groups/size": _count(groups)}
    for number, group in enumerate(groups):
        options = {name: each for name, each in group.items() if name != "params"}
        entries: dict[str, Any] = {"params/size": _count(group["params"])}
        entries |= {f"params/{index}": keys[at] for index, at in enumerate(group["params"])}
        entries["options"] = ScriptObject(_typed(options, _OPTIONS[kind], "options"))
        listed[f"param_groups/{number}"] = ScriptObject.of(entries)
    states = ScriptObject({keys[at]: ScriptObject(fields) for at, fields in state.items()})
    parts = {"pytorch_version": VERSION, "state": states, "param_groups": ScriptObject.of(listed)}
    return ScriptObject(parts)


def _check_outline(state_dict: Mapping[str, Any]) -> None:
    state, groups = state_dict.get("state"), state_dict.get("param_groups")
    groups = [] if groups is None else groups
    is_sound = (
        isinstance(state, Mapping)
        and all(isinstance(fields, Mapping) for fields in state.values())
        and isinstance(groups, Sequence)
        and all(isinstance(each, Mapping) for each in groups)
        and all(isinstance(each.get("params"), Sequence) for each in groups)
    )
    if not is_sound:
        raise refusal('an optimizer needs its "state", and each group its "params"')
    for name in state_dict.keys() - {"state", "param_groups"}:
        raise refusal(f"an optimizer's archive has no place for {name!r:.80}")


def _count(items: Any) -> Tensor:
    return Tensor.from_numpy(np.array(len(items), np.int64))


def _typed(fields: Mapping[str, Any], types: dict[str, Any], what: str) -> dict[str, Any]:
    """A count or a list that the old layout left out starts afresh, as it does in libtorch."""
    if strays := fields.keys() - types.keys():
        raise refusal(f"this optimizer has no {min(map(str, strays))!r} in its {what}")
    afresh = {"step": 0, "func_evals": 0, "n_iter": 0, "ro": []}
    given, made = {**afresh, **dict.fromkeys(_MAY_BE_NONE), **fields}, {}
    for name, convert in types.items():
        value = given.get(name)
        if value is None and (convert is _tensor or name == "al"):
            continue  # An undefined tensor is left out.
        if value is None and name not in _MAY_BE_NONE:
            raise refusal(f"this optimizer needs {name!r} in its {what}")
        try:
            made[name] = None if value is None else _converted(value, convert)
        except (TypeError, ValueError, OverflowError) as error:
            raise refusal(f"{name!r} in the optimizer's {what} is wrong: {error}") from None
    return made


def _converted(value: Any, kind: Any) -> Any:
    if kind not in (int, float, bool, str):
        return kind(value)
    if isinstance(value, Tensor | np.ndarray | np.generic):  # As Python's step is.
        value = np.asarray(value).item()
    made = kind(value)
    if made != value and not (isinstance(value, float) and kind is float):  # NaN is itself.
        raise ValueError(f"{value!r:.80} is no {kind.__name__}")
    return made


def _old_entries(name: str, tensors: list[Any]) -> dict[str, Any]:
    return {f"{name}/size": _count(tensors)} | {f"{name}/{n}": t for n, t in enumerate(tensors)}


def _with_buffers(entries: dict[str, Any]) -> ScriptObject:
    return ScriptObject.of(entries, [key for key in entries if not key.endswith("/size")])


def _old_archive(rows: list[dict[str, Any]], lists: dict[str, str]) -> ScriptObject:
    entries: dict[str, Any] = {}
    for field, name in lists.items():
        column = [row[field] for row in rows if field in row]
        if any(field in row for row in rows[len(column) :]):
            raise refusal(f"the old layout cannot leave out a {field} before another")
        tensors = [np.array(step, np.int64) for step in column] if field == "step" else column
        entries |= _old_entries(name, tensors)
    return _with_buffers(entries)


def _old_lbfgs(rows: list[dict[str, Any]]) -> ScriptObject:
    if not rows or set(_OLD_LBFGS) - rows[0].keys():
        raise refusal("the old layout of LBFGS needs the state of a first step")
    if any(rows[1:]):
        raise refusal("the old layout of LBFGS has only the state of the first parameter")
    entries = {name: _tensor(rows[0][name]) for name in _OLD_LBFGS}
    for name in _OLD_LBFGS_LISTS:
        entries |= _old_entries(name, rows[0][name])
    return _with_buffers(entries)
