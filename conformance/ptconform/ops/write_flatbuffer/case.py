"""A case of write_flatbuffer: a module without methods, to save as a flatbuffer."""

from collections.abc import Iterator
from typing import Any, ClassVar

from ptconform.building.scripts.evaluator import evaluate
from ptconform.judging.graphs import Finding
from ptconform.ops.bases.module_saving import ModuleSavingCase, extra_file_differences, held
from ptconform.ops.bases.save_requests import storages_of
from ptconform.ops.interface import Bench, Golden
from ptconform.ops.schemas import WRITTEN, Schemas
from ptconform.quoting import brief
from ptconform.schemas import terms, values
from ptconform.values.graphs import Grapher
from ptconform.values.model import elements
from ptconform.values.module_graphs import without
from ptconform.verdict import Verdict
from ptref import Module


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

    @classmethod
    def schemas(cls) -> Schemas:
        keys = values.GRAPH | {"extra_files": terms.list_of(terms.row(terms.TEXT, terms.HEX))}
        return Schemas(request=keys, result=WRITTEN, has_file=False, required=keys)
