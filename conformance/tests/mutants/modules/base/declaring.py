"""Naming and declaring the classes of new modules (spec/saving-modules.md)."""

import keyword

from mutants.checkpoints.base.model import Named, Special, Tensor
from mutants.modules.base.model import Instance

_FREE = {"async", "await", "except", "finally", "from", "lambda", "nonlocal", "try", "yield"}
KEYWORDS = {*keyword.kwlist, "NoneType", "Ellipsis"} - _FREE


class Declaring:
    keywords = KEYWORDS
    escapes = (("\\", "\\\\"), ('"', '\\"'), ("\n", "\\n"))

    def declare_all(self, root):
        """Returns the sources, by qualifier."""
        self.sources, self.classes = {}, 0
        self.declare(root)
        return self.sources

    def new_class_name(self, module):
        self.classes += 1
        return f"__torch__.___torch_mangle_{self.classes}.Module"

    def declare(self, module):
        if module.name is None:
            module.name = self.new_class_name(module)
            qualifier, _, last = module.name.rpartition(".")
            text = self.class_text(last, self.members(module))
            self.add_source(qualifier, text)
        return module.name

    def add_source(self, qualifier, text):
        self.sources[qualifier] = self.sources.get(qualifier, "") + text

    def class_text(self, name, members):
        return f"class {name}(Module):\n" + "".join(f"  {line}\n" for line in members)

    def role_lists(self, module):
        return {"parameters": module.parameters, "buffers": module.buffers}

    def declared_pairs(self, module):
        return module.attributes.items()

    def list_member(self, role, names):
        return f"__{role}__ = [{''.join(f'{self.quoted(name)}, ' for name in names)}]"

    def members(self, module):
        lists = [self.list_member(*each) for each in self.role_lists(module).items()]
        return lists + [
            self.member(name, self.attribute_type(module, name, value))
            for name, value in self.declared_pairs(module)
        ]

    def is_plain(self, name):
        return name.isascii() and name.isidentifier() and name not in self.keywords

    def quoted(self, name):
        for character, escape in self.escapes:
            name = name.replace(character, escape)
        return f'"{name}"'

    def member(self, name, kind):
        if self.is_plain(name):
            return f"{name} : {kind}"
        return f"__annotations__[{self.quoted(name)}] = {kind}"

    def attribute_type(self, module, name, value):
        is_undefined = value is None and name in (*module.parameters, *module.buffers)
        return "Optional[Tensor]" if is_undefined else self.type_of(value)

    def type_of(self, value):
        match value:
            case Instance():
                return self.declare(value)
            case Tensor() | Special():
                return "Tensor"
            case Named():
                return "Device"
            case tuple():
                return f"Tuple[{', '.join(map(self.type_of, value)) or '()'}]"
            case list() | dict():
                return self.tag_of(value)
        return type(value).__name__

    def tag_of(self, container):
        if tag := getattr(container, "tag", None):
            return tag
        if isinstance(container, list):
            return f"List[{self.common_type(container)}]"
        return f"Dict[{self.common_type(container)}, {self.common_type(container.values())}]"

    def common_type(self, values):
        found = {*map(self.type_of, values)} or {"Tensor"}
        return found.pop() if len(found) == 1 else "Any"
