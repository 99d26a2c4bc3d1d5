"""Nothing that a file names is imported or called, and all that it says is kept."""

import argparse
import io
import pickle
import sys
from collections import OrderedDict
from dataclasses import replace

import numpy as np
import pytest

import ptref
from ptref import Global, Object, Tensor

CALLS = []


def witness(*args):
    CALLS.append(args)


def module(name, parameters=None, buffers=None, **children):
    parts = {"_parameters": parameters or {}, "_buffers": buffers or {}, "_modules": children}
    return Object(Global("models", name), state={"training": True, **parts}, new=True)


@pytest.mark.parametrize(
    "opcodes",
    [
        b"cM\nF\n",
        b"cM\nF\n)R",
        b"cM\nF\n)\x81",
        b"cM\nF\n)}\x92",
        b"(iM\nF\n",
        b"(cM\nF\no",
        b"VM\nVF\n\x93)R",
        b"cM\nF\n)R}b",
        b"c__builtin__\ngetattr\ncM\nF\nV__call__\n\x86R)R",
        b"c__builtin__\n__import__\nVM\n\x85R",
        b"ccopy_reg\n_reconstructor\ncM\nF\nc__builtin__\nobject\nN\x87R",
        b"ccollections\ndefaultdict\ncM\nF\n\x85R",
        b"c_codecs\nencode\nVa\nVM\n\x86R",
    ],
)
@pytest.mark.parametrize("name", [__name__, "never_imported"])
def test_no_way_of_naming_has_an_effect(opcodes, name, with_pickle, tmp_path, monkeypatch):
    (tmp_path / "never_imported.py").write_text("def witness(): pass")
    monkeypatch.syspath_prepend(tmp_path)
    opcodes = opcodes.replace(b"M\n", f"{name}\n".encode()).replace(b"F\n", b"witness\n")
    assert isinstance(ptref.load(with_pickle(opcodes + b".")), Global | Object)
    assert not CALLS
    assert "never_imported" not in sys.modules


@pytest.mark.parametrize("legacy", [False, True])
def test_a_class_within_a_class_comes_back_by_its_name(legacy, saved):
    inner = Global("never_imported", "make.<locals>.Inner")
    tensor = replace(Tensor.from_numpy(np.ones(2)), subclass=inner)
    file = saved([inner, Object(inner, new=True), tensor], weights_only=False, legacy=legacy)
    cls, instance, tensor = ptref.load(io.BytesIO(file))
    assert cls == instance.callable == tensor.subclass == inner


def test_getattr_cannot_grow_a_name_past_its_limit(with_pickle):
    step = b"q\1h\0h\1Vname\n\x86R"
    with pytest.raises(ptref.FormatError, match="name is past the limit"):
        ptref.load(with_pickle(b"c__builtin__\ngetattr\nq\0" + step * 1000 + b"."))


def test_a_rebuild_call_does_not_make_an_inner_call_of_another_kind(saved):
    args = (Global(__name__, "witness"), Global("torch", "Tensor"), (), None)
    file = saved(Object(Global("torch._tensor", "_rebuild_from_type_v2"), args), weights_only=False)
    with pytest.raises(ptref.FormatError, match="REBUILD-ARGUMENTS"):
        ptref.load(io.BytesIO(file))
    assert not CALLS


@pytest.mark.parametrize("protocol", range(1, 6))
def test_a_namespace_keeps_its_name_and_state(protocol, with_pickle):
    options = ptref.load(with_pickle(pickle.dumps(argparse.Namespace(rate=0.5), protocol)))
    assert (options.name, options.state) == ("argparse.Namespace", {"rate": 0.5})


def test_an_object_keeps_all_that_it_was_given(again):
    given = Object(Global("a.b", "C"), (1, "x"), {"s": 2}, [3], {"k": 4}, {"size": 5}, new=True)
    assert repr(again(given, weights_only=False)) == repr(given)


def test_a_module_has_the_names_of_its_state_dict(again):
    weight, mean = Tensor.from_numpy([1.0, 2.0]), Tensor.from_numpy([3.0])
    layer = module("Norm", OrderedDict(weight=weight, bias=None), {"mean": mean})
    model = module("Net", body=module("Sequential", **{"0": layer}))
    layer.state["owner"] = model
    options = Object(Global("argparse", "Namespace"), state={"scale": mean}, new=True)
    value = again({"model": model, "options": options}, weights_only=False)
    assert {name: tensor.numpy().tolist() for name, tensor in ptref.tensors(value)} == {
        "model.body.0.weight": [1, 2],
        "model.body.0.mean": [3],
        "options.scale": [3],
    }


def test_an_object_gets_its_arrays_back_as_arrays(again):
    array = np.arange(3, dtype="u4")
    holder = Object(Global("numpy.random", "RandomState"), state=(array, np.float32(2)))
    holder, beside = again([holder, array.copy()], weights_only=False)
    assert [type(each) for each in (*holder.state, beside)] == [np.ndarray, np.float32, Tensor]


def frame(length):
    return b"\x95" + length.to_bytes(8, "little")


@pytest.mark.parametrize(
    ("opcodes", "cause"),
    [
        # Python drops the byte 01, takes 02 2e for the number, and makes the call.
        (frame(2) + b"M\x01\x02.0cbuiltins\nprint\n)R.", "ends within an opcode"),
        (frame(3) + b"N.N", "longer than its opcodes"),
        (frame(11) + frame(2) + b"N.", "longer than its opcodes"),
        (b"I010\n.", "plain decimal"),
        (b"I+1\n.", "plain decimal"),
        (b"L010L\n.", "plain decimal"),
    ],
)
def test_what_python_would_read_as_something_else_is_refused(opcodes, cause, with_pickle):
    with pytest.raises(ptref.FormatError, match=cause):
        ptref.load(with_pickle(opcodes))


def test_a_second_state_adds_to_the_first(with_pickle):
    opcodes = b"cargparse\nNamespace\n)\x81(Va\nK\x01Vb\nK\x02db(Vb\nK\x03db."
    assert ptref.load(with_pickle(opcodes)).state == vars(pickle.loads(opcodes))
