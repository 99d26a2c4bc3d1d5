"""Mistakes against spec/pickle.md."""

import contextlib
import copy
import struct
import unicodedata

from mutants.checkpoints.base.loader import Loader
from mutants.checkpoints.base.machine import OLD_MODULES
from mutants.checkpoints.base.model import Named, Object, Python2Text, Tensor
from mutants.checkpoints.mistakes.gaps import LacksGlobal, LacksOpcode, MisreadsArgument
from mutants.container.base.layout import signed
from mutants.errors import CrashError, RefusalError, require
from mutants.registry import mutant, row_mutant

TENSORS, VALUE = "tensors", "read_value"

for rule, opcodes in {
    "PICKLE-INTEGERS": "binint2 long4",
    "PICKLE-FLOATS": "binfloat",
    "PICKLE-TUPLES": "tuple3",
    "PICKLE-ITEMS": "append additems",
    "PICKLE-MEMO": "long_binget",
    "PICKLE-PROTOCOLS": "long bytearray8 frozenset memoize newobj_ex",
    "PICKLE-PYTHON2": "binstring",
    "PICKLE-FOREIGN": "pop_mark dup binunicode8 inst",
    "VALUE-PLAIN": "none",
    "VALUE-OBJECT": "newobj",
}.items():
    for opcode in opcodes.split():
        row_mutant(rule, LacksOpcode, opcode, opcode=opcode)

for rule, opcode, kind, op in [
    ("PICKLE-INTEGERS", "binint1", "<b", TENSORS),
    ("PICKLE-INTEGERS", "binint", "<I", VALUE),
    ("PICKLE-FLOATS", "binfloat", "<d", VALUE),
    ("PICKLE-PROTOCOLS", "short_binunicode", "<b*", TENSORS),
    ("PICKLE-PYTHON2", "short_binstring", "<b*", TENSORS),
    ("PICKLE-FOREIGN", "binunicode8", "<I*", TENSORS),
    ("PICKLE-FRAMES", "frame", "<I", TENSORS),
    ("PICKLE-MEMO", "binput", "<b", TENSORS),
]:
    row_mutant(rule, MisreadsArgument, f"{opcode}-{kind}", op, opcode=opcode, kind=kind)

row_mutant("PICKLE-PROTOCOLS", LacksGlobal, "_reconstructor", name="copyreg._reconstructor")


# Numbers


@mutant("PICKLE-INTEGERS", VALUE)
class LongIsUnsigned(Loader):
    def long(self, data):
        return int.from_bytes(data, "little")


@mutant("PICKLE-INTEGERS", VALUE)
class LongIsExtendedOnlyFromEightBytes(Loader):
    def long(self, data):
        return int.from_bytes(data, "little", signed=len(data) >= 8)


@mutant("PICKLE-INTEGERS")
class LongIsBigEndian(Loader):
    def long(self, data):
        return int.from_bytes(data, "big", signed=True)


@mutant("PICKLE-INTEGERS")
class LongHas32Bits(Loader):
    def long(self, data):
        return signed(super().long(data), 32)


@mutant("PICKLE-INTEGERS")
class LongOfNineBytesIsRefused(Loader):
    def long(self, data):
        require(len(data) <= 8, "a long integer")
        return super().long(data)


@mutant("PICKLE-INTEGERS", VALUE)
class LongIsADouble(Loader):
    def long(self, data):
        return int(float(super().long(data))) if len(data) < 100 else super().long(data)


@mutant("PICKLE-FOREIGN")
class LongNeedsAByte(Loader):
    def long(self, data):
        require(data, "no sign")
        return super().long(data)


@mutant("PICKLE-FLOATS", VALUE)
class FloatIsNarrowed(Loader):
    def op_binfloat(self, number):
        with contextlib.suppress(OverflowError):
            (number,) = struct.unpack("f", struct.pack("f", number))
        self.push(number)


@mutant("PICKLE-FLOATS", VALUE)
class NegativeZeroIsLost(Loader):
    def op_binfloat(self, number):
        self.push(number + 0.0)


