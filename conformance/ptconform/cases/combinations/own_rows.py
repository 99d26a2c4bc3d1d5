"""The formats that have factors and rows of their own. Such a row names every factor's value."""

from ptconform.cases.combinations import distributed, exports, factors
from ptconform.cases.combinations.factors import Row

FACTORS = {"export": exports.FACTORS, "distributed": distributed.FACTORS}
ENTRY_OF = {"export": exports.entry_of, "distributed": distributed.entry_of}


def name_of(row: Row, format_name: str) -> str:
    return "-".join(row[factor] for factor in FACTORS[format_name])


def row_named(name: str, format_name: str) -> Row:
    """Raises ValueError."""
    own, values = FACTORS[format_name], name.split("-")
    row = dict(zip(own, values, strict=False))
    is_known = len(values) == len(own) and all(row[factor] in own[factor] for factor in own)
    if not (is_known and factors.is_valid(*values)):
        raise ValueError(f"expected values of {', '.join(own)} that go together, in this order")
    return row
