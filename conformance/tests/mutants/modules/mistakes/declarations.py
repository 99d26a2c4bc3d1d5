"""Mistakes in reading declarations, and in the state dict that follows from them."""

import re

from mutants.checkpoints.base.model import Tensor
from mutants.errors import refuse, require
from mutants.modules.base.declarations import ESCAPES, QUOTED, Declaration
from mutants.modules.base.loader import ModuleLoader
from mutants.modules.base.model import Instance, Opaque, is_module
from mutants.modules.ops import BOTH, MODULE, TENSORS
from mutants.registry import mutant, row_mutant


class Pattern(ModuleLoader):
    """One of its regular expressions is too narrow, or too wide."""


for row, attributes in [
    ("class-name-is-letters", {"header": r"class +([A-Za-z]+) *(?:\( *([\w.]*) *\))? *:"}),
    ("attribute-has-two-spaces", {"attribute": r"(\w+) : ([^=]*)$"}),
    ("attribute-starts-with-a-letter", {"attribute": r"([A-Za-z]\w*) *:([^=]*)$"}),
    ("constant-is-an-attribute", {"attribute": r"(\w+) *:([^=]*)"}),
    ("annotation-is-a-number", {"annotation": r"__annotations__\[(.\d+.)\] *=(.*)"}),
    ("annotation-ends-at-a-bracket", {"annotation": r"__annotations__\[([^]]+)\] *=(.*)"}),
    ("names-have-double-quotes", {"quoted": r'"(?:[^"\\]|\\.)*"'}),
    ("names-end-at-any-quote", {"quoted": r"""["'](?:[^"'\\]|\\.)*["']"""}),
    ("method-needs-no-space", {"method": r"def *(\w+)"}),
]:
    row_mutant("SCRIPT-CLASSES", Pattern, row, *BOTH, **attributes)
row_mutant("SCRIPT-OBJECT", Pattern, "header-needs-a-base", *BOTH, header=r"class (\w+)\((\w+)\):")
row_mutant("SCRIPT-VALUES", Pattern, "type-has-no-space", MODULE, attribute=r"(\w+) *: *([^= ]*)$")


class LacksEscape(ModuleLoader):
    pass


for row, letter in {"backslash": "\\", "quote": '"', "n": "n", "v": "v"}.items():
    others = {key: value for key, value in ESCAPES.items() if key != letter}
    row_mutant("SCRIPT-CLASSES", LacksEscape, row, TENSORS, escapes=others)


@mutant("SCRIPT-CLASSES", *BOTH)
class EscapesStay(ModuleLoader):
    def unquoted(self, text):
        return text[1:-1]


@mutant("SCRIPT-CLASSES", *BOTH)
class OctalIsACodePoint(ModuleLoader):
    def octal(self, digits):
        return chr(int(digits, 8)).encode()


@mutant("SCRIPT-CLASSES", TENSORS)
class OctalIsDecimal(ModuleLoader):
    def octal(self, digits):
        return bytes([int(digits) % 256])


@mutant("SCRIPT-CLASSES", TENSORS)
class EscapesAreReplacedInTurn(ModuleLoader):
    def unquoted(self, text):
        return super().unquoted(re.sub(r"\\\\(?=[nt])", r"\\", text))


@mutant("SCRIPT-CLASSES", *BOTH)
class NamesAreSplitAtCommas(ModuleLoader):
    def names_in(self, text):
        return [self.unquoted(each.strip()) for each in text[1:-1].split(",") if each.strip()]


@mutant("SCRIPT-CLASSES", *BOTH)
class ListEndsAtTheFirstBracket(ModuleLoader):
    def names_in(self, text):
        return super().names_in(text.partition("]")[0])


@mutant("SCRIPT-CLASSES", TENSORS)
class NameNeedsACommaAfterIt(ModuleLoader):
    def names_in(self, text):
        return [*map(self.unquoted, re.findall(rf"({QUOTED})\s*,", text))]


