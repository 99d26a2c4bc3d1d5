"""`convert --only`, and `convert` to safetensors, whose own library reads the results."""

import json
import tracemalloc
from collections import OrderedDict
from dataclasses import replace

import numpy as np
import pytest
import safetensors.numpy
from click.testing import CliRunner

import ptref
from ptconform.cli.convert import convert_command
from ptconform.errors import SetupError
from ptconform.file_tools.converting import row_major
from ptref import Global, MetaTensor, Object, Tensor


@pytest.fixture
def convert(tmp_path, monkeypatch):
    """Saves the value as in.pt, unless it is None, and converts that file."""
    monkeypatch.chdir(tmp_path)

    def run(value, *words):
        if value is not None:
            ptref.save(value, "in.pt", weights_only=False)
        return CliRunner().invoke(convert_command, ["in.pt", *words])

    return run


def ones(count=2):
    return Tensor.from_numpy(np.ones(count, "f4"))


def names_in(path):
    return [name for name, _ in ptref.tensors(ptref.load(path))]


def assert_same(got, expected):
    assert got.keys() == expected.keys()
    for name, array in expected.items():
        np.testing.assert_array_equal(got[name], array, strict=True, err_msg=name)


@pytest.mark.parametrize("block", [24, 1 << 20])
def test_safetensors_has_the_elements_of_every_view_under_every_name(convert, monkeypatch, block):
    for name in ("_BLOCK", "_WINDOW", "_LARGEST_IN_MEMORY"):
        monkeypatch.setattr(row_major, name, block)
    array, waves = np.arange(60, dtype="f4").reshape(3, 4, 5), np.array([1 + 2j, -3j], "c8")
    whole, wave = Tensor.from_numpy(array), Tensor.from_numpy(waves)
    flags = replace(Tensor.from_numpy(np.array([0, 1, 2], "u1")), dtype="bool")
    flags.storage.dtype = "bool"
    pairs = {
        "flags": (flags, np.array([False, True, True])),
        "whole": (whole, array),
        "tied": (whole, array),
        "turned": (replace(whole, shape=(5, 3, 4), stride=(1, 20, 5)), array.transpose(2, 0, 1)),
        "slice": (whole[1:, ::2, 3], array[1:, ::2, 3]),
        "scalar": (whole[2, 1, 1], array[2, 1, 1]),
        "empty": (whole[:, :0], array[:, :0]),
        "expanded": (replace(whole, shape=(9, 5), stride=(0, 1)), np.tile(array[0, 0], (9, 1))),
        "neg": (replace(whole[1], neg=True), -array[1]),
        "conj": (replace(wave, conj=True), waves.conj()),
    }
    state = OrderedDict((name, tensor) for name, (tensor, _) in pairs.items())
    state._metadata = {"": {"version": 1}}
    assert convert({"é": [state]}, "out.safetensors").exit_code == 0
    expected = {f"é.0.{name}": elements for name, (_, elements) in pairs.items()}
    assert_same(safetensors.numpy.load_file("out.safetensors"), expected)
    with open("out.safetensors", "rb") as file:
        header = json.loads(file.read(length := int.from_bytes(file.read(8), "little")))
    assert (header.pop("__metadata__"), list(header)) == ({"format": "pt"}, list(expected))
    for name, entry in header.items():
        assert (length + entry["data_offsets"][0]) % expected[name].itemsize == 0


def test_safetensors_of_a_big_endian_file_is_little_endian(convert):
    array = np.arange(6, dtype="i4").reshape(2, 3)
    tensor = Tensor.from_numpy(array.byteswap())
    ptref.save({"w": tensor, "column": tensor[:, 1]}, "little.pt")
    with ptref.ArchiveReader("little.pt") as little, ptref.ArchiveWriter("in.pt") as big:
        for name in ("data.pkl", "data/0"):
            big.put(name, little.get(name))
        big.put("byteorder", b"big")
    assert convert(None, "out.safetensors").exit_code == 0
    got = safetensors.numpy.load_file("out.safetensors")
    assert_same(got, {"w": array, "column": array[:, 1]})


