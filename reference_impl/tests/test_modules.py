"""Loading, changing and saving modules, beyond what the suite's cases reach."""

import gzip
import io
from collections import OrderedDict
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import ptref
from ptref import FormatError, Module, ScriptDict, ScriptList, ScriptObject, Tensor

GOLDEN = Path(__file__).resolve().parents[2] / "golden_files"
FORMATS = ["archive", "flatbuffer"]
ONES = np.ones(2, "f4")


def golden(name):
    return ptref.load(GOLDEN / f"{name}.pt")


def again(module, **options):
    file = io.BytesIO()
    ptref.save(module, file)
    return ptref.load(io.BytesIO(file.getvalue()), **options)


def holding(value, kind):
    return Module(ScriptObject({"value": value}), kind)


@pytest.mark.parametrize("kind", FORMATS)
def test_plain_values_get_their_types(kind):
    given = {
        "ints": [np.int32(1), 2],
        "optional": [None, ONES],
        "table": OrderedDict(a=(1, "x")),
        "number": np.float32(0.5),
        "bytes": "\udcff",
    }
    root = again(Module(ScriptObject.of(given | {"w": ONES, "b": ONES}, ["b"]), kind)).root
    types = [root[name].type for name in ("ints", "optional", "table")]
    assert types == ["List[int]", "List[Optional[Tensor]]", "Dict[str, Tuple[int, str]]"]
    assert (root["number"], root["bytes"], root["ints"]) == (0.5, "\udcff", [1, 2])
    assert (root.parameters, root.buffers) == (("w",), ("b",))


class Table(dict):
    pass


class Row(list):
    __slots__ = ("unit",)


class Text(str):
    pass


def noted(container):
    container.unit = "metres"
    return container


def ones(dtype="f4", **changes):
    return replace(Tensor.from_numpy(np.ones(2, dtype)), **changes)


def cycle():
    items = ScriptList([], "List[Any]")
    items.append(items)
    return items


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize(
    ("value", "message"),
    [
        ([], "is empty; give its type"),
        ([1, "x"], "several types"),
        (ScriptList([1.5], "List[int]"), "item of another type"),
        (ScriptList([2**63], "List[int]"), "64 bits|cannot hold 9223"),
        (ScriptDict({"a": 1.5}, "Dict[str, int]"), "item of another type"),
        (ScriptList([], "List[int]\n  def"), "is no type"),
        ({(1, 2): 3}, "keys of the type"),
        (2**63, "64 bits"),
        (b"bytes", "cannot hold a builtins.bytes"),
        ({1}, "cannot hold a builtins.set"),
        (
            ScriptList([ptref.Object(ptref.Global("os", "getcwd"))], "List[Any]"),
            "cannot (name|hold)",
        ),
        (ptref.ScriptEnum("__torch__.Color", 1), "no valid declaration"),
        ("\ud800", "not valid Unicode"),
        (cycle(), "itself"),
        (noted(Table(a=1)), "attribute 'unit' of a Table"),
        (noted(OrderedDict(a=1)), "attribute 'unit'"),
        (noted(Row([1])), "attribute 'unit' of a Row"),
        (noted(ScriptList([1], "List[int]")), "attribute 'unit'"),
        (ScriptList([Text("a")], "List[Any]"), "cannot hold a .*Text"),
        (np.timedelta64(3, "ns"), "cannot hold a numpy.timedelta64"),
        (ones("i8", requires_grad=True), "int64 cannot require a gradient"),
        (ones(conj=True), "conj or neg"),
        (ones("?", neg=True), "conj or neg"),
        (ones(attributes={"unit": "metres"}), "attributes of a tensor"),
        (ones(subclass=ptref.Global("units", "Length")), "class 'units.Length'"),
        (ScriptList([], "List[Length]"), "'Length' is no type"),
        (ScriptList([], "List[__torch__.Length]"), "is no type"),
        (ScriptDict({}, "Dict[List[int], int]"), "keys of the type"),
        (ScriptObject({"w": ONES}, ("w",), ("w",)), "both a parameter and a buffer"),
        (ScriptObject({"w": ONES}, ("w",), is_module=False), "only a module can have parameters"),
        (ScriptObject({}, class_name="Net(Module):"), "needs a name such as"),
    ],
)
def test_what_no_module_holds_is_refused_and_the_old_file_stays(kind, value, message, tmp_path):
    (tmp_path / "m.pt").write_bytes(b"old")
    with pytest.raises(FormatError, match=message):
        ptref.save(holding(value, kind), tmp_path / "m.pt")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


