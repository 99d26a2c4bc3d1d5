"""The extra field whose length puts a payload on a boundary."""

from ptref.container.layout import FIELD_HEADER, LOCAL_HEADER, MAX_16, PADDING_FIELD_ID, extra_field
from ptref.errors import FormatError

_FILLER = b"Z"


def check_alignment(alignment: int) -> None:
    if alignment < 1:
        raise FormatError("PAD-ZERO", f"the alignment must be 1 or more, not {alignment}")


def field(header_offset: int, full_name: bytes, zip64_field: bytes, alignment: int) -> bytes:
    """The shortest padding field that aligns the payload (PAD-ALIGN, PAD-LENGTH)."""
    # The ZIP64 field comes before the padding, so a record past 4 GiB needs less filler.
    other_extra = len(zip64_field) + FIELD_HEADER.size
    length = -(header_offset + LOCAL_HEADER.size + len(full_name) + other_extra) % alignment
    if other_extra + length > MAX_16:
        message = f"alignment {alignment} needs {length} filler bytes, more than a header holds"
        raise FormatError("PAD-OVERFLOW", message, header_offset)
    return extra_field(PADDING_FIELD_ID, _FILLER * length)
