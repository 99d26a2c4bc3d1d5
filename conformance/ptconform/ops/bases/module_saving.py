"""From the module that a writer saved to a verdict. ptref reads it, as it does a checkpoint."""

import io
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import ptref
from ptconform.adapter.messages import Answer
from ptconform.building import traits
from ptconform.judging.graphs import Finding
from ptconform.judging.modules import compare_values
from ptconform.needs import other_ops
from ptconform.ops.bases.saved_checkpoints import bounded
from ptconform.ops.bases.saving import output
from ptconform.ops.bases.weighing import weigh, weigh_breaches
from ptconform.ops.interface import Case, CaseContext, Demands
from ptconform.quoting import brief
from ptconform.values.graphs import UnsentGrapher
from ptconform.values.model import elements
from ptconform.verdict import Outcome, Verdict, worst
from ptconform.writer_rules import flatbuffer_rules, module_rules
from ptref import Module
from ptref.source import BytesSource

_RULE_OF_DETAIL = {
    "tags": "MODULE-TAGS",
    "types": "MODULE-VALUE",
    "order": "MODULE-ORDER",
    "roles": "MODULE-ROLES",
    "traits": "MODULE-ROLES",
    "views": "MODULE-SHARING",
}
_NAMES = {
    "script": "a TorchScript archive",
    "lite": "a TorchScript archive with bytecode",
    "flatbuffer": "a flatbuffer module",
    "cpp-pickle": "a checkpoint",
}


def held(expected: Any, got: Any, *ignored: str) -> list[Finding]:
    """Each path has a node of its own, since no format has to keep which objects are one."""
    want = UnsentGrapher(elements, copies=True).node(expected)
    have = UnsentGrapher(bounded, copies=True).node(got)
    return compare_values(want, have, *ignored, is_copy=True)


def _format_of(loaded: Any) -> str:
    if not isinstance(loaded, ptref.Module):
        return "cpp-pickle"
    if loaded.format == "flatbuffer":
        return "flatbuffer"
    return "script" if loaded.bytecode_version is None else "lite"


class ModuleSavingCase(Case, frozen=True, kw_only=True):
    value: str


def demands(
    case: ModuleSavingCase, prefix: str, free: Iterable[str], more: Iterable[str] = ()
) -> Demands:
    """`prefix` is that of the op's features, and those of the categories in `free` are its core."""
    of_script = traits.of(case.value)
    of_value = other_ops.for_modules(of_script.features, prefix, free)
    return Demands(frozenset(of_value).union(more), of_script.weight, of_script.is_bulky)


def judged(
    case: ModuleSavingCase,
    answer: Answer,
    path: Path,
    wanted: str,
    findings: Callable[[Any], Iterable[Finding]],
    context: CaseContext,
    *,
    keeps_order: bool = True,
) -> Verdict:
    """`findings` says what is wrong with the value that the file holds."""
    data = context.unless_done(answer, "save", may_refuse=case.expect == "either") or output(path)
    if isinstance(data, Verdict):
        return data
    rule = {"flatbuffer": "FLAT-LOADABLE", "cpp-pickle": "CPP-SAVE-PICKLE"}.get(wanted)
    try:
        loaded = ptref.load(io.BytesIO(data), lazy=False)
        if (got := _format_of(loaded)) != wanted:
            raise ValueError(f"expected {_NAMES[wanted]}, got {_NAMES[got]}")
        found = list(findings(loaded))
        if wanted == "flatbuffer":
            breaches = list(flatbuffer_rules.of_flatbuffer(BytesSource(data), loaded))
        else:
            archive = ptref.ArchiveReader(io.BytesIO(data))
            breaches = list(module_rules.of_archive(archive, None if rule else loaded))
    except (ptref.FormatError, RecursionError, ValueError) as error:
        detail = f"it does not load: {error}"
        return Verdict(Outcome.BAD_OUTPUT, "file", detail, rule or "MODULE-LOADABLE")
    breaches = [each for each in breaches if each.rule != "MODULE-ORDER" or keeps_order]
    verdict = weigh(found, _RULE_OF_DETAIL, Outcome.BAD_OUTPUT, case, context)
    return worst([verdict, *weigh_breaches(case, breaches, context)])


def extra_file_differences(expected: Module, got: Module) -> Iterator[Finding]:
    if got.extra_files != expected.extra_files:
        both = [brief(repr(each.extra_files), 120) for each in (expected, got)]
        yield Finding("the extra files", f"expected {both[0]}, got {both[1]}")
