"""numpy's arrays, scalars and dtypes (VALUE-NUMPY). Those of objects or records stay inert."""

import math
import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ptref.errors import FormatError
from ptref.pickles.inert import Global, Object
from ptref.values import views

_PLAIN_TYPE = re.compile(r"b1|[iu][1248]|f[248]|c8|c16|[SU][1-9][0-9]{0,6}")


def _modern(name: str) -> str:
    return name.replace("numpy.core.", "numpy._core.")


def call(name: str, args: tuple[Any, ...]) -> Any:
    """The value, or None for any other call."""
    match _modern(name), *args:
        case "numpy._core.multiarray.scalar", np.dtype() as dtype, (bytes() | str()) as data:
            return _array(data, dtype, (), "C")[()]
        case "numpy._core.numeric._frombuffer", data, np.dtype() as dtype, shape, "C" | "F":
            return _array(data, dtype, shape, args[3])
        case "numpy._core.numeric._frombuffer", data, np.dtype() as dtype, shape, "K", [*axes]:
            if all(type(axis) is int for axis in axes):
                return _array(data, dtype, shape, "C").transpose(axes)
    return None


def build(target: Object, state: Any) -> Any:
    """The value that a call and its state make together, or None."""
    match _modern(target.name), target.args, state:
        case "numpy.dtype", (str(code), *_), (3, str(order), None, None, None, *_):
            if _PLAIN_TYPE.fullmatch(code) and order in ("<", ">", "|", "="):
                return np.dtype(order + code)
        case (
            "numpy._core.multiarray._reconstruct",
            (Global("numpy", "ndarray"), *_),
            (1, shape, np.dtype() as dtype, int(is_fortran), data),
        ):
            return _array(data, dtype, shape, "F" if is_fortran else "C")
    return None


def _array(data: Any, dtype: np.dtype[Any], shape: Any, order: Any) -> NDArray[Any]:
    data = data.encode() if isinstance(data, str) else data  # Python 2's bytes may pass for text.
    shape = views.checked(0, shape, shape)[1]
    if not isinstance(data, bytes | bytearray) or len(data) != math.prod(shape) * dtype.itemsize:
        raise FormatError("REBUILD-ARGUMENTS", "a numpy array's data does not fit its shape")
    array = np.frombuffer(data, dtype).astype(dtype.newbyteorder("="))
    if dtype.kind == "U" and array.size and array.view(np.uint32).max() > 0x10FFFF:
        raise FormatError("REBUILD-ARGUMENTS", "a numpy array's text is not Unicode")
    return array.reshape(shape, order=order)


def reduce(value: Any) -> Object | None:
    """The reverse of `call` and `build`, or None for any other value."""
    if isinstance(value, np.dtype):
        return reduce_dtype(value) if _PLAIN_TYPE.fullmatch(value.str[1:]) else None
    if isinstance(value, np.generic) and reduce(value.dtype):
        return Object(Global("numpy._core.multiarray", "scalar"), (value.dtype, value.tobytes()))
    return reduce_array(value) if type(value) is np.ndarray and reduce(value.dtype) else None


def reduce_dtype(dtype: np.dtype[Any]) -> Object:
    reduced: Any = dtype.__reduce__()
    return Object(Global("numpy", "dtype"), *reduced[1:])


def reduce_array(array: NDArray[Any]) -> Object:
    reduced: Any = array.__reduce__()
    args = (Global("numpy", "ndarray"), *reduced[1][1:])
    return Object(Global("numpy._core.multiarray", "_reconstruct"), args, reduced[2])
