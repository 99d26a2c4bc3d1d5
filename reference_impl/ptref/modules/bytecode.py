"""`bytecode.pkl` and its debug handles: functions as tables of named fields (LITE-LAYOUT)."""

from collections.abc import Iterable
from typing import Any

from ptref.errors import FormatError
from ptref.modules.model import Argument, Function, Instruction, Operator
from ptref.pickles.budget import Budget
from ptref.values.typed import ScriptList

READABLE = range(3, 10)
FIRST_SHARING_CONSTANTS = 5  # Before it, the tensors are under bytecode/.

_UNSTATED = 3  # The version of a file that states none (LITE-UNNUMBERED).
_HANDLES_VERSION = 8


def _malformed(problem: str) -> FormatError:
    return FormatError("LITE-MALFORMED", f"the bytecode is malformed: {problem}")


def _name_of(pair: Any) -> str | None:
    match pair:
        case tuple((str(name), _)):
            return name
    return None


class _Parser:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget

    def items(self, value: Any, what: str) -> tuple[Any, ...]:
        if not isinstance(value, tuple):
            raise _malformed(f"{what} is no tuple")
        self._budget.spend(len(value))
        return value

    def fields(self, table: Any, *names: str) -> list[Any]:
        """The values of the first pairs, which must have these names."""
        pairs = self.items(table, f"the table of {names[0]}")[: len(names)]
        if tuple(map(_name_of, pairs)) != names:
            raise _malformed(f"a table does not start with {', '.join(names)}")
        return [value for _, value in pairs]

    def rows(self, value: Any, what: str, *forms: tuple[type, ...]) -> Iterable[tuple[Any, ...]]:
        for row in self.items(value, what):
            if not isinstance(row, tuple) or tuple(map(type, row[:4])) not in forms:
                raise _malformed(f"one of {what} is not {', '.join(t.__name__ for t in forms[0])}")
            yield row

    def arguments(self, value: Any) -> tuple[Argument, ...]:
        rows = self.items(value, "the arguments")
        found = [Argument(*self.fields(row, "name", "type", "default_value")) for row in rows]
        if not all(isinstance(each.name, str) and isinstance(each.type, str) for each in found):
            raise _malformed("an argument's name or type is no text")
        return tuple(found)

    def function(self, entry: Any, version: int) -> Function:
        match entry:
            case str(name), tuple(code), *schema if len(schema) < 2:
                if version == _UNSTATED and len(code) == 4:  # Release 1.4 has no types.
                    code = (*code[:3], ("types", ()), code[3])
                names = ("instructions", "operators", "constants", "types", "register_size")
                steps, operators, constants, types, registers = self.fields(code, *names)
            case _:
                raise _malformed("a function is not (name, code, schema)")
        types = self.items(types, "the types")
        if type(registers) is not int or not all(isinstance(each, str) for each in types):
            raise _malformed("a type is no text, or the register size no integer")
        operators = self.rows(operators, "the operators", (str, str, int), (str, str))
        made = Function(
            name,
            tuple(map(Instruction._make, self.rows(steps, "the instructions", (str, int, int)))),
            tuple(Operator(*row) for row in operators),
            self.items(constants, "the constants"),
            types,
            registers,
        )
        if schema:
            both = self.fields(schema[0], "arguments", "returns")
            made.arguments, made.returns = map(self.arguments, both)
        return made


def parse(value: Any, budget: Budget) -> tuple[int, list[Function]]:
    parser = _Parser(budget)
    entries = parser.items(value, "it")
    is_stated = bool(entries) and type(entries[0]) is int
    version = entries[0] if is_stated else _UNSTATED
    if version not in READABLE:
        shown = version if abs(version) < 1 << 63 else "of more than 63 bits"
        message = f"the bytecode has the version {shown}; {READABLE[0]} to {READABLE[-1]} are known"
        raise FormatError("LITE-VERSION", message)
    return version, [parser.function(entry, version) for entry in entries[is_stated:]]


def add_handles(functions: list[Function], value: Any, budget: Budget) -> None:
    """From `mobile_debug_handles.pkl`, which has an entry for each function, in their order."""
    parser = _Parser(budget)
    entries = [each for each in parser.items(value, "the debug handles") if type(each) is not int]
    for function, entry in zip(functions, entries, strict=False):
        match entry:
            case str(function.name), ((str("function_debug_handles"), (list(handles),)),):
                budget.spend(len(handles))
                if all(type(each) is int for each in handles):
                    function.debug_handles = tuple(handles)
                    continue
        raise _malformed(f"{function.name[:200]!r} has no list of debug handles")


def tables(version: int, functions: list[Function], archive_version: int) -> tuple[Any, ...]:
    if version != _UNSTATED:
        return (version, *(_entry(each, with_types=True) for each in functions))
    is_after_1_4 = archive_version > 1
    return tuple(_entry(each, with_types=is_after_1_4 or bool(each.types)) for each in functions)


def handle_tables(functions: list[Function]) -> tuple[Any, ...]:
    lists = (ScriptList(each.debug_handles, "List[int]") for each in functions)
    named = ((("function_debug_handles", (handles,)),) for handles in lists)
    return (_HANDLES_VERSION, *zip((each.name for each in functions), named, strict=True))


def _entry(function: Function, *, with_types: bool) -> tuple[Any, ...]:
    operators = (each[: 2 if each.arguments is None else 3] for each in function.operators)
    code = {
        "instructions": tuple(map(tuple, function.instructions)),
        "operators": tuple(operators),
        "constants": tuple(function.constants),
        "types": tuple(function.types),
        "register_size": function.register_size,
    }
    if not with_types:
        del code["types"]
    if function.arguments is None:
        return function.name, tuple(code.items())
    both = {"arguments": function.arguments, "returns": function.returns}
    schema = tuple((name, tuple(map(_argument, rows))) for name, rows in both.items())
    return function.name, tuple(code.items()), schema


def _argument(argument: Argument) -> tuple[Any, ...]:
    return tuple(zip(("name", "type", "default_value"), argument, strict=True))
