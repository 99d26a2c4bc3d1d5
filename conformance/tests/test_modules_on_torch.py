"""Real libtorch loads what ptref writes, and real PyTorch writes the files of the cases."""

import io
import json
import pickletools
import re
import subprocess
import sys
import warnings
import zipfile

import numpy as np
import pytest
from reference_modules import write_cpp, write_flatbuffer

import ptref
from ptconform import locations
from ptconform.building import builder
from ptconform.building.recipe import Form
from ptconform.building.scripts.evaluator import evaluate
from ptconform.cases.loader import bundled_cases, select
from ptconform.judging.modules import compare_values
from ptconform.ops import table
from ptconform.ops.bases.checkpoint_case import saving_line
from ptconform.ops.bases.save_requests import storages_of
from ptconform.ops.read_cpp.case import outline
from ptconform.values.graphs import Grapher, as_read
from ptconform.values.module_graphs import optimizer_rows

pytestmark = pytest.mark.libtorch

CASES = bundled_cases()
SGD = {"lr": 0.01, "momentum": 0.9, "dampening": 0.0, "weight_decay": 0.1, "nesterov": True}
ADAM = {"lr": 0.1, "betas": (0.9, 0.5), "eps": 1e-8, "weight_decay": 0.5, "amsgrad": True}
OPTIONS = {
    "SGD": SGD,
    "Adagrad": {
        "lr": 0.1, "lr_decay": 0.5, "weight_decay": 0.1, "initial_accumulator_value": 0.0,
        "eps": 1e-10,
    },
    "Adam": ADAM,
    "AdamW": ADAM | {"amsgrad": False},
    "RMSprop": {
        "lr": 0.01, "alpha": 0.9, "eps": 1e-8, "weight_decay": 0.1, "momentum": 0.9,
        "centered": True,
    },
    "LBFGS": {
        "lr": 0.5, "max_iter": 1, "max_eval": 5, "tolerance_grad": 1e-7, "tolerance_change": 1e-9,
        "history_size": 5, "line_search_fn": None,
    },
}  # fmt: skip


