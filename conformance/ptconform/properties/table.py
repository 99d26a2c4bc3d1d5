"""Every property. The docstring of its generator says what must hold."""

from itertools import product

from ptconform.catalog.features import all_features
from ptconform.properties import checkpoints, distributed, exports, lines, modules, reading, writing
from ptconform.properties.property import Property
from ptconform.properties.real_sizes import PINNED_POWERS
from ptconform.properties.values import BOUNDARIES, DEBUG_SUFFIX, NEAR_SUFFIXES

_TENSORS = ("tensors",)
_READ = ("get",)
_WRITE = ("put", "close")

_DTYPES = [{"dtype": name} for name in lines.DTYPES]
_SIZES = [{"power": power} for power in PINNED_POWERS]
_VERSIONS = [{"version": version} for version in range(12)]
_SUFFIXES = [{"suffix": suffix} for suffix in (DEBUG_SUFFIX, *NEAR_SUFFIXES)]
_FILLERS = [{"filler": filler} for filler in (0, 1, -1)]  # The last is the longest.
_PAST = BOUNDARIES[-1]
# Sizes and offsets at the boundary, alone and together.
_CORNERS = [{"offset": o, "size": s} for o, s in product((0, *BOUNDARIES), repeat=2) if o or s]
_WRITTEN_CORNERS = [
    *_CORNERS,
    *({"offset": _PAST - less, "size": 0} for less in (500, 800)),
    # The shortest and the longest filler after each length of ZIP64 field.
    *(
        {"offset": offset, "size": size, "filler": filler}
        for (offset, size), filler in product(((0, _PAST), (_PAST, 0), (_PAST, _PAST)), (0, -1))
    ),
]

_ALL = (
    Property("property/tensor/views", _TENSORS, checkpoints.view, _DTYPES),
    Property("property/tensor/dtypes", _TENSORS, checkpoints.elements, _DTYPES),
    Property("property/tensor/sharing", _TENSORS, checkpoints.sharing),
    Property("property/tensor/sizes", _TENSORS, checkpoints.real_size, _SIZES),
    Property("property/tensor/nesting", _TENSORS, checkpoints.nesting),
    Property("property/tensor/forms", _TENSORS, checkpoints.file_forms),
    Property("property/tensor/cut-off", _TENSORS, checkpoints.cut_off),
    Property(
        "property/tensor/distributed",
        _TENSORS,
        distributed.any_chunks,
        awaits="tensors.distributed",
    ),
    Property("property/tensor/exports", _TENSORS, exports.weights, awaits="tensors.export"),
    Property("property/value/read", ("read_value",), checkpoints.graph),
    Property("property/lazy/read", ("fetch",), checkpoints.lazy),
    Property("property/stream/read", ("read", "load"), checkpoints.read_stream),
    Property("property/save/value", ("write_value",), checkpoints.save),
    Property("property/save/sizes", ("write_value",), checkpoints.save_real_size, _SIZES),
    Property("property/save/bulk", ("bulk_write",), checkpoints.save_bulk, cost=20),
    Property("property/save/stream", ("write", "save"), checkpoints.write_stream),
    Property("property/tensor/modules", _TENSORS, modules.state_dict),
    Property("property/tensor/cut-off-flatbuffer", _TENSORS, modules.cut_off),
    Property("property/module/read", ("attributes",), modules.attributes),
    Property("property/module/save-again", ("write_module",), modules.save_again),
    Property("property/module/save-flatbuffer", ("write_flatbuffer",), modules.save_flatbuffer),
    Property("property/cpp/load", ("load_module",), modules.load_cpp),
    Property("property/cpp/save", ("save_module",), modules.save_cpp),
    Property("property/cpp/load-optimizer", ("load_optimizer",), modules.load_optimizer),
    Property("property/cpp/save-optimizer", ("save_optimizer",), modules.save_optimizer),
    Property("property/padding/write", _WRITE, writing.padding, _FILLERS),
    Property("property/padding/read", _READ, reading.padding),
    Property("property/zip64/write", (*_WRITE, "reserve"), writing.zip64, _WRITTEN_CORNERS),
    Property("property/zip64/read", _READ, reading.zip64, _CORNERS),
    Property("property/version/write", _WRITE, writing.versions, _VERSIONS),
    Property("property/version/read", _READ, reading.versions, _VERSIONS),
    Property("property/filter/read", (*_READ, "skip_debug"), reading.debug_filter, _SUFFIXES),
    Property("property/id/write", _WRITE, writing.ids),
    Property("property/id/read", _READ, reading.ids),
    Property("property/round-trip/to-ptref", _WRITE, writing.round_trip),
    Property("property/round-trip/from-ptref", _READ, reading.round_trip),
    Property("property/round-trip/itself", (*_WRITE, *_READ), writing.own_round_trip),
    Property("property/sequence/write", _WRITE, writing.sequence),
    Property("property/sequence/read", _READ, reading.sequence),
    Property("property/damage/read", _READ, reading.damage),
)
PROPERTIES = {each.id: each for each in _ALL}
_CALLS = {call for each in _ALL for call in each.calls}
OPS = frozenset(each.op for each in all_features().values() if _CALLS.intersection(each.calls))
