"""The opcodes of spec/pickle.md, and the layouts of their arguments."""

import struct

# fmt: off
PROTO, FRAME, STOP = b"\x80", b"\x95", b"."
MARK, POP, POP_MARK, DUP = b"(", b"0", b"1", b"2"
NONE, NEWTRUE, NEWFALSE = b"N", b"\x88", b"\x89"
INT, LONG, BININT1, BININT2, BININT, LONG1, LONG4 = b"I", b"L", b"K", b"M", b"J", b"\x8a", b"\x8b"
FLOAT, BINFLOAT = b"F", b"G"
UNICODE, SHORT_BINUNICODE, BINUNICODE, BINUNICODE8 = b"V", b"\x8c", b"X", b"\x8d"
SHORT_BINSTRING, BINSTRING = b"U", b"T"
SHORT_BINBYTES, BINBYTES, BINBYTES8, BYTEARRAY8 = b"C", b"B", b"\x8e", b"\x96"
EMPTY_TUPLE, TUPLE1, TUPLE2, TUPLE3, TUPLE = b")", b"\x85", b"\x86", b"\x87", b"t"
EMPTY_LIST, LIST, APPEND, APPENDS = b"]", b"l", b"a", b"e"
EMPTY_DICT, DICT, SETITEM, SETITEMS = b"}", b"d", b"s", b"u"
EMPTY_SET, ADDITEMS, FROZENSET = b"\x8f", b"\x90", b"\x91"
PUT, BINPUT, LONG_BINPUT, MEMOIZE = b"p", b"q", b"r", b"\x94"
GET, BINGET, LONG_BINGET = b"g", b"h", b"j"
GLOBAL, STACK_GLOBAL = b"c", b"\x93"
REDUCE, NEWOBJ, NEWOBJ_EX, INST, OBJ, BUILD = b"R", b"\x81", b"\x92", b"i", b"o", b"b"
PERSID, BINPERSID = b"P", b"Q"
# fmt: on

SHORT_TUPLES = (EMPTY_TUPLE, TUPLE1, TUPLE2, TUPLE3)

U8, U16, U32, U64, I32 = (struct.Struct(f"<{code}") for code in "BHIQi")
DOUBLE = struct.Struct(">d")
