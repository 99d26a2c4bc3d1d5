"""What the classes of torch.nn and torch.ao know, and their pickles do not say."""

import re
from collections.abc import Container

_INSTANCE_NORMS = "InstanceNorm1d InstanceNorm2d InstanceNorm3d"
_CONVOLUTIONS = "Conv1d Conv2d Conv3d ConvTranspose1d ConvTranspose2d ConvTranspose3d"


def _classes(module: str, names: str) -> list[str]:
    return [f"torch.{module}.{name}" for name in names.split()]


def _in_ao(package: str, module: str, names: str) -> list[str]:
    return _classes(f"ao.nn.{package}.modules.{module}", names)


_STATIC_LINEAR = [
    *_in_ao("quantized", "linear", "Linear"),
    *_in_ao("intrinsic.quantized", "linear_relu", "LinearLeakyReLU LinearReLU LinearTanh"),
]
_DYNAMIC_LINEAR = [
    *_in_ao("quantized.dynamic", "linear", "Linear"),
    *_in_ao("intrinsic.quantized.dynamic", "linear_relu", "LinearReLU"),
]

_OF_VERSION = {
    2: [
        *_classes("nn.modules.batchnorm", "BatchNorm1d BatchNorm2d BatchNorm3d"),
        *_classes("nn.modules.batchnorm", "LazyBatchNorm1d LazyBatchNorm2d LazyBatchNorm3d"),
        *_classes("nn.modules.batchnorm", "SyncBatchNorm _BatchNorm _LazyNormBase _NormBase"),
        *_classes("nn.modules.instancenorm", f"{_INSTANCE_NORMS} _InstanceNorm"),
        *_classes("nn.modules.instancenorm", _INSTANCE_NORMS.replace("Instance", "LazyInstance")),
        *_in_ao("quantized", "batchnorm", "BatchNorm2d BatchNorm3d _BatchNorm"),
        *_in_ao("quantized", "normalization", _INSTANCE_NORMS),
        *_in_ao("quantized.dynamic", "rnn", "GRU LSTM RNNBase"),
        *_in_ao("intrinsic.quantized", "bn_relu", "BNReLU2d BNReLU3d"),
        *_in_ao("intrinsic.qat", "conv_fused", "ConvBn1d ConvBn2d ConvBn3d _ConvBnNd"),
        *_in_ao("intrinsic.qat", "conv_fused", "ConvBnReLU1d ConvBnReLU2d ConvBnReLU3d"),
    ],
    3: [
        *_STATIC_LINEAR,
        *_in_ao("quantized", "linear", "LinearPackedParams"),
        *_classes(
            "ao.quantization.observer",
            "HistogramObserver MinMaxObserver MovingAverageMinMaxObserver PerChannelMinMaxObserver"
            " MovingAveragePerChannelMinMaxObserver UniformQuantizationObserverBase",
        ),
    ],
    4: _DYNAMIC_LINEAR,
}
VERSIONS = {name: version for version, names in _OF_VERSION.items() for name in names}

# A pickle does not name the bases of a class. These attributes and buffers give them away.
_VERSIONS_OF_SUBCLASSES = {
    ("track_running_stats", "num_batches_tracked"): 2,
    ("freeze_bn", "weight_fake_quant", "bn", "kernel_size"): 2,
    ("has_customized_qrange", "eps"): 3,
}

_OF_KIND = {
    "scaled": [
        *_STATIC_LINEAR,
        *_DYNAMIC_LINEAR,
        *_in_ao("quantized", "functional_modules", "QFunctional"),
        *_classes("ao.nn.sparse.quantized.linear", "Linear"),
    ],
    "convolution": [
        *_in_ao("quantized", "conv", _CONVOLUTIONS),
        *_in_ao("quantized.dynamic", "conv", _CONVOLUTIONS),
        *_in_ao("intrinsic.quantized", "conv_add", "ConvAdd2d ConvAddReLU2d"),
        *_in_ao("intrinsic.quantized", "conv_relu", "ConvReLU1d ConvReLU2d ConvReLU3d"),
    ],
    "packed linear": _in_ao("quantized", "linear", "LinearPackedParams"),
    "packed embedding": _in_ao("quantized", "embedding_ops", "EmbeddingPackedParams"),
    "packed sparse": _classes("ao.nn.sparse.quantized.linear", "LinearPackedParams"),
    "packed recurrent": _in_ao("quantized.dynamic", "rnn", "PackedParameter"),
    "packed cell": _in_ao("quantized.dynamic", "rnn", "GRUCell LSTMCell RNNCell RNNCellBase"),
    "dynamic sparse": _classes("ao.nn.sparse.quantized.dynamic.linear", "Linear"),
    "reference": [
        *_in_ao("quantized.reference", "conv", _CONVOLUTIONS),
        *_in_ao("quantized.reference", "linear", "Linear"),
        *_in_ao("quantized.reference", "sparse", "Embedding EmbeddingBag"),
    ],
}
# The classes that add to their state dict, by what they add.
QUANTIZED = {name: kind for kind, names in _OF_KIND.items() for name in names}
_MARKS_OF_QUANTIZED = [
    ("_packed_params", "in_features"),
    ("_packed_params", "scale"),
    ("scale", "zero_point", "activation_post_process"),
    ("weight_qscheme", "weight_dtype", "weight_axis_int"),
]

# Their state_dict() does nothing.
WITHOUT_STATE = (
    "torch.ao.pruning.sparsifier.utils.FakeSparsity",
    "torch.ao.pruning._experimental.pruner.parametrization.FakeStructuredSparsity",
)

_LONGEST_NAME = 200
_SCRIPTED = re.compile(r"^__torch__\.|___torch_mangle_\d+\.")
_MOVED_TO_AO = re.compile(r"^torch\.(?=quantization\.|nn\.(quantiz|intrinsic|qat))")


def present_name(name: str) -> str:
    """TorchScript decorates the name of a class, and torch.ao has not always existed."""
    if len(name) > _LONGEST_NAME:  # None of the tables has it.
        return ""
    name = _MOVED_TO_AO.sub("torch.ao.", _SCRIPTED.sub("", name))
    return name.replace(".quantized._reference.", ".quantized.reference.")


def version_of_subclass(names: Container[str]) -> int:
    """For another class, whose instance has these attributes."""
    marked = _VERSIONS_OF_SUBCLASSES.items()
    return next((version for marks, version in marked if all(m in names for m in marks)), 1)


def looks_quantized(names: Container[str]) -> bool:
    """For another class, whose instance has these plain attributes and children."""
    return any(all(mark in names for mark in marks) for marks in _MARKS_OF_QUANTIZED)
