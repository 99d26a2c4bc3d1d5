"""The reference reader and writer of PyTorch's file formats."""

from ptref.checkpoint.files import load, save
from ptref.container.reader import ArchiveReader
from ptref.container.writer import ArchiveWriter
from ptref.counting import ReadCounter
from ptref.errors import EndOfStreamError, FormatError, MissingRecordError
from ptref.pickles.inert import Global, Object
from ptref.values.composite import JaggedTensor, MetaTensor, NestedTensor, WrapperTensor
from ptref.values.plain import Device, Layout, Size
from ptref.values.quantized import QuantizedTensor
from ptref.values.sparse import SparseTensor
from ptref.values.storage import Storage
from ptref.values.tensor import AnyTensor, Tensor
from ptref.values.walk import tensors

__all__ = [
    "AnyTensor",
    "ArchiveReader",
    "ArchiveWriter",
    "Device",
    "EndOfStreamError",
    "FormatError",
    "Global",
    "JaggedTensor",
    "Layout",
    "MetaTensor",
    "MissingRecordError",
    "NestedTensor",
    "Object",
    "QuantizedTensor",
    "ReadCounter",
    "Size",
    "SparseTensor",
    "Storage",
    "Tensor",
    "WrapperTensor",
    "load",
    "save",
    "tensors",
]
