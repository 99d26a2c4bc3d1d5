"""A small part of Python, interpreted, so that a case file can run nothing but the known words."""

import ast
import operator
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from ptconform.building.scripts import members
from ptconform.building.scripts.words import BY_HAND, IMITATED, WORDS
from ptconform.errors import RecipeError, suggestion
from ptconform.values.model import LONGEST
from ptref import FormatError, Tensor

MOST_STEPS = 2_000_000
_MOST_BITS = 1 << 16

_OPERATORS: dict[type[ast.operator], Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Mod: operator.mod,
    ast.Pow: operator.pow,
}
MISTAKES = (
    ArithmeticError,
    AssertionError,
    AttributeError,
    FormatError,
    LookupError,
    MemoryError,
    RecursionError,
    SyntaxError,
    TypeError,
    ValueError,
)


@dataclass(frozen=True)
class Script:
    value: Any
    setup: str  # The statements before the last, on one line.
    expression: str
    by_hand: bool  # Whether it spells out a part of the pickle, as PyTorch has no word for.
    imitated: bool  # Whether it needs a device or a release that cannot be run here.


@lru_cache(maxsize=4)
def evaluate(text: str) -> Script:
    """Statements, then an expression. The value is shared, so leave it be. Raises RecipeError."""
    try:
        *statements, last = ast.parse(text.strip()).body or [ast.Pass()]
        if not isinstance(last, ast.Expr):
            raise ValueError("expected it to end in an expression")
        evaluator = _Evaluator()
        for statement in statements:
            evaluator.run(statement)
        value = evaluator.value(last.value)
    except MISTAKES as error:
        raise RecipeError(f"the value cannot be made: {error}") from None
    lines = text.strip().encode().splitlines()  # Columns count bytes.
    setup = "".join(f"{_source(lines, each)}; " for each in statements)
    used = evaluator.used
    return Script(value, setup, _source(lines, last), bool(used & BY_HAND), bool(used & IMITATED))


def _source(lines: list[bytes], node: ast.stmt) -> str:
    """On one line. ast.get_source_segment would take longer than the evaluation."""
    own = lines[node.lineno - 1 : node.end_lineno]
    own[-1] = own[-1][: node.end_col_offset]
    text = b"\n".join(own)[node.col_offset :].decode()
    return " ".join(line.strip() for line in text.splitlines())


