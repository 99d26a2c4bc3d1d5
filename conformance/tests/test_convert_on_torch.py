"""Real PyTorch reads what `convert` writes."""

import hashlib
import json
import warnings

import numpy as np
import pytest
from click.testing import CliRunner

import ptref
from ptconform import locations
from ptconform.adapter import profile
from ptconform.cases.demands import demands, needs
from ptconform.cases.loader import bundled_cases
from ptconform.catalog.torch_names import DEVICES
from ptconform.cli.convert import convert_command
from ptconform.file_tools.checking.findings import check
from ptconform.file_tools.opening import open_file
from ptconform.run.session import Settings, open_session
from ptconform.verdict import Outcome

pytestmark = pytest.mark.torch

REAL_FILES = locations.ROOT.parent / "shared" / "real_files"
MANIFEST = REAL_FILES / "manifest.json"
LISTED = json.loads(MANIFEST.read_text("utf-8")) if MANIFEST.exists() else []
GOOD = [
    case
    for case in bundled_cases().values()
    if case.op in ("tensors", "read_value") and case.expect == "accept"
    if not (
        demands(case).is_bulky or demands(case).needs_holes or "tensors.dtype.newest" in needs(case)
    )
]


def having(case, names):
    return not needs(case).isdisjoint(f"tensors.{name}" for name in names.split())


@pytest.fixture(scope="module")
def adapter():
    with pytest.MonkeyPatch.context() as patch, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        patch.syspath_prepend(locations.ADAPTERS / "torch")
        import torch_checkpoints

        yield torch_checkpoints


def outcomes(answer, cases):
    claims = ["tensors*", "tensors.cycles", "tensors.distributed", "tensors.export", "value.*"]
    target = profile.from_function(answer).with_overrides(claims, [], None)
    with open_session(target, Settings()) as session:
        return {case.id: session.attempt(case).verdict for case in cases}


def answering(loader):
    def answer(request):
        try:
            return getattr(loader, request["op"])(request)
        except Exception as error:
            return {"rejected": str(error)}

    return answer


def test_converted_files_pass_their_cases_through_the_default_load(adapter, tmp_path):
    load, out = answering(adapter.Loader(weights_only=True, mmap=False)), str(tmp_path / "out.pt")

    def answer(request):
        done = CliRunner().invoke(convert_command, ["--drop", request["path"], out])
        return load(request | {"path": out}) if done.exit_code == 0 else {"rejected": done.output}

    # These become other values on purpose. Their tensors stay the same.
    changed = "numpy objects modules devices subclasses wrappers nested-tensors jagged"
    changed += " unrestricted storage-views"
    cases = [case for case in GOOD if case.op == "tensors" or not having(case, changed)]
    found = outcomes(answer, cases)
    assert len(found) > 900
    assert {name: v.summary for name, v in found.items() if v.outcome is not Outcome.PASS} == {}


@pytest.mark.skipif(not LISTED, reason="needs the files of other projects")
def test_other_projects_files_convert_to_the_same_tensors(adapter, tmp_path):
    loader, out = adapter.Loader(weights_only=True, mmap=False), str(tmp_path / "out.pt")
    for listed in (each for each in LISTED if each["tensors"] is not None):
        path = REAL_FILES / listed["path"]
        done = CliRunner().invoke(convert_command, [str(path), out])
        assert done.exit_code == 0, done.output
        read = {
            each["name"]: {
                "dtype": each["dtype"],
                "shape": list(each["shape"]),
                "sha256": hashlib.sha256(bytes.fromhex(each["hex"])).hexdigest(),
            }
            for each in loader.tensors({"path": out})["tensors"]
        }
        with open_file(path) as opened:
            needs = check(opened).needs
        if {"tensors.numpy", "tensors.storages"} & set(needs.features):  # These are listed too.
            read = {name: read[name] for name in listed["tensors"]}
        assert read == listed["tensors"], path


def test_sharing_survives_even_between_dtypes(adapter, tmp_path):
    import torch

    if not hasattr(torch.jit, "save"):
        pytest.skip("this PyTorch has no TorchScript")
    weight = torch.arange(6.0)
    holder = torch.nn.Module()
    for name, view in {"a": weight, "b": weight[2:], "bits": weight.view(torch.int32)}.items():
        holder.register_buffer(name, view)
    torch.jit.save_jit_module_to_flatbuffer(torch.jit.script(holder), str(tmp_path / "a.ptl"))
    assert ptref.load(tmp_path / "a.ptl").format == "flatbuffer"
    CliRunner().invoke(convert_command, [str(tmp_path / "a.ptl"), str(tmp_path / "b.pt")])
    loaded = torch.load(tmp_path / "b.pt")
    loaded["a"][2] = 0
    assert (loaded["b"][0].item(), loaded["bits"].tolist()[1:3]) == (0, [0x3F800000, 0])