@pytest.fixture(scope="module")
def libtorch():
    command = [sys.executable, locations.ADAPTERS / "libtorch" / "launch.py", "--api"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:

        def ask(op, path, **fields):
            request = json.dumps({"id": 1, "op": op, "path": str(path), **fields})
            process.stdin.write(f"{request}\n".encode())
            process.stdin.flush()
            reply = json.loads(process.stdout.readline().decode(errors="replace"))
            return reply.get("written") or reply.get("results") or reply

        yield ask


def value_of(libtorch, op, path, **call):
    (answer,) = libtorch(op, path, calls=[call])
    assert "value" in answer, answer
    return answer["value"]


def same(expected, got, *ignored):
    found = compare_values(Grapher(as_read).node(expected), got, "storage", *ignored)
    return [each for each in found if not each.is_shortfall] == []


def test_libtorch_loads_a_tensor_a_vector_and_a_nested_module(libtorch, tmp_path):
    path, arrays = (
        tmp_path / "a.pt",
        [np.arange(6, dtype="f4").reshape(2, 3) + n for n in range(12)],
    )
    tensors = list(map(ptref.Tensor.from_numpy, arrays))
    ptref.save(ptref.ScriptObject.of_vector(arrays[:1]), path)
    assert same(tensors[0], value_of(libtorch, "read_cpp", path, call="load_tensor"))
    ptref.save(ptref.ScriptObject.of_vector(arrays), path)
    assert same(tensors, value_of(libtorch, "read_cpp", path, call="load_vector"))
    layer = ptref.ScriptObject.of({"weight": arrays[0], "mean": arrays[1]}, ["mean"])
    root = ptref.ScriptObject.of(
        {"a": ptref.ScriptObject.of({"empty": ptref.ScriptObject({}), "0": layer})}
    )
    ptref.save(root, path)
    loaded = value_of(libtorch, "read_cpp", path, call="load_module", module=outline(root))
    assert [(each["name"], each["hex"]) for each in loaded] == [
        ("a.0.weight", arrays[0].tobytes().hex()),
        ("a.0.mean", arrays[1].tobytes().hex()),
    ]


def test_libtorch_loads_whatever_ptref_writes_for_a_case(libtorch, tmp_path):
    """So a file that the judge of writers passes is one that libtorch reads alike."""
    path, count = tmp_path / "a.pt", 0
    for case in select(CASES, ["save-cpp", "flat"]):
        request = json.loads(json.dumps(table.golden(case).expectation)) | {"path": str(path)}
        try:
            (write_cpp if case.op == "write_cpp" else write_flatbuffer)(request)
        except ptref.FormatError:
            assert case.expect == "either"
            continue
        written = ptref.load(path)
        if isinstance(written, ptref.Module):
            got = value_of(libtorch, "read_module", path, call="attributes")
            assert same(written.root, got), case.id
        else:
            assert same(written, value_of(libtorch, "read_cpp", path, call="pickle_load")), case.id
        count += 1
    assert count > 70


def train(libtorch, path, kind, parameters, steps, **load):
    grapher = Grapher(as_read)
    given = {
        "kind": kind,
        "groups": [2],
        "state": [],
        "options": optimizer_rows([OPTIONS[kind]], grapher),
    }
    nodes = [grapher.node(ptref.Tensor.from_numpy(each)) for each in parameters]
    fields = {"optimizer": given, "parameters": nodes, "storages": storages_of(grapher), **load}
    result = libtorch("train", path, steps=steps, **fields)
    assert "parameters" in result, result
    for key in ("parameters", "next_parameters"):
        result[key] = [np.frombuffer(bytes.fromhex(each["hex"]), "f4") for each in result[key]]
    return result


@pytest.mark.parametrize("layout", ["new", "old"])
@pytest.mark.parametrize("kind", OPTIONS)
def test_training_goes_on_from_the_optimizer_that_ptref_wrote(libtorch, kind, layout, tmp_path):
    real, ours, scratch = (tmp_path / name for name in ("real.pt", "ours.pt", "scratch.pt"))
    start = [np.array([1, -0.5, 0.75], "f4"), np.array([0.5, -1], "f4")]
    saved = train(libtorch, real, kind, start, 1 if kind == "LBFGS" else 3)
    state = ptref.optimizer_state(ptref.load(real))
    ptref.save(ptref.optimizer_archive(state, kind, old_layout=layout == "old"), ours)
    loaded = train(libtorch, scratch, kind, saved["parameters"], 0, load=str(ours))
    afresh = train(libtorch, scratch, kind, saved["parameters"], 0)
    expected, got, without = (
        np.concatenate(r["next_parameters"]).tolist() for r in (saved, loaded, afresh)
    )
    assert expected != without
    if (kind, layout) != ("LBFGS", "old"):
        assert got == expected
        return
    before, after = (each["optimizer"]["state"][0] for each in (saved, loaded))
    for name in ("d", "t", "H_diag", "prev_flat_grad", "prev_loss", "old_dirs", "old_stps"):
        assert compare_values(before[name], after[name], "storage", "id") == [], name


def test_libtorch_loads_the_history_of_lbfgs_in_both_layouts(libtorch, tmp_path):
    """It cannot save one itself."""
    saved = evaluate(CASES["cpp/optimizer/lbfgs"].value).value
    state = ptref.optimizer_state(saved)
    for old in (False, True):
        ptref.save(ptref.optimizer_archive(state, "LBFGS", old_layout=old), tmp_path / "a.pt")
        call = {"call": "load_optimizer", "kind": "LBFGS", "groups": [2]}
        got = value_of(libtorch, "read_cpp", tmp_path / "a.pt", **call)["state"][0]
        assert all(same(saved.states[0][name], got[name]) for name in ("old_dirs", "old_stps"))


def contents(data):
    """The records, but for what the memo has, how the classes are numbered, and the addresses."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        records = {name.partition("/")[2]: archive.read(name) for name in archive.namelist()}
    steps, memo = [], {}
    for opcode, argument, _ in pickletools.genops(records.pop("data.pkl")):
        if opcode.name.endswith("PUT"):
            memo[argument] = steps[-1]
        else:
            steps.append(memo[argument] if opcode.name.endswith("GET") else (opcode.name, argument))
    sources = {data for name, data in records.items() if name.endswith(".py")}
    storages = {name: data for name, data in records.items() if name.startswith("data/")}
    unnumbered = [re.sub(r"\.___torch_mangle_\d+", "", repr(each)) for each in (steps, *sources)]
    return (
        unnumbered[0],
        set(unnumbered[1:]),
        storages,
        records["constants.pkl"],
        records["version"],
    )


def test_libtorch_writes_the_archives_of_the_cases(libtorch, tmp_path):
    left_out = re.compile("skipped|undefined|xor|name-|special|optimizer|pickle")
    chosen = [case for case in select(CASES, ["save-cpp"]) if not left_out.search(case.id)]
    for case in chosen:
        libtorch("write_cpp", tmp_path / "a.pt", **table.golden(case).expectation)
        built = builder.build(evaluate(case.value).value, Form(format="script")).to_bytes()
        assert contents(built) == contents((tmp_path / "a.pt").read_bytes()), case.id
    assert len(chosen) > 20


def test_each_scripted_line_makes_the_file_of_its_case():
    import torch

    lines = {case.value for case in select(CASES, ["tensor/script"])}
    scripts = [script for script in map(evaluate, sorted(lines)) if not script.by_hand]
    for script in scripts:
        scope = {"torch": torch, "nn": torch.nn, "f": io.BytesIO()}
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            exec(saving_line(script, Form(format="script")), scope)
        built = builder.build(script.value, Form(format="script")).to_bytes()
        assert contents(built) == contents(scope["f"].getvalue()), script.setup
    assert len(scripts) > 5
