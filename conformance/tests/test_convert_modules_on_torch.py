"""What `convert` makes of a module is what real PyTorch's state_dict() gives."""

import collections
import copy
import functools
import io
import pickle
import types
import warnings

import pytest
from click.testing import CliRunner

from ptconform.cli.convert import convert_command
from ptconform.file_tools.converting import torch_classes

pytestmark = [pytest.mark.torch, pytest.mark.filterwarnings("ignore")]

Pair = collections.namedtuple("Pair", "first second")


@pytest.fixture(scope="module", autouse=True)
def _import_torch():
    """Not at the top, since these tests are collected where there is no PyTorch."""
    global torch, nn, torch_layers  # noqa: PLW0603
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        import torch
        from torch import nn

        import torch_layers


@pytest.fixture(params=["pickle", "dill"])
def pickler(request):
    return pytest.importorskip(request.param)


@pytest.fixture
def convert(tmp_path):
    """What the default torch.load gives, or None if convert refused, and what convert said."""

    def run(value, *flags, pickler=pickle, save=None):
        source, target = tmp_path / "in.pt", tmp_path / "out.pt"
        target.unlink(missing_ok=True)
        (save or functools.partial(torch.save, pickle_module=pickler))(value, str(source))
        words = [*flags, str(source), str(target)]
        done = CliRunner().invoke(convert_command, words, catch_exceptions=False)
        assert done.exit_code == (0 if target.exists() else 1), done.output
        return torch.load(target) if target.exists() else None, done.output

    return run


def shown(value):
    """Equal for two values only if PyTorch cannot tell them apart."""
    if isinstance(value, tuple):
        return tuple(map(shown, value))
    if not isinstance(value, torch.Tensor):
        return value
    if value.is_quantized:
        return value.dtype, value.qscheme(), value.int_repr().tolist(), value.dequantize().tolist()
    traits = (type(value), value.requires_grad, vars(value), value.dtype, value.shape)
    return *traits, value.numpy(force=True).tobytes()


def detached(value):
    if isinstance(value, tuple):
        return tuple(map(detached, value))
    return value.detach() if isinstance(value, torch.Tensor) else value


def assert_state_dict(got, module, further=()):
    expected = module.state_dict()
    assert list(got) == [*expected, *further]
    for key, value in expected.items():
        assert shown(got[key]) == shown(detached(value)), key
    assert list(got._metadata.items()) == list(expected._metadata.items())
    for key in further:
        assert shown(got[key]) == shown(at_path(module, key).detach())


def at_path(value, path):
    for name in path.split("."):
        if isinstance(value, dict):
            value = value[name if name in value else int(name)]
        else:
            value = value[int(name)] if isinstance(value, list | tuple) else getattr(value, name)
    return value


def opens_by_default(value):
    torch.save(value, file := io.BytesIO())
    try:
        torch.load(io.BytesIO(file.getvalue()))
    except pickle.UnpicklingError:
        return False
    return True


@pytest.fixture(scope="module")
def layers():
    """By the name of the class, and by whether PyTorch's default loader takes its state dict."""
    found = {True: {}, False: {}}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for cls in filter(torch_layers.makes, torch_layers.all_classes(*torch_layers.PACKAGES)):
            with torch_layers.engine_for(cls):
                layer = torch_layers.instance(cls)
                found[opens_by_default(layer.state_dict())][torch_layers.name_of(cls)] = layer
    return found


def test_every_layer_converts_to_its_state_dict(layers, convert, pickler):
    got, text = convert(layers[True], pickler=pickler)
    assert len(got or ()) > 250, [line for line in text.splitlines() if "note" not in line]
    for name, layer in layers[True].items():
        further = ["weight"] * name.endswith("quantized.modules.activation.PReLU")
        with torch_layers.engine_for(type(layer)):
            assert_state_dict(got[name], layer, further)


