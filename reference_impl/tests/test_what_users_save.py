"""Real values, saved by real PyTorch: ptref gives their data, and saves them again unchanged."""

import argparse
import collections
import dataclasses
import datetime
import decimal
import enum
import fractions
import functools
import importlib
import io
import pathlib
import random
import re
import types
import typing
import uuid

import numpy as np
import pytest

import ptref

pytestmark = [pytest.mark.torch, pytest.mark.filterwarnings("ignore")]

Point = collections.namedtuple("Point", "x y")


class Colour(enum.Enum):
    RED = 1


class Access(enum.IntFlag):
    READ = 1
    WRITE = 2


@dataclasses.dataclass
class Options:
    rate: float
    mean: typing.Any

    @dataclasses.dataclass(frozen=True)
    class Inner:
        depth: int


class Slotted:
    __slots__ = ("weight",)

    def __init__(self, weight):
        self.weight = weight


class Keyworded:
    def __new__(cls, *, size):
        made = super().__new__(cls)
        made.size = size
        return made

    def __getnewargs_ex__(self):
        return (), {"size": self.size}


class Config(dict):
    pass


class Output(collections.OrderedDict):
    pass


class History(list):
    pass


class Label(str):
    pass


def trained(torch):
    nn = torch.nn
    model = nn.Sequential(nn.Linear(3, 4), nn.BatchNorm1d(4), nn.ReLU(), nn.Linear(4, 1))
    model(torch.randn(5, 3)).sum().backward()
    return model


def optimizers(torch):
    made = {}
    for name in ("SGD", "Adam", "AdamW", "RMSprop", "Adagrad", "NAdam", "Adafactor"):
        made[name] = getattr(torch.optim, name)(trained(torch).parameters(), lr=0.1)
        made[name].step()
    return {name: each.state_dict() for name, each in made.items()} | {"whole": made["Adam"]}


def schedulers(torch):
    kinds, optimizer = torch.optim.lr_scheduler, torch.optim.SGD(trained(torch).parameters(), 0.1)
    made = [
        kinds.MultiStepLR(optimizer, [2, 4]),
        kinds.ReduceLROnPlateau(optimizer),
        kinds.OneCycleLR(optimizer, 1.0, total_steps=9),
        kinds.CyclicLR(optimizer, 0.1, 1.0),
        kinds.LambdaLR(optimizer, lambda epoch: 1),
        torch.amp.GradScaler("cpu"),
    ]
    return [each.state_dict() for each in made]


def models(torch):
    nn = torch.nn
    tied = nn.Sequential(nn.Embedding(5, 3), nn.Linear(3, 5))
    tied[1].weight = tied[0].weight
    tied[1].__dict__["owner"] = tied
    return [
        trained(torch),
        tied,
        nn.LSTM(2, 3, bidirectional=True),
        nn.TransformerEncoderLayer(4, 2, 8),
        nn.utils.weight_norm(nn.Conv1d(2, 2, 2)),
        nn.ParameterDict({"a": nn.Parameter(torch.ones(2))}),
        nn.Linear(2, 2, device="meta"),
        nn.LazyLinear(3),
    ]


def quantized(torch):
    model = torch.ao.quantization.quantize_dynamic(trained(torch))
    x, scales, zeros = torch.randn(2, 4), torch.tensor([0.1, 0.2]), torch.tensor([1, 2])
    kinds = (torch.qint8, torch.quint8, torch.qint32, torch.quint4x2, torch.quint2x4)
    return [
        model.state_dict(),
        [torch.quantize_per_tensor(x, 0.1, 1, kind) for kind in kinds],
        torch.quantize_per_tensor(x, 0.1, 1, torch.qint8)[:, 1:].t(),
        torch.quantize_per_channel(x, scales, zeros, 0, torch.qint8),
        torch.quantize_per_channel(x, scales, zeros.float(), 0, torch.quint8),
        torch.ao.quantization.MinMaxObserver(),
    ]


def sparse(torch):
    x = torch.randn(4, 6).relu()
    return [
        *(x.to_sparse(), x.to_sparse(1), x.to_sparse_csr(), x.to_sparse_csc()),
        *(x.to_sparse_bsr((2, 3)), x.to_sparse_bsc((2, 3)), x.bfloat16().to_sparse()),
        *(x.bool().to_sparse(), torch.zeros(2, 3).to_sparse(), torch.zeros(0, 3).to_sparse_csr()),
        *(torch.tensor(2.0).to_sparse(), torch.stack([x, x]).to_sparse_csr()),
        torch.ones(2, 3, 4).to_sparse_csr(dense_dim=1),
        torch.sparse_coo_tensor([[0, 0, 2]], torch.ones(1).expand(3), (3,)),
        torch.nn.Parameter(x.to_sparse()),
    ]


