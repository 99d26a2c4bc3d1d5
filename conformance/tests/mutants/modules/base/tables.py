"""The encoding of a FlatBuffer, to a dict for each table (spec/flatbuffer-encoding.md)."""

import struct

from mutants.errors import require
from mutants.modules.base.schema import BARE, DEFAULTS, SCHEMA, STRINGS, TAGS, is_offset


class Tables:
    schema, tags, bare_formats, defaults = SCHEMA, TAGS, BARE, DEFAULTS

    def span(self, at, length, what):
        require(0 <= at <= at + length <= len(self.buffer), f"a {what} is outside the file")
        return self.buffer[at : at + length]

    def number(self, layout, at, what="table"):
        found = struct.unpack(f"<{layout}", self.span(at, struct.calcsize(f"<{layout}"), what))
        return found if len(found) > 1 else found[0]

    def followed(self, at):
        return at + self.number("I", at)

    def vtable_at(self, table):
        return table - self.number("i", table)

    def places(self, table, kind):
        at = self.vtable_at(table)
        data = self.span(at, self.number("H", at, "vtable"), "vtable")[4:]
        return struct.unpack_from(f"<{len(data) // 2}H", data)

    def read_table(self, kind, at):
        places, made = self.places(at, kind), {}
        for slot, (name, field) in enumerate(self.schema[kind].items()):
            actual = self.tag_name(made["tag"]) if field == "union" else field
            if slot >= len(places) or not places[slot] or actual == "None":
                made[name] = self.absent(name, field)
            elif field == "union":
                made[name] = self.union_value(actual, self.followed(at + places[slot]))
            else:
                made[name] = self.read_field(field, at + places[slot])
        return made

    def tag_name(self, tag):
        require(tag < len(self.tags), "an unknown tag")
        return self.tags[tag]

    def union_value(self, tag, at):
        if tag in self.bare_formats:
            return self.number(self.bare_formats[tag], at)
        return self.read_table(tag, at)

    def absent(self, name, kind):
        if kind[0] == "[":
            return []
        if is_offset(kind):
            return {"text": "", "string": b"", "bytes": b""}.get(kind)
        return self.defaults.get(name, 0)

    def read_field(self, kind, at):
        if not is_offset(kind):
            return self.number(kind, at)
        at = self.followed(at)
        if kind in STRINGS:
            data = self.read_bytes(at) if kind == "bytes" else self.read_string(at)
            return self.text(data) if kind == "text" else data
        return self.read_vector(kind[1:], at) if kind[0] == "[" else self.read_table(kind, at)

    def vector_length(self, count, width):
        return count * width

    def read_bytes(self, at):
        return self.span(at + 4, self.number("I", at, "vector"), "vector")

    def read_string(self, at):
        return self.span(at + 4, self.number("I", at, "string"), "string")

    def read_vector(self, kind, at):
        width = 4 if is_offset(kind) else struct.calcsize(f"<{kind}")
        length = self.vector_length(self.number("I", at, "vector"), width)
        starts = range(at + 4, at + 4 + len(self.span(at + 4, length, "vector")), width)
        return [self.read_field(kind, start) for start in starts]