@pytest.mark.parametrize("form", ["script", "lite", "flatbuffer"])
@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda root: root.attributes.pop("steps"), "differs in 'steps'"),
        (lambda root: root.__setitem__("more", 1), "differs in 'more'"),
        (lambda root: root.__setitem__("w", 1.5), "'w' being a Tensor"),
        (lambda root: root["fc"].__setitem__("more", 1), "'fc' being a"),
        (lambda root: setattr(root, "buffers", ()), "parameters and buffers"),
        (lambda root: setattr(root["fc"], "class_name", "__torch__.Other"), "'fc' being a"),
    ],
)
def test_a_change_that_the_code_cannot_bear_is_refused(form, change, message):
    module = golden(f"resave/{form}/arguments")
    change(module.root)
    with pytest.raises(FormatError, match=message):
        again(module)


def test_bytecode_without_sources_keeps_its_attributes_in_place():
    module = golden("resave/flatbuffer/arguments")
    module.sources = {}
    module = again(module)
    module.root.attributes["w"] = module.root.attributes.pop("w")
    assert again(module).root.keys() == ["w", "steps", "training", "fc"]
    del module.root.attributes["steps"]
    with pytest.raises(FormatError, match="differs in 'steps'"):
        again(module)


def test_an_archive_without_methods_takes_any_change():
    module = golden("cpp/module/nested")
    module.root["a"]["b"]["more"] = [1, 2]
    assert again(module).root.read("a", "b", "more") == [1, 2]
    assert list(again(module).state_dict()) == ["a.b.c"]


def test_a_new_array_takes_over_requires_grad_and_a_write_in_place_is_saved():
    module = golden("resave/script/arguments")
    module.root["w"] = np.array([5, 6], "f4")
    module.state_dict()["fc.bias"].numpy()[0] = -1
    state = again(module).state_dict()
    assert (state["w"].requires_grad, state["w"].numpy().tolist()) == (True, [5, 6])
    assert state["fc.bias"].numpy().tolist() == [-1, 9]


def test_a_missing_key_has_its_path_and_an_offset():
    root = golden("cpp/module/nested").root
    with pytest.raises(ptref.MissingKeyError, match=r"no tensor 'a\.b\.x'") as caught:
        root.read("a", "b", "x", kind=Tensor)
    assert caught.value.offset > 0
    with pytest.raises(LookupError, match=r"no submodule 'a\.x'"):
        root.read("a", "x", "c")


def test_tensors_also_finds_what_is_in_no_state_dict():
    assert [name for name, _ in ptref.tensors(golden("tensor/lite/methods-tensor-constants"))] == [
        "w",
        "CONSTANTS.c0",
        "CONSTANTS.c1",
    ]
    stateful = golden("tensor/script/beside-state-tuple")
    assert [name for name, _ in ptref.tensors(stateful)] == ["inner.1", "w"]


def test_a_state_dict_becomes_a_checkpoint(saved):
    state = golden("tensor/script/dtypes-unsigned").state_dict()
    for legacy in (False, True):
        loaded = ptref.load(io.BytesIO(saved(state, legacy=legacy)))
        assert [t.numpy().tolist() for t in loaded.values()] == [
            t.numpy().tolist() for t in state.values()
        ]


@pytest.mark.parametrize("kind", FORMATS)
def test_opening_reads_no_tensor_data(kind, tmp_path):
    ptref.save(Module(ScriptObject.of({"w": np.ones(3 << 20, "f4")}), kind), tmp_path / "m.pt")
    with ptref.ReadCounter(tmp_path / "m.pt") as counter:
        weight = ptref.load(tmp_path / "m.pt").root["w"]
        assert counter.bytes_read < 10_000
        assert weight[5:7].numpy().tolist() == [1, 1]
        assert counter.bytes_read < 20_000


