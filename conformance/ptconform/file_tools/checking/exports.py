"""The facts of an export's form."""

from msgspec import Struct

from ptconform.needs.forms import ExportFacts
from ptref import FormatError
from ptref.export import documents
from ptref.export.layouts import Export
from ptref.limits import Limits, limits_for

_FIRST_SCHEMA_STILL_READ = 8


class _Version(Struct):
    major: int


class _Graph(Struct):
    schema_version: _Version


def facts_of(export: Export) -> ExportFacts:
    """Of one that has loaded."""
    limits = limits_for(export.source.size)  # Loading has paid for these documents already.
    parts = (part for model in export.models for part in model.parts if part.folder)
    indexes = (
        documents.parse(documents.Index, export.source, part.entry, limits, "EXPORT-INDEX")
        for part in parts
    )
    items = (item for index in indexes for item in index.config.values())
    return ExportFacts(
        layout=export.layout,
        has_several_models=len(export.models) > 1,
        has_pickled_tensors=any(item.use_pickle and item.tensor_meta for item in items),
        is_early=export.layout == "flat" and _is_early(export, limits),
    )


def _is_early(export: Export, limits: Limits) -> bool:
    try:
        graph = documents.parse(
            _Graph, export.source, export.models[0].graph, limits, "EXPORT-GRAPH"
        )
    except FormatError:  # The first schemas have no major version.
        return True
    return graph.schema_version.major < _FIRST_SCHEMA_STILL_READ
