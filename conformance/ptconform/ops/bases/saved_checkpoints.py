"""From the bytes that a writer saved to a verdict.

ptref's reader parses them, and Python's own pickletools their opcodes. Neither shares logic with
any writer, and what they find is held to the value that was asked for.
"""

import io
from collections.abc import Iterator
from typing import IO, Any

import ptref
from ptconform.catalog import weights_only
from ptconform.judging.graphs import compare
from ptconform.ops.bases.weighing import weigh, weigh_breaches
from ptconform.ops.interface import Case, CaseContext
from ptconform.quoting import quoted
from ptconform.values.graphs import UnsentGrapher, as_read
from ptconform.values.model import elements
from ptconform.values.parts import compound_parts, has_two_dtypes, storages
from ptconform.verdict import Outcome, Verdict, worst
from ptconform.writer_rules import checkpoint_rules, promises
from ptconform.writer_rules.breach import Breach
from ptref.recognition import formats
from ptref.values.dtypes import UNTYPED

LARGEST_OUTPUT = 1 << 27

_LEGACY_PICKLES = 5
_RULE_OF_DETAIL = {
    "types": "SAVE-TYPES",
    "order": "SAVE-VALUE",
    "identity": "SAVE-SHARING",
    "views": "SAVE-SHARING",
    "traits": "SAVE-TRAITS",
}


def judge_save(
    stream: io.BytesIO, value: Any, legacy: bool, case: Case, context: CaseContext
) -> Verdict:
    """The save that starts where the stream stands. The stream is left just past it."""
    data = stream.getvalue()[stream.tell() :]
    rule, is_format = (
        ("SAVE-LEGACY", formats.is_legacy) if legacy else ("SAVE-LOADABLE", formats.is_archive)
    )
    if not is_format(data):
        detail = (
            f"expected {'a legacy stream' if legacy else 'an archive'}, got {quoted(data[:20])}"
        )
        return Verdict(Outcome.BAD_OUTPUT, "file", detail, rule)
    try:
        loaded = ptref.load(stream, lazy=False)
        graph = UnsentGrapher(bounded).node(loaded)
        breaches = list(_form_breaches(data, loaded, legacy))
    except (ptref.FormatError, RecursionError, ValueError) as error:
        return Verdict(Outcome.BAD_OUTPUT, "file", f"it does not load: {error}", rule)
    del loaded  # The graph has a copy of its data, and the right graph will have another.
    findings = compare(UnsentGrapher(elements).node(value), graph, is_copy=True)
    if _has_two_classes(compound_parts(value)):  # No file can keep these views together.
        findings = [each for each in findings if not (each.is_shortfall and each.detail == "views")]
    held = weigh(findings, _RULE_OF_DETAIL, Outcome.BAD_OUTPUT, case, context)
    return worst([held, *weigh_breaches(case, breaches, context)])


def bounded(tensor: Any) -> bytes:
    """Zero strides make any number of elements from a few bytes."""
    if tensor.numpy().nbytes > LARGEST_OUTPUT:
        raise ValueError(f"a tensor has more than {LARGEST_OUTPUT} bytes")
    return as_read(tensor)


def _has_two_classes(parts: list[Any]) -> bool:
    return has_two_dtypes(each for each in storages(parts) if each.nbytes)


def _form_breaches(data: bytes, loaded: Any, legacy: bool) -> Iterator[Breach]:
    pickles: IO[bytes] = io.BytesIO(data)
    if not legacy:
        with ptref.ArchiveReader(pickles) as archive:
            yield from promises.of_archive(archive)
            yield from checkpoint_rules.check(archive)
            pickles = io.BytesIO(archive.get("data.pkl"))
        yield from promises.of_headers(data)
    for _ in range(_LEGACY_PICKLES if legacy else 1):
        opcodes, names = weights_only.survey(pickles)
        if objections := weights_only.objections(opcodes, names):
            yield Breach("SAVE-WEIGHTS-ONLY", "pickle", f"torch.load refuses {objections[0]}")
        if legacy and str(UNTYPED) in names:
            yield Breach("SAVE-LEGACY", "pickle", "PyTorch cannot load an untyped storage here")
    parts = compound_parts(loaded)
    yield from promises.of_values(parts)
    if _has_two_classes(parts):
        yield Breach("SAVE-LOADABLE", "pickle", "one storage is named with two classes")
