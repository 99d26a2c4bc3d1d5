"""The machine of spec/pickle.md, with a method for each opcode."""

import struct
import sys
from functools import cache

from mutants.checkpoints.base.model import Named, Object, Python2Text
from mutants.checkpoints.base.opcodes import ARGUMENTS, NAMES
from mutants.errors import MEMORY_CAP, RefusalError, refuse, require

METHODS = {name: sys.intern(f"op_{name}") for name in ARGUMENTS}
OLD_MODULES = {"__builtin__": "builtins", "copy_reg": "copyreg"}
OLD_BUILTINS = {"xrange": "range", "unicode": "str", "long": "int"}


@cache
def layout_of(kind):
    return struct.Struct(kind.rstrip("*")), kind.endswith("*")


def parsed(kind, text):
    try:
        return kind(text)
    except ValueError as error:
        raise RefusalError(error) from None


def hashable(key):
    try:
        hash(key)
    except TypeError as error:
        raise RefusalError(error) from None
    return key


class Machine:
    def unpickle(self, source, resolve=None):
        self.source, self.resolve = source, resolve
        self.stack, self.marks, self.memo = [], [], self.new_memo()
        while (name := self.next_opcode()) != "stop":
            self.step(name)
        return self.result()

    def new_memo(self):
        return {}

    def next_opcode(self):
        byte = self.source.read(1) or refuse("cut off")
        return NAMES.get(byte[0]) or self.unknown_opcode()

    def unknown_opcode(self):
        raise RefusalError("an unknown opcode")

    def step(self, name):
        getattr(self, METHODS[name])(*map(self.argument, self.argument_kinds(name)))

    def result(self):
        return self.pop()

    # Arguments

    def argument_kinds(self, name):
        return ARGUMENTS[name]

    def argument(self, kind):
        if kind == "line":
            return self.line()
        layout, is_length = layout_of(kind)
        (number,) = layout.unpack(self.take(layout.size))
        return self.take(number) if is_length else number

    def take(self, length):
        if not 0 <= length <= MEMORY_CAP or len(data := self.source.read(length)) < length:
            refuse("cut off")
        return data

    def line(self):
        line = self.source.readline(1 << 20)
        require(line.endswith(b"\n"), "cut off")
        return line[:-1]

    # The stack

    def push(self, value):
        self.stack.append(value)

    def floor(self):
        return self.marks[-1] if self.marks else 0

    def top(self):
        return self.stack[-1] if len(self.stack) > self.floor() else refuse("too few items")

    def pop(self):
        self.top()
        return self.stack.pop()

    def popped(self, count):
        return [self.pop() for _ in range(count)][::-1]

    def marked(self):
        require(self.marks, "no mark")
        at = self.marks.pop()
        items, self.stack[at:] = self.stack[at:], []
        return items

    def op_proto(self, number):
        require(number <= 5, "an unknown protocol")

    def op_frame(self, length):
        pass

    def op_mark(self):
        self.marks.append(len(self.stack))

    def op_pop(self):
        if self.marks and self.marks[-1] == len(self.stack):
            self.marks.pop()
        else:
            self.pop()

    def op_pop_mark(self):
        self.marked()

    def op_dup(self):
        self.push(self.top())

    # Plain values

    def op_none(self):
        self.push(None)

    def op_newtrue(self):
        self.push(True)

    def op_newfalse(self):
        self.push(False)

    def op_binint(self, number):
        self.push(number)

    op_binint1 = op_binint2 = op_binfloat = op_binint
    op_short_binbytes = op_binbytes = op_binbytes8 = op_binint

    def long(self, data):
        return int.from_bytes(data, "little", signed=True)

    def op_long1(self, data):
        self.push(self.long(data))

    op_long4 = op_long1

    def op_int(self, line):
        self.push(line == b"01" if line in (b"00", b"01") else parsed(int, line))

    def op_long(self, line):
        self.push(parsed(int, line.removesuffix(b"L")))

    def op_float(self, line):
        self.push(parsed(float, line))

    def text(self, data):
        return data.decode(errors="surrogatepass")

    def op_binunicode(self, data):
        self.push(self.text(data))

    op_short_binunicode = op_binunicode8 = op_binunicode

    def op_unicode(self, line):
        self.push(line.decode("raw-unicode-escape"))

    def python2_string(self, data):
        try:
            return Python2Text(data.decode())
        except UnicodeDecodeError:
            return data

    def op_binstring(self, data):
        self.push(self.python2_string(data))

    op_short_binstring = op_binstring

    def op_bytearray8(self, data):
        self.push(bytearray(data))

    # Containers

    def op_empty_tuple(self):
        self.push(())

    def op_tuple1(self):
        self.push(tuple(self.popped(1)))

    def op_tuple2(self):
        self.push(tuple(self.popped(2)))

    def op_tuple3(self):
        self.push(tuple(self.popped(3)))

    def op_tuple(self):
        self.push(tuple(self.marked()))

    def op_empty_list(self):
        self.push([])

    def op_list(self):
        self.push(self.marked())

    def append(self, items):
        target = self.top()
        require(isinstance(target, list | Object), "cannot be appended to")
        (target.items if isinstance(target, Object) else target).extend(items)

    def op_append(self):
        self.append(self.popped(1))

    def op_appends(self):
        self.append(self.marked())

    def op_empty_dict(self):
        self.push({})

    def op_dict(self):
        items = self.marked()
        self.push({})
        self.set_items(items)

    def paired(self, items):
        require(len(items) % 2 == 0, "a key without a value")
        return list(zip(items[::2], items[1::2], strict=True))

    def set_items(self, items):
        target = self.top()
        require(isinstance(target, dict | Object), "cannot have items set")
        for key, value in self.paired(items):
            if isinstance(target, Object):
                target.pairs.append((key, value))
            else:
                self.set_item(target, key, value)

    def set_item(self, target, key, value):
        target[hashable(key)] = value

    def op_setitem(self):
        self.set_items(self.popped(2))

    def op_setitems(self):
        self.set_items(self.marked())

    def op_empty_set(self):
        self.push(set())

    def op_additems(self):
        items = self.marked()
        require(isinstance(self.top(), set), "no set")
        self.top().update(map(hashable, items))

    def op_frozenset(self):
        self.push(frozenset(map(hashable, self.marked())))

    # The memo

    def put(self, index):
        self.memo[index] = self.top()

    def get(self, index):
        require(index in self.memo, "not in the memo")
        return self.memo[index]

    def op_binput(self, index):
        self.put(index)

    op_long_binput = op_binput

    def op_put(self, line):
        self.put(parsed(int, line))

    def op_memoize(self):
        self.put(len(self.memo))

    def op_binget(self, index):
        self.push(self.get(index))

    op_long_binget = op_binget

    def op_get(self, line):
        self.push(self.get(parsed(int, line)))

    # Globals and calls

    def find_global(self, module, name):
        name = OLD_BUILTINS.get(name, name) if module == "__builtin__" else name
        return Named("global", f"{OLD_MODULES.get(module, module)}.{name}")

    def op_global(self, module, name):
        self.push(self.find_global(module.decode(), name.decode()))

    def op_stack_global(self):
        names = self.popped(2)
        require(all(isinstance(name, str) for name in names), "a name that is no text")
        self.push(self.find_global(*names))

    def op_reduce(self):
        self.push(self.call(*self.popped(2)))

    def op_newobj(self):
        self.push(self.call(*self.popped(2)))

    def op_newobj_ex(self):
        require(isinstance(self.pop(), dict), "no keywords")
        self.op_newobj()

    def op_obj(self):
        items = self.marked()
        require(items, "nothing to call")
        self.push(self.call(items[0], tuple(items[1:])))

    def op_inst(self, module, name):
        function = self.find_global(module.decode(), name.decode())
        self.push(self.call(function, tuple(self.marked())))

    def op_build(self):
        state = self.pop()
        self.build(self.top(), state)

    def op_binpersid(self):
        require(self.resolve, "no persistent id can stand here")
        self.push(self.resolve(self.pop()))

    def op_persid(self, line):
        self.push(line.decode())
        self.op_binpersid()
