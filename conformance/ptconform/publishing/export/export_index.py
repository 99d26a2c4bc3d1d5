"""The files of an export. spec/golden-files.md gives their format."""

import msgspec

from ptconform import __version__
from ptconform.cases.demands import needs
from ptconform.catalog.features import all_features
from ptconform.catalog.rules import all_rules
from ptconform.files.sparse import SparseFile
from ptconform.publishing.export.selection import Selection
from ptconform.publishing.export_layout import Filter, Index, LeftOut, ListedFeature, ListedRule
from ptconform.publishing.golden.render import FOLDER_SUFFIX, FORMAT, as_json, head_of, inputs_of
from ptconform.publishing.schemas import published

INDEX = "ptconform-export.json"
SCHEMA = "ptconform-export.schema.json"

# Git would change the line ends of a file that looks like text, as some pickles do.
_ATTRIBUTES = b"*.pt binary\n*.distcp binary\n**/*.dcp/* binary\nptconform-*.json -text\n"
OPTIONAL_FILES = {".gitattributes": SparseFile.of(_ATTRIBUTES)}


def render(selection: Selection, wanted: Filter) -> dict[str, SparseFile]:
    """The index comes last, so that it names no file that is not written yet."""
    files: dict[str, SparseFile] = {}
    entries = []
    for case, golden in selection.cases:
        entry = head_of(case, golden, needs(case))
        key, suffix = ("file", ".pt") if golden.folder is None else ("folder", FOLDER_SUFFIX)
        if golden.file and golden.has_holes and wanted.extents:
            del entry[key]
        elif key in entry:
            entry[key] = case.id + suffix
            inputs = inputs_of(case, golden).items()
            files |= {name: f for name, f in inputs if not (f.has_holes and wanted.extents)}
        if case.id in selection.only_as_twins:
            entry["only_as_twin"] = True
        entries.append(entry | golden.expectation)
    needed = {name for entry in entries for name in entry["features"]}
    cited = {name for entry in entries for name in entry["rules"]}
    features = [each for name, each in all_features().items() if name in needed]
    rules = [each for name, each in all_rules().items() if name in cited]
    index = Index(
        schema=SCHEMA,
        format=FORMAT,
        suite=__version__,
        selection=wanted,
        features=[ListedFeature(each.id, each.summary) for each in features],
        rules=msgspec.convert(rules, list[ListedRule], from_attributes=True),
        left_out=[LeftOut(name, reason) for name, reason in selection.left_out.items()],
        cases=entries,
    )
    schema = SparseFile.of(published.text("export"))
    return files | {SCHEMA: schema, INDEX: as_json(msgspec.to_builtins(index))}
