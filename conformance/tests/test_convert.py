"""`ptconform convert`, without PyTorch."""

import datetime
import os
import pickle
import resource
import signal
import subprocess
import sys
import tracemalloc
from collections import OrderedDict

import numpy as np
import pytest
from click.testing import CliRunner

import ptref
from ptconform import locations
from ptconform.cli.convert import convert_command
from ptref import Global, Object, Tensor

PTCONFORM = [sys.executable, "-m", "ptconform"]


def with_pickle(path, pickle):
    with ptref.ArchiveWriter(path) as archive:
        archive.put("data.pkl", pickle)


def with_hole(path, size):
    """One tensor of so many bytes, in a sparse file."""
    ptref.save({"w": np.zeros(1 << 16, "u1")}, path)
    pickle = ptref.ArchiveReader(path).get("data.pkl")
    with ptref.ArchiveWriter(path) as archive:
        archive.put("data.pkl", pickle.replace(b"J\0\0\1\0", b"J" + size.to_bytes(4, "little")))
        archive.reserve("data/0", size)


def test_convert_makes_tensors_of_arrays_and_keeps_what_is_shared(ptconform, tmp_path):
    array, tensor = np.arange(6.0).reshape(2, 3).T, Tensor.from_numpy(np.arange(4))
    tensor.storage.device = "cuda:1"
    state = OrderedDict(a=array, b=array, c=tensor, d=tensor[2:], n=np.float32(1.5))
    state._metadata, state["self"], state["text"] = {"": 1}, state, np.array(["x"])
    options = {"weights_only": False, "keep_numpy": True, "keep_devices": True, "legacy": True}
    ptref.save(state, tmp_path / "a.pt", **options)
    assert ptconform("convert", "a.pt", "b.pt").status == 0
    got = ptref.load(tmp_path / "b.pt")
    assert (got["a"] is got["b"], got["self"] is got, got._metadata) == (True, True, {"": 1})
    assert (got["a"].numpy().tolist(), got["n"], got["text"]) == (array.tolist(), 1.5, ["x"])
    assert (got["c"].storage is got["d"].storage, got["d"].device) == (True, "cpu")
    assert ptconform("check", "--strict", "b.pt").status == 0


def test_convert_drops_only_when_told_to_and_names_each_loss(ptconform, tmp_path):
    weight = Tensor.from_numpy(np.ones(2))
    holder = Object(Global("my", "Holder"), new=True, state={"w": weight, "lr": 0.1})
    value = {"holder": holder, "list": [1 << 3000, weight], "hook": Global("my", "hook")}
    ptref.save(value, tmp_path / "a.pt", weights_only=False)
    (tmp_path / "b.pt").write_text("old")
    refused = ptconform("convert", "a.pt", "b.pt")
    assert (refused.status, (tmp_path / "b.pt").read_text()) == (1, "old")
    done = ptconform("convert", "--drop", "a.pt", "b.pt")
    for loss in ("holder: the class my.Holder", "list.0: an integer", "hook: the global my.hook"):
        assert loss in refused.text
        assert loss in done.text
    got = ptref.load(tmp_path / "b.pt")
    assert [name for name, _ in ptref.tensors(got)] == ["holder.w", "list.1"]
    assert (got["holder"]["lr"], got["list"][0], got["hook"]) == (0.1, None, "my.hook")


def test_convert_keeps_every_tensor_of_a_module_and_says_what_it_leaves(ptconform, tmp_path):
    root = ptref.ScriptObject.of({"w": np.ones(1), "size": 3})
    module = ptref.Module(root, constants=(Tensor.from_numpy(np.ones(2)),), extra_files={"x": b""})
    ptref.save(module, tmp_path / "a.pt")
    done = ptconform("convert", "a.pt", "b.pt")
    assert list(ptref.load(tmp_path / "b.pt")) == ["w", "CONSTANTS.c0"]
    assert "Left behind: code; attributes (size); extra files (x)" in done.text


def test_a_pickled_module_becomes_its_state_dict(ptconform, tmp_path):
    weight, cache, plain = (Tensor.from_numpy(np.ones(n)) for n in (1, 2, 3))
    state = {"_parameters": {"w": weight}, "_buffers": {"cache": cache}, "_modules": {}}
    state |= {"_non_persistent_buffers_set": {"cache"}, "_flat": [weight], "names": ["cat"]}
    module = Object(Global("my", "Net"), new=True, state=state | {"plain": plain})
    ptref.save({"model": module}, tmp_path / "a.pt", weights_only=False)
    done = ptconform("convert", "a.pt", "b.pt")
    assert list(ptref.load(tmp_path / "b.pt")["model"]) == ["w", "plain"]
    assert "attributes (_flat, names); buffers that are not persistent (cache)" in done.text
    assert "needs strict=False: plain" in done.text


