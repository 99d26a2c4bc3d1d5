"""Real PyTorch loads a file exactly when `check` says it will."""

import json
import warnings
from pathlib import Path

import pytest

from ptconform import locations
from ptconform.adapter import profile
from ptconform.cases.loader import bundled_cases
from ptconform.catalog.weights_only import all_globals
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
def test_check_says_when_the_default_load_reads_other_projects_files(adapter):
    load = answering(adapter.Loader(weights_only=True, mmap=False))
    for path in (REAL_FILES / each["path"] for each in LISTED if each["tensors"] is not None):
        with open_file(path) as opened:
            works = check(opened).needs.weights_only.works
        assert works == ("tensors" in load({"op": "tensors", "path": path})), path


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