@mutant("PICKLE-FLOATS", VALUE)
class SubnormalDoubleIsZero(Loader):
    def op_binfloat(self, number):
        self.push(number * 0 if abs(number) < 2.0**-1022 else number)


@mutant("PICKLE-FLOATS")
class FloatMustBeFinite(Loader):
    def op_binfloat(self, number):
        require(number - number == 0, "not a JSON number")
        self.push(number)


# Text


@mutant("PICKLE-TEXT")
class TextIsLatin1(Loader):
    def text(self, data):
        return data.decode("latin1")


@mutant("PICKLE-TEXT")
class TextEndsAtNul(Loader):
    def text(self, data):
        return super().text(data.partition(b"\0")[0])


@mutant("PICKLE-TEXT")
class LeadingByteOrderMarkIsDropped(Loader):
    def text(self, data):
        return super().text(data).removeprefix("\ufeff")


@mutant("PICKLE-TEXT")
class CharactersHave16Bits(Loader):
    def text(self, data):
        return "".join(chr(ord(each) & 0xFFFF) for each in super().text(data))


@mutant("PICKLE-TEXT")
class TextIsTrimmed(Loader):
    def text(self, data):
        return super().text(data).strip(" ")


@mutant("PICKLE-TEXT")
class TextIsComposed(Loader):
    def text(self, data):
        return unicodedata.normalize("NFC", super().text(data))


@mutant("PICKLE-TEXT")
class LineEndsAreTranslated(Loader):
    def text(self, data):
        return super().text(data).replace("\r\n", "\n")


@mutant("PICKLE-TEXT")
class EmptyTextIsTakenForEndOfFile(Loader):
    def text(self, data):
        require(data, "nothing was read")
        return super().text(data)


@mutant("PICKLE-TEXT")
class ReplacementCharacterMeansBadText(Loader):
    def text(self, data):
        require("\ufffd" not in super().text(data), "not UTF-8")
        return super().text(data)


class TextIsCut(Loader):
    def text(self, data):
        return super().text(data)[: self.most]


for most in (255, 65535):
    row_mutant("PICKLE-TEXT", TextIsCut, most, most=most)


# Containers


class TupleIsReversed(Loader):
    def step(self, name):
        super().step(name)
        if name == self.opcode:
            self.push(self.pop()[::-1])


for opcode in ("tuple2", "tuple3"):
    row_mutant("PICKLE-TUPLES", TupleIsReversed, opcode, opcode=opcode)


@mutant("PICKLE-TUPLES")
class MarkedTupleHasAtMostEightItems(Loader):
    def op_tuple(self):
        self.push(tuple(self.marked()[:8]))


@mutant("PICKLE-ITEMS")
class AppendsReplaces(Loader):
    def op_appends(self):
        items = self.marked()
        if isinstance(self.top(), list):
            self.top().clear()
        self.append(items)


@mutant("PICKLE-ITEMS")
class AppendsIsReversed(Loader):
    def op_appends(self):
        self.append(self.marked()[::-1])


@mutant("PICKLE-ITEMS")
class SetitemsReplaces(Loader):
    def op_setitems(self):
        items = self.marked()
        if isinstance(self.top(), dict):
            self.top().clear()
        self.set_items(items)


class EmptyBatchIsRefused(Loader):
    def step(self, name):
        require(name != self.opcode or len(self.stack) > self.floor(), "no items")
        super().step(name)


for opcode in ("setitems", "appends"):
    row_mutant("PICKLE-ITEMS", EmptyBatchIsRefused, opcode, opcode=opcode)


@mutant("PICKLE-ITEMS", VALUE)
class FirstValueOfAKeyWins(Loader):
    def set_item(self, target, key, value):
        if key not in list(target):
            super().set_item(target, key, value)


@mutant("PICKLE-ITEMS", VALUE)
class KeyThatIsSetAgainMoves(Loader):
    def set_item(self, target, key, value):
        super().set_item(target, key, value)
        target[key] = target.pop(key)


@mutant("PICKLE-ITEMS")
class StackHolds1024Items(Loader):
    def push(self, value):
        require(len(self.stack) < 1024, "a full stack")
        super().push(value)