def nested(torch):
    parts, make = [torch.randn(2, 3), torch.randn(4, 3)], torch.nested.nested_tensor
    return [make(parts), make(parts, layout=torch.jagged), make(parts).transpose(1, 2)]


def views(torch):
    x, z = torch.arange(24.0).reshape(2, 3, 4), torch.randn(3, dtype=torch.complex64)
    noted = torch.ones(2)
    noted.note = {"scale": torch.ones(1)}
    return [
        *(x, x[1], x.permute(2, 0, 1), x[:, ::2, 1], x[0, 0].expand(3, 4), x[2:], x[1, 2, 3]),
        *(x.flatten().unfold(0, 3, 2), z.conj(), z.clone().conj().imag, noted),
        torch.ones(1, 2, 3, 4).to(memory_format=torch.channels_last),
        torch.nn.Buffer(torch.ones(2)),
        torch.ones(2, requires_grad=True),
    ]


def random_states(torch):
    return [
        *(torch.get_rng_state(), torch.Generator(), random.getstate(), random.Random(1)),
        *(np.random.get_state(), np.random.RandomState(1), np.random.default_rng(1)),
    ]


def classes(torch):
    x = torch.randn(2)
    config, output, history = Config(w=x), Output(logits=x), History([x])
    config.name = output.name = history.name = "n"
    return [
        *(argparse.Namespace(rate=0.1, mean=x), types.SimpleNamespace(a=x), Options(0.1, x)),
        *(Options.Inner(2), Options.Inner, Point(x, 2), Colour.RED, {Colour.RED: x}),
        *(Access.READ | Access.WRITE, config, output, history, Label("a"), Keyworded(size=2)),
        *(collections.defaultdict(list, a=[x]), collections.deque([x], 5), torch.ones(3).max(0)),
        *(collections.UserDict(a=x), collections.Counter("aab"), Slotted(x)),
    ]


def inner_classes(torch):
    for name, base in (("Weight", torch.Tensor), ("Layer", torch.nn.Linear)):
        if not hasattr(Config, name):  # Made late, since only these tests have torch.
            names = {"__qualname__": f"Config.{name}", "__module__": __name__}
            setattr(Config, name, type(name, (base,), names))
    return [torch.randn(2).as_subclass(Config.Weight), Config.Layer(2, 3)]


def standard_library(torch):
    return [
        *(pathlib.Path("a/b"), pathlib.PureWindowsPath("c:/a"), datetime.datetime(2020, 1, 2)),
        *(datetime.timedelta(1), decimal.Decimal("1.5"), fractions.Fraction(1, 3), range(3)),
        *(uuid.UUID(int=5), re.compile("a+"), slice(1, None), ..., int, type(None), ValueError(1)),
        *(functools.partial(max, 1), functools.reduce, {1, 2}, frozenset([(1, 2)]), 1j, 2**3000),
        *(b"", b"\xff\0", bytearray(b"a"), "\ud800é\n", float("inf"), -0.0, {(1, "a"): None}),
        *(torch.Size([2]), torch.device("cuda", 1), torch.half, torch.strided, torch.relu),
    ]


def arrays(torch):
    grid = np.arange(24).reshape(2, 3, 4)
    codes = ("?", "i1", "u2", "u8", "f2", "f4", "c16", "g", "U3", "S3", "O", "M8[s]", "m8[D]")
    return [
        *(grid.astype(code) for code in codes),
        *(grid.astype(code)[0, 0, 1] for code in codes),
        *(grid.T, grid[:, ::2], grid.transpose(1, 0, 2), np.array(2.5), np.zeros((0, 2))),
        *(np.ones(2, [("a", "f4"), ("b", "i2", 2)]), np.ma.masked_less(grid, 3), np.str_("")),
        *(np.matrix([[1.0]]), np.dtype("f4"), np.float32, {np.int64(1): np.str_("a")}),
    ]


KINDS = [
    *(optimizers, schedulers, models, quantized, sparse, nested, views, random_states),
    *(classes, inner_classes, standard_library, arrays),
]


@pytest.fixture(scope="module")
def torch():
    return importlib.import_module("torch")


@functools.cache
def made(kind, torch):
    torch.manual_seed(0)
    return kind(torch)


