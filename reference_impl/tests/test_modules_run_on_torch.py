"""What ptref has read and written again runs in real PyTorch, and its relatives are named."""

import enum
import warnings
from typing import NamedTuple

import numpy as np
import pytest

import ptref

pytestmark = pytest.mark.torch

SAVERS = {
    "script": lambda torch, module, path: torch.jit.save(module, path, {"a.txt": b"extra"}),
    "lite": lambda torch, module, path: module._save_for_lite_interpreter(
        path,
        _extra_files={"a.txt": b"extra"},
        # PyTorch cannot load the debug records that it writes for a __setstate__.
        _save_mobile_debug_info=module.original_name != "Net",
    ),
    "flatbuffer": lambda torch, module, path: torch.jit.save_jit_module_to_flatbuffer(
        module, path, {"a.txt": b"extra"}
    ),
}


@pytest.fixture(scope="module")
def torch():
    import torch

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        yield torch


@pytest.fixture(scope="module")
def models(torch):
    nn = torch.nn
    torch.manual_seed(0)

    class Scale(nn.Module):
        def __init__(self):
            super().__init__()
            self.factor, self.count = torch.rand(4), 3

        @torch.jit.export
        def __getstate__(self):
            return self.factor, self.count, self.training

        @torch.jit.export
        def __setstate__(self, state: tuple[torch.Tensor, int, bool]):
            self.factor, self.count, self.training = state[0], state[1], state[2]

        def forward(self, x):
            return x * self.factor / self.count

    class Net(nn.Module):
        def __init__(self):
            super().__init__()
            self.layers = nn.Sequential(nn.Linear(3, 4), nn.BatchNorm1d(4), nn.ReLU(), Scale())
            self.head = nn.Linear(4, 2)
            self.shifts, self.table = [0.5, -1.0], {"a": [torch.rand(2)]}

        def forward(self, x, times: int = 2):
            return self.head(self.layers(x)) * times + self.shifts[1] + self.table["a"][0]

    plain = nn.Sequential(nn.Linear(3, 4), nn.Tanh(), nn.Linear(4, 2)).eval()
    return {
        "scripted": torch.jit.script(Net().eval()),
        "traced": torch.jit.trace(plain, torch.ones(2, 3)),
        "frozen": torch.jit.freeze(torch.jit.script(plain)),
        "quantized": torch.jit.script(torch.ao.quantization.quantize_dynamic(plain, {nn.Linear})),
    }


def outputs(torch, path, form):
    from torch.jit.mobile import _load_for_lite_interpreter

    files = {"a.txt": b""}
    loaded = [torch.jit.load(path, _extra_files=files)]
    loaded += [_load_for_lite_interpreter(path)] if form != "script" else []
    assert files == {"a.txt": b"extra"}
    return [module(torch.arange(6.0).reshape(2, 3)).tolist() for module in loaded]


@pytest.mark.parametrize("form", SAVERS)
@pytest.mark.parametrize("name", ["scripted", "traced", "frozen", "quantized"])
@pytest.mark.parametrize("skip_debug", [False, True])
def test_a_module_written_again_gives_the_same_outputs(
    torch, models, name, form, skip_debug, tmp_path
):
    original, copy = str(tmp_path / "a.pt"), str(tmp_path / "b.pt")
    SAVERS[form](torch, models[name], original)
    module = ptref.load(original, skip_debug=skip_debug)
    assert {key: t.numpy().tolist() for key, t in module.state_dict().items()} == {
        key: t.tolist() for key, t in models[name].state_dict().items()
    }
    if name != "scripted":
        assert all(len(f.debug_handles) == len(f.instructions) for f in module.functions)
    ptref.save(module, copy)
    assert outputs(torch, copy, form) == outputs(torch, original, form)


@pytest.mark.parametrize("form", SAVERS)
def test_one_changed_weight_changes_the_outputs_as_it_should(torch, models, form, tmp_path):
    path = str(tmp_path / "a.pt")
    SAVERS[form](torch, models["scripted"], path)
    before = np.array(outputs(torch, path, form))
    module = ptref.load(path)
    head = module.root["head"]
    head["bias"] = head["bias"].numpy() + np.array([1, -3], "f4")
    ptref.save(module, path)
    np.testing.assert_allclose(outputs(torch, path, form), before + np.array([2, -6]), atol=1e-5)


@pytest.mark.parametrize("form", SAVERS)
def test_a_recurrent_layer_runs_with_a_replaced_weight(torch, form, tmp_path):
    class Recurrent(torch.nn.Module):
        def __init__(self):
            super().__init__()
            self.layer = torch.nn.LSTM(3, 2)

        def forward(self, x):
            return self.layer(x.unsqueeze(1))[0]

    path, model = str(tmp_path / "a.pt"), Recurrent()
    SAVERS[form](torch, torch.jit.script(model), path)
    module = ptref.load(path)
    module.root["layer"]["weight_ih_l0"] = np.ones((8, 3), "f4")
    ptref.save(module, path)
    torch.nn.init.ones_(model.layer.weight_ih_l0)
    for each in outputs(torch, path, form):
        np.testing.assert_allclose(each, model(torch.arange(6.0).reshape(2, 3)).tolist(), atol=1e-6)


