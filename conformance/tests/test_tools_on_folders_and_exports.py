"""`check`, `inspect` and `convert` on distributed checkpoints and exports, without PyTorch."""

import json
import os
import re
import shutil
import zipfile

import numpy as np
import pytest
import safetensors.numpy

import ptref
from ptconform import locations
from ptconform.file_tools.checking.findings import check
from ptconform.file_tools.opening import open_file
from ptref.limits import limits_for
from ptref.pickles import reader as pickles
from ptref.pickles.writer import Pickler

CAPTURED = locations.CASES / "captured"
GOLDEN = locations.GOLDEN / "tensor/distributed"
WEIGHT = np.arange(1, 16, dtype="f4").reshape(5, 3)  # Rank 0 has three rows, and rank 1 two.


@pytest.fixture
def shards(tmp_path):
    """Two real ranks saved it."""
    return shutil.copytree(CAPTURED / "torch-2.13.0/distributed-training", tmp_path / "shards")


def damage(path, data):
    content = path.read_bytes()
    assert content.count(data) == 1
    path.write_bytes(content.replace(data, bytes(len(data))))


def findings(done):
    (entry,) = json.loads(done.text)["files"]
    return [(each["rule"], each["message"]) for each in entry["findings"]]


def test_idle_threads_and_stale_files_are_no_errors(ptconform, tmp_path):
    folder = shutil.copytree(CAPTURED / "torch-2.16.0/distributed-mesh", tmp_path / "run/step-1")
    assert (folder / "__0_1.distcp").stat().st_size == 0
    (folder / "__7_0.distcp").write_bytes(b"PK\3\4 cut off by an earlier save")
    ptref.save({"arguments": 1}, folder / "common.pt")
    (tmp_path / "run/.metadata").write_text("# Of another program.")
    done = ptconform("check", "--json", "--strict", "run")
    whole, common = (document := json.loads(done.text))["files"]
    assert (done.status, document["skipped"], whole.keys()) == (0, 1, common.keys())
    assert (whole["path"], whole["format"]) == (os.path.join("run", "step-1"), "distributed")
    assert (whole["findings"], whole["notes"], common["format"]) == ([], [], "zip")


@pytest.mark.parametrize(
    ("lost", "rule"), [("__1_0.distcp", "DIST-FILE"), (".metadata", "DIST-FOLDER")]
)
def test_a_missing_shard_or_index_is_one_error(ptconform, shards, lost, rule):
    (shards / lost).unlink()
    done = ptconform("check", "--json", "shards")
    ((found, message),) = findings(done)
    assert (done.status, found, lost in message) == (1, rule, True)
    assert ptconform("inspect", "shards").status == 1
    assert ptconform("convert", "shards", "out.pt").status == 1


def test_every_damaged_chunk_is_named_and_stops_only_a_conversion_that_needs_it(
    ptconform, shards, tmp_path
):
    damage(shards / "__0_0.distcp", WEIGHT[:3].tobytes())
    damage(shards / "__1_0.distcp", WEIGHT[3:].tobytes())
    first, second = findings(ptconform("check", "--json", "shards"))
    assert (first[0], second[0]) == ("ZIP-CRC-CHECK", "ZIP-CRC-CHECK")
    assert "[3, 0] of 'model.fc.weight' in '__1_0.distcp'" in second[1]
    for name in ("out.pt", "out.safetensors"):
        assert ptconform("convert", "--only=model", "shards", name).status == 1
        assert list(tmp_path.iterdir()) == [shards]
    assert ptconform("convert", "--only=state", "shards", "out.pt").status == 0


@pytest.mark.parametrize("kept", ["planner_data", "storage_data"])
def test_a_name_that_only_the_list_of_tensors_lacks_gets_a_warning(ptconform, shards, kept):
    with (shards / ".metadata").open("rb") as file:
        index = pickles.read(file, pickles.CallHandler(), limits_for())
    del index.state["state_dict_metadata"]["model.one"]
    if kept == "planner_data":
        places = index.state["storage_data"].items()
        index.state["storage_data"] = {k: v for k, v in places if k.state["fqn"] != "model.one"}
    else:
        del index.state["planner_data"]["model.one"]
    (shards / ".metadata").write_bytes(Pickler().dump(index))
    done = ptconform("check", "--json", "shards")
    ((rule, message),) = findings(done)
    assert (done.status, rule, message.partition(":")[0]) == (0, "DIST-INDEX", "'model.one'")
    assert ptconform("check", "--strict", "shards").status == 1
    assert f"note: {message}" in ptconform("convert", "shards", "out.pt").text