def test_a_layer_whose_state_dict_the_default_load_refuses_is_refused(layers, convert, pickler):
    assert all("Lazy" in name or "dynamic.modules.rnn" in name for name in layers[False])
    for name, layer in layers[False].items():
        is_lazy = "Lazy" in name
        unfit = [
            key
            for key, value in layer.state_dict().items()
            if isinstance(value, torch.ScriptObject) or nn.parameter.is_lazy(value)
        ]
        got, text = convert(layer, pickler=pickler)
        assert got is None
        assert all(f"over: {key}: {'a lazy' if is_lazy else 'packed'}" in text for key in unfit)
        got, _ = convert(layer, "--drop", pickler=pickler)
        kept = [key for key in layer.state_dict() if not (is_lazy and key in unfit)]
        assert list(got)[: len(kept)] == kept


def test_the_tables_are_those_of_pytorch():
    import torch.ao.pruning._experimental.pruner.parametrization

    classes = torch_layers.all_classes("torch.nn.", "torch.ao.")
    by_name = {torch_layers.name_of(cls): cls for cls in classes}
    versions = {name: cls._version for name, cls in by_name.items() if cls._version != 1}
    assert versions == torch_classes.VERSIONS
    silent = {name for name, cls in by_name.items() if cls.state_dict is not nn.Module.state_dict}
    assert silent == set(torch_classes.WITHOUT_STATE)
    # These override the method only to put their parameters and buffers there.
    harmless = (
        nn.modules.lazy.LazyModuleMixin,
        torch.ao.quantization.FakeQuantize,
        torch.ao.quantization.HistogramObserver,
    )
    adding = {
        name
        for name, cls in by_name.items()
        if cls._save_to_state_dict is not nn.Module._save_to_state_dict
        if torch_layers.makes(cls) and not issubclass(cls, harmless)
    }
    assert adding == {name for name in torch_classes.QUANTIZED if not name.endswith("Base")}


def test_observers_and_fake_quantizers_convert(convert):
    quantization = torch.ao.quantization
    kinds = [getattr(quantization, name) for name in dir(quantization)]
    makers = [each for each in kinds if isinstance(each, quantization.observer._PartialWrapper)]
    made = [make() for make in (*makers, quantization.HistogramObserver)]
    assert len(made) > 15
    for each in made:
        each(torch.rand(4, 4))
    model = nn.ModuleList([*made, torch.ao.pruning.FakeSparsity(torch.ones(2))])
    assert_state_dict(convert(model)[0], model, [f"{len(made)}.mask"])


def float_model():
    quantization = torch.ao.quantization
    return nn.Sequential(
        *(quantization.QuantStub(), nn.Conv2d(2, 4, 1), nn.ReLU(), nn.Flatten()),
        *(nn.Linear(16, 4), nn.Linear(4, 4, bias=False), quantization.DeQuantStub()),
    )


def quantized(stage):
    quantization, example = torch.ao.quantization, torch.randn(3, 2, 2, 2)
    model = float_model()
    if stage == "float16":
        return quantization.quantize_dynamic(model, {nn.Linear}, torch.float16)
    if stage == "embeddings":
        model = nn.Sequential(nn.Embedding(5, 8), nn.EmbeddingBag(5, 8))
        model[0].qconfig = quantization.float_qparams_weight_only_qconfig
        model[1].qconfig = quantization.float_qparams_weight_only_qconfig_4bit
        return quantization.convert(quantization.prepare(model))
    model.qconfig = quantization.get_default_qat_qconfig("x86")
    (model := quantization.prepare_qat(model))(example)
    return model if stage == "training" else quantization.convert(model.eval())


@pytest.mark.parametrize("stage", ["static", "float16", "embeddings"])
def test_a_quantized_model_loads_what_it_was_converted_to(stage, convert):
    model, other = quantized(stage), quantized(stage)
    got, _ = convert(model)
    assert_state_dict(got, model)
    other.load_state_dict(got)
    assert_state_dict(convert(model)[0], other)


