"""Generated cases of the ops on checkpoints."""

from collections.abc import Sequence
from itertools import count
from typing import Any

from hypothesis.strategies import DrawFn

from ptconform.building import builder
from ptconform.building.archives.recipe import Archive, Data, Record, Style
from ptconform.building.recipe import ALL_OTHERS, AS_SAVED, Codec, Form, Habit
from ptconform.building.scripts.evaluator import evaluate
from ptconform.ops.bases.stream_parts import Part
from ptconform.ops.bulk_write.case import BulkCase
from ptconform.ops.read_lazily import calls
from ptconform.ops.read_lazily.case import LazyCase
from ptconform.ops.read_stream.case import StreamCase
from ptconform.ops.read_value.case import ValueCase
from ptconform.ops.tensors.case import TensorsCase
from ptconform.ops.write_stream.case import SaveStreamCase
from ptconform.ops.write_value.case import SaveCase
from ptconform.properties import lines, real_sizes, values
from ptconform.properties.lines import DTYPES, WITH_CLASS, at_least_once, flat_dict
from ptconform.properties.property import UNNAMED, Offered
from ptconform.properties.values import chance, pick, some, weighted

_LEGACY = Form(format="legacy")
_BIG_ENDIAN = Form(big_endian=True)
_DEFLATED = Form(archive=Archive(each=Style(deflate="mostly-stored")))
_HABITS: tuple[Habit, ...] = ("no-memo", "scattered-memo", "wide", "one-by-one", "marked")
_CODECS: tuple[Codec, ...] = ("gzip", "gzip", "bz2", "xz")
_OLDEST_DTYPES = ("float32", "int64", "float64", "float16", "int32", "int16", "int8", "uint8")
_SIMPLE_VIEWS = ("", "", "", "[::2]", "[-1:]", "[:1].expand(2)")
_USUAL_DTYPES = ("float32", "int64", "float16", "bfloat16", "float64", "uint8", "int32", "bool")
_SLICES = ("x[:3]", "x[-3:]", "x[1:]", "x[::1025]")
_LEGACY_HEADER = 21  # The magic number and the version.


def _usual_form(draw: DrawFn) -> tuple[Form, Sequence[str]]:
    """With the dtypes that it can hold."""
    form = pick(draw, (*[AS_SAVED] * 7, _LEGACY, _LEGACY, _BIG_ENDIAN))
    return form, WITH_CLASS if form is _LEGACY else DTYPES


def _flat(draw: DrawFn, among: Sequence[str], more: int = 4) -> str:
    firsts = count(1, 30)
    made = [
        lines.whole(draw, lines.dtype(draw, among), next(firsts)) for _ in at_least_once(draw, more)
    ]
    return flat_dict(made)


def _of_real_size(
    draw: DrawFn, among: Sequence[str], power: int | None, *, for_saving: bool = False
) -> str:
    """A view of a large storage, at times beside a slice of it and small tensors."""
    name = pick(draw, among if chance(draw, 4) else [n for n in _USUAL_DTYPES if n in among])
    most = real_sizes.MOST_SAVED if for_saving else real_sizes.MOST_READ
    flat, view = real_sizes.view(draw, name, most, power)
    flags = "" if for_saving else lines.flags(draw, name)
    made = [lines.as_parameter(draw, f"x{view}{flags}", name)]
    others = [pick(draw, _SLICES)] if chance(draw, 4) else []
    others += (lines.whole(draw, lines.dtype(draw, among)) for _ in some(draw, 2))
    for other in others:
        made.insert(len(made) - pick(draw, range(len(made) + 1)), other)
    return f"x = {flat}; {flat_dict(made)}"


def _shared(draw: DrawFn, among: Sequence[str]) -> str:
    setup, tensors = lines.shared(draw, among)
    return setup + flat_dict(tensors)


def _tree(draw: DrawFn, among: Sequence[str], *, for_saving: bool = False) -> str:
    setup, views = lines.shared(draw, among) if chance(draw, 4) else ("", [])
    firsts = count(1, 10)

    def tensor() -> str:
        if views:
            return pick(draw, views)
        name = lines.dtype(draw, among) if chance(draw, 4) else among[0]
        made = lines.distinct(pick(draw, (1, 2, 3)), name, next(firsts))
        return lines.as_parameter(draw, made, name)

    trees = lines.Tree(draw, tensor, for_saving=for_saving)
    if chance(draw, 6):  # One container on two paths.
        return f'{setup}s = {trees.container(1)}; {{"a": s, "b": {trees.container(1)}, "c": s}}'
    return setup + trees.container(3)