# The memo


@mutant("PICKLE-MEMO")
class MemoHoldsCopies(Loader):
    def put(self, index):
        is_container = isinstance(self.top(), list | dict)
        self.memo[index] = copy.copy(self.top()) if is_container else self.top()


class MemoSkips(Loader):
    def put(self, index):
        self.memo[index] = None if isinstance(self.top(), self.kind) else self.top()


for kind in (Tensor, tuple):
    row_mutant("PICKLE-MEMO", MemoSkips, kind.__name__, kind=kind)


class MemoIndexIsNarrowed(Loader):
    def put(self, index):
        super().put(index % 2**self.width)

    def get(self, index):
        return super().get(index % 2**self.width)


for width in (8, 16):
    row_mutant("PICKLE-MEMO", MemoIndexIsNarrowed, width, width=width)


@mutant("PICKLE-MEMO")
class FirstPutWins(Loader):
    def put(self, index):
        self.memo.setdefault(index, self.top())


@mutant("PICKLE-MEMO")
class MemoizeHasACounterOfItsOwn(Loader):
    def new_memo(self):
        self.memoized = 0
        return {}

    def op_memoize(self):
        self.put(self.memoized)
        self.memoized += 1


@mutant("PICKLE-MEMO")
class FalsyValueCountsAsMissing(Loader):
    def get(self, index):
        require(super().get(index) != "", "not in the memo")
        return super().get(index)


@mutant("PICKLE-FOREIGN")
class MemoIsAppendedTo(Loader):
    def put(self, index):
        super().put(min(self.memo, default=index) + len(self.memo))


@mutant("PICKLE-PYTHON2")
class MemoMustStartAtZero(Loader):
    def put(self, index):
        require(index <= len(self.memo), "a gap in the memo")
        super().put(index)


# Protocols and frames


class NewestProtocolIs(Loader):
    def op_proto(self, number):
        require(number <= self.newest, "an unknown protocol")


for newest in (2, 4):
    row_mutant("PICKLE-PROTOCOLS", NewestProtocolIs, newest, newest=newest)


@mutant("PICKLE-PROTOCOLS")
class ProtoIsRequired(Loader):
    def main_pickle(self):
        require(super().main_pickle().startswith(b"\x80"), "no pickle")
        return super().main_pickle()


@mutant("PICKLE-PROTOCOLS")
class IntIsNeverABool(Loader):
    def op_int(self, line):
        self.op_long(line)


@mutant("PICKLE-PROTOCOLS")
class SuffixOfLongIsRefused(Loader):
    def op_long(self, line):
        require(not line.endswith(b"L"), "no number")
        super().op_long(line)


@mutant("PICKLE-PROTOCOLS")
class MarkedTupleNeedsFourItems(Loader):
    def op_tuple(self):
        super().op_tuple()
        require(len(self.top()) > 3, "a short tuple")


@mutant("PICKLE-PROTOCOLS")
class StackGlobalIsReversed(Loader):
    def op_stack_global(self):
        self.stack += self.popped(2)[::-1]
        super().op_stack_global()


@mutant("PICKLE-FRAMES")
class SecondFrameIsRefused(Loader):
    def new_memo(self):
        self.is_framed = False
        return {}

    def op_frame(self, length):
        require(not self.is_framed, "a second frame")
        self.is_framed = True


@mutant("PICKLE-FRAMES")
class FrameIsRequired(Loader):
    def op_proto(self, number):
        require(number < 4 or self.peek(self.source, 1) == b"\x95", "no frame")
        super().op_proto(number)


@mutant("PICKLE-FRAMES")
class FrameHasAtMost64KiB(Loader):
    def op_frame(self, length):
        require(length <= 1 << 16, "a long frame")


@mutant("PICKLE-FRAMES")
class FrameResetsMarks(Loader):
    def op_frame(self, length):
        self.marks = []


# Python 2


@mutant("PICKLE-PYTHON2")
class Python2StringIsLatin1(Loader):
    def python2_string(self, data):
        return Python2Text(data.decode("latin1"))


