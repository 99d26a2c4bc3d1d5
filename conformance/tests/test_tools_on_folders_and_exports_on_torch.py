"""`check` and `convert` on distributed checkpoints and exports that real PyTorch has just saved."""

import json

import pytest

pytestmark = [pytest.mark.torch, pytest.mark.filterwarnings("ignore::UserWarning")]


@pytest.fixture(scope="module")
def torch():
    return pytest.importorskip("torch")


def save_shards(value, folder, **options):
    from torch.distributed import checkpoint

    writer = checkpoint.FileSystemWriter(folder, sync_files=False, **options)
    checkpoint.save(value, storage_writer=writer, no_dist=True)


def test_an_idle_thread_and_stale_shards_are_sound_and_a_missing_shard_is_not(
    torch, ptconform, tmp_path
):
    value, folder = {"w": torch.ones(4), "b": torch.ones(2)}, tmp_path / "shards"
    save_shards(value, folder, thread_count=3)
    (folder / "__1_0.distcp").write_bytes(b"PK\3\4 of an earlier save")
    assert (folder / "__0_2.distcp").stat().st_size == 0
    assert ptconform("check", "--strict", "shards").status == 0
    (folder / "__0_2.distcp").unlink()
    assert ptconform("check", "--strict", "shards").status == 0
    (folder / "__0_0.distcp").unlink()
    done = ptconform("check", "shards")
    assert (done.status, "'w' in '__0_0.distcp'" in done.text) == (1, True)


def test_merging_gives_what_the_converter_of_pytorch_gives(torch, ptconform, tmp_path):
    from torch.distributed.checkpoint.format_utils import dcp_to_torch_save

    model = torch.nn.Sequential(torch.nn.Linear(3, 2), torch.nn.BatchNorm1d(2))
    optimizer = torch.optim.Adam(model.parameters())
    model(torch.rand(4, 3)).sum().backward()
    optimizer.step()
    odd = [torch.rand(2, 3).t(), torch.rand(2).bfloat16(), torch.ones(0, 2), (torch.ones(1), 2)]
    value = {"model": model.state_dict(), "optimizer": optimizer.state_dict(), "odd": odd}
    save_shards(value, tmp_path / "shards", thread_count=2)
    dcp_to_torch_save(tmp_path / "shards", tmp_path / "theirs.pt")
    assert ptconform("convert", "shards", "ours.pt").status == 0
    ours, theirs = (torch.load(tmp_path / name) for name in ("ours.pt", "theirs.pt"))
    torch.testing.assert_close(ours, theirs, rtol=0, atol=0)


@pytest.fixture(scope="module")
def program(torch):
    class Net(torch.nn.Module):
        def __init__(self):
            super().__init__()
            self.first, self.second = torch.nn.Linear(3, 3), torch.nn.Linear(3, 3)
            self.second.weight = self.first.weight
            self.register_buffer("turned", torch.rand(3, 2).t())
            self.register_buffer("cache", torch.rand(3), persistent=False)
            self.scale = torch.rand(3)

        def forward(self, x):
            return self.second(self.first(x)) * self.scale + self.cache + self.turned

    return torch.export.export(Net(), (torch.ones(3),))


def test_convert_keeps_every_tensor_of_an_export(torch, program, ptconform, tmp_path):
    import safetensors.torch

    torch.export.save(program, tmp_path / "a.pt2")
    expected = {**program.state_dict, **program.constants}
    assert {"cache", "scale", "second.weight"} < expected.keys()
    for name, load in (("b.pt", torch.load), ("b.safetensors", safetensors.torch.load_file)):
        assert ptconform("convert", "a.pt2", name).status == 0
        torch.testing.assert_close(load(tmp_path / name), expected, rtol=0, atol=0)
    got = torch.load(tmp_path / "b.pt")
    assert got["first.weight"].data_ptr() == got["second.weight"].data_ptr()


def test_torch_load_opens_neither_as_check_says(torch, program, ptconform, tmp_path):
    torch.export.save(program, tmp_path / "a.pt2")
    save_shards({"w": torch.ones(1)}, tmp_path / "shards")
    checked = json.loads(ptconform("check", "--json", "--strict", "a.pt2", "shards").text)
    assert (checked["passed"], len(checked["files"])) == (True, 2)
    for entry in checked["files"]:
        for mode, options in (("weights_only", {}), ("mmap", {"weights_only": False})):
            assert not any(each["works"] for each in entry["needs"][mode]["releases"].values())
            with pytest.raises((RuntimeError, OSError)):
                torch.load(tmp_path / entry["path"], **options, **{mode: True})
