"""The reference with one subtle fault planted in ptref. The argument names the topic."""

import runpy
import sys
from pathlib import Path

from ptref.container import debug_filter, padding, serialization_id, versions, zip64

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


FAULTS = {
    "padding": padding_counts_four_byte_characters_as_three,
    "zip64": zip64_starts_one_late_for_a_small_record,
    "version": version_6_keeps_the_old_name,
    "filter": filter_takes_the_dot_for_any_character,
    "id": id_skips_a_crc_of_zero,
}

FAULTS[sys.argv[1]]()
runpy.run_path(str(REFERENCE), run_name="__main__")
