"""The cases cover the rules, and are what they say they are."""

import io
import zipfile
import zlib

import pytest

import ptref
from mutants import MUTANTS
from ptconform import locations
from ptconform.building.archives import builder, deflate, filler
from ptconform.building.archives.recipe import Archive, Record
from ptconform.cases import loader
from ptconform.cases.demands import demands, needs
from ptconform.catalog.features import all_features
from ptconform.catalog.rules import all_rules
from ptconform.errors import SetupError
from ptconform.ops import table
from ptconform.ops.read_records.case import questions_for, specimen_of
from ptconform.ops.read_records.model import ReaderModel
from ptconform.run import known_failures
from ptconform.run.known_failures_update import UNEXPLAINED
from ptconform.writer_rules import form_rules, written
from ptref import ArchiveWriter

CASES = loader.bundled_cases()
READS = [
    case for case in CASES.values() if case.op == "read_records" and not demands(case).is_bulky
]


def load(tmp_path, text):
    (tmp_path / "cases.yaml").write_text(text)
    return loader.load([tmp_path / "cases.yaml"])


def test_every_rule_is_cited_by_a_case_of_the_default_run():
    cited = {rule for case in CASES.values() if not case.large for rule in case.rules}
    assert set(all_rules()) - cited == set()


def test_every_case_cites_rules_of_its_own_role():
    for case in CASES.values():
        role = "writer" if table.OPS[case.op].writes else "reader"
        assert {all_rules()[rule].role for rule in case.rules} == {role}, case.id


def test_every_feature_has_a_case_of_its_own_op():
    needed = {(feature, case.op) for case in CASES.values() for feature in needs(case)}
    assert {(feature.id, feature.op) for feature in all_features().values()} - needed == set()
    # A checkpoint needs the same features whichever op reads it, and a value whichever saves it.
    borrowed = {(all_features()[feature].op, op) for feature, op in needed}
    assert {pair for pair in borrowed if pair[0] != pair[1]} == {
        ("tensors", "read_value"),
        ("tensors", "read_stream"),
        ("tensors", "read_lazily"),
        ("read_value", "read_stream"),
        ("write_value", "write_stream"),
        ("write_value", "bulk_write"),
    }


def test_a_read_case_that_must_be_refused_needs_a_validation():
    for case in READS:
        checks = [feature for feature in needs(case) if feature.startswith("read.check.")]
        assert bool(checks) == (case.expect == "reject"), case.id


def test_a_read_case_makes_the_calls_that_it_is_about():
    for case in READS:
        questions = questions_for(case, ReaderModel(specimen_of(case)))
        deciding = {each.call.call for each in questions if each.deciding}
        assert deciding == set(case.about), case.id


def test_a_write_case_expects_what_the_model_demands():
    for case in CASES.values():
        if case.op == "write_records" and not (demands(case).is_bulky or case.obstacle):
            expected = {call["expect"] for call in table.golden(case).expectation["calls"]}
            strongest = next(each for each in ("reject", "either", "accept") if each in expected)
            assert case.expect == strongest, case.id


def test_a_bad_case_differs_from_its_twin():
    for case in READS:
        if case.twin:
            mine, twins = table.golden(case), table.golden(CASES[case.twin])
            calls = [[c["call"] for c in each.expectation["calls"]] for each in (mine, twins)]
            assert mine.file != twins.file or (case.calls and calls[0] != calls[1]), case.id


def test_zipfile_agrees_with_every_sound_recipe():
    checked = 0
    for case in READS:
        odd = {"read.no-crc", "read.odd-names", "read.loose", "read.foreign-zip64"} & needs(case)
        if case.expect == "accept" and not odd:
            specimen = specimen_of(case)
            with zipfile.ZipFile(
                io.BytesIO(specimen.file.to_bytes()), metadata_encoding="utf-8"
            ) as archive:
                for record in specimen.records:
                    assert archive.read(f"{specimen.folder}/{record.name.decode()}") == record.data
            checked += 1
    assert checked > 300


def test_a_storage_deflates_to_its_own_size_where_its_case_says_so():
    file = table.golden(CASES["tensor/archive/deflated-to-the-same-size"]).file
    entry = zipfile.ZipFile(io.BytesIO(file.to_bytes())).getinfo("input/data/0")
    assert (entry.compress_type, entry.compress_size) == (zipfile.ZIP_DEFLATED, entry.file_size)


def test_a_plain_recipe_is_what_the_writer_writes():
    """The writer, in turn, is held to PyTorch's bytes."""
    records = (
        Record(name="é", noise=70),
        Record(name="empty"),
        Record(name="later", hole=9),
        Record(name="n", series=40),
    )
    specimen = builder.build(Archive(records=records, alignment=48))
    stream = io.BytesIO()
    with ArchiveWriter(stream, alignment=48) as writer:
        for record in specimen.records[:-3]:
            if record.data is None:
                writer.reserve(record.name.decode(), record.size)
            else:
                writer.put(record.name.decode(), record.data)
    assert specimen.file.to_bytes() == stream.getvalue()


@pytest.mark.parametrize(
    "path",
    [path for path in sorted(locations.CAPTURED.rglob("*.pt")) if zipfile.is_zipfile(path)],
    ids=lambda path: f"{path.parent.name}/{path.stem}",
)
def test_every_captured_release_keeps_the_form_rules(path):
    with path.open("rb") as file:
        assert list(form_rules.check(written.parse(written.Bytes(file)), 64)) == []
    name = f"captured/{path.parent.name}/{path.stem}"
    assert f"container/{name}" in CASES or f"tensor/{name}" in CASES


