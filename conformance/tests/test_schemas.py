"""The published schemas take the real documents, and no bad one."""

import copy
import json
import re
from functools import cache

import adapter as reference
import pytest
import yaml
from jsonschema import Draft202012Validator

from ptconform import locations
from ptconform.adapter.profile import from_function
from ptconform.cases.loader import bundled_cases
from ptconform.catalog.features import all_features
from ptconform.ops.table import OPS
from ptconform.publishing.export import export_index
from ptconform.publishing.export.selection import select
from ptconform.publishing.export_layout import Filter
from ptconform.publishing.schemas import published
from ptconform.run.session import Settings, open_session

NAMES = [name.removesuffix(".schema.json") for name in published.files()]


@cache
def validator(name, definition=None):
    schema = json.loads((published.FOLDER / f"{name}.schema.json").read_bytes())
    if definition:
        schema = {"$defs": schema["$defs"], "$ref": f"#/$defs/{definition}"}
    return Draft202012Validator(schema)


def traits(value, place=""):
    """Each key and type that a document has, by the kind of object that has it."""
    if isinstance(value, list):
        return {trait for each in value[:40] for trait in traits(each, place)}
    if not isinstance(value, dict):
        return {(place, type(value), isinstance(value, int) and value < 0)}
    kind = value.get("op") or value.get("call") or value.get("type") or ""
    kind += value.get("expect", "") if "call" in value else ""
    inner = {trait for key, each in value.items() for trait in traits(each, f"{kind}.{key}")}
    return inner | {(f"{kind}.{key}", None) for key in value}


@pytest.fixture(scope="module")
def varied():
    """A validator is too slow for all cases. These few have every key that any small one has."""
    paths = [locations.GOLDEN / f"{name}.json" for name in bundled_cases()]
    sizes = {path: path.stat().st_size for path in paths if path.exists()}
    seen, chosen = set(), []
    for path in sorted((path for path in sizes if sizes[path] < 300_000), key=sizes.get):
        golden = json.loads(path.read_bytes())
        new = {(golden["op"], each) for each in traits(golden)} - seen
        if new and not {"large", "omitted"} & set(golden):
            seen |= new
            chosen.append(bundled_cases()[golden["id"]])
    return chosen


def test_the_committed_schemas_are_current(ptconform):
    done = ptconform("golden", "--schemas", "--check")
    assert done.status == 0, f"run `ptconform golden --schemas`\n{done.text}"


def test_a_stale_schema_is_seen_and_repaired(ptconform, tmp_path):
    stale = published.text("report").replace(b'"object"', b'"array"')
    (tmp_path / "report.schema.json").write_bytes(stale)
    done = ptconform("golden", "--schemas", "--check", "--out", ".")
    assert (done.status, done.text.splitlines()[0]) == (1, "changed: report.schema.json")
    assert ptconform("golden", "--schemas", "--out", ".").status == 0
    assert (tmp_path / "report.schema.json").read_bytes() == published.text("report")


@pytest.mark.parametrize("name", NAMES)
def test_each_is_a_schema_with_patterns_for_any_language(name):
    Draft202012Validator.check_schema(validator(name).schema)
    patterns = re.findall(r'"pattern": "(.*?)"', json.dumps(validator(name).schema))
    assert [each for each in patterns if re.search(r"\\[AZ]|[*+?]\+|\(\?[P>]", each)] == []


def test_every_call_of_a_feature_has_its_schema():
    for feature in all_features().values():
        if calls := OPS[feature.op].schemas.calls:
            assert set(feature.calls) <= set(calls)


@pytest.mark.slow
def test_real_requests_and_replies(varied):
    exchanges = []

    def recording(request):
        exchanges.append((request, json.loads(reference.reply_to(json.dumps(request).encode()))))
        return exchanges[-1][1]

    with open_session(from_function(recording), Settings()) as session:
        for case in varied:
            session.attempt(case)
    answered = set()
    for request, reply in exchanges:
        op = request["op"]
        validator("request").validate(request)
        validator("reply").validate(reply)
        validator("reply", op).validate(reply)
        answered |= set() if "rejected" in reply else {op}
        for call, answer in zip(request.get("calls", ()), reply.get("results", ()), strict=False):
            validator("reply", f"{op}.{call['call']}").validate(answer)
            answered |= {f"{op}.{call['call']}"} if "value" in answer else set()
    every_call = {f"{op}.{name}" for op, kind in OPS.items() for name in kind.schemas.calls}
    assert answered == {*OPS, *every_call}


@pytest.fixture(scope="module")
def index(varied):
    wanted = Filter(extents=True)
    names = {name for case in varied for name in (case.id, case.twin) if name}
    selection = select({name: bundled_cases()[name] for name in sorted(names)}, wanted)
    return json.loads(export_index.render(selection, wanted)[export_index.INDEX].to_bytes())


@pytest.mark.slow
def test_a_real_export(index):
    validator("export").validate(index)
    assert {case["op"] for case in index["cases"]} == set(OPS)