def test_a_lite_archive_and_a_flatbuffer_become_each_other(torch, models, tmp_path):
    path = str(tmp_path / "a.ptl")
    SAVERS["lite"](torch, models["scripted"], path)
    before = outputs(torch, path, "lite")
    for kind in ("flatbuffer", "archive"):
        module = ptref.load(path)
        module.format = kind
        ptref.save(module, path)
        assert outputs(torch, path, "lite") == before


@pytest.mark.parametrize(("form", "other"), [("lite", "flatbuffer"), ("flatbuffer", "archive")])
def test_operators_mean_the_same_in_the_other_format(torch, form, other, tmp_path):
    from torch.jit.mobile import _load_for_lite_interpreter

    class Halving(torch.nn.Module):
        def forward(self, x):
            return x / 2

    path = str(tmp_path / "a.ptl")
    SAVERS[form](torch, torch.jit.script(Halving()), path)
    module = ptref.load(path)
    module.format = other
    ptref.save(module, path)
    for load in (torch.jit.load, _load_for_lite_interpreter):
        assert load(path)(torch.tensor([1, 3])).tolist() == [0.5, 1.5]


@pytest.mark.parametrize("form", ["lite", "flatbuffer"])
def test_a_frozen_weight_changes_for_both_loaders_or_for_neither(torch, models, form, tmp_path):
    path = str(tmp_path / "a.ptl")
    SAVERS[form](torch, models["frozen"], path)
    before, module = outputs(torch, path, form), ptref.load(path)
    module.constants[0].numpy()[...] *= 2
    ptref.save(module, path)
    by_jit, by_lite = outputs(torch, path, form)
    assert by_jit == by_lite != before[0]
    module.constants = (ptref.Tensor.from_numpy(module.constants[0].numpy()), *module.constants[1:])
    with pytest.raises(ptref.FormatError, match="replace it in both"):
        ptref.save(module, path)


def test_a_meta_tensor_of_a_module(torch, tmp_path):
    holder = torch.nn.Module()
    holder.register_buffer("empty", torch.empty(2, 3, dtype=torch.float16, device="meta").T)
    torch.jit.save(torch.jit.script(holder), tmp_path / "a.pt")
    module = ptref.load(tmp_path / "a.pt")
    assert isinstance(module.state_dict()["empty"], ptref.MetaTensor)
    ptref.save(module, tmp_path / "b.pt")
    again = torch.jit.load(tmp_path / "b.pt").empty
    assert (again.is_meta, again.dtype, again.stride()) == (True, torch.float16, (1, 3))


def test_a_flatbuffer_of_the_lite_interpreter_has_no_sources(torch, models, tmp_path):
    from torch.jit.mobile import _load_for_lite_interpreter as load

    path, x = str(tmp_path / "a.ptl"), torch.ones(2, 3)
    SAVERS["flatbuffer"](torch, models["traced"], path)
    lite = load(path)
    torch._C._save_mobile_module(lite._c, str(tmp_path / "b.ptl"), {})
    module = ptref.load(tmp_path / "b.ptl")
    assert (module.sources, list(module.state_dict())) == ({}, [*models["traced"].state_dict()])
    ptref.save(module, tmp_path / "c.ptl")
    assert load(str(tmp_path / "c.ptl"))(x).tolist() == models["traced"](x).tolist()


@pytest.mark.parametrize("version", [4, 5, 6, 7])
def test_older_bytecode_runs_again(torch, models, version, tmp_path):
    from torch.jit.mobile import _backport_for_mobile

    newest, old = str(tmp_path / "a.ptl"), str(tmp_path / "b.ptl")
    SAVERS["lite"](torch, models["frozen"], newest)
    assert _backport_for_mobile(newest, old, version)
    module = ptref.load(old)
    ptref.save(module, old)
    assert module.bytecode_version == version
    assert outputs(torch, old, "lite") == outputs(torch, newest, "lite")


class Color(enum.Enum):
    RED = 1
    BLUE = 2