def described(torch, value, seen):
    """Plain data that is equal for equal values, with their types and their sharing."""
    again = functools.partial(described, torch, seen=seen)
    if isinstance(value, type | types.FunctionType | types.BuiltinFunctionType | torch.dtype):
        return value
    if type(value) in (type(None), bool, int, float, complex, str, bytes, type(...), torch.qscheme):
        return repr(value)
    if type(value) is tuple:
        return tuple(map(again, value))
    if isinstance(value, np.generic | np.dtype | set | frozenset | torch.layout | re.Pattern):
        return type(value), value
    if isinstance(value, torch.TypedStorage | torch.UntypedStorage):
        place = seen.setdefault(("storage", value._cdata), (len(seen), value))[0]
        return place, value.tolist()
    if id(value) in seen:
        return "again", seen[id(value)][0]
    seen[id(value)] = (len(seen), value)
    if isinstance(value, torch.Tensor) and value.is_nested:
        return type(value), [part.tolist() for part in value.unbind()]
    if type(value) in (list, dict):
        return type(value), [again(x) for x in (value.items() if type(value) is dict else value)]
    reduced = value.__reduce_ex__(4)
    return type(value), [again(list(x) if hasattr(x, "__next__") else x) for x in reduced]


@pytest.mark.parametrize(
    ("protocol", "legacy"), [(1, False), (2, False), (2, True), (3, True), (4, False), (5, False)]
)
@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.__name__)
def test_pytorch_cannot_tell_the_file_from_its_own(torch, kind, protocol, legacy):
    value, theirs, ours = made(kind, torch), io.BytesIO(), io.BytesIO()
    if legacy:  # PyTorch uses the data of these before it has read it.
        value = [x for x in value if kind is not nested and not isinstance(x, torch.Generator)]
    if protocol == 1 and kind is classes:  # It cannot hold slots, or keywords for __new__.
        value = [each for each in value if not isinstance(each, Slotted | Keyworded)]
    torch.save(value, theirs, pickle_protocol=protocol, _use_new_zipfile_serialization=not legacy)
    theirs.seek(0)
    ptref.save(ptref.load(theirs), ours, legacy=legacy, weights_only=False, keep_numpy=True)
    got, expected = (
        described(torch, torch.load(io.BytesIO(file.getvalue()), weights_only=False), {})
        for file in (ours, theirs)
    )
    for got_item, expected_item in zip(got[1], expected[1], strict=True):
        assert got_item == expected_item


def through_ptref(torch, value):
    file = io.BytesIO()
    torch.save(value, file)
    file.seek(0)
    return ptref.load(file)


def assert_same(ours, theirs):
    assert f"torch.{ours.dtype}" == str(theirs.dtype)
    assert ours.numpy().shape == theirs.shape
    assert ours.numpy().tolist() == theirs.tolist()


def test_a_whole_model_has_the_tensors_of_its_state_dict(torch):
    for model in made(models, torch)[:6]:
        found = dict(ptref.tensors(through_ptref(torch, model)))
        for name, tensor in model.state_dict().items():
            assert_same(found[name], tensor)


def test_views(torch):
    theirs = made(views, torch)
    for ours, tensor in zip(through_ptref(torch, theirs), theirs, strict=True):
        assert_same(ours, tensor)
        assert (ours.offset, ours.stride) == (tensor.storage_offset(), tensor.stride())


def test_sparse_tensors(torch):
    theirs = made(sparse, torch)
    for ours, tensor in zip(through_ptref(torch, theirs), theirs, strict=True):
        assert_same(ours, tensor.to_dense())


def test_nested_tensors(torch):
    theirs = made(nested, torch)
    for ours, tensor in zip(through_ptref(torch, theirs), theirs, strict=True):
        for pair in zip(ours.unbind(), tensor.unbind(), strict=True):
            assert_same(*pair)


def test_quantized_tensors(torch):
    _, plain, *others, _ = made(quantized, torch)
    for tensor in (*plain, *others):
        ours = through_ptref(torch, tensor).dequantize()
        np.testing.assert_allclose(ours, tensor.dequantize().numpy(), rtol=1e-6)


def test_an_object_within_its_own_arguments_is_refused(tmp_path):
    body = {}
    made = ptref.Object(ptref.Global("models", "from_body"), (body,))
    body.update(hook=ptref.Object(ptref.Global("models", "Hook"), state=[made]), code="...")
    with pytest.raises(ptref.FormatError, match="within the arguments that make it"):
        ptref.save(made, tmp_path / "a.pt", weights_only=False)
    assert list(tmp_path.iterdir()) == []