@pytest.mark.parametrize("kind", FORMATS)
def test_a_module_loads_through_gzip(kind, saved):
    packed = gzip.compress(saved(Module(ScriptObject.of({"w": ONES}), kind)))
    for origin in (io.BytesIO(packed), gzip.GzipFile(fileobj=io.BytesIO(packed))):
        assert ptref.load(origin).root["w"].numpy().tolist() == [1, 1]


class Watched(io.BytesIO):
    def __init__(self, data):
        super().__init__(data)
        self.touched = set()

    def read(self, length=-1):
        start, data = self.tell(), super().read(length)
        self.touched.update(range(start, start + len(data)))
        return data


def test_with_the_filter_on_a_real_module_is_the_same_and_no_debug_byte_is_read():
    data = (GOLDEN / "tensor/captured/torch-2.13.0/script-lite.pt").read_bytes()
    with ptref.ArchiveReader(io.BytesIO(data)) as archive:
        (name,) = (name for name in archive.names() if name.endswith(".debug_pkl"))
        end = archive.offset(name) + archive.entry(name).compressed_size
        debug = set(range(archive.header_offset(name), end))
    plain, filtered = Watched(data), Watched(data)
    whole, module = ptref.load(plain, lazy=False), ptref.load(filtered, lazy=False, skip_debug=True)
    assert (bool(debug & plain.touched), debug & filtered.touched) == (True, set())
    assert (module.sources, module.other_records) == (whole.sources, {})
    assert module.root["scale"].numpy().tolist() == whole.root["scale"].numpy().tolist()
    assert ptref.source_ranges(module, "__torch__") == []


@pytest.mark.parametrize("release", ["1.4.0", "1.13.1", "2.13.0"])
def test_debug_records_lead_back_to_the_python(release):
    ranges = ptref.source_ranges(golden(f"tensor/captured/torch-{release}/script"), "__torch__")
    assert "torch.relu" in {each.text[each.start : each.end] for each in ranges}


def test_the_value_table_is_merged_and_ordered_as_pytorch_has_it(saved):
    from ptref.limits import Limits
    from ptref.modules.flatbuffer import schema, tables
    from ptref.source import BytesSource

    def layout(data):
        root = tables.Buffer(BytesSource(data), Limits.of_file(None)).root()
        tags = [schema.TAGS[entry["tag"]] for entry in root["ivalues"]]
        return tags, root["methods"], root["state_obj"], root["mobile_ivalue_size"]

    real = (GOLDEN / "tensor/captured/torch-2.13.0/script-flatbuffer.pt").read_bytes()
    assert layout(saved(ptref.load(io.BytesIO(real)))) == layout(real)
    values = (1, 1.0, True, int("1"), float("1"), 0.0, -0.0, "a", (1, "a"), (int("1"), "a"), None)
    tags = layout(saved(holding(values, "flatbuffer")))[0]
    assert " ".join(tags) == "None Int Double Bool Double Double String Tuple Tuple Object"


@pytest.mark.parametrize(
    "tensor",
    [
        Tensor(Tensor.from_numpy(ONES).storage, "float32", 0, (2**31,), (0,)),
        Tensor(Tensor.from_numpy(ONES).storage, "float32", 0, (1,), (2**32,)),
        ptref.SparseTensor(
            "sparse_coo", (2,), (Tensor.from_numpy([[0]]),), Tensor.from_numpy([1.0])
        ),
    ],
)
def test_a_flatbuffer_refuses_what_it_cannot_keep(tensor):
    with pytest.raises(FormatError, match="FLAT-KEEP"):
        again(holding(tensor, "flatbuffer"))
    assert again(holding(tensor, "archive")).root["value"].shape == tensor.shape


ADAM = {"lr": 1, "betas": [0.9, 0.5], "eps": 1e-8, "weight_decay": 0, "amsgrad": False}