@mutant("PICKLE-PYTHON2")
class Python2StringIsNeverBytes(Loader):
    def as_bytes(self, value):
        require(not isinstance(value, str), "expected bytes")
        return super().as_bytes(value)


class OldModuleIsKept(Loader):
    def find_global(self, module, name):
        if module == self.module:
            return Named("global", f"{module}.{name}")
        return super().find_global(module, name)


for module in OLD_MODULES:
    row_mutant("PICKLE-PYTHON2", OldModuleIsKept, module, VALUE, module=module)


class OldBuiltinIsKept(Loader):
    def find_global(self, module, name):
        return super().find_global("builtins" if name == self.name else module, name)


for name in ("xrange", "unicode", "long"):
    row_mutant("PICKLE-PYTHON2", OldBuiltinIsKept, name, VALUE, name=name)


@mutant("PICKLE-PYTHON2")
class ArgumentOfOrderedDictIsIgnored(Loader):
    def make_ordered_dict(self, pairs=()):
        return super().make_ordered_dict()


@mutant("PICKLE-PYTHON2")
class PairsMustBeTuples(Loader):
    def make_ordered_dict(self, pairs=()):
        require(all(isinstance(pair, tuple) for pair in pairs), "no pair")
        return super().make_ordered_dict(pairs)


@mutant("PICKLE-PYTHON2", VALUE)
class IntHas32Bits(Loader):
    def op_int(self, line):
        super().op_int(line)
        if type(self.top()) is int:
            self.push(signed(self.pop(), 32))


# Other picklers


@mutant("PICKLE-FOREIGN")
class PopNeverDropsAMark(Loader):
    def op_pop(self):
        self.pop()


@mutant("PICKLE-FOREIGN")
class PopMarkKeepsItems(Loader):
    def op_pop_mark(self):
        self.stack += self.marked()


@mutant("PICKLE-FOREIGN")
class DupCopies(Loader):
    def op_dup(self):
        self.push(copy.copy(self.top()))


@mutant("PICKLE-FOREIGN")
class UnicodeEscapesAreKept(Loader):
    def op_unicode(self, line):
        self.push(line.decode("latin1"))


@mutant("PICKLE-FOREIGN")
class UnicodeHasEveryEscape(Loader):
    def op_unicode(self, line):
        super().op_unicode(line.replace(b"\\n", b"\n").replace(b"\\t", b"\t"))


@mutant("PICKLE-FOREIGN")
class UnicodeLineIsUtf8(Loader):
    def op_unicode(self, line):
        super().op_unicode(line.decode().encode("raw-unicode-escape"))


@mutant("PICKLE-FOREIGN")
class IntOneIsTrue(Loader):
    def op_int(self, line):
        super().op_int(line.zfill(2))


@mutant("PICKLE-FOREIGN")
class SuffixOfLongIsAssumed(Loader):
    def op_long(self, line):
        super().op_long(line[:-1])


@mutant("PICKLE-FOREIGN")
class ResultIsTheBottomOfTheStack(Loader):
    def result(self):
        self.top()
        return self.stack[0]


@mutant("PICKLE-FOREIGN")
class OpcodeMustFitProtocol(Loader):
    def op_proto(self, number):
        self.protocol = number

    def op_short_binunicode(self, data):
        require(getattr(self, "protocol", 0) >= 4, "an opcode of a later protocol")
        super().op_short_binunicode(data)


@mutant("PICKLE-STOP")
class BytesAfterStopAreRefused(Loader):
    def load_archive(self, stream):
        value = super().load_archive(stream)
        require(not self.source.read(1), "more bytes")
        return value


@mutant("PICKLE-STOP")
class LastPickleWins(Loader):
    def load_archive(self, stream):
        value = super().load_archive(stream)
        while self.peek(self.source, 1) == b"\x80":
            value = self.unpickle(self.source, self.archive_storage)
        return value


@mutant("PICKLE-STOP")
class LastByteMustBeStop(Loader):
    def main_pickle(self):
        require(super().main_pickle().endswith(b"."), "cut off")
        return super().main_pickle()


