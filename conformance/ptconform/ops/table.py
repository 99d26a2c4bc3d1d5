"""Every op that spec/features.yaml names, with the kind of case in the folder of that name."""

from importlib import import_module

from ptconform.catalog.features import all_features
from ptconform.errors import SetupError
from ptconform.ops.interface import Case


def _case_type(op: str) -> type[Case]:
    defined = vars(import_module(f"ptconform.ops.{op}.case")).values()
    kinds = [each for each in defined if isinstance(each, type) and issubclass(each, Case)]
    kind = next((kind for kind in kinds if vars(kind).get("op") == op), None)
    if kind is None:
        raise SetupError(f"ops/{op}/case.py: expected a subclass of Case whose op is {op}")
    if lacking := _abstract_methods(kind):
        raise SetupError(f"ops/{op}/case.py: {kind.__name__} lacks {', '.join(lacking)}")
    return kind


def _abstract_methods(kind: type[Case]) -> list[str]:
    """A Struct has a metaclass of its own, so Python does not enforce them."""
    members = {name: each for base in reversed(kind.__mro__) for name, each in vars(base).items()}
    return sorted(n for n, each in members.items() if getattr(each, "__isabstractmethod__", False))


CASE_TYPES = {name: _case_type(name) for name, each in all_features().items() if name == each.op}
