"""Every op that spec/features.yaml names, with the kind of case in the folder of that name."""

from importlib import import_module

from ptconform.catalog.features import all_features
from ptconform.ops.interface import Case


def _case_type(op: str) -> type[Case]:
    defined = vars(import_module(f"ptconform.ops.{op}.case")).values()
    kinds = [each for each in defined if isinstance(each, type) and issubclass(each, Case)]
    return next(kind for kind in kinds if vars(kind).get("op") == op)


CASE_TYPES = {name: _case_type(name) for name, each in all_features().items() if name == each.op}