def converted(value, folder, *flags, **options):
    """What the default torch.load gives, or None if convert refused."""
    import torch

    torch.save(value, folder / "a.pt", **options)
    words = [*flags, str(folder / "a.pt"), str(folder / "b.pt")]
    done = CliRunner().invoke(convert_command, words, catch_exceptions=False)
    return None if done.exit_code else torch.load(folder / "b.pt")


@pytest.mark.filterwarnings("ignore")
def test_a_nested_tensor_needs_drop_and_becomes_a_list(tmp_path):
    import torch

    nested = torch.nested.nested_tensor([torch.ones(1), torch.zeros(2)])
    assert converted(nested, tmp_path) is None
    assert [each.tolist() for each in converted(nested, tmp_path, "--drop")] == [[1], [0, 0]]


@pytest.mark.filterwarnings("ignore")
def test_sparse_tensors_come_in_the_form_that_pytorch_checks_for(tmp_path):
    import torch

    starts, dense = torch.tensor([0, 2, 3]), [[2, 1], [0, 3]]
    csr, values = torch.sparse_csr_tensor, torch.tensor([1, 2, 3], dtype=torch.bfloat16)
    tensors = [
        csr(starts, [1, 0, 1], values),
        csr(starts.int(), torch.tensor([0, 1, 1]), [2, 1, 3]),
        csr(starts, torch.tensor([0, 9, 1, 9, 1])[::2], [2, 1, 3]),
        torch.sparse_bsr_tensor(starts, [1, 0, 1], values.reshape(3, 1, 1)),
        torch.sparse_coo_tensor([[0, 0, 1], [1, 0, 1]], values, is_coalesced=True),
    ]
    twice = csr([0, 2], [1, 1], [1, 2])
    sound = torch.eye(2).to_sparse()
    with torch.sparse.check_sparse_tensor_invariants():
        *got, kept = converted([*tensors, sound], tmp_path)
    assert [(t.layout, t.to_dense().tolist()) for t in got] == [(t.layout, dense) for t in tensors]
    assert kept.is_coalesced()
    assert converted(twice, tmp_path) is None
    parts = converted(twice, tmp_path, "--drop")
    assert torch.sparse_compressed_tensor(**parts).values().tolist() == [1, 2]


def test_an_attribute_that_only_a_subclass_can_have_is_dropped(tmp_path):
    import torch

    tensor = ptref.Tensor.from_numpy(np.ones(1))
    tensor.subclass, tensor.attributes = ptref.Global("my", "Named"), {"name": "w"}
    ptref.save(tensor, tmp_path / "a.pt", weights_only=False)
    CliRunner().invoke(convert_command, ["--drop", str(tmp_path / "a.pt"), str(tmp_path / "b.pt")])
    assert torch.load(tmp_path / "b.pt").tolist() == [1]


@pytest.mark.filterwarnings("ignore")
def test_a_device_that_pytorch_does_not_know_becomes_its_name(tmp_path):
    import torch

    ptref.save([*map(ptref.Device, DEVICES), ptref.Device("npu", 1)], tmp_path / "a.pt")
    paths = [str(tmp_path / "a.pt"), str(tmp_path / "b.pt")]
    assert CliRunner().invoke(convert_command, paths).exit_code == 1
    CliRunner().invoke(convert_command, ["--drop", *paths])
    *known, other = torch.load(tmp_path / "b.pt")
    assert (tuple(each.type for each in known), other) == (DEVICES, "npu:1")


def test_the_plain_values_of_dill_need_no_drop(tmp_path):
    import torch

    dill = pytest.importorskip("dill")
    values = [{1, "a"}, set(), frozenset([2]), b"", bytearray(b"a"), bytearray(), 1j, np.int8(3)]
    arrays = [np.arange(6.0).reshape(2, 3).T, np.zeros((0, 2))]
    got, tensors = converted([values, arrays], tmp_path, pickle_module=dill)
    assert got == values
    assert all(torch.equal(t, torch.tensor(a)) for t, a in zip(tensors, arrays, strict=True))
    assert converted([lambda: 1, int], tmp_path, "--drop", pickle_module=dill) == [
        "<lambda>",
        "int",
    ]
