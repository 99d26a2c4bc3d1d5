"""Generated calls for writers."""

from collections.abc import Sequence
from typing import Any, Literal

from hypothesis.strategies import DrawFn

from ptconform.archives.builder import bytes_of
from ptconform.archives.framing import Facts, Frame, frame
from ptconform.archives.recipe import Style
from ptconform.ops.write_records import calls
from ptconform.ops.write_records.case import WriteCase
from ptconform.ops.write_records.model import ID_NAME, SAFE_ALIGNMENT, VERSION_NAMES, WriterModel
from ptconform.ops.write_records.steps import PutDeflatedStep, PutStep, Step, expand
from ptconform.properties import values
from ptconform.properties.property import UNNAMED, Offered
from ptconform.properties.values import chance, pick, some, weighted
from ptref.container.layout import FIELD_HEADER, LOCAL_HEADER, MAX_32

_OPTIONAL = ("put_deflated", "put_zeros", "reserve", "min_version")
_PADDING_RULES = ("PAD-ALIGN", "PAD-FIELD", "PAD-LENGTH", "PAD-FILLER", "PAD-LOCAL-ONLY")


class _Plan:
    """A growing list of calls, with the model's state after them and where the file has got to."""

    def __init__(self, draw: DrawFn, offered: Offered, alignments: Sequence[int] = ()) -> None:
        self.draw = draw
        # Each example uses only some of the calls, so that one fault does not fail them all.
        self.enabled = {call for call in _OPTIONAL if call in offered and chance(draw, 2)}
        self.file_name = values.folder(draw) + pick(draw, (".pt", ".pth", ".bin"))
        self.model = WriterModel(self.file_name)
        self.steps: list[Step] = []
        self.demands = {"accept"}
        self.position = 0  # Exact until a record is deflated.
        if "set_alignment" in offered and chance(draw, 3):
            unusual = alignments and chance(draw, 4)
            self.add(
                calls.SetAlignment(pick(draw, alignments) if unusual else values.alignment(draw))
            )
        if "skip_crc" in offered and chance(draw, 6):
            self.add(calls.SkipCrc())

    def add(self, step: Step) -> None:
        (call,) = expand([step])
        expected = self.model.demand(call).expect
        self.steps.append(step)
        self.demands.add(expected)
        if expected == "reject":
            return
        self.model.apply(call)
        if isinstance(step, PutStep | calls.Add) and step.name != ID_NAME:
            size = len(bytes_of(step)) if isinstance(step, PutStep) else getattr(step, "size", 0)
            parts = self.frame(step.name, size)
            self.position += len(parts.before) + size + len(parts.after)

    def frame(self, name: str, size: int) -> Frame:
        facts = Facts(f"{self.model.folder}/{name}".encode(), 0, 0, size, size, self.position)
        return frame(facts, Style(), min(self.model.alignment, SAFE_ALIGNMENT))

    def name(self, size: int = 1, filler: int | None = None) -> str:
        """An unused name; often one that needs the least or the most filler."""
        name = values.unused(values.name(self.draw), self.model.records)
        if filler is None and chance(self.draw, 3):
            filler = pick(self.draw, (0, 1, -1))
        alignment = self.model.alignment
        if filler is None or alignment > 300:
            return name
        wide = 16 * (size >= MAX_32) + 8 * (self.position >= MAX_32)
        fixed = LOCAL_HEADER.size + FIELD_HEADER.size + (wide and FIELD_HEADER.size + wide)
        unpadded = self.position + fixed + len(f"{self.model.folder}/{name}".encode())
        return values.unused(name + "p" * (-(unpadded + filler) % alignment), self.model.records)

    def record(self, name: str | None = None, *, may_deflate: bool = True) -> Step:
        name = self.name() if name is None else name
        kinds = [kind for kind in _OPTIONAL[0 if may_deflate else 1 : 3] if kind in self.enabled]
        kind = pick(self.draw, ["put", "put", *kinds])
        if kind in ("put", "put_deflated"):
            step = PutStep if kind == "put" else PutDeflatedStep
            return step(name=name, **values.payload(self.draw))
        return (calls.Reserve if kind == "reserve" else calls.PutZeros)(
            name, values.size(self.draw)
        )

    def add_records(self, most: int, *, may_deflate: bool = True) -> None:
        for _ in some(self.draw, most):
            self.add(self.record(may_deflate=may_deflate))

    def fill_until(self, offset: int) -> None:
        """Reserve a record that puts the next header at this offset."""
        name = values.unused("filler", self.model.records)
        for guess in (1, MAX_32):
            parts = self.frame(name, guess)
            size = offset - self.position - len(parts.before) - len(parts.after)
            if size < MAX_32:
                break
        self.add(calls.Reserve(name, max(0, size)))

    def closing_record(self) -> Step:
        name = pick(self.draw, values.CLOSING_NAMES)
        if name in VERSION_NAMES:
            return PutStep(name=name, text=f"{pick(self.draw, range(1, 11))}\n")
        if name == ID_NAME:
            return PutStep(name=name, text=pick(self.draw, ("1" * 40, "", "junk")))
        return PutStep(name=name, text=pick(self.draw, ("little", "big")))

    def add_closing_record(self) -> None:
        step = self.closing_record()
        if getattr(step, "name", "") not in self.model.records:
            self.add(step)

    def case(self, *rules: str, **options: Any) -> WriteCase:
        if not self.model.closed:
            self.add(calls.Close())
        expect: Any = next(each for each in ("reject", "either", "accept") if each in self.demands)
        twin = None if expect == "accept" else "container/write/one-record"
        fields = {"file_name": self.file_name, "expect": expect, "twin": twin, **UNNAMED, **options}
        return WriteCase(rules=rules, calls=tuple(self.steps), **fields)