@pytest.mark.parametrize(
    ("having", "change"),
    [
        ("tensors", {"tensors": None}),
        ("tensors", {"tensors": [{"name": "w", "dtype": "f32", "shape": [], "hex": ""}]}),
        ("tensors", {"storages": []}),
        ("sha256", {"file": None}),
        ("extents", {"extents": [{"offset": -1, "hex": "00"}]}),
        ("twin", {"twin": None, "expect": "reject"}),
        ("allowed", {"allowed": [{"tensors": 1}]}),
        ("records", {"calls": [{"call": "put", "name": "a", "expect": "accept"}]}),
        ("id", {"rules": []}),
        ("id", {"id": "../up"}),
    ],
    ids=str,
)
def test_a_bad_case_of_an_export(index, having, change):
    case = next(each for each in index["cases"] if having in each and each["op"] != "bulk_write")
    changed = {key: value for key, value in (case | change).items() if value is not None}
    assert validator("export").is_valid(index | {"cases": [case]})
    assert not validator("export").is_valid(index | {"cases": [changed]})


def test_the_bundled_profiles_and_known_failures():
    for name in ("profile", "known-failures"):
        paths = list(locations.ADAPTERS.glob(f"*/{name}.yaml"))
        assert len(paths) > 5
        for path in paths:
            validator(name).validate(yaml.load(path.read_bytes(), yaml.CSafeLoader))


def test_real_reports(ptconform, tmp_path):
    only = ("--only", "container/version/too-*")
    failing = ptconform("run", *only, "--", "sh", "-c", "echo oh >&2").report
    ptconform("properties", "--examples", 1, "--only", "property/tensor/views", "--json", "p.json")
    sound = ptconform("run", "--only", "container/version/*", "--shard", "1/9").report
    for report in (failing, sound, json.loads((tmp_path / "p.json").read_bytes())):
        validator("report").validate(report)
    assert failing["cases"][0]["outcome"] == "crash"
    wrong = copy.deepcopy(sound)
    wrong["cases"][0]["outcome"] = "fine"
    for bad in (wrong, sound | {"format": 99}, sound | {"gate": {}}, {}):
        assert not validator("report").is_valid(bad)


TENSOR = {"name": "w", "dtype": "float32", "shape": [1], "hex": "0000803F"}
WIDENED = TENSOR | {"dtype": None, "as": "float32"}
READ = {"id": 1, "op": "read_records", "path": "/a.pt"}
CAUSED = {"case": "a/b", "outcome": "wrong-value"}
ENTRY = {"case": "a/b", "outcome": "crash, timeout", "reason": "So."}

# A schema, a good document, and then bad ones.
TRIALS = [
    (
        ["request"],
        READ | {"calls": [{"call": "chunks", "name": "a", "chunk_size": 1}]},
        READ | {"calls": [{"call": "chunks", "name": "a", "chunk_size": 0}]},
        READ | {"calls": [{"call": "get"}]},
        READ | {"calls": [{"call": "close"}]},
        READ | {"op": "write_value"},
        READ | {"op": "dance"},
        READ,
    ),
    (
        ["reply"],
        {"id": 1, "tensors": [TENSOR, WIDENED], "rejected": None, "mine": 1},
        {"id": 1, "tensors": [TENSOR], "rejected": "no"},
        {"id": 1, "tensors": [TENSOR | {"hex": "0x00"}]},
        {"id": 1, "tensors": [TENSOR | {"shape": "1"}]},
        {"id": 1, "tensors": [TENSOR | {"dtype": None}]},
        {"tensors": []},
        {"id": 1},
    ),
    (
        ["reply"],
        {"id": 1, "results": [{"value": None}, {"value": None, "rejected": "no"}]},
        {"id": 1, "results": [{}]},
        {"id": 1, "results": [{"value": 1, "unsupported": "no"}]},
    ),
    (
        ["reply", "read_value"],
        {"id": 1, "value": {"type": "list", "items": [{"type": "int", "value": "1"}]}},
        {"id": 1, "value": {"type": "list", "items": [{"type": "int", "value": 1}]}},
        {"id": 1, "value": {"type": "dict", "pairs": [[{"type": "none"}]]}},
        {"id": 1, "value": {"type": "tensor", **TENSOR, "parameter": 1}},
        {"id": 1, "value": {"type": "thing"}},
        {"id": 1, "tensors": []},
    ),
    (["reply", "read_records.has"], {"value": False}, {"value": 0}, {"value": None}),
    (
        ["profile"],
        {"command": ["sleep", 1], "env": {"N": 1}, "claims": None},
        {"command": "a", "claim": "b"},
        {"command": "a", "timeout": 0},
        {"command": "a", "match_by": "size"},
        {"command": "a", "format": 99},
        {"name": "a"},
    ),
    (
        ["known-failures"],
        {"suite": 0.1, "failures": [ENTRY]},
        {"failures": [ENTRY | {"outcome": "protocol-error"}]},
        {"failures": [ENTRY | {"outcome": []}]},
        {"failures": [ENTRY | {"reason": None}]},
        [ENTRY],
    ),
    (
        ["known-failures"],
        {"format": 2, "causes": [{"reason": "r", "cases": [CAUSED | {"data": {"1": "varies"}}]}]},
        {"causes": [{"reason": "r", "cases": [CAUSED | {"data": "vary"}]}]},
        {"causes": [{"cases": [CAUSED]}]},
        {"format": 1, "causes": []},
    ),
]


@pytest.mark.parametrize("trial", TRIALS, ids=lambda trial: "-".join(trial[0]))
def test_bad_documents(trial):
    schema, good, *bad = trial
    validator(*schema).validate(good)
    assert [each for each in bad if validator(*schema).is_valid(each)] == []
