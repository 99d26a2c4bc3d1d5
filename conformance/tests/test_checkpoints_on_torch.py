"""Real PyTorch makes the cases' files from their lines, and agrees with the tables."""

import argparse
import collections
import gzip
import importlib
import io
import json
import pickletools
import subprocess
import sys
import warnings
import zipfile
from functools import cache

import msgspec
import numpy as np
import pytest

from ptconform import locations
from ptconform.building import builder
from ptconform.building.recipe import Form
from ptconform.building.scripts.evaluator import evaluate
from ptconform.cases.demands import demands, needs
from ptconform.cases.loader import bundled_cases
from ptconform.catalog import weights_only
from ptconform.catalog.dtypes import all_dtypes
from ptconform.ops import table
from ptconform.ops.bases.checkpoint_case import CheckpointCase, saving_line
from ptconform.ops.tensors.case import TensorsCase, listed_tensors
from ptconform.ops.write_value.case import SaveCase

pytestmark = pytest.mark.torch

CASES = bundled_cases().values()


@pytest.fixture(scope="module")
def torch():
    import torch

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        yield torch


@cache
def words_of_the_chapter():
    """The suite's own words, as spec/golden-files.md defines them on PyTorch."""
    scope = {}
    for part in (locations.SPEC / "golden-files.md").read_text("utf-8").split("```python")[1:]:
        exec(part.partition("```")[0], scope)
    return {name: scope[name] for name in ("noise", "module_of")}


def saved_by(torch, script, form):
    from torch.testing._internal.two_tensor import TwoTensor

    scope = {"torch": torch, "nn": torch.nn, "np": np, "argparse": argparse, "TwoTensor": TwoTensor}
    scope |= {name: getattr(collections, name) for name in collections.__all__}
    scope |= {"f": io.BytesIO(), **words_of_the_chapter()}
    exec(saving_line(script, form), scope)
    return scope["f"].getvalue()


def addresses_in(legacy):
    """The keys of a legacy stream, by first use."""
    stream = io.BytesIO(legacy)
    texts = [[argument for _, argument, _ in pickletools.genops(stream)] for _ in range(5)]
    return tuple(dict.fromkeys(t for t in texts[3] if isinstance(t, str) and t in texts[4]))


def contents(file, form):
    """Its parts, but for which equal texts are one object, and so are fetched from the memo."""
    stream = io.BytesIO(file)
    if form.format == "legacy":
        return [steps_of(stream) for _ in range(5)], stream.read()
    with zipfile.ZipFile(stream) as opened:
        pickle, *others = map(opened.read, opened.namelist()[:-1])  # The id has the pickle's CRC.
    return steps_of(pickle), others


def steps_of(pickle):
    steps, memo = [], []
    for opcode, argument, _ in pickletools.genops(pickle):
        if opcode.name.endswith(("PUT", "MEMOIZE")):
            memo.append(steps[-1] if isinstance(steps[-1], str) else len(steps))
        elif opcode.name.endswith("GET"):
            steps.append(memo[argument])
        elif opcode.name != "FRAME":
            steps.append(argument if "UNICODE" in opcode.name else (opcode.name, argument))
    return steps


def lines_that_pytorch_can_run():
    for case in CASES:
        if isinstance(case, CheckpointCase | SaveCase) and not demands(case).needs_holes:
            if case.id == "save/sharing/two-classes":  # PyTorch refuses to save it.
                continue
            form = getattr(case, "file", Form())
            plain = Form(format=form.format, protocol=form.protocol)
            script = evaluate(case.value)
            made_up = script.by_hand or script.imitated or getattr(case, "imitates", None)
            too_new = {"tensors.dtype.newest", "tensors.jagged", "tensors.tar"} & needs(case)
            if not (made_up or too_new) and form.format in ("zip", "legacy"):
                yield case.id, case.value, plain


def test_each_line_makes_the_file_of_its_case(torch):
    lines = {
        (value, repr(form)): (name, value, form)
        for name, value, form in lines_that_pytorch_can_run()
    }
    different = []
    for name, value, form in lines.values():
        real = saved_by(torch, evaluate(value), form)
        keys = addresses_in(real) if form.format == "legacy" else ()
        built = builder.build(evaluate(value).value, msgspec.structs.replace(form, keys=keys))
        if built.to_bytes() != real:
            assert contents(built.to_bytes(), form) == contents(real, form), name
            different.append(name)
    assert len(different) < len(lines) / 40
    assert len(lines) > 400


