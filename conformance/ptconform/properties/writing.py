"""The generators of the properties of writers."""

from hypothesis.strategies import DrawFn
from msgspec.structs import replace

from ptconform.ops.write_records import calls
from ptconform.ops.write_records.case import WriteCase
from ptconform.ops.write_records.model import SAFE_ALIGNMENT
from ptconform.ops.write_records.steps import PutStep, Step
from ptconform.properties import real_sizes, values
from ptconform.properties.plan import Plan
from ptconform.properties.property import Offered
from ptconform.properties.values import chance, pick, some, weighted

_PADDING_RULES = ("PAD-ALIGN", "PAD-FIELD", "PAD-LENGTH", "PAD-FILLER", "PAD-LOCAL-ONLY")


def padding(draw: DrawFn, offered: Offered, filler: int | None = None) -> WriteCase:
    """Each payload is aligned by the right filler, for any names, sizes and alignment."""
    plan = Plan(draw, offered)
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
    """Around 2^32, ZIP64 fields appear exactly when due, and alignment holds."""
    # An offset of 0 means no filler; a size below 2 GiB, an ordinary record.
    plan = Plan(draw, offered)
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
    """After any minimums and caller's records, the right version is under the right name."""
    plan = Plan(draw, offered)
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
    """The id has its shape and the right CRC half, and the same calls give the same id."""
    plan = Plan(draw, offered)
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


def round_trip(draw: DrawFn, offered: Offered) -> WriteCase:
    """ptref reads what the writer writes."""
    plan = Plan(draw, offered)
    if "min_version" in plan.enabled:
        plan.add(calls.MinVersion(pick(draw, range(11))))
    if "reserve" in plan.enabled and chance(draw, 4):
        plan.fill_until(values.near_4_gib(draw))
    if chance(draw, 10):
        plan.add(PutStep(name=plan.name(), noise=real_sizes.record_length(draw)))
    plan.add_records(8)
    return plan.case(
        "WRITE-CONTENT", read_back="ptref", existing=100_000 if chance(draw, 8) else None
    )


def own_round_trip(draw: DrawFn, offered: Offered) -> WriteCase:
    """The reader reads what its own writer writes."""
    return replace(round_trip(draw, offered), read_back="itself")


def sequence(draw: DrawFn, offered: Offered) -> WriteCase:
    """Any sequence of write calls, illegal ones included, agrees with the model."""
    # A state machine: each call, legal or not, is chosen from the model's state after the last.
    plan = Plan(draw, offered, alignments=(0, SAFE_ALIGNMENT + 1, 1 << 16, 1 << 17))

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
