"""One instance of each class of torch.nn and torch.ao.nn, with weights that are all different."""

import contextlib
import importlib
import inspect
import pkgutil
import re

import torch
from torch import nn
from torch.ao import quantization

PACKAGES = ("torch.nn.", "torch.ao.nn.")
# Bases that only their subclasses make, and those that a test makes in a way of its own.
NOT_MADE = re.compile(
    r"_.*|.*Base|WeightedQuantizedModule|ReferenceQuantizedModule|DistributedDataParallel.*"
    r"|ParametrizationList"
)


def all_classes(*packages):
    """Every subclass of nn.Module that they define."""
    for package in ("torch.nn.modules", "torch.nn.utils", "torch.ao.nn"):
        path = importlib.import_module(package).__path__
        for found in pkgutil.walk_packages(path, f"{package}."):
            importlib.import_module(found.name)
    classes = [nn.Module]
    for cls in classes:  # It grows on the way.
        classes += [each for each in cls.__subclasses__() if each not in classes]
    return [cls for cls in classes if name_of(cls).startswith(packages) and is_importable(cls)]


def name_of(cls):
    return f"{cls.__module__}.{cls.__qualname__}"


def is_importable(cls):
    """PyTorch also makes classes as it runs, as for a parametrization."""
    return getattr(importlib.import_module(cls.__module__), cls.__qualname__, None) is cls


def makes(cls):
    return not NOT_MADE.fullmatch(cls.__name__)


def instance(cls):
    wanted = inspect.signature(cls.__init__).parameters.values()
    names = [each.name for each in wanted if each.default is each.empty or each.name == "qconfig"]
    arguments = {name: argument(cls, name) for name in names[1:] if name not in ("args", "kwargs")}
    if "args" in names and re.match("RNN|LSTM|GRU", cls.__name__):
        arguments = {"input_size": 4, "hidden_size": 4}
    if cls is nn.Transformer:
        arguments = {"d_model": 4, "nhead": 1, "dim_feedforward": 4}
    if cls.__name__.startswith("Fractional"):
        arguments["output_size"] = 2
    return scrambled(cls(**arguments))


def engine_for(cls):
    """x86 has no sparse layers, and qnnpack crashes as it saves one whose weight is zero."""
    return engine("fbgemm" if ".sparse.quantized." in cls.__module__ else "x86")


@contextlib.contextmanager
def engine(name):
    before, torch.backends.quantized.engine = torch.backends.quantized.engine, name
    try:
        yield
    finally:
        torch.backends.quantized.engine = before


def argument(cls, name):
    dimensions = next(iter(re.findall(r"\dd", cls.__name__)), "1d")
    made = {
        "conv": lambda: getattr(nn, f"Conv{dimensions}")(4, 4, 1),
        "bn batch_norm": lambda: getattr(nn, f"BatchNorm{dimensions}")(4),
        "linear module": lambda: nn.Linear(4, 4),
        "relu": nn.ReLU,
        "leaky_relu": nn.LeakyReLU,
        "tanh": nn.Tanh,
        "add": lambda: torch.add,
        "weight bias": lambda: nn.Parameter(torch.ones(4)),
        "scale output_scale negative_slope": lambda: 0.25,
        "dtype": lambda: torch.quint8,
        "nhead num_heads num_groups num_layers row_block_size dim": lambda: 1,
        "cutoffs unflattened_size": lambda: [2],
        "output_size": lambda: 2,
        "encoder_layer": lambda: nn.TransformerEncoderLayer(4, 1, 4),
        "decoder_layer": lambda: nn.TransformerDecoderLayer(4, 1, 4),
        "param": lambda: torch.ao.nn.quantized.dynamic.LSTM(4, 4)._all_weight_values[0].param,
        "qconfig": lambda: qconfig_for(cls),
    }
    return next((make() for names, make in made.items() if name in names.split()), 4)


def qconfig_for(cls):
    if "Embedding" in cls.__name__:
        return quantization.default_embedding_qat_qconfig
    if ".dynamic." in cls.__module__:
        return quantization.qconfig.default_dynamic_qat_qconfig
    return quantization.default_qat_qconfig


def scrambled(module):
    for tensor in (*module.parameters(), *module.buffers()):
        if not nn.parameter.is_lazy(tensor) and tensor.is_floating_point():
            tensor.data = torch.rand_like(tensor)
    for each in module.modules():
        if isinstance(vars(each).get("scale"), float):
            each.scale, each.zero_point = torch.rand(()).item() + 0.1, 3
        if hasattr(each, "set_weight_bias") and isinstance(
            getattr(each, "in_channels", getattr(each, "in_features", None)), int
        ):
            weight, bias = each._weight_bias()[:2]
            weight = torch.quantize_per_tensor(torch.randn(weight.shape), 0.125, 0, torch.qint8)
            blocks = each._weight_bias()[2:]
            each.set_weight_bias(weight, None if bias is None else torch.rand_like(bias), *blocks)
    return module