def adam(**changes):
    state = {"step": Tensor.from_numpy(np.float32(3)), "exp_avg": ONES, "exp_avg_sq": ONES}
    return {"state": {0: state}, "param_groups": [ADAM | {"params": [0, 1]}]} | changes


def test_an_optimizer_gets_the_types_that_libtorch_needs():
    read = ptref.optimizer_state(again(ptref.optimizer_archive(adam(), "Adam")))
    assert repr(read["param_groups"]) == repr(
        [ADAM | {"lr": 1.0, "betas": (0.9, 0.5), "weight_decay": 0.0, "params": [0, 1]}]
    )
    old = ptref.optimizer_state(again(ptref.optimizer_archive(adam(), "Adam", old_layout=True)))
    assert [repr(each["state"][0]["step"]) for each in (read, old)] == ["3", "3"]
    assert (list(old), list(old["state"][0])) == (["state"], ["exp_avg", "step", "exp_avg_sq"])


@pytest.mark.parametrize(
    ("state_dict", "kind", "old", "message"),
    [
        (adam(), "Lion", False, "expected an optimizer of SGD"),
        (adam(), "SGD", False, "has no 'exp_avg' in its state"),
        (adam(param_groups=[{"params": [0], "lr": 1}]), "Adam", False, "needs 'betas'"),
        (adam(param_groups=[ADAM | {"params": [1]}]), "Adam", False, "exactly one group"),
        (adam(param_groups=[ADAM | {"params": [1]}]), "Adam", True, "exactly one group"),
        (adam(param_groups=[ADAM | {"params": [0], "lr": "x"}]), "Adam", False, "'lr' in the"),
        (adam(param_groups=[ADAM | {"params": [0], "amsgrad": "no"}]), "Adam", False, "no bool"),
        (adam(state={0: {"step": 2.5}}), "Adam", False, "2.5 is no int"),
        (adam(epoch=3), "Adam", False, "no place for 'epoch'"),
        (adam(param_groups=ones()), "Adam", False, 'each group its "params"'),
        (adam(param_groups=None), "Adam", False, 'needs "param_groups"'),
        (adam(param_groups=[ADAM | {"params": [1, 0]}]), "Adam", True, "cannot leave out"),
        (adam(param_groups=[ADAM | {"params": [0]}] * 2), "Adam", True, "only one parameter group"),
    ],
)
def test_an_optimizer_that_libtorch_could_not_load_is_refused(state_dict, kind, old, message):
    with pytest.raises(FormatError, match=message):
        ptref.optimizer_archive(state_dict, kind, old_layout=old)


def test_a_module_is_no_optimizer():
    with pytest.raises(FormatError, match="holds no optimizer"):
        ptref.optimizer_state(golden("cpp/module/nested"))


@pytest.mark.parametrize(
    ("name", "called"),
    [
        ("export", r"torch\.export archive has no"),
        ("package", r"torch\.package"),
        ("model-json", r"model\.json"),
        ("distributed-chunks", "two saves in one file"),
    ],
)
def test_a_relative_is_named_and_its_containers_are_read(name, called):
    path = GOLDEN / f"tensor/relative/{name}.pt"
    with pytest.raises(FormatError, match=called):
        ptref.load(path)
    sizes = [sum(map(len, map(each.get, each.names()))) for each in ptref.archives(path)]
    assert (len(sizes), min(sizes) > 0) == (1 + name.startswith("distributed"), True)


def test_a_container_takes_the_type_of_the_one_that_it_replaces(saved):
    root = ScriptObject.of({"rows": {"a": [[1]]}})
    module = ptref.load(io.BytesIO(saved(root)))
    module.root["rows"] = {"b": [[], []]}
    again = ptref.load(io.BytesIO(saved(module))).root
    assert (list(again), again["rows"]["b"][0].type) == (["rows"], "List[int]")


