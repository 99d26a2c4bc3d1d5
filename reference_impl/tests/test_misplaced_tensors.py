"""A tensor has no truth and no ==, so one in the place of a module's name or flag is refused."""

import io
import zipfile
from pathlib import Path

import numpy as np
import pytest

import ptref
from ptref import FormatError, MetaTensor, ScriptList, ScriptObject
from ptref.modules import bytecode
from ptref.modules.declaring import Declarer
from ptref.modules.pickler import ScriptPickler
from ptref.pickles.inert import Global
from ptref.pickles.writer import PersistentId

LITE = Path(__file__).resolve().parents[2] / "golden_files/module/lite/debug-handles.pt"
TENSOR = MetaTensor("float32", (), ())  # It needs no record.


def with_a_tensor_in_each_place(value):
    yield TENSOR
    if isinstance(value, tuple | list):
        for index, part in enumerate(value):
            for changed in with_a_tensor_in_each_place(part):
                items = (*value[:index], changed, *value[index + 1 :])
                yield items if isinstance(value, tuple) else ScriptList(items, "List[Any]")


def load_with(name, pickle):
    changed = io.BytesIO()
    with zipfile.ZipFile(LITE) as old, zipfile.ZipFile(changed, "w") as new:
        for each in old.namelist():
            new.writestr(each, pickle if each.endswith(f"/{name}") else old.read(each))
    return ptref.load(io.BytesIO(changed.getvalue()))


def is_refused(name, pickle):
    try:
        load_with(name, pickle)
    except FormatError:
        return True
    return False


def pickled(value):
    pickler = ScriptPickler(Declarer({}), {})
    pickler._name("torch.FloatStorage")
    return pickler.dump(value)


def test_in_the_bytecode_and_its_handles():
    functions = ptref.load(LITE).functions
    for name, tables, places_of_any_value in (
        ("bytecode.pkl", bytecode.tables(8, functions, 3), 5),  # A constant, and four defaults.
        ("mobile_debug_handles.pkl", bytecode.handle_tables(functions), 0),
    ):
        assert not is_refused(name, pickled(tables))
        refused = [is_refused(name, pickled(each)) for each in with_a_tensor_in_each_place(tables)]
        assert refused.count(False) == places_of_any_value


def test_in_a_persistent_id():
    sound = ("storage", Global("torch", "FloatStorage"), "0", "meta", 1)
    for identifier in with_a_tensor_in_each_place(sound[:4]):
        parts = (*identifier, 1) if isinstance(identifier, tuple) else identifier
        if parts is TENSOR or parts[2] is not TENSOR:  # A meta tensor's key is not looked at.
            assert is_refused("constants.pkl", pickled((PersistentId(parts),)))


def test_a_dict_cannot_pass_for_a_module():
    pickle = b"\x80\x02ccollections\nOrderedDict\n)R}X\x09\0\0\0is_module\x88sb."
    with pytest.raises(FormatError, match="cannot take a state"):
        load_with("data.pkl", pickle)


def test_among_the_names_of_a_recurrent_layer():
    layer = ScriptObject({"_flat_weights_names": [TENSOR, "w"], "_flat_weights": [None, None]})
    layer["w"] = np.ones(1)
    assert layer["_flat_weights"][1] is layer["w"]