@pytest.mark.parametrize(
    ("more", "loss"),
    [
        ({"epoch": 3}, "epoch: a value of type int"),
        ({"bias": None}, "bias: None"),
        ({"log": {"loss": [1.0, 0.5]}}, "log: a value of type dict"),
        ({"a": {"b": ones(5)}}, "a.b: a tensor with the same name"),
        ({"z": np.ones(1, "c16")}, "z: a tensor of complex128"),
        ({"m": MetaTensor("float32", (1,), (1,))}, "m: a meta tensor"),
        ({"s": ones().storage}, "s: a value of type Storage"),
        ({"__metadata__": ones()}, "__metadata__: a tensor with a name"),
        ({"\ud800": ones()}, "a tensor with a name"),
        ({"a.b": replace(ones(), attributes={"x": 1})}, "a.b: the attributes of a tensor"),
        ({ones(): 1}, "the root: tensors as keys"),
    ],
)
def test_what_safetensors_cannot_hold_needs_drop(convert, tmp_path, more, loss):
    refused = convert({"a.b": ones()} | more, "out.safetensors")
    assert (refused.exit_code, (tmp_path / "out.safetensors").exists()) == (1, False)
    done = convert(None, "out.safetensors", "--drop")
    assert loss in refused.stderr
    assert loss in done.stderr
    assert_same(safetensors.numpy.load_file("out.safetensors"), {"a.b": np.ones(2, "f4")})


def test_a_view_that_expands_beyond_the_limit_is_refused(convert):
    done = convert({"w": replace(ones(), shape=(1 << 50,), stride=(0,))}, "out.safetensors")
    assert (done.exit_code, "past the limit data" in done.stderr) == (1, True)


@pytest.mark.parametrize("stride", [(1024, 1), (1, 1024)])
def test_safetensors_is_written_in_bounded_memory(convert, monkeypatch, stride):
    for name in ("_BLOCK", "_WINDOW", "_LARGEST_IN_MEMORY"):
        monkeypatch.setattr(row_major, name, 1 << 20)
    ptref.save({"w": replace(Tensor.from_numpy(np.ones((1024, 1024))), stride=stride)}, "in.pt")
    tracemalloc.start()
    done = convert(None, "out.safetensors")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (done.exit_code, peak < 4 << 20) == (0, True)


def training_state():
    state = {"_parameters": {"w": ones(), "b": ones()}, "_buffers": {}, "_modules": {}}
    model = OrderedDict({"head.w": ones(), "head.b": ones(), "header.w": ones()})
    model._metadata = {"head": {"version": 2}}
    return {
        "model": model,
        "ema": Object(Global("my", "Net"), new=True, state=state),
        "stages": [ones(), {"w": ones(), "n": 1}],
        "args": Object(Global("argparse", "Namespace"), new=True, state={"lr": 0.1}),
        "epoch": 3,
    }


@pytest.mark.parametrize(
    ("globs", "names"),
    [
        (["model"], ["model.head.w", "model.head.b", "model.header.w"]),
        (["model.head"], ["model.head.w", "model.head.b"]),
        (["*.w"], ["model.head.w", "model.header.w", "ema.w", "stages.1.w"]),
        (["ema.b", "stages.[0]"], ["ema.b", "stages.0"]),
        (["ema", "ema.w"], ["ema.w", "ema.b"]),
    ],
)
def test_only_takes_a_part_by_name_and_the_rest_needs_no_drop(convert, globs, names):
    options = [f"--only={glob}" for glob in globs]
    assert convert(training_state(), "out.pt", *options).exit_code == 0
    assert names_in("out.pt") == names
    assert convert(None, "out.safetensors", *options).exit_code == 0
    assert safetensors.numpy.load_file("out.safetensors").keys() == set(names)


