"""The reference reader and writer of PyTorch's file formats."""

from ptref.errors import EndOfStreamError, FormatError, MissingKeyError, MissingRecordError
from ptref.files import load, save
from ptref.limits import limited_to, unlimited
from ptref.memory import Memory
from ptref.modules.debug import source_ranges
from ptref.modules.model import (
    Argument,
    Function,
    Instruction,
    Module,
    OpaqueObject,
    Operator,
    ScriptEnum,
    ScriptObject,
)
from ptref.modules.optimizers import optimizer_archive, optimizer_state
from ptref.pickles.inert import Global, Object
from ptref.runtime.archive_reader import ArchiveReader, archives
from ptref.runtime.archive_writer import ArchiveWriter
from ptref.runtime.counting import ReadCounter
from ptref.runtime.survey import PickleSurvey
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
    "Argument",
    "Device",
    "EndOfStreamError",
    "FormatError",
    "Function",
    "Global",
    "Instruction",
    "JaggedTensor",
    "Layout",
    "Memory",
    "MetaTensor",
    "MissingKeyError",
    "MissingRecordError",
    "Module",
    "NestedTensor",
    "Object",
    "OpaqueObject",
    "Operator",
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