def test_enums_named_tuples_and_source_ranges_of_a_real_module(torch, tmp_path):
    class Pair(NamedTuple):
        first: int
        second: float

    class Holder(torch.nn.Module):
        def __init__(self):
            super().__init__()
            self.color, self.pair = Color.BLUE, Pair(1, 2.5)

        def forward(self, x):
            return torch.neg(x) * self.color.value + self.pair[1]

    torch.jit.save(torch.jit.script(Holder()), tmp_path / "a.pt")
    module = ptref.load(tmp_path / "a.pt")
    color = module.root["color"]
    assert (color.value, module.root["pair"]) == (2, (1, 2.5))
    ranges = ptref.source_ranges(module, module.root.class_name.rpartition(".")[0])
    assert (__file__, "torch.neg") in {(r.file, r.text[r.start : r.end]) for r in ranges}
    for name, wrong in (
        ("color", ptref.ScriptEnum(color.class_name, 77)),
        ("color", 1),
        ("pair", (1,)),
        ("pair", ("x", 2.5)),
    ):
        changed = ptref.load(tmp_path / "a.pt")
        changed.root[name] = wrong
        with pytest.raises(ptref.FormatError, match="MODULE-VALUE"):
            ptref.save(changed, tmp_path / "a.pt")
    module.root["color"] = ptref.ScriptEnum(color.class_name, 1)
    ptref.save(module, tmp_path / "a.pt")
    assert torch.jit.load(tmp_path / "a.pt")(torch.ones(1)).item() == 1.5


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("sources", {}),
        ("sources", {"__torch__": b""}),
        ("constants", ()),
        ("bytecode_version", 12),
        ("other_records", {"a": b""}),
    ],
)
def test_a_change_that_pytorch_could_not_load_is_refused(torch, models, field, value, tmp_path):
    SAVERS["lite"](torch, models["frozen"], str(tmp_path / "a.ptl"))
    module = ptref.load(tmp_path / "a.ptl")
    setattr(module, field, value)
    with pytest.raises(ptref.FormatError, match="MODULE-VALUE"):
        ptref.save(module, tmp_path / "a.ptl")


def test_real_relatives_are_named_and_their_containers_are_read(torch, tmp_path):
    from torch.distributed import checkpoint
    from torch.package import PackageExporter

    layer = torch.nn.Linear(2, 2)
    with PackageExporter(tmp_path / "package.pt") as exporter:
        exporter.extern("torch.**")
        exporter.save_pickle("model", "model.pkl", layer)
    checkpoint.save(layer.state_dict(), checkpoint_id=tmp_path / "folder", no_dist=True)
    for name, called, count in (
        ("package.pt", r"torch\.package", 1),
        ("folder/__0_0.distcp", "distributed checkpoint", 2),
        ("folder/.metadata", "distributed checkpoint", None),
    ):
        with pytest.raises(ptref.FormatError, match=f"{called}.*FORMAT-RELATIVE"):
            ptref.load(tmp_path / name)
        if count:
            records = [[*map(each.get, each.names())] for each in ptref.archives(tmp_path / name)]
            assert len(records) == count
            assert any(layer.weight.detach().numpy().tobytes() in each for each in records)


@pytest.mark.parametrize("form", ["lite", "flatbuffer"])
def test_a_packed_weight_of_a_frozen_module_cannot_change_on_one_side(
    torch, models, form, tmp_path
):
    path = str(tmp_path / "a.ptl")
    SAVERS[form](torch, torch.jit.freeze(models["quantized"].eval()), path)
    module = ptref.load(path, lazy=False)
    ptref.save(module, path)
    packed = next(each for each in module.constants if isinstance(each, ptref.OpaqueObject))
    packed.state[0].storage.numpy().view("u1")[0] ^= 1
    with pytest.raises(ptref.FormatError, match="changed only in"):
        ptref.save(module, path)


@pytest.mark.parametrize("form", SAVERS)
@pytest.mark.parametrize("backend", ["test_backend", "backend_with_compiler_demo"])
def test_a_lowered_module_runs_again(torch, backend, form, tmp_path):
    from torch.jit.mobile import _load_for_lite_interpreter

    class Sum(torch.nn.Module):
        def forward(self, x, h):
            return x + h

    class Parent(torch.nn.Module):
        def __init__(self, part):
            super().__init__()
            self.part, self.w = part, torch.nn.Parameter(torch.ones(1))

        def forward(self, x):
            return self.part.forward(x, self.w)

    for library in ("libjitbackend_test.so", "libbackend_with_compiler.so"):
        torch.ops.load_library(f"{torch.__path__[0]}/lib/{library}")
    lowered = torch._C._jit_to_backend(backend, torch.jit.script(Sum()), {"forward": {"": ""}})
    parent, path = torch.jit.script(Parent(lowered)), str(tmp_path / "a.pt")
    SAVERS[form](torch, parent, path)
    module = ptref.load(path)
    assert list(module.state_dict()) == list(parent.state_dict()) == ["w"]
    ptref.save(module, path)
    again = (torch.jit.load if form == "script" else _load_for_lite_interpreter)(path)
    if backend != "test_backend":  # That one keeps the module itself, and cannot compute a sum.
        assert torch.equal(again(torch.ones(1)), parent(torch.ones(1)))
