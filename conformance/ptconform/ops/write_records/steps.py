"""How a case spells its calls: as they are sent, but with payloads described."""

from collections.abc import Callable, Iterable
from functools import partial

from ptconform.adapter.messages import Call
from ptconform.building.archives import filler
from ptconform.building.archives.builder import bytes_of
from ptconform.building.archives.recipe import Count, Data
from ptconform.ops.write_records import calls


class PutStep(Data, frozen=True, kw_only=True, tag_field="call", tag="put"):
    name: str
    series: Count | None = None


class PutDeflatedStep(PutStep, frozen=True, kw_only=True, tag="put_deflated"):
    pass


class PutRepeatedStep(PutStep, frozen=True, kw_only=True, tag="put_repeated"):
    times: Count


Step = (
    PutStep | PutDeflatedStep | PutRepeatedStep | calls.PutZeros | calls.Reserve
    | calls.SetAlignment | calls.SkipCrc | calls.MinVersion | calls.Close
)  # fmt: skip


def expand(steps: Iterable[Step]) -> list[Call]:
    expanded: list[Call] = []
    for step in steps:
        if not isinstance(step, PutStep):
            expanded.append(step)
            continue
        put: Callable[[str, str], Call] = calls.Put
        if isinstance(step, PutDeflatedStep):
            put = calls.PutDeflated
        elif isinstance(step, PutRepeatedStep):
            put = partial(calls.PutRepeated, times=step.times)
        if step.series is None:
            expanded.append(put(step.name, bytes_of(step, step.name.encode()).hex()))
        else:
            expanded += [
                put(name, data.hex()) for name, data in filler.series(step.name, step.series)
            ]
    return expanded
