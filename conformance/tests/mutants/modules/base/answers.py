"""A module as a state dict and as a graph (spec/protocol-modules.md)."""

from mutants.errors import require
from mutants.modules.base.model import Function, Instance, Member, Opaque, is_module


class Answers:
    def state_names(self, module):
        return [*module.parameters, *module.buffers]

    def is_submodule(self, value):
        return is_module(value)

    def state_pairs(self, module):
        pairs = module.attributes.items()
        listed = [(name, module.attributes.get(name)) for name in self.state_names(module)]
        tensors = [(name, value) for name, value in listed if not isinstance(value, list | dict)]
        return tensors + [(name, value) for name, value in pairs if self.is_submodule(value)]

    def children(self, value):
        return self.state_pairs(value) if isinstance(value, Instance) else super().children(value)

    def has_identity(self, value):
        return isinstance(value, Instance | Opaque) or super().has_identity(value)

    def type_name(self, value):
        plain = next((kind for kind in (list, dict) if isinstance(value, kind)), None)
        return plain.__name__ if hasattr(value, "tag") else super().type_name(value)

    def tag_fields(self, value):
        return {"tag": value.tag} if getattr(value, "tag", None) else {}

    def dict_fields(self, value):
        if hasattr(value, "tag"):
            return {"type": "dict", "pairs": self.pairs(self.ordered(value))}
        return super().dict_fields(value)

    def ordered_attributes(self, instance):
        return instance.attributes.items()

    def role_fields(self, module):
        return {"parameters": list(module.parameters), "buffers": list(module.buffers)}

    def class_name(self, value):
        return value.name

    def instance_fields(self, value):
        kind = {"type": "module"} | self.role_fields(value) if value.is_module else {}
        pairs = self.pairs(self.ordered_attributes(value))
        return {"type": "instance", "class": self.class_name(value), "pairs": pairs} | kind

    def fields(self, value):
        require(not isinstance(value, Function), "a function is no value")
        match value:
            case Instance():
                return self.instance_fields(value)
            case Opaque(state=state) | Member(value=state):
                kind = "opaque" if isinstance(value, Opaque) else "enum"
                return {"type": kind, "class": self.class_name(value), "state": self.node(state)}
        return super().fields(value) | self.tag_fields(value)

    def argument_fields(self, name, kind, default):
        return {"name": name, "type": kind, "default": self.graph(default)}

    def function_fields(self, function):
        plain = ("name", "instructions", "operators", "types", "register_size")
        return {key: getattr(function, key) for key in plain} | {
            "constants": [*map(self.graph, function.constants)],
            "arguments": [self.argument_fields(*each) for each in function.arguments],
            "returns": [self.argument_fields(*each) for each in function.returns],
        }

    def operator_name(self, name, overload, count):
        return f"{name}.{overload}" if overload else name
