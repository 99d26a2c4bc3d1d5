"""The specification's examples are true."""

import hashlib
import io
import json
import pickletools
import re
import subprocess
import sys
import zlib

import adapter as reference
import numpy as np
import pytest
import yaml

import ptref
from ptconform import locations
from ptconform.building import builder
from ptconform.building.recipe import AS_SAVED
from ptconform.building.scripts.evaluator import evaluate
from ptconform.cases.loader import bundled_cases
from ptconform.catalog.dtypes import all_dtypes
from ptconform.catalog.features import all_features
from ptconform.catalog.rules import all_rules, parse_chapter
from ptconform.catalog.weights_only import all_globals
from ptconform.errors import SetupError
from ptconform.files.sparse import crc_of_zeros
from ptconform.judging.graphs import compare
from ptconform.ops import table
from ptconform.ops.read_records.case import specimen_of
from ptconform.values.graphs import Grapher
from ptconform.values.model import elements
from ptref.container import names, padding, serialization_id, versions, zip64
from ptref.modules import declarations
from ptref.modules.flatbuffer import schema
from ptref.pickles import opcodes

CHAPTERS = {path.name: path.read_text("utf-8") for path in sorted(locations.SPEC.glob("*.md"))}
TEXT = "\n".join(CHAPTERS.values())


def blocks(kind, text=TEXT):
    found = re.findall(rf"^```{kind} ?(.*)\n((?:.*\n)*?)```", text, re.MULTILINE)
    assert found or text is not TEXT
    return found


def vectors(name):
    table = TEXT.split(f"<!-- vectors: {name} -->\n")[1].split("\n\n")[0]
    rows = [line.split("|")[1:-1] for line in table.splitlines()[2:]]
    return [[cell.strip().strip("`") for cell in row] for row in rows]


def run_python(chapter):
    scope = {}
    for _, code in blocks("python", CHAPTERS[chapter]):
        exec(code, scope)
    return scope


def written(record_a):
    stream = io.BytesIO()
    with ptref.ArchiveWriter(stream) as writer:
        if record_a != "none":
            writer.put("a", b"" if record_a == "empty" else bytes.fromhex(record_a))
    return writer, stream.getvalue()


# The words of golden-files.md need PyTorch, and test_checkpoints_on_torch.py runs them.
@pytest.mark.parametrize(
    "chapter",
    [name for name in CHAPTERS if "```python" in CHAPTERS[name] and name != "golden-files.md"],
)
def test_python_blocks_run(chapter):
    assert any(map(callable, run_python(chapter).values()))


@pytest.mark.parametrize(("case", "dump"), blocks("bytes"), ids=lambda text: text.split()[0])
def test_annotated_bytes(case, dump):
    file = table.golden(bundled_cases()[case]).file
    follows = None
    for line in dump.splitlines():
        offset, tokens, remark = re.split(r"\s{2,}", line.strip())
        data = b""
        for token in tokens.split():
            digits, _, times = token.partition("*")
            data += (
                token[1:-1].encode() if '"' in token else bytes.fromhex(digits) * int(times or 1)
            )
        assert file.read(int(offset, 0), len(data)) == data, remark
        assert follows in (None, int(offset, 0), int(offset, 0) - 2**32), remark
        follows = int(offset, 0) + len(data)


def test_the_annotated_archive_is_the_one_that_pytorch_writes():
    data = specimen_of(bundled_cases()["container/basic/one-record"]).file.to_bytes()
    assert hashlib.sha256(data).hexdigest() == vectors("files")[1][2]


@pytest.mark.parametrize("row", vectors("padding"), ids=" ".join)
def test_padding_vectors(row):
    offset, name, size, alignment, wide, filler, payload = (int(cell, 0) for cell in row)
    assert run_python("padding.md")["filler_length"](offset, name, size, alignment) == filler
    field = zip64.field(size, size, offset, local=True)
    assert (len(field), len(padding.field(offset, bytes(name), field, alignment))) == (
        wide,
        filler + 4,
    )
    assert offset + 30 + name + wide + 4 + filler == payload