def test_a_model_that_fx_quantized_converts(convert):
    from torch.ao.quantization import get_default_qconfig_mapping, quantize_fx

    model, examples = nn.Sequential(nn.Linear(2, 2)).eval(), (torch.ones(1, 2),)
    (model := quantize_fx.prepare_fx(model, get_default_qconfig_mapping(), examples))(*examples)
    model = quantize_fx.convert_fx(model)
    assert model._state_dict_hooks
    assert_state_dict(convert(model)[0], model)


def test_a_model_in_quantization_aware_training_converts(convert):
    model = quantized("training")  # Its qconfig has local functions, which only dill pickles.
    assert_state_dict(convert(model, pickler=pytest.importorskip("dill"))[0], model)


@pytest.mark.parametrize("engine", ["qnnpack", "fbgemm"])
@pytest.mark.parametrize("per_channel", [False, True])
def test_a_sparse_quantized_weight_is_unpacked(engine, per_channel, convert):
    # More blocks than a signed byte counts, and a last block that is cut short.
    weight = torch.randn(30, 30) * (torch.rand(30, 8) < 0.7).repeat_interleave(4, 1)[:, :30]
    zero = 0 if engine == "fbgemm" else 3
    scales, zero_points = torch.arange(1.0, 31) / 64, torch.full((30,), zero)
    by_channel = torch.quantize_per_channel(weight, scales, zero_points, 0, torch.qint8)
    weight = (
        by_channel if per_channel else torch.quantize_per_tensor(weight, 0.25, zero, torch.qint8)
    )
    with torch_layers.engine(engine):
        layer = torch.ao.nn.sparse.quantized.Linear(30, 30, 1, 4)
        layer.set_weight_bias(weight, torch.rand(30), 1, 4)
        assert_state_dict(convert(layer)[0], layer)


def small():
    return torch_layers.scrambled(nn.Sequential(nn.Linear(2, 2), nn.BatchNorm1d(2)))


def distributed(module):
    from torch.testing._internal.distributed.fake_pg import FakeStore

    if not torch.distributed.is_initialized():
        torch.distributed.init_process_group("fake", rank=0, world_size=1, store=FakeStore())
    return nn.parallel.DistributedDataParallel(module)


def checkpointed(module):
    from torch.distributed.algorithms._checkpoint.checkpoint_wrapper import checkpoint_wrapper

    return checkpoint_wrapper(module)


def test_wrapped_modules_convert_as_the_root_and_as_a_child(convert, pickler):
    compiled = functools.partial(torch.compile, backend="eager")
    traced = lambda _: torch.fx.symbolic_trace(nn.Sequential(nn.Linear(2, 2)))  # noqa: E731
    wrappers = [compiled, traced, nn.DataParallel, distributed, checkpointed]
    wrappers += [lambda module: compiled(nn.DataParallel(checkpointed(module)))]
    try:
        for wrap in wrappers:
            for model in (wrap(small()), nn.Sequential(small(), wrap(small()), small())):
                assert_state_dict(convert(model, pickler=pickler)[0], model)
    finally:
        if torch.distributed.is_initialized():
            torch.distributed.destroy_process_group()


def test_shared_missing_and_transient_parts_are_as_in_the_state_dict(convert, pickler):
    model = nn.Module()
    model.a = model.b = small()
    model.tied = nn.Linear(2, 2, bias=False)
    model.tied.weight = model.a[0].weight
    model.add_module("nothing", None)
    model.tied.register_buffer("cache", torch.rand(2), persistent=False)
    model.steps = nn.Buffer(torch.tensor(3))
    model.listed = nn.ParameterList([torch.rand(1), torch.rand(2)])
    model.named = nn.ParameterDict({"z": torch.rand(1), "a": torch.rand(2)})
    model.recurrent = nn.LSTM(2, 2)
    model.made = nn.LazyLinear(2)
    model.made(torch.ones(3))
    got, text = convert(model, pickler=pickler)
    assert_state_dict(got, model)
    assert got["tied.weight"].data_ptr() == got["b.0.weight"].data_ptr()
    assert "buffers that are not persistent (tied.cache)" in text
    copy.deepcopy(model).load_state_dict(got)