@mutant("SCRIPT-CLASSES", *BOTH)
class ListHasOneLine(ModuleLoader):
    def name_list(self, start, following):
        return self.names_in(start)


@mutant("SCRIPT-CLASSES", *BOTH)
class HashStartsACommentInAName(ModuleLoader):
    def lines_of(self, source):
        return [line.partition("#")[0] for line in source.split("\n")]


@mutant("SCRIPT-CLASSES", *BOTH)
class AnyEqualsSignMakesAConstant(ModuleLoader):
    def parse_member(self, made, line, following):
        if not (line.startswith("__annotations__[") and line.count("=") > 1):
            super().parse_member(made, line, following)


@mutant("SCRIPT-CLASSES", TENSORS)
class LinesEndAsInUnicode(ModuleLoader):
    def lines_of(self, source):
        return source.splitlines()


@mutant("SCRIPT-CLASSES", *BOTH)
class ClassIsKeptByItsLastPart(ModuleLoader):
    def class_key(self, name):
        return name.rpartition(".")[2]


@mutant("SCRIPT-CLASSES", *BOTH)
class FirstClassOfTheSource(ModuleLoader):
    def is_named(self, found, wanted):
        return True


@mutant("SCRIPT-CLASSES", *BOTH)
class ClassIsFoundByAPrefix(ModuleLoader):
    def is_named(self, found, wanted):
        return found.startswith(wanted)


@mutant("SCRIPT-CLASSES", *BOTH)
class ClassNeverEnds(ModuleLoader):
    def body(self, lines):
        return [line for line in lines if line.strip()]


@mutant("SCRIPT-CLASSES", *BOTH)
class BlankLineEndsAClass(ModuleLoader):
    def ends_class(self, line):
        return not line[:1].isspace()


@mutant("SCRIPT-CLASSES", *BOTH)
class MembersEndAtTheFirstMethod(ModuleLoader):
    def add_attribute(self, made, name, kind):
        if not made.methods:
            super().add_attribute(made, name, kind)


@mutant("SCRIPT-CLASSES", *BOTH)
class LinesOfMethodsAreMembers(ModuleLoader):
    def is_member(self, line, first):
        return True


@mutant("SCRIPT-CLASSES", *BOTH)
class IndentIsTwo(ModuleLoader):
    def is_member(self, line, first):
        return self.indent(line) == 2


@mutant("SCRIPT-CLASSES", *BOTH)
class ListsAreNeeded(ModuleLoader):
    def parse_class(self, base, lines):
        require(base != "Module" or "__buffers__" in "".join(lines), "no list")
        return super().parse_class(base, lines)


@mutant("SCRIPT-CLASSES", *BOTH)
class OnlyTheFirstDotIsASlash(ModuleLoader):
    def source_record(self, qualifier):
        return f"code/{qualifier.replace('.', '/', 1)}.py".encode()


@mutant("SCRIPT-STATE-DICT", *BOTH)
class UnknownBaseIsRefused(ModuleLoader):
    def lines_of(self, source):
        require(not re.search(r"\((NamedTuple|\w*Interface)\):", source), "an unknown base")
        return super().lines_of(source)


@mutant("SCRIPT-CLASSES", *BOTH)
class UnknownMemberIsRefused(ModuleLoader):
    def other_member(self, line):
        require(not line.startswith("__") or line == "__annotations__ = []", "an unknown member")


@mutant("SCRIPT-CLASSES", *BOTH)
class SourceIsLatin1(ModuleLoader):
    def source_text(self, data):
        return data.decode("latin1")


# The state dict


class Picks(ModuleLoader):
    """It lists a tensor if `picks` says so."""

    def state_names(self, module):
        pairs = module.attributes.items()
        return [n for n, v in pairs if isinstance(v, Tensor) and self.picks(module, n, v)]


def is_declared(module, name):
    return name in module.parameters or name in module.buffers


