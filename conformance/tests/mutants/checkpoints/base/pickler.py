"""A graph's plain values as a pickle, with the habits of CPython that spec/saving.md lists."""

import struct

from mutants.checkpoints.base.opcodes import ARGUMENTS, BYTES


def text(value):
    return {"type": "str", "value": value}


def integer(value):
    return {"type": "int", "value": str(value)}


def boolean(value):
    return {"type": "bool", "value": value}


def named(name):
    return {"type": "global", "value": name}


def tuple_of(*items):
    return {"type": "tuple", "items": items}


def integers(values):
    return tuple_of(*map(integer, values))


def call(name, *arguments):
    return {"type": "call", "name": name, "arguments": arguments}


NONE = {"type": "none"}


class Pickler:
    protocol = 2
    batch = 1000

    def pickled(self, node):
        self.output, self.memo, self.puts = bytearray(), {}, 0
        self.emit("proto", self.protocol)
        self.dump(node)
        self.emit("stop")
        return bytes(self.output)

    def emit(self, name, *arguments):
        self.output += BYTES[name]
        for kind, argument in zip(ARGUMENTS[name], arguments, strict=True):
            if kind == "line":
                self.output += argument + b"\n"
            elif kind.endswith("*"):
                self.output += struct.pack(kind[:-1], self.length_of(argument)) + argument
            else:
                self.output += struct.pack(kind, argument)

    def length_of(self, data):
        return len(data)

    def put(self, identity=None):
        self.emit("binput" if self.puts < 256 else "long_binput", self.puts)
        if identity:
            self.memo[identity] = self.puts
        self.puts += 1

    def get(self, index):
        self.emit("binget" if index < 256 else "long_binget", index)

    def identity(self, node):
        if node["type"] in ("str", "global", "key"):
            return node["type"], node["value"]
        return ("id", node["id"]) if "id" in node else None

    def dump(self, node):
        if self.identity(node) in self.memo:
            self.get(self.memo[self.identity(node)])
        else:
            getattr(self, f"dump_{node['type']}")(node)

    def dump_none(self, node):
        self.emit("none")

    def dump_bool(self, node):
        self.emit("newtrue" if node["value"] else "newfalse")

    def long_length(self, number):
        return (number if number >= 0 else ~number).bit_length() // 8 + 1

    def dump_int(self, node):
        number = int(node["value"])
        if 0 <= number < 1 << 16:
            self.emit("binint1" if number < 256 else "binint2", number)
        elif -(1 << 31) <= number < 1 << 31:
            self.emit("binint", number)
        else:
            length = self.long_length(number)
            data = (number % 256**length).to_bytes(length, "little")
            self.emit("long1" if length < 256 else "long4", data)

    def dump_float(self, node):
        self.output += BYTES["binfloat"] + bytes.fromhex(node["bits"])

    def encoded(self, value):
        return value.encode(errors="surrogatepass")

    def dump_str(self, node):
        self.emit("binunicode", self.encoded(node["value"]))
        self.put(self.identity(node))

    dump_key = dump_str

    def dump_global(self, node):
        module, _, name = node["value"].replace("builtins.", "__builtin__.").rpartition(".")
        self.emit("global", module.encode(), name.encode())
        self.put(self.identity(node))

    def dump_tuple(self, node):
        items = node["items"]
        if not items:
            self.emit("empty_tuple")
            return
        if len(items) > 3:
            self.emit("mark")
        for item in items:
            self.dump(item)
        self.emit("tuple" if len(items) > 3 else f"tuple{len(items)}")
        self.put(self.identity(node))

    def reduce(self, node, name, *arguments):
        self.dump(named(name))
        self.dump(tuple_of(*arguments))
        self.emit("reduce")
        self.put(self.identity(node))

    def dump_call(self, node):
        self.reduce(node, node["name"], *node["arguments"])

    def batches(self, groups):
        return [groups[at : at + self.batch] for at in range(0, len(groups), self.batch)]

    def dump_batch(self, groups, opcode, *, is_single):
        if not is_single:
            self.emit("mark")
        for group in groups:
            for node in group:
                self.dump(node)
        self.emit(opcode if is_single else f"{opcode}s")

    def dump_list(self, node):
        self.emit("empty_list")
        self.put(self.identity(node))
        for batch in self.batches([[item] for item in node["items"]]):
            self.dump_batch(batch, "append", is_single=len(node["items"]) == 1)

    def pairs(self, node):
        return node["pairs"]

    def dict_batches(self, pairs):
        return self.batches(pairs) + [[]] * (bool(pairs) and len(pairs) % self.batch == 0)

    def dump_dict(self, node):
        self.emit("empty_dict")
        self.put(self.identity(node))
        for batch in self.dict_batches(self.pairs(node)):
            self.dump_batch(batch, "setitem", is_single=len(node["pairs"]) == 1)

    def ordered_batches(self, pairs):
        return [(batch, len(batch) == 1) for batch in self.batches(pairs)]

    def dump_ordered_dict(self, node):
        self.reduce(node, "collections.OrderedDict")
        for batch, is_single in self.ordered_batches(self.pairs(node)):
            self.dump_batch(batch, "setitem", is_single=is_single)
        if node.get("attributes"):
            self.dump(node["attributes"])
            self.emit("build")

    def dump_counter(self, node):
        self.reduce(node, "collections.Counter", {"type": "dict", "pairs": node["pairs"]})

    def dump_bytes(self, node):
        characters = bytes.fromhex(node["hex"]).decode("latin1")
        self.reduce(node, "_codecs.encode", text(characters), text("latin1"))

    def dump_bytearray(self, node):
        self.reduce(node, "builtins.bytearray", {"type": "bytes", "hex": node["hex"]})

    def dump_set(self, node):
        self.reduce(node, f"builtins.{node['type']}", {"type": "list", "items": node["items"]})

    dump_frozenset = dump_set

    def dump_complex(self, node):
        parts = [{"type": "float", "bits": node[part]} for part in ("real", "imag")]
        self.reduce(node, "builtins.complex", *parts)

    def dump_size(self, node):
        self.reduce(node, "torch.Size", tuple_of(*node["items"]))

    def dump_device(self, node):
        kind, *index = node["value"].split(":")
        self.reduce(node, "torch.device", text(kind), *map(integer, index))

    def dump_layout(self, node):
        self.reduce(node, "torch.serialization._get_layout", text(node["value"]))
