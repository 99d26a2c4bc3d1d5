"""The table of opcodes in spec/pickle.md."""

# A byte, a name and arguments. A star after a struct format makes it the length of some data.
_TABLE = """
80 proto <B, 95 frame <Q, 2e stop, 28 mark, 30 pop, 31 pop_mark, 32 dup, 4e none, 88 newtrue,
89 newfalse, 4b binint1 <B, 4d binint2 <H, 4a binint <i, 8a long1 <B*, 8b long4 <i*,
49 int line, 4c long line, 47 binfloat >d, 46 float line, 8c short_binunicode <B*,
58 binunicode <I*, 8d binunicode8 <Q*, 56 unicode line, 55 short_binstring <B*,
54 binstring <i*, 43 short_binbytes <B*, 42 binbytes <I*, 8e binbytes8 <Q*, 96 bytearray8 <Q*,
29 empty_tuple, 85 tuple1, 86 tuple2, 87 tuple3, 74 tuple, 5d empty_list, 6c list, 61 append,
65 appends, 7d empty_dict, 64 dict, 73 setitem, 75 setitems, 8f empty_set, 90 additems,
91 frozenset, 71 binput <B, 72 long_binput <I, 70 put line, 94 memoize, 68 binget <B,
6a long_binget <I, 67 get line, 63 global line line, 93 stack_global, 52 reduce, 81 newobj,
92 newobj_ex, 6f obj, 69 inst line line, 62 build, 51 binpersid, 50 persid line
"""
_ROWS = [row.split() for row in _TABLE.split(",")]

NAMES = {int(byte, 16): name for byte, name, *_ in _ROWS}
BYTES = {name: bytes([byte]) for byte, name in NAMES.items()}
ARGUMENTS = {name: kinds for _, name, *kinds in _ROWS}
