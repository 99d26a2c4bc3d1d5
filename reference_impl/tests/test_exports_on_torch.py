"""What real PyTorch exports, read without it."""

import io

import pytest

import ptref
from ptref.container.reader import Archive
from ptref.export import documents, graph, layouts
from ptref.limits import limits_for
from ptref.source import BytesSource

pytestmark = pytest.mark.torch


@pytest.fixture(scope="module")
def torch():
    return pytest.importorskip("torch")


def exported(torch, **buffers):
    class Holder(torch.nn.Module):
        def forward(self, x):
            return x + 1

    module = Holder()
    for name, tensor in buffers.items():
        module.register_buffer(name, tensor)
    stream = io.BytesIO()
    torch.export.save(torch.export.export(module, (torch.ones(2),)), stream)
    return stream.getvalue()


def test_every_dtype_has_the_number_that_pytorch_gives_it(torch):
    data = bytes(range(2)) * 16
    buffers = {
        f"of_{name}": torch.frombuffer(bytearray(data), dtype=getattr(torch, name))
        for name in documents.DTYPES.values()
    }
    loaded = ptref.load(io.BytesIO(exported(torch, **buffers)))
    assert {name: (each.dtype, each.numpy().tobytes()) for name, each in loaded.items()} == {
        name: (name.removeprefix("of_"), data) for name in buffers
    }


def test_a_subclass_is_read_from_its_own_checkpoint(torch):
    from torch.testing._internal.two_tensor import TwoTensor

    data = exported(torch, pair=TwoTensor(torch.arange(3.0), torch.arange(3.0) + 3))
    loaded = ptref.load(io.BytesIO(data))
    assert loaded["pair"].subclass.name == "TwoTensor"
    inner = {name: each for name, each in ptref.tensors(loaded) if name != "pair"}
    assert {name: each.numpy().tolist() for name, each in inner.items()} == {
        "pair.a": [0, 1, 2],
        "pair.b": [3, 4, 5],
    }


def test_empty_and_meta_tensors_have_no_data(torch):
    buffers = {"empty": torch.ones(0, 3), "meta": torch.ones(2, 3, device="meta").half()}
    loaded = ptref.load(io.BytesIO(exported(torch, **buffers)))
    assert loaded["empty"].numpy().shape == (0, 3)
    assert (type(loaded["meta"]), loaded["meta"].shape) == (ptref.MetaTensor, (2, 3))


def test_the_graph_is_compared_with_the_weights(torch):
    data, limits = exported(torch, w=torch.ones(2, 3)), limits_for()
    export = layouts.of_archive(Archive(BytesSource(data)))
    values = ptref.load(io.BytesIO(data))

    def compared(values):
        return list(graph.disagreements(export, export.models[0], values, limits))

    assert compared(values) == []
    assert compared({}) == ["the graph needs 'w', which the archive does not hold"]
    assert compared({"w": values["w"][0]}) == ["'w' has the shape [3], but [2, 3] in the graph"]