@pytest.mark.parametrize(
    "encode",
    [deflate.fixed_huffman, deflate.stored_blocks, deflate.mostly_stored, deflate.zero_runs],
)
def test_the_encoders_write_deflate(encode):
    far = filler.noise(b"", 32_760)
    zeros = bytes(999) + b"a" + bytes(5000) + b"b" + bytes(1033)
    for data in (b"", b"a", bytes(range(256)) * 3, zeros, filler.prose(b"", 50_000), far * 2):
        assert zlib.decompress(encode(data), -15) == data


def test_the_padding_cases_reach_every_filler_length_after_every_zip64_field(tmp_path):
    seen = set()
    for case in loader.select(CASES, ["container/padding/write-*name-length-*"]):
        with ArchiveWriter(tmp_path / case.file_name) as writer:
            for step in case.calls[:-1]:
                size = getattr(step, "size", None) or len(builder.bytes_of(step))
                writer.reserve(step.name, size)
        with (tmp_path / case.file_name).open("rb") as file:
            for part in written.parse(written.Bytes(file)).parts:
                length = len(part.local_fields[-1][1])
                seen.add((part.local.extra_length - length - 4, length))
    assert seen == {(field, length) for field in (0, 12, 20, 28) for length in range(64)}


def test_every_bundled_known_failure_names_a_case_and_is_explained():
    """Here, since the gates that would tell need implementations that few have installed."""
    for path in locations.ADAPTERS.glob("*/known-failures.yaml"):
        for row in known_failures.load(path).rows:
            assert row.case in CASES, path
            assert not row.failure.reason.startswith(UNEXPLAINED), (path, row.case)


def test_every_known_failure_of_pytorch_is_a_fault_that_the_spec_explains():
    explained = set()
    for adapter in (
        "torch",
        "torch-weights-only",
        "torch-mmap",
        "libtorch",
        "libtorch-api",
        "libtorch-lite",
    ):
        for row in known_failures.load(locations.ADAPTERS / adapter / "known-failures.yaml").rows:
            assert row.failure.reason.startswith(f"{CASES[row.case].rules[0]}: ")
            explained.add(CASES[row.case].rules[0])
    assert explained == {rule.id for rule in all_rules().values() if "Fault:" in rule.pytorch}


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ("rules: []", "length >= 1"),
        ("rules: [READ-GOT]", "did you mean READ-GET"),
        ("rules: [READ-GET], expect: reject", "needs a twin"),
        ("rules: [READ-GET], twin: a/none", "there is no case"),
        ("rules: [READ-GET], for: {n: [1, 2]}", "used twice"),
        ("rules: [READ-GET], for: {n: {from: 1, to: 999999999}}", "at most"),
        ("rules: [$m], for: {n: [1]}", "no variable"),
        ("rules: [READ-GET], edit: {cut: 1}", "expected a twin"),
        ("rules: [READ-GET], file_name: ../x", "file_name"),
        ("rules: [READ-GET], calls: [{call: gat}]", "gat"),
    ],
)
def test_a_faulty_case_is_refused_with_its_place(tmp_path, fields, message):
    with pytest.raises(SetupError, match=rf"cases\.yaml:2:\d+: .*{message}"):
        load(tmp_path, f"read_records:\n  - {{id: a/b, why: w, archive: {{}}, {fields}}}\n")


HUGE_ZEROS = "x = torch.zeros(400000); x[5:6] = torch.tensor([1.])"


def test_the_elements_within_a_hole_take_the_byte_order_of_their_file(tmp_path):
    entry = f"id: a/b, why: w, rules: [ORDER-BIG], value: '{HUGE_ZEROS}; [x[5]]'"
    (case,) = load(tmp_path, f"tensors: [{{{entry}, file: {{big_endian: true}}}}]").values()
    (loaded,) = ptref.load(io.BytesIO(table.golden(case).file.to_bytes()))
    assert loaded.numpy() == 1


def test_a_hole_that_is_read_in_another_width_is_refused_and_not_taken_for_zeros(tmp_path):
    value = f"{HUGE_ZEROS}; [x.view(torch.uint8)[20:24]]"
    (case,) = load(
        tmp_path, f"tensors: [{{id: a/b, why: w, rules: [VIEW-OFFSET], value: '{value}'}}]"
    ).values()
    with pytest.raises(ValueError, match="two widths"):
        table.golden(case)


@pytest.mark.parametrize("op", ["write_value", "bulk_write"])
def test_a_save_needs_the_features_of_those_before_it(tmp_path, op):
    lines = """value: '{"w": noise(3)}', after: ['{"w": noise(3, dtype=torch.bfloat16)}']"""
    (case,) = load(tmp_path, f"{op}: [{{id: a/b, why: w, rules: [SAVE-VALUE], {lines}}}]").values()
    assert "save.dtypes" in needs(case)


def test_every_binding_rule_has_a_mutant():
    binding = {rule.id for rule in all_rules().values() if rule.level != "MAY"}
    assert binding <= {mutant.rule for mutant in MUTANTS} <= set(all_rules())