def test_reparametrized_layers_convert(convert, pickler):
    from torch.nn.utils import parametrizations, prune

    model = nn.Sequential(*(nn.Linear(2, 2) for _ in range(3)))
    nn.utils.spectral_norm(model[0])
    nn.utils.weight_norm(model[1])
    prune.l1_unstructured(prune.l1_unstructured(model[2], "weight", 1), "weight", 1)
    # PyTorch pickles no parametrized layer, but it does pickle what such a layer has.
    model.append(parametrizations.spectral_norm(nn.Linear(2, 2)).parametrizations)
    got, _ = convert(model, pickler=pickler)
    further = [key for key in got if key not in model.state_dict()]
    assert further[:2] == ["1.weight", "2.weight"]
    assert_state_dict(got, model, further)


def test_other_tensors_follow_under_their_attribute_paths(convert, pickler):
    model = small()
    model.plain, model._rows = torch.rand(1), [None, {"x": torch.rand(2), 3: torch.rand(3)}]
    model.pair, model.apart = Pair(1, torch.rand(4)), [nn.Linear(1, 1, bias=False)]
    model.helper = types.SimpleNamespace(mean=torch.rand(5), owner=model)
    model.bound = functools.partial(torch.add, other=torch.rand(6))
    model.queue = collections.deque([torch.rand(7)], 3)
    model[0].weight.scales = torch.rand(8)
    model._alias, model._nothing = model[0].bias, None
    got, text = convert(model, pickler=pickler)
    further = {"plain", "_rows.1.x", "_rows.1.3", "pair.1", "apart.0.weight", "helper.mean"}
    further |= {"bound.keywords.other", "0.weight.scales", "queue.0"}
    found = list(got)[len(model.state_dict()) :]
    assert set(found) == further
    model.queue = list(model.queue)
    assert_state_dict(got, model, found)
    assert "_nothing" in text


def test_an_optimizer_within_a_module_keeps_its_state_whole(convert):
    model = nn.Linear(2, 1, bias=False)
    model.optimizer = torch.optim.SGD(model.parameters(), momentum=0.5)
    model(torch.ones(2)).backward()
    model.optimizer.step()
    got, _ = convert(model)
    assert list(got) == ["weight", "optimizer.state"]
    ((weight, state),) = got["optimizer.state"].items()
    assert (weight.tolist(), state["momentum_buffer"].tolist()) == (model.weight.tolist(), [[1, 1]])


def test_a_module_within_an_object_converts_with_drop(convert):
    holder = types.SimpleNamespace(models=[model := small()])
    assert convert(holder)[0] is None
    assert_state_dict(convert(holder, "--drop")[0]["models"][0], model)


def subclass(base, monkeypatch, **members):
    """One that pickle finds by its name, and so does not describe."""
    cls = type(f"Own{base.__name__}", (base,), {"__module__": "types", **members})
    monkeypatch.setattr(types, cls.__name__, cls, raising=False)
    return cls


def test_a_subclass_has_the_version_of_its_base(convert, monkeypatch):
    quantization, fused = torch.ao.quantization, torch.ao.nn.intrinsic.qat
    model = nn.Sequential(
        subclass(nn.BatchNorm2d, monkeypatch)(2),
        subclass(nn.InstanceNorm1d, monkeypatch)(2),
        subclass(nn.Linear, monkeypatch)(2, 2),
        subclass(quantization.MinMaxObserver, monkeypatch)(),
        subclass(fused.ConvBn2d, monkeypatch)(2, 2, 1, qconfig=quantization.default_qat_qconfig),
    )
    assert_state_dict(convert(model)[0], model)


def test_a_class_that_dill_describes_has_its_own_version(convert):
    class Base(torch.ao.nn.quantized.Linear):
        pass

    class Own(nn.BatchNorm1d):
        _version = 7

    model = nn.Sequential(type("Derived", (Base,), {})(2, 2), Own(2))
    assert_state_dict(convert(model, pickler=pytest.importorskip("dill"))[0], model)


