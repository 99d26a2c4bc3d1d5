"""A dict for each table, to the bytes of a FlatBuffer (spec/flatbuffer-encoding.md)."""

import struct

from mutants.modules.base.schema import BARE, SCHEMA, STRINGS, TAGS, is_offset


class Building:
    """Each thing comes after the offset to it, so the file is written from its start."""

    schema, tags = SCHEMA, TAGS
    identifier, terminator = b"PTMF", b"\0"
    storage_alignment = 32

    def built(self, root):
        self.buffer = bytearray(bytes(4) + self.identifier)
        self.link(0, self.add_table("Module", root))
        return bytes(self.buffer)

    def link(self, at, target):
        struct.pack_into("<I", self.buffer, at, target - at)

    def alignment_of(self, layout, what):
        return max(struct.calcsize(f"<{each}") for each in layout)

    def pad(self, alignment, before=0):
        self.buffer += bytes(-(len(self.buffer) + before) % alignment)

    def packed(self, layout, value):
        return struct.pack(f"<{layout}", *(value if isinstance(value, tuple) else [value]))

    def add_number(self, layout, value, what):
        self.pad(self.alignment_of(layout, what))
        at = len(self.buffer)
        self.buffer += self.packed(layout, value)
        return at

    def is_written(self, name, value):
        return value is not None

    def add_table(self, kind, table):
        fields = self.schema[kind]
        vtable = self.add_number(f"{'H' * (len(fields) + 2)}", (0,) * (len(fields) + 2), "vtable")
        at, places = self.add_number("i", 0, "table"), {}
        for name, field in fields.items():
            if self.is_written(name, table.get(name)):
                number = ("I", 0) if is_offset(field) else (field, table[name])
                places[name] = self.add_number(*number, "field") - at
        slots = 4 + 2 * len(fields), len(self.buffer) - at, *(places.get(k, 0) for k in fields)
        struct.pack_into(f"<{len(slots)}H", self.buffer, vtable, *slots)
        struct.pack_into("<i", self.buffer, at, at - vtable)
        for name in [name for name in places if is_offset(fields[name])]:
            actual = TAGS[table["kind"]] if fields[name] == "union" else fields[name]
            self.link(at + places[name], self.add(actual, table[name]))
        return at

    def add(self, kind, value):
        if kind in BARE:
            return self.add_number(BARE[kind], value, "bare")
        if kind in STRINGS:
            return self.add_bytes(value) if kind == "bytes" else self.add_string(value)
        return self.add_vector(kind[1:], value) if kind[0] == "[" else self.add_table(kind, value)

    def add_counted(self, count, data, alignment):
        self.pad(max(alignment, 4), before=4)
        at = self.add_number("I", count, "count")
        self.buffer += data
        return at

    def add_bytes(self, data):
        return self.add_counted(len(data), data, self.storage_alignment)

    def add_string(self, value):
        data = self.encoded(value) if isinstance(value, str) else value
        return self.add_counted(self.string_length(value, data), data + self.terminator, 4)

    def string_length(self, value, data):
        return len(data)

    def add_vector(self, kind, items):
        if not is_offset(kind):
            data = b"".join(self.packed(kind, item) for item in items)
            return self.add_counted(len(items), data, self.alignment_of(kind, "elements"))
        at = self.add_counted(len(items), bytes(4 * len(items)), 4)
        for index, item in enumerate(items, 1):
            self.link(at + 4 * index, self.add(kind, item))
        return at
