"""Real PyTorch reads what `convert` writes."""

import hashlib
import json
import warnings

import pytest
from click.testing import CliRunner

import ptref
from ptconform import locations
from ptconform.adapter import profile
from ptconform.cases.loader import bundled_cases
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
    changed = "numpy objects modules devices subclasses wrappers nested jagged unrestricted"
    changed += " storage-views"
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
        if "tensors.numpy" in needs.features:  # Its arrays have become tensors too.
            read = {name: read[name] for name in listed["tensors"]}
        assert read == listed["tensors"], path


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