@pytest.mark.parametrize(
    ("name", "parts", "expected"),
    [
        ("collections.defaultdict", {"args": (Global("builtins", "list"),)}, {}),
        ("collections.defaultdict", {"args": (Global("my", "f"),), "pairs": {0: 1}}, {0: 1}),
        ("collections.deque", {"args": ((), 100), "items": [5, 4, 3]}, [5, 4, 3]),
        ("collections.deque", {"args": ([5, 4], 100)}, ([5, 4], 100)),
        ("my.AttributeDict", {"pairs": {"a": 1000}, "state": {"a": 1000}}, {"a": 1000}),
        ("my.Both", {"args": (1,), "state": {0: 2}}, {"state": {0: 2}, "arguments": (1,)}),
        ("my.Colour", {"args": ("red",)}, "red"),
        ("my.Slots", {"state": ({"a": 1}, {"b": 2})}, {"a": 1, "b": 2}),
        ("pathlib.PosixPath", {"args": ("/", "a", "b")}, "/a/b"),
        ("pathlib.PosixPath", {}, "."),
        ("pathlib.PureWindowsPath", {"args": ("runs", "exp", "best.pt")}, r"runs\exp\best.pt"),
        ("pathlib.WindowsPath", {"args": ("C:\\", "a", "b")}, r"C:\a\b"),
        ("pathlib.WindowsPath", {"args": ("C:", "a")}, "C:a"),
        ("pathlib._local.WindowsPath", {"args": ("C:/a/b",)}, r"C:\a\b"),
        ("torch.nn.parameter.UninitializedParameter", {"args": (True,)}, None),
    ],
)
def test_an_object_that_is_dropped_leaves_its_data(name, parts, expected, tmp_path):
    ptref.save(Object(Global.parse(name), **parts), tmp_path / "a.pt", weights_only=False)
    CliRunner().invoke(convert_command, ["--drop", str(tmp_path / "a.pt"), str(tmp_path / "b.pt")])
    assert ptref.load(tmp_path / "b.pt") == expected


def test_convert_does_not_lose_later_saves_or_its_input(ptconform, tmp_path):
    with (tmp_path / "a.pt").open("wb") as file:
        for step in range(2):
            ptref.save(step, file, legacy=True)
    assert ptconform("convert", "a.pt", "b.pt").status == 1
    (tmp_path / "link.pt").symlink_to("a.pt")
    for target in ("link.pt", "-", "folder/"):
        assert ptconform("convert", "--drop", "a.pt", target).status == 2
    assert sorted(os.listdir(tmp_path)) == ["a.pt", "link.pt"]


def test_convert_streams(tmp_path):
    with_hole(tmp_path / "a.pt", 1 << 26)
    tracemalloc.start()
    CliRunner().invoke(convert_command, [str(tmp_path / "a.pt"), str(tmp_path / "b.pt")])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1 << 23
    assert ptref.load(tmp_path / "b.pt", lazy=False)["w"].shape == (1 << 26,)


@pytest.mark.parametrize("trouble", ["damage", "full disk", "interrupt"])
def test_convert_leaves_no_partial_output(tmp_path, trouble):
    ptref.save([np.ones(9999), np.ones(9)], tmp_path / "a.pt")
    (tmp_path / "b.pt").write_text("old")
    if trouble == "damage":
        with (tmp_path / "a.pt").open("r+b") as file:
            os.pwrite(file.fileno(), b"x", ptref.ArchiveReader(tmp_path / "a.pt").offset("data/1"))
    elif trouble == "interrupt":
        with_hole(tmp_path / "a.pt", (1 << 31) - 1)
    pipes = {"stderr": subprocess.PIPE, "text": True, "cwd": tmp_path}
    # A shell's background job ignores Ctrl-C, and so would its children.
    pipes["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen([*PTCONFORM, "convert", "a.pt", "b.pt"], **pipes) as process:
        if trouble == "full disk":
            resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (50_000, 50_000))
        if trouble == "interrupt":
            assert "MB" in process.stderr.readline()  # Its progress.
            process.send_signal(signal.SIGINT)
        text = process.stderr.read()
    expected = {"damage": (1, "ZIP-CRC-CHECK"), "full disk": (2, "cannot write b.pt")}
    status, message = expected.get(trouble, (130, "interrupted"))
    assert (process.returncode, message in text, "Traceback" in text) == (status, True, False)
    assert sorted(os.listdir(tmp_path)) == ["a.pt", "b.pt"]
    assert (tmp_path / "b.pt").read_text() == "old"


def test_a_size_too_long_for_the_default_load_is_dropped(ptconform, tmp_path):
    ptref.save({"s": ptref.Size([1 << 3000]), "n": 1}, tmp_path / "a.pt", weights_only=False)
    assert ptconform("convert", "a.pt", "b.pt").status == 1
    assert ptconform("convert", "--drop", "a.pt", "b.pt").status == 0
    assert ptref.load(tmp_path / "b.pt") == {"n": 1}


