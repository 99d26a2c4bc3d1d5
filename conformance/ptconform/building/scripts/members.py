"""What the dots, brackets and operators of a script do to each kind of value."""

from collections import OrderedDict
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from ptconform.building.scripts import tensor_methods
from ptconform.catalog.dtypes import all_dtypes
from ptconform.values import nn_modules
from ptconform.values.model import Blank, array_of, elements, positions
from ptref import Object, QuantizedTensor, SparseTensor, Storage, Tensor
from ptref.checkpoint.legacy import storage_view

_MODULE_METHODS: dict[str, Callable[..., Any]] = {
    "register_buffer": nn_modules.register_buffer,
    "register_parameter": nn_modules.register_parameter,
    "add_module": nn_modules.add_module,
    "state_dict": nn_modules.state_dict,
}
_OWN_MEMBERS: dict[type, tuple[str, ...]] = {
    list: ("append",),
    np.ndarray: ("reshape", "transpose", "T"),
}


def get(owner: Any, name: str) -> Any:
    if isinstance(owner, Tensor) and name == "imag":
        return tensor_methods.imaginary_part(owner)
    if isinstance(owner, Tensor) and name in tensor_methods.METHODS:
        return partial(tensor_methods.METHODS[name], owner)
    if isinstance(owner, SparseTensor) and name == "requires_grad_":
        return partial(tensor_methods.METHODS[name], owner)
    if nn_modules.is_module(owner):
        if name in _MODULE_METHODS:
            return partial(_MODULE_METHODS[name], owner)
        return (owner.state | owner.state["_modules"] | owner.state["_parameters"])[name]
    if name in _OWN_MEMBERS.get(type(owner), ()):
        return getattr(owner, name)
    raise ValueError(f"a {type(owner).__name__} has no {name} in a case")


def put(owner: Any, name: str, value: Any) -> None:
    if nn_modules.is_module(owner):
        nn_modules.put(owner, name, value)
    elif isinstance(owner, Object) and isinstance(owner.state, dict):
        owner.state[name] = value
    elif isinstance(owner, OrderedDict):
        vars(owner)[name] = value
    elif isinstance(owner, Tensor):
        owner.attributes = (owner.attributes or {}) | {name: value}
    else:
        raise ValueError(f"a {type(owner).__name__} takes no attribute in a case")


def get_item(owner: Any, index: Any) -> Any:
    if isinstance(owner, Storage):
        chosen = range(owner.nbytes // owner.element.size)[index]
        return storage_view(owner, chosen.start, len(chosen))
    if isinstance(owner, Tensor):
        return replace(owner[index], requires_grad=False, is_parameter=False, attributes=None)
    if isinstance(owner, QuantizedTensor) and owner.axis is None:
        view = Tensor(owner.storage, owner.dtype, owner.offset, owner.shape, owner.stride)[index]
        return replace(owner, offset=view.offset, shape=view.shape, stride=view.stride)
    if isinstance(owner, list | tuple | dict):
        return owner[index]
    raise ValueError(f"a {type(owner).__name__} cannot be indexed in a case")


def put_item(owner: Any, index: Any, value: Any) -> None:
    if isinstance(owner, list | dict):
        owner[index] = value
        return
    part, size = owner[index], all_dtypes()[owner.dtype].size
    if value.dtype != part.dtype:
        raise ValueError("a part of a tensor can be set only to a tensor of its dtype")
    data, memory = elements(tensor_methods.reshape(value, *part.shape)), part.storage.memory
    if isinstance(memory, Blank):
        for number, place in enumerate(positions(part).tolist()):
            memory.islands[place * size] = data[number * size : (number + 1) * size]
    else:
        rows = memory.fetch(0, memory.size).reshape(-1, size)
        rows[positions(part)] = np.frombuffer(data, np.uint8).reshape(-1, size)


def calculate(function: Callable[..., Any], tensor: Tensor, *numbers: Any) -> Tensor:
    array = array_of(tensor)
    result = function(array, *numbers)
    if result.dtype != array.dtype and result.dtype.kind != "c":
        raise ValueError("arithmetic must keep a tensor's dtype, or make it complex")
    return tensor_methods.new(result)