@pytest.mark.parametrize(
    ("make", "error", "message"),
    [
        (lambda: ScriptObject.of([1]), TypeError, "expected a dict"),
        (lambda: ScriptObject.of({"a": 1}, ["b"]), ValueError, "'b' is none of the keys"),
        (lambda: ScriptObject.of({1: np.ones(1)}), ptref.FormatError, "must be text"),
        (lambda: ptref.optimizer_archive({}, "SGD"), ptref.FormatError, 'its "state"'),
    ],
)
def test_wrong_use_is_named(make, error, message):
    with pytest.raises(error, match=message):
        ptref.save(make(), io.BytesIO())


@pytest.mark.parametrize("kind", FORMATS)
def test_a_new_class_keeps_its_name_and_a_taken_name_gets_a_number(kind):
    def layer(value):
        return ScriptObject({"value": value}, class_name="__torch__.layers.Scale")

    layers = {"a": layer(1), "b": layer(2), "c": layer("x")}
    root = again(Module(ScriptObject(layers, class_name="__torch__.Net"), kind)).root
    assert [each.class_name for each in (root, *root.attributes.values())] == [
        "__torch__.Net",
        "__torch__.layers.Scale",
        "__torch__.layers.Scale",
        "__torch__.layers.___torch_mangle_0.Scale",
    ]


def test_an_object_of_a_bare_flatbuffer_can_grow_in_an_archive():
    root = golden("tensor/flatbuffer/no-sources").root
    root["more"] = 1
    assert again(root).root.keys() == root.keys()


def test_a_module_from_a_gpu_stays_there_and_any_other_is_for_the_cpu():
    weight = ones()
    weight.storage.device = "cuda:1"
    module = Module(ScriptObject.of({"w": weight, "v": weight}))
    assert again(module).root["w"].device == "cpu"
    module.keep_devices = True
    module = again(module)
    module.root["v"] = ONES
    assert [each.device for each in again(module).state_dict().values()] == ["cuda:1"] * 2
    module.format = "flatbuffer"
    with pytest.raises(FormatError, match="has no devices"):
        again(module)


@pytest.mark.parametrize(
    ("name", "changes", "message"),
    [
        ("resave/lite/arguments", {"bytecode_version": None}, "needs a bytecode_version"),
        ("tensor/flatbuffer/one-storage-as-two-dtypes", {"format": "archive"}, "two dtypes"),
        (
            "resave/lite/arguments",
            {"format": "flatbuffer", "other_records": {"notes": ones().storage}},
            "no place for other_records",
        ),
    ],
)
def test_what_the_format_would_drop_is_refused(name, changes, message):
    with pytest.raises(FormatError, match=message):
        again(replace(golden(name), **changes))


def test_a_value_for_cpp_is_a_state_dict_but_no_object(saved):
    state = OrderedDict(w=ONES)
    state._metadata = {"": {"version": 1}}
    assert list(ptref.load(io.BytesIO(saved(state, for_cpp=True)))) == ["w"]
    for value in (golden("cpp/module/nested").root, ptref.ScriptEnum("__torch__.Color", 1)):
        with pytest.raises(FormatError, match="only a module has the code"):
            saved((value,), for_cpp=True)


def test_the_two_copies_of_a_frozen_weight_cannot_drift_apart():
    module = golden("tensor/lite/version-4")
    module.constants[0].numpy()[0] = 5
    with pytest.raises(FormatError, match="changed only in"):
        again(module)
    module.functions[0].constants[1].numpy()[0] = 5
    assert again(module).functions[0].constants[1].numpy().tolist() == [5, 12]
    module.constants = (ONES, module.constants[1])
    module.functions[0].constants = (module.functions[0].constants[0], ONES * 2)
    with pytest.raises(FormatError, match="not alike"):
        again(module)


@pytest.mark.parametrize("name", ["version-3", "version-3-without-types", "version-5-early"])
def test_early_bytecode_has_its_constants_before_and_after_saving(name):
    module = golden(f"tensor/lite/{name}")
    for each in (module, again(module)):
        constants = each.functions[0].constants
        assert [constant.numpy().tolist() for constant in constants] == [[21, 22], [11, 12]]