def test_only_keeps_the_nesting_and_other_values(convert):
    convert(training_state(), "out.pt", "--only=stages.1.n", "--only=epoch", "--only=*head.b")
    got = ptref.load("out.pt")
    assert got.pop("model")._metadata == {"head": {"version": 2}}
    assert got == {"stages": [None, {"n": 1}], "epoch": 3}


def test_a_loss_within_the_part_still_needs_drop(convert):
    done = convert(training_state(), "out.pt", "--only=args.lr")
    assert (done.exit_code, "args: the class argparse.Namespace" in done.stderr) == (1, True)


def test_a_glob_that_matches_nothing_is_an_error(convert, tmp_path):
    error = convert(training_state(), "out.pt", "--only=model", "--only=modle").exception
    assert isinstance(error, SetupError)
    assert ("'modle' matches no name" in str(error), (tmp_path / "out.pt").exists()) == (
        True,
        False,
    )


def test_only_follows_no_cycle_and_no_endless_sharing(convert):
    value = {"w": ones()}
    value["self"] = value
    assert (convert(value, "out.pt", "--only=*w").exit_code, names_in("out.pt")) == (0, ["w"])
    for _ in range(80):
        value = [value, value]
    done = convert(value, "out.pt", "--only=*w", "--limit=repeats=1000")
    assert (done.exit_code, "past the limit repeats" in done.stderr) == (1, True)


@pytest.mark.parametrize("out", ["out.pt", "out.safetensors"])
def test_damage_stops_the_conversion_unless_it_is_outside_the_part(convert, tmp_path, out):
    ptref.save({"good": ones(), "bad": Tensor.from_numpy(np.full(64, 7, "u1"))[:8]}, "in.pt")
    path = tmp_path / "in.pt"
    path.write_bytes(path.read_bytes().replace(b"\7" * 64, b"\7" * 63 + b"\6"))
    done = convert(None, out)
    assert (done.exit_code, "ZIP-CRC-CHECK" in done.stderr) == (1, True)
    assert list(tmp_path.iterdir()) == [path]
    assert convert(None, out, "--only=good").exit_code == 0


@pytest.mark.torch
def test_the_torch_loader_of_safetensors_reads_every_dtype_that_is_written(convert):
    import safetensors.torch
    import torch

    from ptconform.file_tools.converting.safetensors_file import _DTYPES

    data = torch.arange(96, dtype=torch.uint8).reshape(4, 24)
    state = {name: data.clone().view(getattr(torch, name))[1:, ::2] for name in _DTYPES}
    state["bool"] = data > 9
    state["conj"] = state["complex64"].conj()
    torch.save(state, "in.pt")
    assert convert(None, "out.safetensors").exit_code == 0
    got = safetensors.torch.load_file("out.safetensors")
    assert got.keys() == state.keys()
    for name, tensor in state.items():
        assert (got[name].dtype, got[name].shape) == (tensor.dtype, tensor.shape)
        expected = tensor.resolve_conj() if tensor.element_size() > 1 else tensor.view(torch.uint8)
        assert torch.equal(got[name].view(torch.uint8), expected.contiguous().view(torch.uint8))


@pytest.mark.torch
def test_a_module_with_tied_weights_loads_its_state_from_safetensors(convert):
    import safetensors.torch
    import torch
    from torch import nn

    model = nn.Sequential(nn.Linear(3, 3), nn.BatchNorm1d(3), nn.Linear(3, 3), nn.Conv2d(2, 3, 2))
    model[2].weight = model[0].weight
    torch.save(model.to(memory_format=torch.channels_last), "in.pt")
    assert convert(None, "out.safetensors").exit_code == 0
    got = safetensors.torch.load_file("out.safetensors")
    torch.testing.assert_close(got, dict(model.state_dict()), rtol=0, atol=0)
