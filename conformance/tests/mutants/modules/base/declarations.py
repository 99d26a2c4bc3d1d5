"""The declarations of classes in a source (spec/classes.md)."""

import re
from dataclasses import dataclass, field

from mutants.errors import refuse, require

QUOTED = r"""(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')"""
ESCAPES = dict(zip("\\\"'abfntv", "\\\"'\a\b\f\n\t\v", strict=True))


@dataclass
class Declaration:
    base: str | None
    attributes: list = field(default_factory=list)
    parameters: list = field(default_factory=list)
    buffers: list = field(default_factory=list)
    methods: list = field(default_factory=list)


class Declarations:
    header = r"class +(\w+) *(?:\( *([\w.]*) *\))? *:"
    attribute = r"(\w+) *:([^=]*)$"
    annotation = rf"__annotations__ *\[ *({QUOTED}) *\] *=(.*)"
    list_start = r"__(parameters|buffers)__ *= *"
    method = r"def +(\w+)"
    quoted = QUOTED
    escapes = ESCAPES

    def declaration(self, name):
        key = self.class_key(name)
        if key not in self.declared:
            self.declared[key] = self.find_class(name) or self.undeclared(name)
        return self.declared[key]

    def class_key(self, name):
        return name

    def undeclared(self, name):
        refuse(f"nothing declares {name}")

    def find_class(self, name):
        qualifier, _, last = name.rpartition(".")
        lines = self.lines_of(self.source_of(qualifier) or "")
        for at, line in enumerate(lines):
            if (header := re.match(self.header, line)) and self.is_named(header[1], last):
                return self.parse_class(header[2], self.body(lines[at + 1 :]))
        return None

    def lines_of(self, source):
        return source.split("\n")

    def is_named(self, found, wanted):
        return found == wanted

    def ends_class(self, line):
        return bool(line.strip()) and not line[0].isspace()

    def body(self, lines):
        end = next((at for at, line in enumerate(lines) if self.ends_class(line)), len(lines))
        return [line for line in lines[:end] if line.strip()]

    def indent(self, line):
        return len(line) - len(line.lstrip())

    def is_member(self, line, first):
        return self.indent(line) == self.indent(first)

    def parse_class(self, base, lines):
        made = Declaration(base)
        for at, line in enumerate(lines):
            if self.is_member(line, lines[0]):
                self.parse_member(made, line.strip(), lines[at + 1 :])
        return made

    def parse_member(self, made, line, following):
        if found := re.match(self.list_start, line):
            setattr(made, found[1], self.name_list(line[found.end() :], following))
        elif found := re.match(self.method, line):
            made.methods.append(found[1])
        elif found := re.match(self.annotation, line):
            self.add_attribute(made, self.unquoted(found[1]), found[2])
        elif found := re.match(self.attribute, line):
            self.add_attribute(made, found[1], found[2])
        else:
            self.other_member(line)

    def add_attribute(self, made, name, kind):
        if not kind.strip() or kind.count("[") != kind.count("]"):
            self.cut_off()
        made.attributes.append(name)

    def other_member(self, line):
        if line.startswith("__annotations__["):
            self.cut_off()

    def cut_off(self):
        refuse("a member is cut off")

    def name_list(self, start, following):
        found = re.match(rf"\[(?:\s|,|{QUOTED})*\]", "\n".join([start, *following]))
        if not found:
            self.cut_off()
        return self.names_in(found[0] if found else start)

    def names_in(self, text):
        return [*map(self.unquoted, re.findall(self.quoted, text))]

    def unquoted(self, text):
        return re.sub(rb"\\([0-7]{3}|.)", self.unescaped, text[1:-1].encode()).decode()

    def unescaped(self, escape):
        if len(escape[1]) == 3:
            return self.octal(escape[1])
        require(escape[1].decode() in self.escapes, "an unknown escape")
        return self.escapes[escape[1].decode()].encode()

    def octal(self, digits):
        return bytes([int(digits, 8) % 256])

    def derives_from_module(self, declaration):
        return declaration.base == "Module"

    def has_own_state(self, declaration):
        return {"__getstate__", "__setstate__"} <= set(declaration.methods)

    def take_roles(self, instance):
        declared = self.declaration(instance.name)
        instance.is_module = self.derives_from_module(declared)
        instance.parameters, instance.buffers = declared.parameters, declared.buffers
