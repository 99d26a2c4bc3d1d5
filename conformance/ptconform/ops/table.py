"""Every op, by name."""

from ptconform.ops.interface import Case
from ptconform.ops.read_records.case import ReadCase
from ptconform.ops.write_records.case import WriteCase

CASE_TYPES: dict[str, type[Case]] = {kind.op: kind for kind in (ReadCase, WriteCase)}