def saved(value, **options):
    torch.save(value, file := io.BytesIO(), **options)
    return file


def test_each_sign_of_another_state_dict_is_refused_at_its_place(convert, monkeypatch):
    layers = torch.ao.nn.quantized
    signs = {name: nn.Linear(1, 1) for name in ("post", "pre", "method", "zip", "stream", "raw")}
    signs["post"]._register_state_dict_hook(print)
    signs["pre"].register_state_dict_pre_hook(print)
    signs["method"].state_dict = dict
    signs["zip"].parts = [saved(torch.ones(1)).getvalue()]
    signs["stream"].parts = saved(torch.ones(1), _use_new_zipfile_serialization=False)
    signs["raw"].parts = bytearray(pickle.dumps(torch.ones(1)))
    signs["linear"] = subclass(layers.Linear, monkeypatch)(2, 2)
    signs["conv"] = subclass(layers.Conv2d, monkeypatch)(2, 2, 1)
    signs["reference"] = subclass(layers.reference.Embedding, monkeypatch)(2, 2)
    reduced = lambda self: (nn.Linear, (1, 1))  # noqa: E731
    signs["reduced"] = subclass(nn.Identity, monkeypatch, __reduce__=reduced)()
    signs["nameless"] = nn.Identity()
    signs["nameless"].part = slice(torch.ones(1))
    places = {"zip": "zip.parts.0", "stream": "stream.parts", "raw": "raw.parts"}
    places["nameless"] = "nameless.part"
    for name, layer in signs.items():
        got, text = convert(nn.ModuleDict({name: layer}))
        assert (got, f"cannot carry over: {places.get(name, name)}: " in text) == (None, True), text
    got, _ = convert(nn.ModuleDict({name: signs[name] for name in ("conv", "nameless")}), "--drop")
    assert list(got) == ["conv", "nameless.part"]
    assert shown(signs["conv"].weight()) in shown(got["conv"])


@pytest.mark.parametrize("method", ["get_extra_state", "state_dict", "_save_to_state_dict"])
def test_an_override_that_dill_shows_is_refused(method, convert):
    layer = type("Own", (nn.Linear,), {method: lambda self, *_, **__: {}})(1, 1)
    got, text = convert(nn.Sequential(layer), pickler=pytest.importorskip("dill"))
    assert (got, f"cannot carry over: 0: a {method} of its own" in text) == (None, True)


def as_flatbuffer(module, path):
    torch.jit.save_jit_module_to_flatbuffer(module, path)


@pytest.fixture(params=["archive", "lite", "flatbuffer"])
def save_script(request):
    if not hasattr(getattr(torch, "jit", None), "save"):
        pytest.skip("this PyTorch has no TorchScript")
    as_lite = lambda module, path: module._save_for_lite_interpreter(path)  # noqa: E731
    return {"archive": torch.jit.save, "lite": as_lite, "flatbuffer": as_flatbuffer}[request.param]


def test_a_scripted_module_converts(convert, save_script):
    model = small()
    model.append(model[0]).append(nn.utils.parametrizations.weight_norm(nn.Linear(2, 2)))
    model.plain = torch.rand(2)
    scripted = torch.jit.script(model)
    assert_state_dict(convert(scripted, save=save_script)[0], scripted, ["plain"])


def test_a_scripted_quantized_model_has_the_keys_that_it_had_before(convert, save_script):
    model, other = quantized("static"), quantized("static")
    got, _ = convert(torch.jit.script(model), save=save_script)
    other.load_state_dict(got)
    assert_state_dict(convert(model)[0], other)


def test_a_traced_quantized_linear_is_refused_since_its_scale_is_in_its_code(convert, save_script):
    traced = torch.jit.trace(quantized("static"), torch.randn(1, 2, 2, 2))
    got, text = convert(traced, save=save_script)
    assert (got, "cannot carry over: 4: a quantized layer" in text) == (None, True), text