@pytest.mark.parametrize(
    ("name", "word"),
    [
        ("zstd", "Zstandard"),
        ("safetensors", "safetensors"),
        ("safetensors-after-values", "safetensors"),
        ("hugging-face", "safetensors"),
    ],
)
def test_a_shard_that_cannot_be_read_alone_asks_for_its_folder(ptconform, name, word):
    advice = f"one shard of a distributed checkpoint, whose .* {word}; give its folder"
    paths = list((GOLDEN / f"{name}.dcp").glob("[!.]*"))
    assert paths
    for path in paths:
        with pytest.raises(ptref.FormatError, match=advice):
            ptref.load(path)
        for words in (["check", path], ["inspect", path], ["convert", path, "out.pt"]):
            done = ptconform(*words)
            assert (done.status, bool(re.search(advice, done.text))) == (1, True)


@pytest.mark.parametrize(
    ("name", "features"), [("rows", []), ("conj", ["flags"]), ("transposed", ["permuted"])]
)
def test_a_checkpoint_needs_the_flags_and_strides_of_its_chunks(name, features):
    with open_file(GOLDEN / f"{name}.dcp") as opened:
        needed = check(opened).needs.features
    of_views = ("flags", "permuted", "strides", "views")
    assert [each for each in of_views if f"tensors.{each}" in needed] == features


@pytest.mark.parametrize("words", [["check"], ["convert", "out.pt"]])
def test_chunks_in_safetensors_get_one_note(ptconform, words):
    done = ptconform(words[0], GOLDEN / "safetensors-after-values.dcp", *words[1:])
    assert re.findall("note:? +(its chunks are safetensors|.*)", done.text) == [
        "its chunks are safetensors"
    ]


def test_convert_merges_the_shards(ptconform, shards, tmp_path):
    assert ptconform("convert", "shards", "out.pt").status == 0
    got = ptref.load(tmp_path / "out.pt")
    np.testing.assert_array_equal(got["model"]["fc.weight"].numpy(), WEIGHT, strict=True)
    assert got["state"]["0"][0].numpy().tolist() == [[1, 2, 3], [4, 5, 6]]
    assert (got["pair"][0].numpy().tolist(), got["pair"][1]) == ([0, 1], "text")
    assert ptconform("check", "--strict", "out.pt").status == 0


@pytest.mark.parametrize("lose", [os.unlink, lambda path: os.truncate(path, 10)])
def test_only_needs_no_file_beyond_its_part(ptconform, shards, tmp_path, lose):
    lose(shards / "__1_0.distcp")
    assert ptconform("convert", "--only=model.one", "shards", "out.safetensors").status == 0
    got = safetensors.numpy.load_file(tmp_path / "out.safetensors")
    assert {name: each.tolist() for name, each in got.items()} == {"model.one": [[1, 2, 3]]}


def test_only_finds_a_tensor_within_a_value_that_is_stored_whole(ptconform, shards, tmp_path):
    assert ptconform("convert", "--only=pair.0", "shards", "out.pt").status == 0
    assert [name for name, _ in ptref.tensors(ptref.load(tmp_path / "out.pt"))] == ["pair.0"]


@pytest.mark.parametrize(
    "out", ["shards/.metadata", "shards/__1_0.distcp", "shards/__9_0.distcp", "link.pt", "hard.pt"]
)
def test_convert_never_writes_over_a_file_of_its_input(ptconform, shards, tmp_path, out):
    (tmp_path / "link.pt").symlink_to(shards / "__0_0.distcp")
    (tmp_path / "hard.pt").hardlink_to(shards / "__0_0.distcp")
    before = {path: path.read_bytes() for path in shards.iterdir()}
    done = ptconform("convert", "shards", out)
    assert (done.status, "is a file of the input" in done.text) == (2, True)
    assert {path: path.read_bytes() for path in shards.iterdir()} == before


def test_another_folder_is_no_input(ptconform, tmp_path):
    (tmp_path / "empty").mkdir()
    for words in (["inspect", "empty"], ["convert", "empty", "out.pt"]):
        done = ptconform(*words)
        assert (done.status, "no distributed checkpoint" in done.text) == (2, True)


def test_inspect_shows_whole_tensors_and_where_their_chunks_lie(ptconform, shards):
    assert "fc.weight: float32 [5, 3] in 2 chunks" in ptconform("inspect", "shards").text
    (save,) = json.loads(ptconform("inspect", "--json", "shards").text)["saves"]
    chunks = [(r["file"], r["chunk"]) for r in save["records"] if r["name"] == "model.fc.weight"]
    assert chunks == [
        ("__0_0.distcp", {"offsets": [0, 0], "sizes": [3, 3]}),
        ("__1_0.distcp", {"offsets": [3, 0], "sizes": [2, 3]}),
    ]
    chunks = [r["chunk"] for r in save["records"] if r["name"] == "model.one"]
    assert chunks == [{"offsets": [0, 0], "sizes": [1, 3]}, {"offsets": [1, 0], "sizes": [0, 3]}]


