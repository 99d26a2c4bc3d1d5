"""A case of write_value: a value to save, after which the file is judged."""

import hashlib
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar

from ptconform.building import builder, traits
from ptconform.building.archives import filler
from ptconform.building.archives.recipe import Length
from ptconform.building.recipe import AS_SAVED
from ptconform.building.scripts.evaluator import evaluate
from ptconform.needs import other_ops
from ptconform.ops.bases import obstacles, save_requests, saving
from ptconform.ops.interface import Case, CaseContext, Demands, FileName, Golden, Op
from ptconform.ops.schemas import WRITTEN, Schemas
from ptconform.quoting import first_difference
from ptconform.schemas import terms, values
from ptconform.verdict import Outcome, Verdict
from ptref.container.names import STREAM_FOLDER, folder_for

_IDENTICAL = "SAVE-IDENTICAL"


class SaveCase(Case, frozen=True, kw_only=True):
    op: ClassVar[str] = "write_value"

    value: str
    file_name: FileName = "model.pt"
    existing: Length | None = None  # The length of a file that is already at the path.
    after: tuple[str, ...] = ()  # Values that the same process first saves there, or refuses.
    obstacle: obstacles.Obstacle | None = None

    def __post_init__(self) -> None:
        if self.obstacle and (self.expect != "either" or self.existing is not None):
            raise ValueError("obstacle: expected it beside expect: either, and no earlier file")


def _demands(case: SaveCase) -> Demands:
    of_scripts = [traits.of(line) for line in (*case.after, case.value)]
    features = other_ops.for_saving(name for each in of_scripts for name in each.features)
    return Demands(
        frozenset(features), of_scripts[-1].weight, any(map(save_requests.is_bulky, of_scripts))
    )


def _describe(case: SaveCase) -> str:
    line = saving.describe((*case.after, case.value), case.file_name)
    return line + obstacles.described(case.obstacle)


def _pytorchs_bytes(case: SaveCase, path: str) -> bytes:
    folder = folder_for(path) if path.isascii() else STREAM_FOLDER
    return builder.build(evaluate(case.value).value, AS_SAVED, folder).to_bytes()


def _save(
    case: SaveCase, line: str, path: Path, context: CaseContext, *, may_refuse: bool
) -> Verdict:
    value = evaluate(line).value
    answer = context.ask_once(case.op, path, "written", save_requests.fields(value))
    undone = context.unless_done(answer, "save", may_refuse=may_refuse)
    return undone or saving.judge_file(path, value, case, context)


def _past_the_obstacle(case: SaveCase, path: Path, context: CaseContext) -> Verdict:
    blocked = obstacles.obstructed(path, case.obstacle)
    for line in case.after or (case.value,):
        verdict = _save(case, line, blocked, context, may_refuse=True)
        if verdict.outcome is Outcome.BAD_OUTPUT and not blocked.is_file():
            return saving.unreported(verdict, "SAVE-NO-PLACE")
        if not verdict.by_refusal:
            return verdict
    return saving.recovered(verdict, _save(case, case.value, path, context, may_refuse=False))


def _attempt(case: SaveCase, context: CaseContext) -> Verdict:
    path = context.path_for(case.file_name)
    if case.obstacle:
        return _past_the_obstacle(case, path, context)
    if case.existing is not None:
        path.write_bytes(filler.noise(b"existing", case.existing))
    for number, line in enumerate((*case.after, case.value), 1):
        may_refuse = number <= len(case.after) or case.expect == "either"
        verdict = _save(case, line, path, context, may_refuse=may_refuse)
        if verdict.outcome is not Outcome.PASS:
            which = f" of save {number}" if case.after else ""
            return replace(verdict, subject=verdict.subject + which)
    if _IDENTICAL not in case.rules or verdict.by_refusal:
        return verdict
    expected, data = _pytorchs_bytes(case, str(path)), path.read_bytes()
    if data == expected:
        return verdict
    verdict = Verdict(Outcome.BAD_OUTPUT, "file", first_difference(expected, data), _IDENTICAL)
    return verdict.if_claimed(context.needs <= context.claims)


def _golden(case: SaveCase) -> Golden:
    *earlier, own = (save_requests.fields(evaluate(v).value) for v in (*case.after, case.value))
    listed: dict[str, Any] = {"file_name": case.file_name, **own}
    listed |= {"after": earlier} if earlier else {}
    listed |= {"obstacle": case.obstacle} if case.obstacle else {}
    if _IDENTICAL in case.rules:
        written = _pytorchs_bytes(case, case.file_name)
        listed["written_sha256"] = hashlib.sha256(written).hexdigest()
    return Golden(listed)


OP = Op(
    case_type=SaveCase,
    demands=_demands,
    attempt=_attempt,
    describe=_describe,
    golden=_golden,
    schemas=Schemas(
        request=values.GRAPH,
        result=WRITTEN,
        has_file=False,
        required=values.GRAPH,
        optional={
            "after": terms.list_of(terms.closed_object(values.GRAPH)),
            "obstacle": obstacles.SCHEMA,
        },
    ),
    writes=True,
)