@pytest.mark.parametrize(("size", "offset", "holds", "field", "descriptor"), vectors("zip64"))
def test_zip64_vectors(size, offset, holds, field, descriptor, tmp_path):
    size, offset = int(size, 0), int(offset, 0)
    assert int(field) == (4 if holds else 0) + 16 * ("sizes" in holds) + 8 * ("offset" in holds)
    assert len(zip64.field(size, size, offset, local=False)) == int(field)
    with ptref.ArchiveWriter(tmp_path / "m.pt") as writer:
        writer.reserve("filler", offset - 80)
        writer.reserve("a", size)
    with ptref.ArchiveReader(tmp_path / "m.pt") as reader:
        assert reader.header_offset("a") == offset
        assert reader.header_offset("version") - reader.offset("a") - size == int(descriptor)


def test_crcs_of_zeros():
    assert [crc_of_zeros(2**32 - less) for less in (2, 1, 0)] == [0x0F6A7026, 0, 0xD202EF8D]
    assert crc_of_zeros(100_001) == zlib.crc32(bytes(100_001))


@pytest.mark.parametrize(("text", "result", "rule"), vectors("versions"))
def test_version_vectors(text, result, rule):
    payload = text.encode().decode("unicode_escape").encode("latin-1")
    assert str(run_python("versions.md")["parse_version"](payload)) == result
    if result.isdigit():
        assert versions.parse(payload, 0) == int(result)
    else:
        with pytest.raises(ptref.FormatError, match=rule):
            versions.parse(payload, 0)


@pytest.mark.parametrize(("path", "folder"), vectors("folders"))
def test_folder_vectors(path, folder):
    assert names.folder_for(path) == folder


@pytest.mark.parametrize(("record", "expected"), vectors("ids"))
def test_id_vectors(record, expected):
    assert written(record)[0].serialization_id == expected


@pytest.mark.parametrize(("record", "length", "digest"), vectors("files"))
def test_file_vectors(record, length, digest):
    data = written(record)[1]
    assert (len(data), hashlib.sha256(data).hexdigest()) == (int(length), digest)


@pytest.mark.parametrize("count", [0, 1, 13, 14, 29, 30, 200])
def test_the_name_half_of_the_chapter_is_ptrefs(count):
    some = [b"data/%d" % (number * 99991) for number in range(count)]
    half = run_python("serialization-id.md")["name_half"](some)
    assert serialization_id.compute(some, [])[:20] == f"{half:020d}"


def test_the_flatbuffer_schema_of_the_chapter_is_ptrefs():
    words = {"I": "u32", "i": "i32", "B": "u8", "b": "i8", "q": "i64", "d": "f64", "?": "bool"}
    words |= {"union": "offset", "bytes": "[u8]", schema.INSTRUCTION: "Instruction"}

    def spelled(kind):
        return f"[{spelled(kind[0])}]" if isinstance(kind, list) else words.get(kind, kind)

    assert {name: re.sub(r"\bref\b", "u32", fields) for name, fields in vectors("tables")} == {
        name: ", ".join(f"{field} {spelled(kind)}" for field, kind in fields.items())
        for name, fields in schema.TABLES.items()
    }
    listed = [tuple(values.replace("`", "").split()) for _, values in vectors("numbering")]
    assert listed == [schema.TAGS, schema.SCALAR_TYPES, schema.OPCODES]


def test_the_declaration_of_the_chapter():
    source = CHAPTERS["classes.md"].split("```\nclass ")[1].split("```")[0]
    (declared,) = declarations.parse(f"class {source}").values()
    assert list(declared.types) == ["weight", "bias", "training", "0", "fc"]
    assert (declared.parameters, declared.buffers) == (("weight", "bias"), ("0",))