@pytest.mark.parametrize(
    ("name", "features", "is_verified"),
    [
        ("2.13.0/distributed-mesh", "distributed", True),
        ("2.13.0/distributed-ranks", "distributed distributed.ranks", True),
        ("2.13.0/distributed-zstd", "distributed distributed.zstd", True),
        ("2.13.0/distributed-safetensors", "distributed distributed.safetensors", False),
        ("2.13.0/distributed-hugging-face", "distributed distributed.hugging-face", False),
        ("2.3.1/export.pt2", "export export.early export.flat", True),
        ("2.8.0/export.pt2", "export export.checkpoints", True),
        ("2.13.0/export.pt2", "export", True),
        ("2.16.0/export-models.pt2", "export export.models", True),
    ],
)
def test_what_pytorch_wrote_is_sound_and_needs_the_features_of_its_form(
    ptconform, name, features, is_verified
):
    with open_file(CAPTURED / f"torch-{name}") as opened:
        checked = check(opened)
    of_values = ("dtype.bfloat16", "nesting", "parameters", "strides", "views")
    needed = [each.removeprefix("tensors.") for each in checked.needs.features[1:]]
    assert [each for each in needed if each not in of_values] == features.split()
    assert (checked.findings, not checked.notes) == ([], is_verified)
    assert (checked.needs.weights_only.works, checked.needs.mmap.works) == (False, False)
    assert ptconform("inspect", CAPTURED / f"torch-{name}").status == 0


@pytest.mark.parametrize("release", ["2.3.1", "2.8.0", "2.16.0"])
def test_the_weights_of_an_export_are_converted_and_verified(ptconform, tmp_path, release):
    path = tmp_path / "a.pt2"
    shutil.copyfile(CAPTURED / f"torch-{release}/export.pt2", path)
    weights = ptref.load(path, lazy=False)
    assert ptconform("convert", "a.pt2", "b.pt").status == 0
    converted = ptref.load(tmp_path / "b.pt")
    assert list(converted) == list(weights)
    for name, tensor in weights.items():
        np.testing.assert_array_equal(converted[name].numpy(), tensor.numpy(), strict=True)
    largest = max((each.storage for each in weights.values()), key=lambda each: each.nbytes)
    path.write_bytes(path.read_bytes().replace(largest.peek().tobytes(), bytes(largest.nbytes), 1))
    assert findings(ptconform("check", "--json", "a.pt2"))[0][0] == "ZIP-CRC-CHECK"
    assert ptconform("convert", "a.pt2", "c.pt").status == 1


def rewritten(path, edit):
    with zipfile.ZipFile(CAPTURED / "torch-2.13.0/export.pt2") as old:
        records = {name.partition("/")[2]: old.read(name) for name in old.namelist()}
    edit(records)
    with zipfile.ZipFile(path, "w") as new:
        for name, data in records.items():
            new.writestr(f"export/{name}", data)


def test_a_weight_that_the_graph_needs_and_the_index_lacks_is_an_error(ptconform, tmp_path):
    def forget_a_weight(records):
        index = json.loads(records[name := "data/weights/model_weights_config.json"])
        index["config"].popitem()
        records[name] = json.dumps(index)

    rewritten(tmp_path / "a.pt2", forget_a_weight)
    done = ptconform("check", "--json", "a.pt2")
    assert (done.status, findings(done)[0][0]) == (1, "EXPORT-GRAPH")
    assert ptconform("convert", "a.pt2", "b.pt").status == 1


def test_hugging_face_files_are_unverified_and_none_may_be_missing(ptconform, tmp_path):
    folder = shutil.copytree(CAPTURED / "torch-2.13.0/distributed-hugging-face", tmp_path / "hf")
    assert "no CRC" in ptconform("convert", "hf", "b.pt").text
    for path in list(folder.iterdir()):
        path.rename(path.with_name(path.name.replace("of-00001", "of-00002")))
    done = ptconform("check", "hf")
    assert (done.status, "number 2 of 2" in done.text) == (1, True)


def test_a_compiled_package_has_a_sound_container_and_no_weights_to_convert(ptconform, tmp_path):
    def compile_the_model(records):
        records["data/aotinductor/model/a.wrapper.so"] = records.pop("models/model.json")

    rewritten(tmp_path / "a.pt2", compile_the_model)
    checked, converted = ptconform("check", "a.pt2"), ptconform("convert", "a.pt2", "b.pt")
    assert (checked.status, "only its container is checked" in checked.text) == (0, True)
    assert (converted.status, "AOTInductor" in converted.text) == (1, True)
