"""The reference reader and writer of PyTorch's file formats."""

from ptref.container.reader import ArchiveReader
from ptref.container.writer import ArchiveWriter
from ptref.counting import ReadCounter
from ptref.errors import EndOfStreamError, FormatError, MissingKeyError, MissingRecordError
from ptref.files import load, save
from ptref.modules.debug import source_ranges
from ptref.modules.model import Function, Module, OpaqueObject, ScriptEnum, ScriptObject
from ptref.modules.optimizers import optimizer_archive, optimizer_state
from ptref.pickles.inert import Global, Object
from ptref.pickles.survey import PickleSurvey
from ptref.recognition.relatives import archives
from ptref.runtime.limit_setting import limited_to, unlimited
from ptref.values.composite import JaggedTensor, MetaTensor, NestedTensor, WrapperTensor
from ptref.values.plain import Device, Layout, Size
from ptref.values.quantized import QuantizedTensor
from ptref.values.sparse import SparseTensor
from ptref.values.storage import Storage
from ptref.values.tensor import AnyTensor, Tensor
from ptref.values.typed import ScriptDict, ScriptList
from ptref.values.walk import tensors

__all__ = [
    "AnyTensor",
    "ArchiveReader",
    "ArchiveWriter",
    "Device",
    "EndOfStreamError",
    "FormatError",
    "Function",
    "Global",
    "JaggedTensor",
    "Layout",
    "MetaTensor",
    "MissingKeyError",
    "MissingRecordError",
    "Module",
    "NestedTensor",
    "Object",
    "OpaqueObject",
    "PickleSurvey",
    "QuantizedTensor",
    "ReadCounter",
    "ScriptDict",
    "ScriptEnum",
    "ScriptList",
    "ScriptObject",
    "Size",
    "SparseTensor",
    "Storage",
    "Tensor",
    "WrapperTensor",
    "archives",
    "limited_to",
    "load",
    "optimizer_archive",
    "optimizer_state",
    "save",
    "source_ranges",
    "tensors",
    "unlimited",
]
