"""The reference with one fault planted in ptref. The argument names it."""

import runpy
import sys
from pathlib import Path

import numpy as np

import ptref
from ptref import memory
from ptref.container import debug_filter, padding, serialization_id, versions, zip64
from ptref.values import views

REFERENCE = Path(__file__).parents[2] / "adapters" / "reference" / "adapter.py"


def padding_counts_four_byte_characters_as_three():
    field = padding.field

    def faulty(offset, name, wide, alignment):
        return field(offset, name[sum(byte >= 0xF0 for byte in name) :], wide, alignment)

    padding.field = faulty


def zip64_starts_one_late_for_a_small_record():
    field = zip64.field

    def faulty(size, compressed_size, offset, *, local):
        return (
            b""
            if offset == 0xFFFFFFFF and size < 2**31
            else field(size, compressed_size, offset, local=local)
        )

    zip64.field = faulty


def version_6_keeps_the_old_name():
    record = versions.record
    versions.record = lambda version: ("version", b"6\n") if version == 6 else record(version)


def filter_takes_the_dot_for_any_character():
    debug_filter.matches = lambda name: len(name) > 9 and name.endswith("debug_pkl")


def id_skips_a_crc_of_zero():
    compute = serialization_id.compute
    serialization_id.compute = lambda names, crcs: compute(names, [crc for crc in crcs if crc])


def misplaces(change):
    fetch = views.fetch

    def plant():
        views.fetch = lambda data, dtype, offset, shape, stride: fetch(
            data, dtype, *change(offset, shape, stride)
        )

    return plant


def long_strided_views_lose_their_tail():
    numpy = ptref.Tensor.numpy

    def faulty(tensor):
        array = numpy(tensor)
        if array.nbytes > 1 << 16 and tensor.stride != views.contiguous_strides(tensor.shape):
            array = array.copy()
            array.reshape(-1)[array.size - array.size % 8 :] = 0
        return array

    ptref.Tensor.numpy = faulty


def saved_storages_end_at_64_kib():
    holding = memory.Memory.holding
    memory.Memory.holding = lambda data: holding(np.where(np.arange(len(data)) >> 16, 0, data))


def never_swaps():
    start = memory.Memory.__init__
    memory.Memory.__init__ = lambda self, size, payload=None, swap=1: start(self, size, payload)


def stays_swapped():
    start, swaps = memory.Memory.__init__, {1}

    def faulty(self, size, payload=None, swap=1):
        swaps.add(swap)
        start(self, size, payload, max(each for each in swaps if size % each == 0))

    memory.Memory.__init__ = faulty


def half_subnormals_become_zero():
    numpy = ptref.Tensor.numpy

    def faulty(tensor):
        array = numpy(tensor)
        if tensor.dtype != "float16":
            return array
        bits = array.view(np.uint16)
        return np.where(bits & 0x7C00, bits, bits & 0x8000).astype(np.uint16).view(np.float16)

    ptref.Tensor.numpy = faulty


def tuples_in_dicts_are_passed_over():
    tensors = ptref.tensors

    def faulty(value):
        if isinstance(value, dict):
            value = {key: item for key, item in value.items() if type(item) is not tuple}
        return tensors(value)

    ptref.tensors = faulty


FAULTS = {
    "padding": padding_counts_four_byte_characters_as_three,
    "zip64": zip64_starts_one_late_for_a_small_record,
    "version": version_6_keeps_the_old_name,
    "filter": filter_takes_the_dot_for_any_character,
    "id": id_skips_a_crc_of_zero,
    "offset-ignored": misplaces(lambda offset, shape, stride: (0, shape, stride)),
    "strides-ignored": misplaces(lambda at, shape, _: (at, shape, views.contiguous_strides(shape))),
    "third-stride": misplaces(lambda at, shape, s: (at, shape, (*s[:2], *(1 for _ in s[2:])))),
    "strided-tail": long_strided_views_lose_their_tail,
    "saves-64-kib": saved_storages_end_at_64_kib,
    "never-swaps": never_swaps,
    "stays-swapped": stays_swapped,
    "subnormals": half_subnormals_become_zero,
    "tuples": tuples_in_dicts_are_passed_over,
}

FAULTS[sys.argv[1]]()
runpy.run_path(str(REFERENCE), run_name="__main__")
