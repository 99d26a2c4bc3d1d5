"""About how many bytes of memory each opcode takes, for the limit `memory`.

The bytes of texts and of long integers are not included: the limit `pickle` bounds those.
"""

from ptref.pickles import opcodes as op

MEMO_ENTRY = 96  # Once the memo has gaps.

_WORD = 8  # What a value takes in its container or in the memo, which is all that most opcodes add.
_BYTES = {
    32: op.BINFLOAT + op.FLOAT,
    40: op.BININT2 + op.BININT + op.INT + op.LONG + op.LONG1 + op.LONG4,
    56: op.TUPLE1 + op.TUPLE2 + op.TUPLE3 + op.TUPLE + op.SHORT_BINBYTES + op.BINBYTES,
    64: op.UNICODE + op.SHORT_BINUNICODE + op.BINUNICODE + op.BINUNICODE8 + op.BINBYTES8,
    72: op.SHORT_BINSTRING + op.BINSTRING + op.BYTEARRAY8 + op.EMPTY_LIST + op.MARK,
    80: op.EMPTY_DICT + op.DICT,
    128: op.SETITEM + op.SETITEMS,  # A dict's first table.
    232: op.EMPTY_SET + op.FROZENSET,
    256: op.GLOBAL + op.STACK_GLOBAL + op.BUILD,
    320: op.REDUCE + op.NEWOBJ + op.NEWOBJ_EX + op.INST + op.OBJ,
    400: op.PERSID + op.BINPERSID,
}
_WORDS = bytes(
    next((size // _WORD for size, codes in _BYTES.items() if code in codes), 1)
    for code in range(256)
)


def of(opcodes: bytearray) -> int:
    return _WORD * sum(opcodes.translate(_WORDS))