def test_a_date_that_is_dropped_becomes_text(ptconform, tmp_path):
    moments = [datetime.date(2020, 1, 2), datetime.datetime(2020, 11, 2, 3, 4, 5, 600, fold=1)]
    zone = datetime.timezone(-datetime.timedelta(hours=3, minutes=30), "Newfoundland")
    moments += [datetime.datetime(2020, 1, 2, tzinfo=zone), datetime.time(23, 4, fold=1)]
    with_pickle(tmp_path / "a.pt", pickle.dumps(moments, 4))
    assert ptconform("convert", "--drop", "a.pt", "b.pt").status == 0
    assert ptref.load(tmp_path / "b.pt") == [each.isoformat() for each in moments]


@pytest.mark.parametrize("fields", [b"\7\xe4\2\x1e", b"\7\xe4\x0d\1", b"\0\0\1\1", b"\7"])
def test_a_date_that_does_not_exist_stays_its_bytes(ptconform, tmp_path, fields):
    date = ptref.Object(ptref.Global("datetime", "date"), (fields,))
    ptref.save([date], tmp_path / "a.pt", weights_only=False)
    assert ptconform("convert", "--drop", "a.pt", "b.pt").status == 0
    assert ptref.load(tmp_path / "b.pt") == [fields]


def test_what_numpy_has_keeps_its_meaning(ptconform, tmp_path):
    value = [np.dtype(">f4"), np.dtype("<U5"), np.empty((2, 0), "U1")]
    with_pickle(tmp_path / "a.pt", pickle.dumps(value, 4))
    assert ptconform("convert", "--drop", "a.pt", "b.pt").status == 0
    *names, empty = ptref.load(tmp_path / "b.pt")
    assert ([np.dtype(name) for name in names], empty) == (value[:2], [[], []])


def pickled_module(**state):
    blank = {"_parameters": {}, "_buffers": {}, "_modules": {}}
    return Object(Global("my", "Net"), new=True, state=blank | state)


def test_the_notes_name_every_attribute_of_every_module(ptconform, tmp_path):
    names = [[f"_attribute_{row}_{column}" for column in range(40)] for row in range(60)]
    modules = [pickled_module(**dict.fromkeys(row)) for row in names]
    ptref.save(
        [*modules, pickled_module(), pickled_module()], tmp_path / "a.pt", weights_only=False
    )
    lines = ptconform("convert", "a.pt", "b.pt").text.splitlines()
    assert [line.partition("(")[2].rstrip(")").split(", ") for line in lines[:60]] == names
    assert lines[60].startswith("note: 60 and 1 more: ")


def test_a_module_that_has_its_parent_as_a_child_converts(ptconform, tmp_path):
    child = pickled_module(_parameters={"w": Tensor.from_numpy(np.ones(1))})
    child.state["_modules"]["parent"] = parent = pickled_module(_modules={"child": child})
    ptref.save(parent, tmp_path / "a.pt", weights_only=False)
    assert "attributes (parent)" in ptconform("convert", "a.pt", "b.pt").text
    assert list(ptref.load(tmp_path / "b.pt")) == ["child.w"]


def test_a_layer_from_before_torch_ao_is_known(ptconform, tmp_path):
    layer = pickled_module(scale=0.5, zero_point=3)
    layer.callable = Global("torch.nn.quantized.modules.linear", "Linear")
    ptref.save(layer, tmp_path / "a.pt", weights_only=False)
    ptconform("convert", "a.pt", "b.pt")
    got = ptref.load(tmp_path / "b.pt")
    assert {key: each.numpy().item() for key, each in got.items()} == {
        "scale": 0.5,
        "zero_point": 3,
    }
    assert got._metadata == {"": {"version": 3}}


def test_convert_says_that_a_dtype_takes_a_later_release(ptconform):
    done = ptconform("convert", locations.GOLDEN / "tensor/dtype/bcomplex32.pt", "b.pt")
    assert (done.status, "PyTorch 2.13 has no bcomplex32" in done.text) == (0, True)


def test_convert_says_that_the_data_was_never_filled_or_is_not_verified(ptconform, tmp_path):
    with_hole(tmp_path / "a.pt", 1 << 17)
    assert "never filled" in ptconform("convert", "a.pt", "b.pt").text
    ptref.save({"w": np.ones(3)}, tmp_path / "a.pt", legacy=True)
    assert "not verified" in ptconform("convert", "a.pt", "b.pt").text
    assert "note" not in ptconform("convert", "b.pt", "c.pt").text


@pytest.mark.parametrize("name", ["shape", "is_xpu", "output_nr"])
def test_an_attribute_that_a_plain_tensor_cannot_have_is_left_out(ptconform, tmp_path, name):
    tensor = ptref.Tensor.from_numpy(np.ones(2, "f4"))
    tensor.subclass, tensor.attributes = Global("mine", "Tagged"), {name: 1}
    ptref.save(tensor, tmp_path / "a.pt", weights_only=False)
    assert ptconform("convert", "--drop", "a.pt", "b.pt").status == 0
    assert not ptref.load(tmp_path / "b.pt").attributes
