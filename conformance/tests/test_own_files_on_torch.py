"""Real PyTorch reads what `convert` writes, and loads a file exactly when `check` says it will."""

import hashlib
import json
import warnings
from pathlib import Path

import pytest
from click.testing import CliRunner

import ptref
from ptconform import locations
from ptconform.adapter import profile
from ptconform.cases.loader import bundled_cases
from ptconform.catalog.weights_only import all_globals
from ptconform.cli.convert import convert_command
from ptconform.examining.checking import check
from ptconform.examining.opening import open_file
from ptconform.run.runner import Settings, open_session
from ptconform.verdict import Outcome

pytestmark = pytest.mark.torch

REAL_FILES = locations.ROOT.parent / "shared" / "real_files"
MANIFEST = REAL_FILES / "manifest.json"
LISTED = json.loads(MANIFEST.read_text("utf-8")) if MANIFEST.exists() else []
GOOD = [
    case
    for case in bundled_cases().values()
    if case.op in ("tensors", "read_value") and case.expect == "accept"
    if not (case.is_bulky() or case.needs_holes() or "tensors.dtype.newest" in case.needs())
]


def having(case, names):
    return not case.needs().isdisjoint(f"tensors.{name}" for name in names.split())


@pytest.fixture(scope="module")
def adapter():
    with pytest.MonkeyPatch.context() as patch, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        patch.syspath_prepend(locations.ADAPTERS / "torch")
        import torch_checkpoints

        yield torch_checkpoints


def outcomes(answer, cases):
    target = profile.from_function(answer).adjusted(["tensors*", "value.*"], [], None)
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
    changed = "numpy objects modules devices subclasses wrappers jagged unrestricted storage-views"
    cases = [case for case in GOOD if case.op == "tensors" or not having(case, changed)]
    found = outcomes(answer, cases)
    assert len(found) > 900
    assert {name: v.summary for name, v in found.items() if v.outcome is not Outcome.PASS} == {}


@pytest.mark.parametrize("mode", ["weights_only", "mmap"])
def test_check_says_when_torch_load_reads_a_file(adapter, mode):
    load, said = answering(adapter.Loader(mode == "weights_only", mode == "mmap")), []

    def answer(request):
        with open_file(Path(request["path"])) as opened:
            checked = check(opened)
        is_known = mode == "weights_only" or {*checked.globals} <= all_globals().keys()
        said.append(getattr(checked.needs, mode).works if is_known else None)
        return load(request) if is_known else {"unsupported": "its classes may not exist"}

    # Whether the default admits a jagged tensor depends on what else the process has imported.
    found = outcomes(answer, [c for c in GOOD if c.op == "tensors" and not having(c, "jagged")])
    compared = [(*pair, works) for pair, works in zip(found.items(), said, strict=True)]
    wrong = {
        name: verdict.summary
        for name, verdict, works in compared
        if works is not None and works != (verdict.outcome is Outcome.PASS)
    }
    assert wrong == {}
    assert min(said.count(True), said.count(False)) > 100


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
        if "tensors.numpy" in needs.features:  # Its arrays have become tensors too.
            read = {name: read[name] for name in listed["tensors"]}
        assert read == listed["tensors"], path
        works = needs.weights_only.works
        assert works == ("tensors" in answering(loader)({"op": "tensors", "path": path})), path


def test_what_pytorch_writes_today_has_no_warning(adapter, tmp_path):
    import torch
    from torch.distributed import checkpoint
    from torch.package import PackageExporter
    from torch.utils.serialization import config

    layer = torch.nn.Sequential(torch.nn.Linear(2, 2), torch.nn.LSTM(2, 2))[:1]
    scripted = torch.jit.script(layer)
    torch.save(layer, tmp_path / "zip.pt")
    torch.save(layer.state_dict(), tmp_path / "legacy.pt", _use_new_zipfile_serialization=False)
    with config.patch({"save.storage_alignment": 4096, "save.compute_crc32": False}):
        torch.save(layer.state_dict(), tmp_path / "zip.4096")
    torch.jit.save(scripted, tmp_path / "script.pt", {"a": "b"})
    scripted._save_for_lite_interpreter(str(tmp_path / "lite.ptl"))
    torch.jit.save_jit_module_to_flatbuffer(scripted, str(tmp_path / "flatbuffer.ptl"))
    torch.export.save(torch.export.export(layer, (torch.ones(2),)), tmp_path / "export.pt2")
    with PackageExporter(tmp_path / "package.pt") as exporter:
        exporter.extern("torch.**")
        exporter.save_pickle("model", "model.pkl", layer)
    checkpoint.save(layer.state_dict(), checkpoint_id=tmp_path / "folder", no_dist=True)
    (tmp_path / "folder" / "__0_0.distcp").rename(tmp_path / "zip.distcp")
    for path in filter(Path.is_file, tmp_path.iterdir()):
        with open_file(path) as opened:
            assert (opened.format, check(opened).findings) == (path.stem, [])


def test_sharing_survives_even_between_dtypes(adapter, tmp_path):
    import torch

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