def view(draw: DrawFn, _: Offered, *, dtype: str | None = None) -> TensorsCase:
    """A loader gives the right elements of any view of any dtype."""
    form, among = (AS_SAVED, [dtype]) if dtype else _usual_form(draw)
    name, made = lines.dtype(draw, among), lines.view(draw)
    tensor = lines.distinct(made.count, name) + made.text + lines.flags(draw, name)
    value = flat_dict([lines.as_parameter(draw, tensor, name)])
    return TensorsCase(rules=("VIEW-STRIDES", "VIEW-OFFSET"), value=value, file=form, **UNNAMED)


def elements(draw: DrawFn, _: Offered, *, dtype: str | None = None) -> TensorsCase:
    """A loader gives any bits of any dtype exactly."""
    form, among = (AS_SAVED, [dtype]) if dtype else _usual_form(draw)
    made = [
        lines.any_bits(draw, pick(draw, among)) + pick(draw, _SIMPLE_VIEWS)
        for _ in at_least_once(draw, 1)
    ]
    value = flat_dict(made)
    return TensorsCase(rules=("DTYPE-EXACT",), value=value, file=form, **UNNAMED)


def sharing(draw: DrawFn, _: Offered) -> TensorsCase:
    """A loader gives each of any views of shared storages."""
    form, among = _usual_form(draw)
    return TensorsCase(rules=("STORAGE-SHARED",), value=_shared(draw, among), file=form, **UNNAMED)


def real_size(draw: DrawFn, _: Offered, *, power: int | None = None) -> TensorsCase:
    """A loader gives any view of a storage of any size, up to 5 MiB."""
    form, among = (_DEFLATED, DTYPES) if chance(draw, 10) else _usual_form(draw)
    value = _of_real_size(draw, among, power)
    return TensorsCase(rules=("VIEW-STRIDES", "STORAGE-COUNT"), value=value, file=form, **UNNAMED)


def nesting(draw: DrawFn, _: Offered) -> TensorsCase:
    """A loader finds each tensor in any containers, under any keys and beside any values."""
    form, among = _usual_form(draw)
    return TensorsCase(rules=("VALUE-TREE",), value=_tree(draw, among), file=form, **UNNAMED)


def file_forms(draw: DrawFn, _: Offered) -> TensorsCase:
    """A loader gives the same tensors in any format, protocol and layout of the archive."""
    kind: Any = pick(draw, ("zip", "zip", "zip", "legacy", "legacy", "tar"))
    value = _flat(draw, {"zip": DTYPES, "legacy": WITH_CLASS, "tar": _OLDEST_DTYPES}[kind], 12)
    fields: dict[str, Any] = {"format": kind}
    if kind != "tar" and chance(draw, 4):
        fields["protocol"] = pick(draw, (3, 4, 5, 1))
    elif chance(draw, 5):
        fields["habits"] = (pick(draw, (*_HABITS, "python2") if kind == "zip" else ("python2",)),)
    if kind == "zip" and chance(draw, 2):
        fields |= {"archive": _archive(draw), "without": (".format_version",)}
    fields["big_endian"] = kind == "zip" and chance(draw, 10)
    name = values.folder(draw) + pick(draw, (".pt", ".pth", ".pt", ".bin"))
    rule = {"zip": "STORAGE-KEY", "legacy": "LEGACY-LAYOUT", "tar": "TAR-LAYOUT"}[kind]
    return TensorsCase(rules=(rule,), value=value, file=Form(**fields), file_name=name, **UNNAMED)


def _archive(draw: DrawFn) -> Archive:
    rest, pickle = Record(name=ALL_OTHERS), Record(name="data.pkl")
    return weighted(
        draw,
        (1, lambda: Archive(crc=False)),
        (1, lambda: Archive(alignment=pick(draw, (1, 2, 8, 48, 128, 4096)))),
        (1, lambda: Archive(each=Style(deflate=pick(draw, ("fixed", "blocks"))))),
        (1, lambda: Archive(each=Style(padding=False, descriptor=pick(draw, ("signed", "none"))))),
        (1, lambda: Archive(directory_order=pick(draw, ("reversed", "sorted")))),
        (1, lambda: Archive(records=(rest, pickle))),
        (1, lambda: Archive(records=(Record(name="x" + values.word(draw), noise=9), rest))),
        (1, lambda: Archive(comment=Data(prose=pick(draw, range(1, 300))))),
    )


def cut_off(draw: DrawFn, _: Offered) -> TensorsCase:
    """A loader gives no wrong data for a file that is cut off anywhere."""
    form = pick(draw, (AS_SAVED, _LEGACY, _LEGACY))
    value = _flat(draw, WITH_CLASS, 2)
    size = builder.build(evaluate(value).value, form, "input").size
    lost = pick(draw, range(1, size - _LEGACY_HEADER) if chance(draw, 2) else range(1, 40))
    rule = "LEGACY-DAMAGED" if form is _LEGACY else "ZIP-NOT-ARCHIVE"
    twin = "tensor/legacy/three-tensors" if form is _LEGACY else "tensor/archive/plain"
    file = Form(format=form.format, cut=-lost)
    return TensorsCase(rules=(rule,), expect="reject", twin=twin, value=value, file=file, **UNNAMED)


