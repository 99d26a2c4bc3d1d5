"""Writers get real sizes in requests that they can take, and PyTorch agrees with the verdicts."""

import io
import json
import re
import zipfile

import adapter as reference
import pytest

from mutants import MUTANTS, VARIANTS
from mutants.checkpoints.base.saver import Saver
from mutants.container.base.writer import Writer
from mutants.families import CHECKPOINTS, answer_with
from ptconform import locations
from ptconform.adapter import profile
from ptconform.cases.demands import needs
from ptconform.cases.loader import bundled_cases, select
from ptconform.ops import table
from ptconform.run.session import Settings, open_session
from ptconform.verdict import Outcome

CASES = bundled_cases()
KIB, MIB = 1 << 10, 1 << 20
WRITERS = {each.name: each.answer for each in MUTANTS + VARIANTS if each.family is CHECKPOINTS}
WRITERS["ptref"] = reference.answer


def attempts(answer, *globs):
    with open_session(profile.from_function(answer), Settings()) as session:
        return [session.attempt(case) for case in select(CASES, globs)]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("size", "case"),
    [
        (4 * KIB, "size/float32-past-4-kib"),
        (64 * KIB, "size/float32-past-64-kib"),
        (MIB, "size/float32-past-1-mib"),
        (4 * MIB, "size/storage-past-4-mib"),
        (4 * MIB, "bulk/float32-past-4-mib"),
        (16 * MIB, "bulk/float32-past-16-mib"),
        (64 * MIB, "bulk/float32-past-64-mib"),
    ],
)
def test_a_writer_that_gives_zeros_past_a_size_fails(size, case):
    class ZerosPast(Saver):
        def put_record(self, writer, name, data):
            super().put_record(writer, name, data[:size].ljust(len(data), b"\0"))

    (result,) = attempts(answer_with(ZerosPast), f"save/{case}")
    assert result.outcome is Outcome.BAD_OUTPUT
    assert "got 0.0" in result.verdict.detail


def test_a_writer_of_records_that_repeats_a_block_past_16_mib_fails():
    class RepeatsABlock(Writer):
        def put(self, name, data):
            super().put(name, data[: 16 * MIB] + data[: max(0, len(data) - 16 * MIB)])

    (result,) = attempts(answer_with(RepeatsABlock), "container/write/past-16-mib")
    assert (result.outcome, result.verdict.rule) == (Outcome.BAD_OUTPUT, "WRITE-CONTENT")


def test_a_writer_of_records_that_hides_a_missing_folder_fails():
    class WritesNowhere(Writer):
        def open(self, path):
            return io.BytesIO()

    results = attempts(answer_with(WritesNowhere), "container/write/failure-*")
    assert [result.verdict.rule for result in results] == ["SAVE-NO-PLACE"] * 3


@pytest.mark.slow
def test_a_request_has_about_8_mib_at_most_and_only_the_nodes_that_the_protocol_lists():
    text = (locations.SPEC / "protocol-values.md").read_text("utf-8")
    nodes_table = text.split("<!-- vectors: requests -->\n")[1].split("\n\n")[0]
    lines = nodes_table.splitlines()[2:]
    rows = [re.findall(r"`([\w.-]+)`", "".join(line.split("|")[:3])) for line in lines]
    for case in CASES.values():
        if not table.OPS[case.op].writes or case.large:
            continue
        request = json.dumps(table.golden(case).expectation)
        assert len(request) < 8.1 * MIB, case.id
        if case.op in ("write_value", "write_stream"):
            features = needs(case) | {"write_value"}
            listed = {node for feature, *nodes in rows if feature in features for node in nodes}
            assert set(re.findall(r'"type": "(\w+)"', request)) <= listed, case.id


class Unseekable(io.BytesIO):
    def seek(self, *_):
        raise OSError


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])
@pytest.mark.parametrize("zip64", [False, True])
@pytest.mark.parametrize("stream", [io.BytesIO, Unseekable])
def test_a_zip_library_breaks_no_promise_unless_it_makes_one(stream, zip64, method):
    class Zips(Saver):
        def archive(self, value, storages, file_name):
            self.begin(storages, is_legacy=False)
            records = self.records(self.pickled(value)) | {"version": b"3\n"}
            with zipfile.ZipFile(output := stream(), "w", method) as archive:
                for name in [name for name in records if name not in left_out]:
                    with archive.open(f"archive/{name}", "w", force_zip64=zip64) as record:
                        record.write(records[name])
            return output.getvalue()

    left_out = (".format_version", ".storage_alignment")
    assert attempts(answer_with(Zips), "save/basic/empty-tensors")[0].outcome is Outcome.PASS
    left_out = (".storage_alignment",)
    (result,) = attempts(answer_with(Zips), "save/promise/every-padding")
    assert (result.outcome, result.verdict.rule) == (Outcome.BAD_OUTPUT, "SAVE-COMPUTABLE")


@pytest.fixture
def maps_rightly():
    """Whether PyTorch gives the same from computed offsets as from the headers."""
    import torch
    from torch.utils.serialization import config

    def mapped_and_saved(path):
        torch.save(torch.load(path, mmap=True, weights_only=False), output := io.BytesIO())
        return output.getvalue()

    def check(path):
        with config.patch({"load.calculate_storage_offsets": True}):
            try:
                computed = mapped_and_saved(path)
            except (AssertionError, RuntimeError):
                return False
        return computed == mapped_and_saved(path)

    return check


def confirmed(writer, maps_rightly, *globs):
    """For each case, whether the suite passes the file, and whether PyTorch maps it rightly."""
    mapped = []

    def answer(request):
        reply = WRITERS[writer](request)
        mapped.append(maps_rightly(request["path"]))
        return reply

    results = attempts(answer, *globs)
    passed = (result.outcome in (Outcome.PASS, Outcome.WARNING) for result in results)
    return {r.case.id: pair for r, *pair in zip(results, passed, mapped, strict=True)}


LAYOUTS = ("save/promise/[tend]*", "save/promise/long-name", "save/size/every-length-*")
ONE_SAVE = [
    case.id
    for case in CASES.values()
    if case.op in ("write_value", "bulk_write") and case.expect == "accept"
    if not (case.large or getattr(case, "after", None))
]


@pytest.mark.torch
@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("writer", ["ptref", "ArrangesItsOwnArchive", "UsesAnOrdinaryZipLibrary"])
def test_pytorch_computes_the_offsets_of_a_file_that_passes(writer, maps_rightly):
    found = confirmed(writer, maps_rightly, *LAYOUTS, *(ONE_SAVE if writer == "ptref" else ()))
    assert {case for case, pair in found.items() if pair != [True, True]} == set()


@pytest.mark.torch
@pytest.mark.parametrize(
    "writer", [each.name for each in MUTANTS if each.rule == "SAVE-COMPUTABLE"]
)
def test_a_promise_is_broken_just_where_pytorch_goes_wrong(writer, maps_rightly):
    found = confirmed(writer, maps_rightly, *LAYOUTS)
    assert {case for case, (passed, mapped) in found.items() if passed != mapped} == set()
    assert [False, False] in found.values()
