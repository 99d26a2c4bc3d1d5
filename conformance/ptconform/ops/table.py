"""Every op that spec/features.yaml names, from the folder of that name."""

from importlib import import_module
from typing import Any

import msgspec

from ptconform.catalog.features import all_features, feature_of_rule
from ptconform.errors import SetupError
from ptconform.ops.interface import Case, Demands, Golden, Op, ReportedCase


def _op(name: str) -> Op[Any]:
    op = getattr(import_module(f"ptconform.ops.{name}.case"), "OP", None)
    if not isinstance(op, Op) or op.case_type.op != name:
        raise SetupError(f"ops/{name}/case.py: expected an OP whose cases have the op {name}")
    return op


OPS = {name: _op(name) for name, each in all_features().items() if name == each.op}


def describe(case: Case) -> str:
    return case.made_by if isinstance(case, ReportedCase) else OPS[case.op].describe(case)


def golden(case: Case) -> Golden:
    return OPS[case.op].golden(case)


def work_out_demands(case: Case) -> Demands:
    """This evaluates the case's script. `cases/demands.py` can mostly spare that."""
    if isinstance(case, ReportedCase):
        return Demands(frozenset(case.features))
    own = OPS[case.op].demands(case)
    bound = {feature for rule in case.rules if (feature := feature_of_rule(rule, case.op))}
    return msgspec.structs.replace(own, features=own.features | {case.op, *case.features, *bound})
