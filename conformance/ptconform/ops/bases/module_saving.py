"""From the module that a writer saved to a verdict. ptref reads it, as it does a checkpoint."""

import io
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import ptref
from ptconform.adapter.messages import Answer
from ptconform.building import traits
from ptconform.building.scripts.evaluator import evaluate
from ptconform.judging.graphs import Finding
from ptconform.judging.modules import compare_values
from ptconform.needs import other_ops
from ptconform.ops.bases.saved_checkpoints import bounded
from ptconform.ops.bases.saving_case import SavingCase, output
from ptconform.ops.bases.weighing import weigh, weigh_breaches
from ptconform.ops.interface import Bench, Prepared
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


class ModuleSavingCase(SavingCase, frozen=True, kw_only=True):
    value: str

    def features_of_value(self, prefix: str, *free: str) -> set[str]:
        return other_ops.for_modules(traits.of(self.value).features, prefix, free)

    def prepare(self) -> Prepared:
        return Prepared(kept=evaluate(self.value))

    def is_bulky(self) -> bool:
        return traits.of(self.value).is_bulky

    def weight(self) -> int:
        return traits.of(self.value).weight

    def keeps_order(self) -> bool:
        return True

    def judged(
        self,
        answer: Answer,
        path: Path,
        wanted: str,
        findings: Callable[[Any], Iterable[Finding]],
        bench: Bench,
    ) -> Verdict:
        """`findings` says what is wrong with the value that the file holds."""
        data = self._unless_done(answer, "save", bench) or output(path)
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
        breaches = [each for each in breaches if each.rule != "MODULE-ORDER" or self.keeps_order()]
        verdict = weigh(found, _RULE_OF_DETAIL, Outcome.BAD_OUTPUT, self, bench)
        return worst([verdict, *weigh_breaches(self, breaches, bench)])


def extra_file_differences(expected: Module, got: Module) -> Iterator[Finding]:
    if got.extra_files != expected.extra_files:
        both = [brief(repr(each.extra_files), 120) for each in (expected, got)]
        yield Finding("the extra files", f"expected {both[0]}, got {both[1]}")