# Bad pickles


@mutant("PICKLE-MALFORMED")
class EndOfDataIsStop(Loader):
    def next_opcode(self):
        return super().next_opcode() if self.peek(self.source, 1) else "stop"


@mutant("PICKLE-MALFORMED")
class UnknownOpcodeIsSkipped(Loader):
    def unknown_opcode(self):
        return self.next_opcode()


@mutant("PICKLE-MALFORMED")
class FaultGivesWhatCameBefore(Loader):
    def unpickle(self, source, resolve=None):
        try:
            return super().unpickle(source, resolve)
        except RefusalError:
            if not self.stack:
                raise
            return self.stack[0]


@mutant("PICKLE-MALFORMED")
class MissingMemoEntryIsNone(Loader):
    def get(self, index):
        return self.memo.get(index)


@mutant("PICKLE-MALFORMED")
class EmptyStackGivesNone(Loader):
    def pop(self):
        return super().pop() if self.stack else None


@mutant("PICKLE-MALFORMED")
class PopReachesBelowTheMark(Loader):
    def floor(self):
        return 0


@mutant("PICKLE-MALFORMED")
class MissingMarkIsTheBottom(Loader):
    def marked(self):
        self.marks = self.marks or [0]
        return super().marked()


@mutant("PICKLE-MALFORMED")
class BadUtf8IsReplaced(Loader):
    def text(self, data):
        try:
            return super().text(data)
        except UnicodeDecodeError:
            return data.decode(errors="replace")


@mutant("PICKLE-MALFORMED")
class KeyWithoutValueIsDropped(Loader):
    def paired(self, items):
        return list(zip(items[::2], items[1::2], strict=False))


@mutant("PICKLE-MALFORMED")
class AnyKeyIsTaken(Loader):
    def set_item(self, target, key, value):
        super().set_item(target, id(key) if isinstance(key, list | dict) else key, value)


@mutant("PICKLE-MALFORMED")
class AppendToAnythingIsIgnored(Loader):
    def append(self, items):
        if isinstance(self.top(), list | Object):
            super().append(items)


@mutant("PICKLE-MALFORMED")
class AnythingCanBeCalled(Loader):
    def call(self, function, arguments):
        return super().call(function, arguments) if isinstance(function, Named) else Object("?")


@mutant("PICKLE-ANY-INPUT")
class LengthIsAllocatedUnchecked(Loader):
    def take(self, length):
        if length >= 1 << 30:
            raise CrashError("out of memory")
        return super().take(length)


@mutant("PICKLE-ANY-INPUT")
class NegativeLengthIsNotChecked(Loader):
    def take(self, length):
        if length < 0:
            raise CrashError("a slice out of range")
        return super().take(length)


@mutant("PICKLE-ANY-INPUT")
class EndOfLengthWraps(Loader):
    def take(self, length):
        if self.source.tell() + length >= 2**64:
            raise CrashError("a read out of bounds")
        return super().take(length)


@mutant("PICKLE-ANY-INPUT")
class LineWithoutEndLoopsForever(Loader):
    def line(self):
        try:
            return super().line()
        except RefusalError:
            raise CrashError("a hang") from None


@mutant("PICKLE-ANY-INPUT")
class EmptyStackPanics(Loader):
    def top(self):
        if not self.stack:
            raise CrashError("an index out of range")
        return super().top()


@mutant("PICKLE-ANY-INPUT")
class RecursionHasNoLimit(Loader):
    def found(self, value):
        try:
            return super().found(value)
        except RecursionError:
            raise CrashError("a stack overflow") from None


@mutant("PICKLE-ANY-INPUT")
class CountIsAllocatedUnchecked(Loader):
    def memory_of(self, key, size):
        if size >= 1 << 40:
            raise CrashError("out of memory")
        return super().memory_of(key, size)


@mutant("PICKLE-ANY-INPUT")
class ExpandedSizeIsAllocatedUnchecked(Loader):
    def positions(self, tensor):
        if max(tensor.size, default=0) >= 1 << 30:
            raise CrashError("out of memory")
        return super().positions(tensor)
