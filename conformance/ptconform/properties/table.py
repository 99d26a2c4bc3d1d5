"""Every property."""

from functools import partial
from itertools import product

from ptconform.catalog.features import all_features
from ptconform.properties import checkpoints, distributed, exports, lines, modules, reading, writing
from ptconform.properties.property import Property
from ptconform.properties.real_sizes import PINNED_POWERS
from ptconform.properties.values import BOUNDARIES, DEBUG_SUFFIX, NEAR_SUFFIXES

_TENSORS = ("tensors",)
_READ = ("get",)
_WRITE = ("put", "close")
_FILLERS = (0, 1, -1)  # The last is the longest.
_PAST = BOUNDARIES[-1]
# Sizes and offsets at the boundary, alone and together.
_CORNERS = [pair for pair in product((0, *BOUNDARIES), repeat=2) if any(pair)]
# The shortest and the longest filler after each length of ZIP64 field.
_WIDE_FILLERS = list(product(((0, _PAST), (_PAST, 0), (_PAST, _PAST)), (0, -1)))

PROPERTIES = {
    each.id: each
    for each in (
        Property(
            "property/tensor/views",
            "A loader gives the right elements of any view of any dtype.",
            _TENSORS,
            checkpoints.view,
            [partial(checkpoints.view, dtype=name) for name in lines.DTYPES],
        ),
        Property(
            "property/tensor/dtypes",
            "A loader gives any bits of any dtype exactly.",
            _TENSORS,
            checkpoints.elements,
            [partial(checkpoints.elements, dtype=name) for name in lines.DTYPES],
        ),
        Property(
            "property/tensor/sharing",
            "A loader gives each of any views of shared storages.",
            _TENSORS,
            checkpoints.sharing,
        ),
        Property(
            "property/tensor/sizes",
            "A loader gives any view of a storage of any size, up to 5 MiB.",
            _TENSORS,
            checkpoints.real_size,
            [partial(checkpoints.real_size, power=power) for power in PINNED_POWERS],
        ),
        Property(
            "property/tensor/nesting",
            "A loader finds each tensor in any containers, under any keys and beside any values.",
            _TENSORS,
            checkpoints.nesting,
        ),
        Property(
            "property/tensor/forms",
            "A loader gives the same tensors in any format, protocol and layout of the archive.",
            _TENSORS,
            checkpoints.file_forms,
        ),
        Property(
            "property/tensor/cut-off",
            "A loader gives no wrong data for a file that is cut off anywhere.",
            _TENSORS,
            checkpoints.cut_off,
        ),
        Property(
            "property/tensor/distributed",
            "A loader puts any tensors together from any chunks.",
            _TENSORS,
            distributed.any_chunks,
        ),
        Property(
            "property/tensor/exports",
            "A loader gives any views of shared storages in an export, of any kind and layout.",
            _TENSORS,
            exports.weights,
        ),
        Property(
            "property/value/read",
            "A loader gives the graph of any value, with each detail that it claims.",
            ("read_value",),
            checkpoints.graph,
        ),
        Property(
            "property/lazy/read",
            "A lazy loader gives any views of one storage, in any order.",
            ("fetch",),
            checkpoints.lazy,
        ),
        Property(
            "property/stream/read",
            "A loader reads any saves from one stream, between any other bytes.",
            ("read", "load"),
            checkpoints.read_stream,
        ),
        Property(
            "property/save/value",
            "A writer saves any value, with each detail that it claims.",
            ("write_value",),
            checkpoints.save,
        ),
        Property(
            "property/save/sizes",
            "A writer saves any view of a storage of any size, up to just past 1 MiB.",
            ("write_value",),
            checkpoints.save_real_size,
            [partial(checkpoints.save_real_size, power=power) for power in PINNED_POWERS],
        ),
        Property(
            "property/save/bulk",
            "A writer saves any view of a storage of about 8 or 16 MiB.",
            ("bulk_write",),
            checkpoints.save_bulk,
            cost=20,
        ),
        Property(
            "property/save/stream",
            "A writer puts any saves in one stream, between any other bytes.",
            ("write", "save"),
            checkpoints.write_stream,
        ),
        Property(
            "property/tensor/modules",
            "A loader gives the state dict of any module, in any of its formats.",
            _TENSORS,
            modules.state_dict,
        ),
        Property(
            "property/tensor/cut-off-flatbuffer",
            "A loader gives no wrong data for a flatbuffer that is cut off anywhere.",
            _TENSORS,
            modules.cut_off,
        ),
        Property(
            "property/module/read",
            "A reader gives any attributes of any module, with each detail that it claims.",
            ("attributes",),
            modules.attributes,
        ),
        Property(
            "property/module/save-again",
            "A writer keeps all of any module that it has loaded.",
            ("write_module",),
            modules.save_again,
        ),
        Property(
            "property/module/save-flatbuffer",
            "A writer saves any module as a flatbuffer.",
            ("write_flatbuffer",),
            modules.save_flatbuffer,
        ),
        Property(
            "property/cpp/load",
            "A reader loads any module, and any keys, from an archive of the C++ API.",
            ("load_module",),
            modules.load_cpp,
        ),
        Property(
            "property/cpp/save",
            "A writer saves any module, and any keys, as the C++ API reads them.",
            ("save_module",),
            modules.save_cpp,
        ),
        Property(
            "property/cpp/load-optimizer",
            "A reader gives each parameter of any groups its state, in either layout.",
            ("load_optimizer",),
            modules.load_optimizer,
        ),
        Property(
            "property/cpp/save-optimizer",
            "A writer saves the state of each parameter of any groups.",
            ("save_optimizer",),
            modules.save_optimizer,
        ),
        Property(
            "property/padding/write",
            "Each payload is aligned by the right filler, for any names, sizes and alignment.",
            _WRITE,
            writing.padding,
            [partial(writing.padding, filler=filler) for filler in _FILLERS],
        ),
        Property(
            "property/padding/read",
            "A reader finds every payload, however it is padded.",
            _READ,
            reading.padding,
        ),
        Property(
            "property/zip64/write",
            "Around 2^32, ZIP64 fields appear exactly when due, and alignment holds.",
            (*_WRITE, "reserve"),
            writing.zip64,
            [partial(writing.zip64, offset=offset, size=size) for offset, size in _CORNERS]
            + [partial(writing.zip64, offset=_PAST - less, size=0) for less in (500, 800)]
            + [
                partial(writing.zip64, offset=o, size=s, filler=filler)
                for (o, s), filler in _WIDE_FILLERS
            ],
        ),
        Property(
            "property/zip64/read",
            "Around 2^32, a reader finds each record.",
            _READ,
            reading.zip64,
            [partial(reading.zip64, offset=offset, size=size) for offset, size in _CORNERS],
        ),
        Property(
            "property/version/write",
            "After any minimums and caller's records, the right version is under the right name.",
            _WRITE,
            writing.versions,
            [partial(writing.versions, version=version) for version in range(12)],
        ),
        Property(
            "property/version/read",
            "A reader accepts exactly the versions 1 to 10, from the record that takes precedence.",
            _READ,
            reading.versions,
            [partial(reading.versions, version=version) for version in range(12)],
        ),
        Property(
            "property/filter/read",
            "The filter hides exactly the names with the suffix, from exactly the right calls.",
            (*_READ, "skip_debug"),
            reading.debug_filter,
            [
                partial(reading.debug_filter, suffix=suffix)
                for suffix in (DEBUG_SUFFIX, *NEAR_SUFFIXES)
            ],
        ),
        Property(
            "property/id/write",
            "The id has its shape and the right CRC half, and the same calls give the same id.",
            _WRITE,
            writing.ids,
        ),
        Property(
            "property/id/read",
            "A reader hands over any id as it is, and none as the empty string.",
            _READ,
            reading.ids,
        ),
        Property(
            "property/round-trip/to-ptref",
            "ptref reads what the writer writes.",
            _WRITE,
            writing.round_trip,
        ),
        Property(
            "property/round-trip/from-ptref",
            "The reader reads what ptref writes.",
            _READ,
            reading.round_trip,
        ),
        Property(
            "property/round-trip/itself",
            "The reader reads what its own writer writes.",
            (*_WRITE, *_READ),
            partial(writing.round_trip, reader="itself"),
        ),
        Property(
            "property/sequence/write",
            "Any sequence of write calls, illegal ones included, agrees with the model.",
            _WRITE,
            writing.sequence,
        ),
        Property(
            "property/sequence/read",
            "Any sequence of read calls, illegal ones included, agrees with the model.",
            _READ,
            reading.sequence,
        ),
        Property(
            "property/damage/read",
            "After any damage, a reader refuses or answers, and neither crashes nor hangs.",
            _READ,
            reading.damage,
        ),
    )
}

_CALLS = {call for each in PROPERTIES.values() for call in each.calls}
OPS = frozenset(each.op for each in all_features().values() if _CALLS.intersection(each.calls))
