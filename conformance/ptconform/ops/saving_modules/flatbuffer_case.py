"""A case of write_flatbuffer: a module without methods, to save as a flatbuffer."""

from collections.abc import Iterator
from typing import Any, ClassVar

from ptconform.graphs.compare import Finding
from ptconform.graphs.modules import without
from ptconform.graphs.nodes import Grapher
from ptconform.ops.interface import Bench, Golden
from ptconform.ops.saving_modules.judge import ModuleSavingCase, held, storages_of
from ptconform.quoting import brief
from ptconform.scripts.evaluator import evaluate
from ptconform.scripts.model import elements
from ptconform.verdict import Verdict
from ptref import Module


def extra_file_differences(expected: Module, got: Module) -> Iterator[Finding]:
    if got.extra_files != expected.extra_files:
        both = [brief(repr(each.extra_files), 120) for each in (expected, got)]
        yield Finding("the extra files", f"expected {both[0]}, got {both[1]}")


class SaveFlatbufferCase(ModuleSavingCase, frozen=True, kw_only=True):
    op: ClassVar[str] = "write_flatbuffer"

    def _own_features(self) -> set[str]:
        return self.features_of_value("flat", "views")

    def describe(self) -> str:
        return f"the writer, given {brief(self.value, 600)}"

    def _fields(self) -> dict[str, Any]:
        module, grapher = evaluate(self.value).value, Grapher(elements, flags=True)
        return {
            "value": without(grapher.node(module.root), "class"),
            "storages": storages_of(grapher),
            "extra_files": [[name, data.hex()] for name, data in module.extra_files.items()],
        }

    def _findings(self, got: Module) -> Iterator[Finding]:
        expected = evaluate(self.value).value
        # Without sources, nothing says which tensors are parameters.
        unstated = () if got.sources else ("parameters", "buffers")
        yield from held(expected.root, got.root, "class", *unstated, *self._views_ignored())
        yield from extra_file_differences(expected, got)

    def _views_ignored(self) -> tuple[str, ...]:
        """A flag can be kept only by applying it, to a copy."""
        return ("storage",) if "flat.special" in self.needs() else ()

    def attempt(self, bench: Bench) -> Verdict:
        path = bench.path_for("model.ptl")
        answer = bench.ask_once(self.op, path, "written", self._fields())
        return self.judged(answer, path, "flatbuffer", self._findings, bench)

    def golden(self) -> Golden:
        return Golden(self._fields())