def test_the_opcodes_are_pythons_and_ptrefs():
    widths = {"uint1": "u1", "uint2": "u2", "int4": "i4", "uint4": "u4", "uint8": "u8"}
    counted = {-2: "u1 data", -3: "i4 data", -4: "u4 data", -5: "u8 data", -1: "line", 8: "8 bytes"}
    rows = {name: rest for name, *rest, _ in vectors("opcodes")}
    for opcode in pickletools.opcodes:
        if opcode.name not in rows:
            assert re.search(rf"other opcodes \([^)]*{opcode.name}", CHAPTERS["pickle.md"])
            continue
        argument = (widths.get(opcode.arg.name) or counted[opcode.arg.n]) if opcode.arg else ""
        argument = "Two `line`s" if opcode.name in ("GLOBAL", "INST") else argument
        assert rows.pop(opcode.name) == [f"{ord(opcode.code):02x}", str(opcode.proto), argument]
        assert getattr(opcodes, opcode.name) == opcode.code.encode("latin-1")
    assert rows == {}


@pytest.mark.parametrize(("line", "offset", "size", "strides", "places"), vectors("views"))
def test_view_vectors(line, offset, size, strides, places):
    tensor = evaluate(f"x = torch.arange(12.).reshape(3, 4); {line}").value
    view = (tensor.offset, tensor.shape, tensor.stride)
    assert list(map(str, view)) == [offset, size, strides]
    expected = list(map(int, places.split()))
    assert run_python("views.md")["positions"](*view) == expected
    assert tensor.numpy().ravel().tolist() == expected


@pytest.mark.parametrize(
    "dtype", [d for d in all_dtypes().values() if d.float], ids=lambda d: d.name
)
def test_the_floats_of_the_table_are_those_of_numpy_and_ml_dtypes(dtype):
    float_value = run_python("dtypes.md")["float_value"]
    patterns = [top << 8 * max(0, dtype.size - 2) for top in range(256 ** min(2, dtype.size))]
    patterns = patterns if dtype.size <= 2 else [bits + bits % 3 for bits in patterns[::7]]
    with np.errstate(invalid="ignore"):
        numbers = np.array(patterns, f"u{dtype.size}").view(dtype.numpy).astype(np.float64)
    computed = [float_value(bits, dtype.size, **dtype.float) for bits in patterns]
    assert list(map(repr, computed)) == list(map(repr, numbers.tolist()))


def test_the_chapter_tells_the_format_of_every_good_checkpoint():
    format_of, seen = run_python("formats.md")["format_of"], set()
    for name, case in bundled_cases().items():
        is_chosen = name.startswith(("tensor/legacy/", "tensor/tar/", "tensor/format/"))
        if is_chosen and not case.large and (case.expect == "accept" or case.file.replace_with):
            file = table.golden(case).file
            expected = None if case.file.compress or case.file.replace_with else case.file.format
            assert format_of(file.read(0, min(512, file.size))) == expected, name
            seen.add(expected)
    assert seen == {"zip", "legacy", "tar", None}


def test_the_table_of_globals_has_every_call_of_the_chapters_and_each_dtype():
    text = CHAPTERS["rebuild.md"] + CHAPTERS["values.md"] + CHAPTERS["numpy.md"]
    calls = set(re.findall(r"`((?:[\w.]+\.)?_rebuild\w+)`", text)) - {"_rebuild_from_type"}
    named = {name if "." in name else f"torch._utils.{name}" for name in calls}
    named |= set(re.findall(r"`((?:builtins|collections|_codecs|numpy|torch)\.[\w.]+)\(", text))
    for dtype in all_dtypes().values():
        named |= {f"torch.{dtype.name}", f"torch.{dtype.storage or dtype.name}"}
    others = {"torch.save", "torch._utils._rebuild_from_type_v2", "builtins.getattr"}
    assert named - set(all_globals()) == others


@pytest.mark.parametrize(("case", "transcript"), blocks("protocol"), ids=lambda text: text[:40])
def test_transcripts(case, transcript, tmp_path):
    if case:
        table.golden(bundled_cases()[case]).file.write(tmp_path / "a.pt")
    lines = transcript.replace("/x/", f"{tmp_path.as_posix()}/").splitlines()
    requests = "".join(f"{line[2:]}\n" for line in lines[::2])
    command = [sys.executable, "-m", "ptconform", "adapter", "reference"]
    output = subprocess.run(command, input=requests, capture_output=True, text=True, check=True)

    def parse(line):  # The wording of a refusal is free.
        return json.loads(line, object_hook=lambda found: found | {"rejected": "rejected" in found})

    assert list(map(parse, output.stdout.splitlines())) == [parse(line[2:]) for line in lines[1::2]]


