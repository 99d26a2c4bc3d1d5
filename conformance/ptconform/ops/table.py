"""Every op, by name."""

from ptconform.ops.interface import Case
from ptconform.ops.read_lazily.case import LazyCase
from ptconform.ops.read_records.case import ReadCase
from ptconform.ops.read_stream.case import StreamCase
from ptconform.ops.read_value.case import ValueCase
from ptconform.ops.saving.case import SaveCase, SaveStreamCase
from ptconform.ops.tensors.case import TensorsCase
from ptconform.ops.write_records.case import WriteCase

_KINDS = (
    TensorsCase,
    ValueCase,
    StreamCase,
    LazyCase,
    SaveCase,
    SaveStreamCase,
    ReadCase,
    WriteCase,
)

CASE_TYPES: dict[str, type[Case]] = {kind.op: kind for kind in _KINDS}