for row, picks in {
    "those-with-a-gradient": lambda m, name, tensor: tensor.traits["requires_grad"],
    "parameters": lambda m, name, tensor: name in m.parameters,
    "no-private-names": lambda m, name, tensor: is_declared(m, name) and name[:1] != "_",
    "floats": lambda m, name, tensor: is_declared(m, name) and tensor.dtype.kind == "float",
    "no-scalars": lambda m, name, tensor: is_declared(m, name) and tensor.size,
}.items():
    row_mutant("SCRIPT-STATE-DICT", Picks, row, TENSORS, picks=staticmethod(picks))


@mutant("SCRIPT-STATE-DICT", TENSORS)
class NoneParameterIsRefused(ModuleLoader):
    def state_pairs(self, module):
        pairs = super().state_pairs(module)
        require(all(value is not None for _, value in pairs), "no tensor")
        return pairs


class ListsOnce(ModuleLoader):
    def children(self, value):
        seen = vars(self).setdefault("seen", set())
        for name, child in super().children(value):
            key = self.key(child)
            if key is None or key not in seen:
                seen.add(key)
                yield name, child


for row, key in {
    "tensor": lambda value: value if isinstance(value, Tensor) else None,
    "storage": lambda value: value.storage.memory if isinstance(value, Tensor) else None,
    "submodule": lambda value: value if is_module(value) else None,
    "class": lambda value: value.name if is_module(value) else None,
}.items():
    row_mutant("SCRIPT-STATE-DICT", ListsOnce, row, TENSORS, key=staticmethod(key))


class Names(ModuleLoader):
    def name_of(self, path):
        return self.joined([*map(str, path)])


for row, joined in {
    "by-slashes": "/".join,
    "by-the-last-two": lambda path: ".".join(path[-2:]),
    "with-dots-replaced": lambda path: ".".join(each.replace(".", "_") for each in path),
    "with-numbers-parsed": lambda path: ".".join(re.sub(r"^0+(?=\d+$)", "", p) for p in path),
}.items():
    row_mutant("SCRIPT-STATE-DICT", Names, row, TENSORS, joined=staticmethod(joined))


@mutant("SCRIPT-STATE-DICT", TENSORS)
class ModuleWithoutTensorsIsNotEntered(ModuleLoader):
    def is_submodule(self, value):
        return is_module(value) and bool(self.state_names(value))


@mutant("SCRIPT-STATE-DICT", TENSORS)
class SubmoduleNeedsTraining(ModuleLoader):
    def is_submodule(self, value):
        return is_module(value) and "training" in value.attributes


@mutant("SCRIPT-STATE-DICT", TENSORS)
class DepthIsLimited(ModuleLoader):
    def walk(self, value, path, within=()):
        return super().walk(value, path, within) if len(path) <= 8 else ()


@mutant("SCRIPT-SETSTATE", TENSORS)
class OpaqueSubmoduleIsRefused(ModuleLoader):
    def is_submodule(self, value):
        require(not isinstance(value, Opaque), "it has no attributes")
        return super().is_submodule(value)


@mutant("SCRIPT-STATE-DICT", TENSORS)
class OptionalTensorIsLeftOut(ModuleLoader):
    def add_attribute(self, made, name, kind):
        if kind.strip() != "Optional[Tensor]":
            super().add_attribute(made, name, kind)


@mutant("SCRIPT-OBJECT", MODULE)
class EveryClassIsAModule(ModuleLoader):
    def derives_from_module(self, declaration):
        return True


@mutant("SCRIPT-ROLES", MODULE)
class ModuleNeedsAParameter(ModuleLoader):
    def instance_fields(self, value):
        return super().instance_fields(value) | ({} if value.parameters else {"type": "instance"})


class Roles(ModuleLoader):
    def role_fields(self, module):
        return dict(zip(("parameters", "buffers"), self.roles(module), strict=True))


