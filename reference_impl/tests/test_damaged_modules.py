"""A damaged or hostile module gives a value, or a FormatError with its rule and its offset.

For a longer search, set PTREF_MUTATIONS to the number of files that each test should try.
"""

import io
import json
import os
import random
import re
import zipfile
from pathlib import Path

import pytest

import ptref
from ptref import FormatError, Module, ScriptObject
from ptref.modules import declarations
from ptref.modules.flatbuffer import schema
from ptref.modules.flatbuffer.builder import Builder

pytestmark = pytest.mark.filterwarnings("error")

COUNT = int(os.environ.get("PTREF_MUTATIONS", "400"))
ROOT = Path(__file__).resolve().parents[2]
GOLDEN = ROOT / "golden_files"
RULES = {r for p in ROOT.glob("spec/*.md") for r in re.findall(r"#### (\S+)", p.read_text("utf-8"))}
RICH = ("enums", "dicts", "other-lists", "kind-per-channel", "custom-class", "numbers")


def use(data):
    """All that a user may do with a file. Gives the refusal of loading it, if there is one."""
    try:
        module = ptref.load(io.BytesIO(data))
    except FormatError as error:
        return error
    uses = [lambda: [t.numpy() for _, t in ptref.tensors(module)]]
    if isinstance(module, Module):
        uses += [module.state_dict, lambda: ptref.optimizer_state(module)]
        uses += [lambda: [ptref.source_ranges(module, name) for name in module.sources]]
        uses += [lambda: ptref.load(io.BytesIO(saved(module)))]
    for each in uses:
        try:
            each()
        except FormatError as error:
            assert error.rule in RULES  # noqa: PT017 - a refusal is allowed, and not demanded
    return None


def saved(module):
    file = io.BytesIO()
    ptref.save(module, file)
    return file.getvalue()


def damaged(rng, data):
    data = bytearray(data)
    for _ in range(rng.choice([1, 1, 2, 4])):
        at = rng.randrange(len(data))
        data[at] = rng.choice([data[at] ^ 1 << rng.randrange(8), 0, 1, 255, rng.choice(data)])
    return bytes(data)


def check_refusals(files):
    refusals = [error for data in files if (error := use(data))]
    assert all(error.rule in RULES and error.offset is not None for error in refusals)
    assert COUNT // 10 < len(refusals) < COUNT


def test_damaged_flatbuffers():
    names = [*RICH, "functions-setstate", "functions-tensor-constants", "no-sources"]
    seeds = [(GOLDEN / f"module/flatbuffer/{name}.pt").read_bytes() for name in names]
    rng = random.Random(0)
    check_refusals(damaged(rng, rng.choice(seeds)) for _ in range(COUNT))


@pytest.mark.slow
def test_damaged_records(repacked):
    names = [f"module/script/{name}" for name in (*RICH, "kind-coo", "state-tuple")]
    names += ["module/lite/debug-handles", "module/lite/functions-tensor-constants"]
    names += [f"cpp/optimizer/{name}" for name in ("adam", "old-adam", "old-lbfgs")]
    names += ["tensor/captured/torch-2.13.0/script", "tensor/captured/torch-1.4.0/script"]
    rng = random.Random(0)

    def one():
        data = (GOLDEN / f"{rng.choice(names)}.pt").read_bytes()
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            held = [each.filename for each in archive.infolist() if each.file_size]
            name = rng.choice([each for each in held if each.endswith(("pkl", ".py"))])
            return repacked(data, {name.partition("/")[2]: damaged(rng, archive.read(name))})

    check_refusals(one() for _ in range(COUNT))


def test_each_bad_module_of_the_cases_is_refused_with_its_rule_and_an_offset():
    # ptref names the rule of checkpoints that a module's own rule takes over.
    taken_over = {
        "SCRIPT-BOUNDS": ("STORAGE-", "VIEW-"),
        "FLAT-VIEW": ("VIEW-",),
        "FLAT-MALFORMED": ("FLAT-MALFORMED", "FORMAT-UNKNOWN"),
    }
    cases = [*GOLDEN.glob("module/*/bad-*.json"), *GOLDEN.glob("cpp/optimizer/bad-*.json")]
    assert len(cases) > 40
    for path in cases:
        rule = json.loads(path.read_bytes())["rules"][0]
        with pytest.raises(FormatError) as caught:
            ptref.optimizer_state(ptref.load(path.with_suffix(".pt"), lazy=False))
        assert caught.value.rule.startswith(taken_over.get(rule, rule)), path.stem
        assert 0 <= caught.value.offset <= path.with_suffix(".pt").stat().st_size, path.stem


def test_modules_that_double_at_each_level_load_and_save_but_have_no_state_dict():
    root = ScriptObject.of({"w": ptref.Tensor.from_numpy([1])})
    for _ in range(25):
        root = ScriptObject({"a": root, "b": root})
    for kind in ("archive", "flatbuffer"):
        with pytest.raises(FormatError, match="limit repeats="):
            ptref.load(io.BytesIO(saved(Module(root, kind)))).state_dict()


def test_a_type_that_doubles_is_refused():
    value = (1,)
    for _ in range(80):
        value = (value, value)
    with pytest.raises(FormatError, match="a type is past the limit"):
        saved(ScriptObject({"value": value}))


def test_many_tables_on_one_long_vector_are_refused():
    out = Builder()
    long = out.table("IntList", items=[0] * 20_000)
    entries = [out.table("IValue", tag=schema.TAGS.index("IntList"), value=long)] * 20_000
    data = out.finish(out.table("Module", bytecode_version=9, ivalues=entries))
    with pytest.raises(FormatError, match="past the limit"):
        ptref.load(io.BytesIO(data))


@pytest.mark.parametrize(
    "line",
    [
        '__parameters__ = ["',
        "__buffers__ = [\n '",
        "a :",
        '__annotations__["',
        "class A(",
        " ",
        "\\",
    ],
)
def test_a_hostile_source_costs_no_more_than_its_length(line):
    for member in (line * 100_000, line + " " * 1_000_000 + "(", f"{line}\n  " * 100_000):
        assert list(declarations.parse(f"class M(Module):\n  {member}\n")) == ["M"]


def test_an_archive_that_is_cut_off_is_refused_at_its_end():
    data = saved(ScriptObject.of({"a": 1}))[:-30]
    error = use(data)
    assert (error.rule, error.offset) == ("ZIP-NOT-ARCHIVE", len(data))