@pytest.mark.parametrize(("line", "graph"), vectors("nodes"), ids=lambda text: text[:30])
def test_node_vectors(line, graph, tmp_path):
    builder.build(evaluate(line).value, AS_SAVED).write(path := tmp_path / "a.pt")
    reply = reference.answer({"op": "read_value", "path": str(path)})
    assert compare(json.loads(graph), reply["value"]) == []
    assert json.loads(graph) == Grapher(elements).node(evaluate(line).value)


def test_each_type_of_node_has_an_example():
    table = CHAPTERS["protocol-values.md"].split("| Type | Keys |")[1].split("\n\n")[0]
    types = re.findall(r"`(\w+)`", "".join(row.split("|")[1] for row in table.splitlines()[2:]))
    assert set(types) == set(re.findall(r'"type": "(\w+)"', CHAPTERS["protocol-nodes.md"]))


def test_every_rule_id_in_the_spec_and_the_code_exists():
    prefixes = "|".join({rule.split("-")[0] for rule in all_rules()})
    packages = (
        locations.ROOT / "reference_impl" / "ptref",
        locations.ROOT / "conformance" / "ptconform",
    )
    sources = [path.read_text("utf-8") for package in packages for path in package.rglob("*.py")]
    cited = set(re.findall(rf"\b(?:{prefixes})(?:-[A-Z0-9]+)+\b", "\n".join([TEXT, *sources])))
    cited |= {rule for feature in all_features().values() for rule in feature.rules}
    assert cited == set(all_rules())


def test_every_format_that_the_code_names_has_one_feature():
    """The formats come from the table, so a type checker cannot see a misspelt one."""
    formats = [feature.format for feature in all_features().values() if feature.format]
    assert len(set(formats)) == len(formats)
    sources = (locations.ROOT / "conformance" / "ptconform").rglob("*.py")
    pattern = r'(?:\b(?:form|file)\.format [=!]= |Form\(format=)"([^"]*)"'
    named = {name for path in sources for name in re.findall(pattern, path.read_text("utf-8"))}
    assert {"zip", "flatbuffer"} <= named <= set(formats)


def test_each_chapter_of_rules_has_a_module_of_its_own():
    rows = re.findall(r"(?m)^\| \[.*?\]\((.*?)\).* `(\S+\.py)` \|$", CHAPTERS["README.md"])
    chapters, modules = zip(*rows, strict=True)
    assert sorted(chapters) == sorted({rule.chapter for rule in all_rules().values()})
    assert len(set(modules)) == len(modules)
    assert all((locations.ROOT / "reference_impl/ptref" / each).is_file() for each in modules)


def test_every_note_names_only_listed_releases():
    releases = {
        row["release"] for row in yaml.safe_load((locations.SPEC / "releases.yaml").read_text())
    }
    for rule in all_rules().values():
        named = set(re.findall(r"\b\d\.\d+\.\d+\b", rule.pytorch))
        assert named, rule.id
        assert named <= releases, rule.id


def test_every_call_is_in_the_protocol_chapter():
    calls = [call for feature in all_features().values() for call in feature.calls]
    protocol = "".join(text for name, text in CHAPTERS.items() if name.startswith("protocol"))
    assert [call for call in calls if f"`{call}`" not in protocol] == []


@pytest.mark.parametrize(
    "markdown",
    [
        "#### A-B (reader)\n\nIt does.\n\nWhy.\n\n> PyTorch: so.\n",
        "#### A-B (reader)\n\nIt MUST, or MAY.\n\nWhy.\n\n> PyTorch: so.\n",
        "#### A-B (reader)\n\nIt MUST.\n\n> PyTorch: so.\n",
        "#### A-B\n\nIt MUST.\n\nWhy.\n\n> PyTorch: so.\n",
    ],
)
def test_a_malformed_rule_is_an_error(markdown):
    with pytest.raises(SetupError, match="a rule is"):
        parse_chapter("x.md", markdown)