def entries_of(export):
    """Each entry of each index, with its record's bytes in place of the record's name."""
    with zipfile.ZipFile(io.BytesIO(export)) as opened:
        return {
            (index.partition("/")[2], name): entry
            | {"path_name": opened.read(f"{index.rpartition('/')[0]}/{entry['path_name']}")}
            for index in opened.namelist()
            if index.endswith("_config.json")
            for name, entry in json.loads(opened.read(index))["config"].items()
        }


@pytest.mark.parametrize(
    "name", ["every-kind", "tied", "lone-slice", "two-dtypes-of-a-storage", "empty", "two-models"]
)
def test_the_line_of_an_export_makes_the_indexes_and_records_of_its_case(torch, name, monkeypatch):
    monkeypatch.syspath_prepend(locations.CAPTURED)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    case = bundled_cases()[f"tensor/export/{name}"]
    scope = {**vars(importlib.import_module("capture_exports")), "nn": torch.nn, "f": io.BytesIO()}
    exec(saving_line(evaluate(case.value), case.file), scope)
    built = entries_of(table.golden(case).file.to_bytes())
    assert built == entries_of(scope["f"].getvalue()) != {}


def test_pytorch_reads_the_files_within_gzip(torch, tmp_path, monkeypatch):
    """PyTorch leaves gzip to its caller, so its adapter declines these cases."""
    monkeypatch.syspath_prepend(locations.ADAPTERS / "torch")
    tensor_list = importlib.import_module("torch_checkpoints").tensor_list
    confirmed = 0
    for case in CASES:
        if not isinstance(case, TensorsCase) or case.file.compress != "gzip":
            continue
        if case.file.format not in ("zip", "legacy"):  # Only these are read from a stream.
            continue
        table.golden(case).file.write(path := tmp_path / f"{confirmed}.gz")
        with gzip.open(path) as stream:
            loaded = tensor_list(torch.load(stream, "cpu", weights_only=False))
        listed = listed_tensors(evaluate(case.value).value)
        expected = listed["tensors"] + listed.get("optional", [])
        assert sorted(map(without_name, loaded)) == sorted(map(without_name, expected)), case.id
        confirmed += 1
    assert confirmed > 25


def without_name(tensor):
    return tensor["dtype"], list(tensor["shape"]), tensor["hex"]


def test_the_table_of_globals_has_what_weights_only_admits(torch):
    # In a process of its own, since later imports add to the list.
    code = (
        "import torch._weights_only_unpickler as u;"
        "print(*u._get_allowed_globals(), *u._get_user_allowed_globals())"
    )
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout
    admitted = {n for n in printed.decode().split() if not n.startswith("torch.distributed.")}
    present = (n for n in weights_only.all_globals() if weights_only.is_in(n, torch.__version__))
    assert admitted == {name for name in present if weights_only.admits(name, torch.__version__)}


def test_the_table_of_dtypes_is_pytorchs(torch):
    listed = {
        name: dtype
        for name, dtype in all_dtypes().items()
        if weights_only.is_in(f"torch.{name}", torch.__version__)
    }
    real = {str(each)[6:] for each in vars(torch).values() if isinstance(each, torch.dtype)}
    assert real == set(listed)
    classes = torch.storage._dtype_to_storage_type_map()
    for name, dtype in listed.items():
        real = getattr(torch, name)
        assert (real.itemsize, classes.get(real)) == (dtype.size, dtype.storage), name


def test_the_chapter_predicts_what_weights_only_opens(torch):
    outcomes = collections.Counter()
    for case in CASES:
        form = getattr(case, "file", None)
        if not isinstance(case, TensorsCase) or case.expect != "accept" or demands(case).is_bulky:
            continue
        if form != Form(protocol=form.protocol, habits=form.habits) or demands(case).needs_holes:
            continue
        data = table.golden(case).file.to_bytes()
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            surveyed = weights_only.survey(archive.open(archive.namelist()[0]))
        try:
            torch.load(io.BytesIO(data), "cpu", weights_only=True)
            opens = True
        except Exception:
            opens = False
        if "tensors.dtype.newest" not in needs(case):
            assert opens != bool(weights_only.objections(*surveyed, torch.__version__)), case.id
            outcomes[opens] += 1
    assert min(outcomes[True], outcomes[False]) > 40