def tensor_names(module, test=lambda tensor: True):
    return [
        n for n, value in module.attributes.items() if isinstance(value, Tensor) and test(value)
    ]


for row, roles in {
    "all-are-parameters": lambda m: ([*m.parameters, *m.buffers], []),
    "by-gradient": lambda m: (tensor_names(m, lambda t: t.traits["requires_grad"]), m.buffers),
    "the-rest-are-buffers": lambda m: (m.parameters, [*{*tensor_names(m)} - {*m.parameters}]),
    "none-is-no-parameter": lambda m: ([*{*m.parameters} & {*tensor_names(m)}], m.buffers),
    "none-is-no-buffer": lambda m: (m.parameters, [*{*m.buffers} & {*tensor_names(m)}]),
}.items():
    row_mutant("SCRIPT-ROLES", Roles, row, MODULE, roles=staticmethod(roles))


class GradientFollowsTheRole(ModuleLoader):
    def instance_fields(self, value):
        for name in tensor_names(value):
            if (name in value.parameters) == self.of_parameters:
                value.attributes[name].traits["requires_grad"] = self.of_parameters
        return super().instance_fields(value)


row_mutant("SCRIPT-ROLES", GradientFollowsTheRole, "parameters", MODULE, of_parameters=True)
row_mutant("SCRIPT-ROLES", GradientFollowsTheRole, "others", MODULE, of_parameters=False)


# Damage


@mutant("SCRIPT-UNDECLARED", *BOTH)
class UndeclaredClassIsEmpty(ModuleLoader):
    def undeclared(self, name):
        return Declaration("Module")


@mutant("SCRIPT-UNDECLARED", *BOTH)
class OnlyTheRootNeedsADeclaration(ModuleLoader):
    def undeclared(self, name):
        return Declaration(None) if self.declared else refuse("no class")


@mutant("SCRIPT-UNDECLARED", *BOTH)
class CutMemberIsTakenAsItIs(ModuleLoader):
    def cut_off(self):
        pass


@mutant("SCRIPT-INCOMPLETE", *BOTH)
class MissingAttributeIsLeftOut(ModuleLoader):
    def lacks(self, target, name):
        pass


@mutant("SCRIPT-INCOMPLETE", *BOTH)
class OnlyParametersAreNeeded(ModuleLoader):
    def lacks(self, target, name):
        require(name not in target.parameters, "a parameter is missing")


@mutant("SCRIPT-INCOMPLETE", *BOTH)
class OnlyTheRootHasToBeComplete(ModuleLoader):
    def lacks(self, target, name):
        require(target is not self.stack[0], "an attribute is missing")


@mutant("SCRIPT-INCOMPLETE", *BOTH)
class AttributesAreOnlyCounted(ModuleLoader):
    def attribute_names(self, target, state):
        require(len(state) >= len(super().attribute_names(target, state)), "too few")
        return list(state)


@mutant("SCRIPT-ROOT", *BOTH)
class AnyRootWillDo(ModuleLoader):
    def check_root(self, root):
        pass


@mutant("SCRIPT-ROOT", *BOTH)
class MissingRootIsEmpty(ModuleLoader):
    def script_root(self):
        return super().script_root() if self.archive.exists(b"data.pkl") else Instance("")


@mutant("SCRIPT-QUALIFIER", *BOTH)
class EveryClassIsWithinTorch(ModuleLoader):
    def find_class(self, name):
        return super().find_class(name) if name.startswith("__torch__.") else None


@mutant("SCRIPT-QUALIFIER", *BOTH)
class OnlyBackendsHaveOtherQualifiers(ModuleLoader):
    def find_class(self, name):
        return super().find_class(name) if name.startswith(("__torch__.", "torch.jit.")) else None


@mutant("FLAT-UNDECLARED", *BOTH)
class EveryObjectOfAFlatbufferIsDeclared(ModuleLoader):
    def undeclared_object(self, instance):
        return self.undeclared(instance.name)
