"""Real PyTorch loads a file exactly when `check` says that its release will."""

import contextlib
import inspect
from collections import Counter, defaultdict
from pathlib import Path

import pytest

import odd_files
import ptref
from ptconform import locations
from ptconform.catalog.weights_only import RELEASES, all_globals
from ptconform.file_tools.checking.findings import check
from ptconform.file_tools.opening import open_file
from ptconform.file_tools.tensor_properties import REFUSED

pytestmark = [pytest.mark.torch, pytest.mark.filterwarnings("ignore")]

REAL_FILES = locations.ROOT.parent / "shared" / "real_files"
# Mapping runs what a pickle names, and the answer takes it that every class is at hand.
AT_HAND = ("__torch__", "torch.nn.", "torch.jit.")


@pytest.fixture(scope="module")
def adapter():
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(locations.ADAPTERS / "torch")
        import torch_checkpoints

        yield torch_checkpoints


@pytest.fixture(scope="module")
def release(adapter):
    installed = ".".join(adapter.torch.__version__.split(".")[:2])
    if installed not in RELEASES:
        pytest.skip(f"check has no answers for PyTorch {installed}")
    return installed


def reads(adapter, path, mode, value):
    """Whether it loads the file, and its dense tensors are those of `value`."""
    try:
        loaded = adapter.Loader(mode == "weights_only", mode == "mmap").load(path)
    except Exception:
        return False
    theirs = defaultdict(list)  # Two tensors can have one name.
    with contextlib.suppress(RuntimeError):  # Too deep, or loaded but with no elements to give.
        for name, tensor in list(adapter.walk(loaded)):
            theirs[name].append(tensor)
    for name, ours in ptref.tensors(value) if theirs else ():
        if type(ours) is ptref.Tensor and theirs[name]:
            entry = adapter.entry(theirs[name].pop(0))
            if (entry["dtype"], tuple(entry["shape"])) != (ours.dtype, ours.shape):
                return False
            # A bool may be any byte, and a flag leaves the sign of a zero open.
            is_exact = not (ours.dtype == "bool" or ours.conj or ours.neg)
            fits_numpy = len(ours.shape) <= 64 and 0 not in ours.shape
            if is_exact and fits_numpy and entry["hex"] != ours.numpy().tobytes().hex():
                return False
    return True


def compared(adapter, release, paths):
    """The wrong answers, and how many of each answer there were."""
    wrong, given = {}, Counter()
    for path in paths:
        with open_file(path) as opened:
            checked = check(opened)
            if not checked.needs or checked.saves > 1:  # One call loads only one of them.
                continue
            can_map = all(n in all_globals() or n.startswith(AT_HAND) for n in checked.globals)
            for mode in ["weights_only"] + ["mmap"] * can_map:
                answer = getattr(checked.needs, mode).releases[release]
                given[mode, answer.works] += 1
                if answer.works != reads(adapter, path, mode, opened.saves[0].value):
                    wrong[f"{path}, {mode}"] = answer
    return wrong, [given[mode, works] for mode in ("weights_only", "mmap") for works in (0, 1)]


def files_in(folder):
    return sorted(p for p in folder.rglob("*") if p.is_file() and p.suffix != ".json")


def test_check_says_when_torch_load_reads_a_golden_file(adapter, release):
    wrong, counts = compared(adapter, release, files_in(locations.GOLDEN))
    assert wrong == {}
    assert min(counts) > 100


@pytest.mark.skipif(not REAL_FILES.exists(), reason="needs the files of other projects")
def test_check_says_when_torch_load_reads_other_projects_files(adapter, release):
    wrong, counts = compared(adapter, release, files_in(REAL_FILES))
    assert wrong == {}
    assert min(counts) > 5


def test_check_says_when_torch_load_reads_an_odd_file(adapter, release, tmp_path):
    for name, data in odd_files.FILES.items():
        (tmp_path / name).write_bytes(data)
    wrong, counts = compared(adapter, release, files_in(tmp_path))
    assert wrong == {}
    assert min(counts) > 50


def test_the_names_that_no_attribute_can_have_are_properties_of_a_tensor(adapter):
    kind = adapter.torch.Tensor
    found = {n for n in dir(kind) if inspect.isdatadescriptor(inspect.getattr_static(kind, n))}
    assert {name for name in found if name[0] != "_"} - {"requires_grad", "volatile"} == REFUSED


@pytest.mark.parametrize("has_crcs", [True, False])
def test_a_file_saved_without_its_data_has_a_warning(adapter, tmp_path, has_crcs):
    import torch
    from torch.utils.serialization import config

    with config.patch({"save.compute_crc32": has_crcs}), torch.serialization.skip_data():
        torch.save(torch.nn.Linear(2, 2).state_dict(), tmp_path / "a.pt")
        with pytest.raises(RuntimeError, match="skip_data"):  # So no legacy stream is unfilled.
            torch.save(torch.ones(1), tmp_path / "b.pt", _use_new_zipfile_serialization=False)
    with open_file(tmp_path / "a.pt") as opened:
        found = [(each.severity, each.rule, each.count) for each in check(opened).findings]
    assert found == [("warning", "WRITE-RESERVE", 2)]


def test_what_pytorch_writes_today_has_no_warning(release, tmp_path):
    import torch
    from torch.distributed import checkpoint
    from torch.package import PackageExporter
    from torch.utils.serialization import config

    layer = torch.nn.Sequential(torch.nn.Linear(2, 2), torch.nn.LSTM(2, 2))[:1]
    torch.save(layer, tmp_path / "zip.pt")
    torch.save(layer.state_dict(), tmp_path / "legacy.pt", _use_new_zipfile_serialization=False)
    with config.patch({"save.storage_alignment": 4096, "save.compute_crc32": False}):
        torch.save(layer.state_dict(), tmp_path / "zip.4096")
    if release == "2.13":  # Later ones have no TorchScript.
        scripted = torch.jit.script(layer)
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