class _Evaluator:
    def __init__(self) -> None:
        self.used: set[str] = set()
        self._variables: dict[str, Any] = {}
        # As in CPython, equal constants are one object, and a pickle's memo shows that.
        self._constants: dict[bytes, bytes] = {}
        self._steps = 0

    def run(self, statement: ast.stmt) -> None:
        match statement:
            case ast.Assign([target], source):
                self._assign(target, self.value(source))
            case ast.Expr(source):
                self.value(source)
            case _:
                raise ValueError("expected only assignments and calls before the last expression")

    def value(self, node: ast.expr | None) -> Any:
        self._steps += 1
        if self._steps > MOST_STEPS:
            raise ValueError(f"it takes more steps than the limit of {MOST_STEPS}")
        # The commonest first, and outside the match, each of whose patterns takes time.
        if type(node) is ast.Constant:
            return self._constant(node.value)
        if type(node) is ast.Name or type(node) is ast.Attribute:
            return self._look_up(node)
        if type(node) is ast.JoinedStr:
            return "".join(map(self.value, node.values))
        match node:
            case None:
                return None
            case ast.FormattedValue(ast.Name() as part, -1, None):
                return str(operator.index(self.value(part)))
            case ast.Call(callee, arguments, keywords):
                function, given = self.value(callee), self._spread(arguments)
                return function(*given, **{str(k.arg): self.value(k.value) for k in keywords})
            case ast.Tuple(items):
                return tuple(self._spread(items))
            case ast.List(items):
                return self._spread(items)
            case ast.Set(items):
                return set(self._spread(items))
            case ast.Dict(keys, values):
                return self._dict(keys, values)
            case ast.ListComp(item, loops):
                return self._each(loops, lambda: self.value(item))
            case ast.DictComp(key, item, loops):
                return dict(self._each(loops, lambda: (self.value(key), self.value(item))))
            case ast.UnaryOp(ast.USub(), operand):
                return _calculate(operator.neg, self.value(operand))
            case ast.BinOp(left, kind, right) if type(kind) in _OPERATORS:
                return _calculate(_OPERATORS[type(kind)], self.value(left), self.value(right))
            case ast.Slice(lower, upper, step):
                return slice(self.value(lower), self.value(upper), self.value(step))
            case ast.Subscript(owner, index):
                return members.get_item(self.value(owner), self.value(index))
        raise ValueError(f"{ast.unparse(node)[:80]} is not in the part of Python that cases use")

    def _constant(self, constant: Any) -> Any:
        if type(constant) is bytes:
            return self._constants.setdefault(constant, constant)
        return sys.intern(constant) if type(constant) is str else constant

    def _look_up(self, node: ast.Name | ast.Attribute) -> Any:
        root: ast.expr = node
        attributes = ""
        while isinstance(root, ast.Attribute):
            attributes = f".{root.attr}{attributes}"
            root = root.value
        if isinstance(root, ast.Name) and root.id not in self._variables:
            word = root.id + attributes
            if word not in WORDS:
                raise ValueError(f"{word[:80]} is no known word{suggestion(word, WORDS)}")
            self.used.add(word)
            return WORDS[word]
        if isinstance(node, ast.Name):
            return self._variables[node.id]
        self.used.add(node.attr)
        return members.get(self.value(node.value), node.attr)

    def _assign(self, target: ast.expr, value: Any) -> None:
        match target:
            case ast.Name(name):
                self._variables[name] = value
            case ast.Tuple(parts):
                for part, item in zip(parts, value, strict=True):
                    self._assign(part, item)
            case ast.Attribute(owner, name):
                members.put(self.value(owner), sys.intern(name), value)
            case ast.Subscript(owner, index):
                members.put_item(self.value(owner), self.value(index), value)
            case _:
                raise ValueError(f"{ast.unparse(target)[:80]} cannot be assigned to")

    def _spread(self, nodes: list[ast.expr]) -> list[Any]:
        items: list[Any] = []
        for node in nodes:
            items += self.value(node.value) if isinstance(node, ast.Starred) else [self.value(node)]
            _check_length(len(items))
        return items

    def _dict(self, keys: list[ast.expr | None], values: list[ast.expr]) -> dict[Any, Any]:
        made: dict[Any, Any] = {}
        for key, item in zip(keys, values, strict=True):
            made |= self.value(item) if key is None else {self.value(key): self.value(item)}
        return made

    def _each(self, loops: list[ast.comprehension], make: Callable[[], Any]) -> list[Any]:
        loop, *inner = loops
        if loop.ifs:
            raise ValueError("a comprehension cannot have an if")
        made = []
        for item in self.value(loop.iter):
            self._assign(loop.target, item)
            made += self._each(inner, make) if inner else [make()]
        return made


def _check_length(length: int) -> None:
    if length > LONGEST:
        raise ValueError(f"a value is longer than the limit of {LONGEST}")


def _calculate(function: Callable[..., Any], *operands: Any) -> Any:
    subject: tuple[Any, ...] = (function, *operands)
    match subject:
        case _, Tensor() as tensor, *others:
            return members.calculate(function, tensor, *others)
        case operator.mul, (str() | bytes() | list() | tuple()) as sequence, int(times):
            _check_length(len(sequence) * times)
        case operator.add, (str() | bytes() | list() | tuple()) as sequence, other:
            _check_length(len(sequence) + len(other))
        case _, *numbers if all(type(each) in (int, float, complex) for each in numbers):
            bits = [each.bit_length() for each in numbers if type(each) is int]
            power = numbers[-1] if function is operator.pow and len(bits) == 2 else 1
            if max(bits[:1] if power != 1 else bits, default=0) * power > _MOST_BITS:
                raise ValueError(f"a number has more bits than the limit of {_MOST_BITS}")
        case _:
            raise ValueError("expected numbers, or a tensor or a sequence on the left")
    return function(*operands)
