"""Generated cases of the ops on modules."""

from typing import Any

from hypothesis.strategies import DrawFn

from ptconform.building import builder
from ptconform.building.recipe import Form, ModuleForm, ModuleHabit
from ptconform.building.scripts.evaluator import evaluate
from ptconform.ops.read_cpp import calls
from ptconform.ops.read_cpp.case import CppCase
from ptconform.ops.read_module.case import ModuleCase
from ptconform.ops.tensors.case import TensorsCase
from ptconform.ops.write_cpp.case import SaveCppCase
from ptconform.ops.write_flatbuffer.case import SaveFlatbufferCase
from ptconform.ops.write_module.case import SaveModuleCase
from ptconform.properties import module_lines
from ptconform.properties.module_lines import Modules
from ptconform.properties.property import UNNAMED, Offered
from ptconform.properties.values import chance, pick

_LAYOUTS: tuple[ModuleHabit, ...] = ("defaults", "vtables-last", "newer-fields", "unmerged")
_IDENTIFIED = 8  # A shorter file is no flatbuffer at all.


def _format(draw: DrawFn) -> Any:
    return pick(draw, ("script", "script", "flatbuffer", "flatbuffer", "lite"))


def _form(draw: DrawFn) -> Form:
    if (kind := _format(draw)) == "flatbuffer":
        habits = tuple(habit for habit in _LAYOUTS if chance(draw, 4))
        return Form(format=kind, module=ModuleForm(habits=habits))
    return Form(format=kind, big_endian=chance(draw, 12))


def state_dict(draw: DrawFn, _: Offered) -> TensorsCase:
    """A loader gives the state dict of any module, in any of its formats."""
    value, rules = Modules(draw).line(), ("SCRIPT-STATE-DICT", "SCRIPT-CLASSES")
    return TensorsCase(rules=rules, value=value, file=_form(draw), **UNNAMED)


def cut_off(draw: DrawFn, _: Offered) -> TensorsCase:
    """A loader gives no wrong data for a flatbuffer that is cut off anywhere."""
    # The lost bytes may be only padding, or a part that a loader has no use for.
    value = Modules(draw).line()
    size = builder.build(evaluate(value).value, Form(format="flatbuffer")).size
    file = Form(format="flatbuffer", cut=size - pick(draw, range(1, size - _IDENTIFIED)))
    fields = {"expect": "either", "twin": "tensor/flatbuffer/plain", **UNNAMED}
    return TensorsCase(rules=("FLAT-BOUNDS",), value=value, file=file, **fields)


def attributes(draw: DrawFn, _: Offered) -> ModuleCase:
    """A reader gives any attributes of any module, with each detail that it claims."""
    value, rules = Modules(draw).line(), ("SCRIPT-OBJECT",)
    return ModuleCase(rules=rules, value=value, file=_form(draw), **UNNAMED)


def save_again(draw: DrawFn, _: Offered) -> SaveModuleCase:
    """A writer keeps all of any module that it has loaded."""
    value, file = Modules(draw).line(), Form(format=_format(draw))
    return SaveModuleCase(rules=("MODULE-VALUE",), value=value, file=file, **UNNAMED)


def save_flatbuffer(draw: DrawFn, _: Offered) -> SaveFlatbufferCase:
    """A writer saves any module as a flatbuffer."""
    rules = ("MODULE-VALUE", "FLAT-LOADABLE", "FLAT-ALIGN")
    return SaveFlatbufferCase(rules=rules, value=Modules(draw).line(), **UNNAMED)


def load_cpp(draw: DrawFn, offered: Offered) -> CppCase:
    """A reader loads any module, and any keys, from an archive of the C++ API."""
    if "read_key" in offered and chance(draw, 2):
        value = Modules(draw, keys=True).line()
        asked = [calls.ReadKey(key) for key in evaluate(value).value.root.attributes]
        listing = [calls.ListKeys()] * ("list_keys" in offered)
        return CppCase(rules=("CPP-KEYS",), value=value, calls=(*listing, *asked), **UNNAMED)
    value = Modules(draw, keys=True, plain=True).line()
    return CppCase(rules=("CPP-MODULE",), value=value, calls=(calls.LoadModule(),), **UNNAMED)


def save_cpp(draw: DrawFn, offered: Offered) -> SaveCppCase:
    """A writer saves any module, and any keys, as the C++ API reads them."""
    saves: Any = "archive" if "save_archive" in offered and chance(draw, 2) else "module"
    value = Modules(draw, keys=True, plain=saves == "module").line()
    return SaveCppCase(rules=("MODULE-VALUE", "CPP-SAVE"), value=value, saves=saves, **UNNAMED)


def load_optimizer(draw: DrawFn, _: Offered) -> CppCase:
    """A reader gives each parameter of any groups its state, in either layout."""
    old = chance(draw, 3)
    rules, value = ("OPTIM-OLD" if old else "OPTIM-STATE",), module_lines.optimizer(draw, old=old)
    return CppCase(rules=rules, value=value, calls=(calls.LoadOptimizer(),), **UNNAMED)


def save_optimizer(draw: DrawFn, _: Offered) -> SaveCppCase:
    """A writer saves the state of each parameter of any groups."""
    value = module_lines.optimizer(draw)
    return SaveCppCase(rules=("OPTIM-SAVE",), value=value, saves="optimizer", **UNNAMED)