def graph(draw: DrawFn, _: Offered) -> ValueCase:
    """A loader gives the graph of any value, with each detail that it claims."""
    form, among = _usual_form(draw)
    if form is AS_SAVED and chance(draw, 5):
        form = Form(protocol=pick(draw, (4, 5)))
    return ValueCase(rules=("VALUE-TREE",), value=_tree(draw, among), file=form, **UNNAMED)


def lazy(draw: DrawFn, _: Offered) -> LazyCase:
    """A lazy loader gives any views of one storage, in any order."""
    length = pick(draw, (2, 1000, 5000, 20000, 70000))
    views = []
    for _turn in at_least_once(draw, 5):
        start, step = pick(draw, range(length)), pick(draw, (1, 1, 2, 700, 1025, 3000))
        views.append(f"x[{start}:{start + step * pick(draw, range(1, 40))}:{step}]")
    form = pick(draw, (AS_SAVED, AS_SAVED, _BIG_ENDIAN, _LEGACY))
    names = lines.names_for(views)
    fetches = tuple(calls.Fetch(pick(draw, names)) for _ in at_least_once(draw, 6))
    return LazyCase(
        rules=("LAZY-SAME",),
        features=("lazy.legacy",) * (form is _LEGACY),
        value=f"x = {lines.distinct(length, lines.dtype(draw, WITH_CLASS))}; {flat_dict(views)}",
        file=form,
        calls=fetches,
        **UNNAMED,
    )


def _parts(draw: DrawFn, *, has_legacy: bool) -> tuple[Part, ...]:
    has_large = chance(draw, 8)  # One at the most, which a request has room for.

    def line(among: Sequence[str]) -> str:
        nonlocal has_large
        is_large, has_large = has_large, False
        if is_large:
            return flat_dict([real_sizes.tensor(draw, lines.dtype(draw, among))])
        return _flat(draw, among, 2)

    parts = [Part(noise=values.size(draw) + 1)] * chance(draw, 2)
    for _ in some(draw, 3) if has_legacy else ():
        parts.append(Part(value=line(WITH_CLASS), file=_LEGACY))
        parts += [Part(hex=values.hex_bytes(draw, 8))] * chance(draw, 3)
    if not any(part.is_save for part in parts) or chance(draw, 3):
        parts.append(Part(value=line(DTYPES)))
    return tuple(parts)


def read_stream(draw: DrawFn, offered: Offered) -> StreamCase:
    """A loader reads any saves from one stream, between any other bytes."""
    codec = pick(draw, _CODECS) if "decompress" in offered and chance(draw, 3) else None
    parts = _parts(draw, has_legacy=True)
    return StreamCase(rules=("STREAM-OFFSET",), parts=parts, compress=codec, **UNNAMED)


def save(draw: DrawFn, _: Offered) -> SaveCase:
    """A writer saves any value, with each detail that it claims."""
    value = weighted(
        draw,
        (2, lambda: _flat(draw, DTYPES)),
        (1, lambda: flat_dict([lines.any_bits(draw, pick(draw, DTYPES))])),
        (2, lambda: _shared(draw, DTYPES)),
        (3, lambda: _tree(draw, DTYPES, for_saving=True)),
    )
    return SaveCase(rules=("SAVE-VALUE", "SAVE-LOADABLE"), value=value, **UNNAMED)


def save_real_size(draw: DrawFn, _: Offered, *, power: int | None = None) -> SaveCase:
    """A writer saves any view of a storage of any size, up to just past 1 MiB."""
    value = _of_real_size(draw, DTYPES, power, for_saving=True)
    return SaveCase(rules=("SAVE-VALUE", "SAVE-LOADABLE"), value=value, **UNNAMED)


def save_bulk(draw: DrawFn, _: Offered) -> BulkCase:
    """A writer saves any view of a storage of about 8 or 16 MiB."""
    name, power = lines.dtype(draw, _USUAL_DTYPES), pick(draw, real_sizes.BULK_POWERS)
    flat, view = real_sizes.view(draw, name, real_sizes.MOST_IN_BULK, power)
    made = [f"x{view}", *[pick(draw, _SLICES)] * chance(draw, 3)]
    value = f"x = {flat}; {flat_dict(made)}"
    return BulkCase(rules=("SAVE-VALUE", "SAVE-LOADABLE"), value=value, **UNNAMED)


def write_stream(draw: DrawFn, offered: Offered) -> SaveStreamCase:
    """A writer puts any saves in one stream, between any other bytes."""
    codec = pick(draw, _CODECS) if "compress" in offered and chance(draw, 3) else None
    parts = _parts(draw, has_legacy="save_legacy" in offered)
    return SaveStreamCase(rules=("STREAM-APPEND",), parts=parts, compress=codec, **UNNAMED)