def padding(draw: DrawFn, offered: Offered, filler: int | None = None) -> WriteCase:
    plan = _Plan(draw, offered)
    if filler is not None:
        plan.add(plan.record(plan.name(filler=filler)))
    plan.add_records(10)
    return plan.case(*_PADDING_RULES, "ZIP-DESCRIPTOR-USE", "ZIP-NO-TIME")


def zip64(
    draw: DrawFn,
    offered: Offered,
    offset: int | None = None,
    size: int | None = None,
    filler: int | None = None,
) -> WriteCase:
    """An offset of 0 means no filler; a size below 2 GiB, an ordinary record."""
    plan = _Plan(draw, offered)
    plan.add_records(2, may_deflate=False)
    if offset is None:
        offset = 0 if chance(draw, 4) else values.near_4_gib(draw)
    if offset:
        plan.fill_until(offset)
    if size is None:
        size = values.near_4_gib(draw) if not offset or chance(draw, 3) else 0
    if size:
        plan.add(calls.Reserve(plan.name(size, filler), size))
    elif filler is not None:
        plan.add(plan.record(plan.name(filler=filler)))
    plan.add_records(4)
    rules = (
        "ZIP64-DUE",
        "ZIP64-DESCRIPTOR",
        "ZIP64-SHAPE",
        "ZIP64-END-ALWAYS",
        "ZIP64-CLASSIC-REAL",
    )
    return plan.case(*rules)


def versions(draw: DrawFn, offered: Offered, version: int | None = None) -> WriteCase:
    plan = _Plan(draw, offered)
    raises = "min_version" in offered
    if raises and version is not None:
        plan.add(calls.MinVersion(version))
    for _ in some(draw, 6):
        action = pick(draw, ["raise"] * 3 * raises + ["record", "closing"])
        if action == "raise":
            plan.add(calls.MinVersion(pick(draw, (*range(11), *range(11), 11, 100))))
        elif action == "record":
            plan.add(plan.record())
        else:
            plan.add_closing_record()
    return plan.case(
        "VERSION-VALUE", "VERSION-PLACE", "VERSION-TEXT", "VERSION-OWN", "WRITE-CLOSING-ORDER"
    )


def ids(draw: DrawFn, offered: Offered) -> WriteCase:
    plan = _Plan(draw, offered)
    if "min_version" in plan.enabled:
        plan.add(calls.MinVersion(pick(draw, range(11))))
    for _ in some(draw, 12):
        if chance(draw, 5):
            plan.add_closing_record()
        else:
            plan.add(plan.record())
    if chance(draw, 5):  # Enough records for the fold to wrap, and for tables to grow.
        plan.steps.append(PutStep(name="series/", series=pick(draw, range(10, 140))))
    return plan.case(
        "ID-CRC", "ID-SHAPE", "ID-LAST", "ID-CALLER", "ID-STABLE", twice=chance(draw, 2)
    )


def round_trip(
    draw: DrawFn, offered: Offered, reader: Literal["ptref", "itself"] = "ptref"
) -> WriteCase:
    plan = _Plan(draw, offered)
    if "min_version" in plan.enabled:
        plan.add(calls.MinVersion(pick(draw, range(11))))
    if "reserve" in plan.enabled and chance(draw, 4):
        plan.fill_until(values.near_4_gib(draw))
    plan.add_records(8)
    return plan.case(
        "WRITE-CONTENT", read_back=reader, existing=100_000 if chance(draw, 8) else None
    )


def sequence(draw: DrawFn, offered: Offered) -> WriteCase:
    """A state machine: each call, legal or not, is chosen from the model's state after the last."""
    plan = _Plan(draw, offered, alignments=(0, SAFE_ALIGNMENT + 1, 1 << 16, 1 << 17))

    def used_name() -> str:
        return pick(draw, list(plan.model.records) or ["a"])

    def hard_name() -> str:
        room = 0xFFFF - len(plan.model.folder.encode()) - 1
        return pick(draw, ("d/", "", "a\0b", "n" * room, "n" * (room + 1), "é" * (room // 2 + 1)))

    for _ in some(draw, 12):
        step: Step = weighted(
            draw,
            (6, plan.record),
            (3, lambda: PutStep(name=used_name(), **values.payload(draw))),
            (2, lambda: plan.record(used_name())),
            (2, plan.closing_record),
            (2 * ("min_version" in plan.enabled), lambda: calls.MinVersion(pick(draw, range(12)))),
            (2, calls.Close),
            (1, lambda: plan.record(values.other_case(used_name()))),
            (1, lambda: plan.record(hard_name())),
        )
        plan.add(step)
    return plan.case("WRITE-CONTENT", "WRITE-REFUSAL")
