"""From the module that a writer saved to a verdict. ptref reads it, as it does a checkpoint."""

import io
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import ptref
from ptconform.adapter.messages import Answer
from ptconform.checkpoints import needs
from ptconform.graphs.compare import Finding
from ptconform.graphs.modules import compare_values
from ptconform.graphs.nodes import Grapher
from ptconform.modules import needs as module_needs
from ptconform.ops.interface import Bench
from ptconform.ops.read_value.case import weigh
from ptconform.ops.saving.case import SavingCase, output
from ptconform.ops.saving.judge import bounded
from ptconform.ops.saving_modules import loadable
from ptconform.ops.write_records import judge as record_judge
from ptconform.scripts.model import content, elements
from ptconform.verdict import Outcome, Verdict, worst
from ptref.source import Source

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


def storages_of(grapher: Grapher) -> list[str]:
    return [content(memory).to_bytes().hex() for memory in grapher.memories]


def held(expected: Any, got: Any, *ignored: str) -> list[Finding]:
    """Each path has a node of its own, since no format has to keep which objects are one."""
    graphs = Grapher(elements, copies=True).node(expected), Grapher(bounded, copies=True).node(got)
    return compare_values(*graphs, *ignored, is_copy=True)


def _format_of(loaded: Any) -> str:
    if not isinstance(loaded, ptref.Module):
        return "cpp-pickle"
    if loaded.format == "flatbuffer":
        return "flatbuffer"
    return "script" if loaded.bytecode_version is None else "lite"


class ModuleSavingCase(SavingCase, frozen=True, kw_only=True):
    value: str

    def features_of_value(self, prefix: str, *free: str) -> set[str]:
        return module_needs.coarser(needs.traits(self.value).features, prefix, free)

    def is_bulky(self) -> bool:
        return needs.traits(self.value).is_bulky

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
                breaches = list(loadable.of_flatbuffer(Source(io.BytesIO(data)), loaded))
            else:
                archive = ptref.ArchiveReader(io.BytesIO(data))
                breaches = list(loadable.of_archive(archive, None if rule else loaded))
        except (ptref.FormatError, RecursionError, ValueError) as error:
            detail = f"it does not load: {error}"
            return Verdict(Outcome.BAD_OUTPUT, "file", detail, rule or "MODULE-LOADABLE")
        breaches = [each for each in breaches if each.rule != "MODULE-ORDER" or self.keeps_order()]
        verdict = weigh(found, _RULE_OF_DETAIL, Outcome.BAD_OUTPUT, self, bench)
        return worst([verdict, *record_judge.weigh(self, breaches, bench)])
