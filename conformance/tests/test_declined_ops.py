"""An op that the adapter lacks costs nothing, and one that it has in part loses nothing."""

import json
from pathlib import Path

import msgspec
import pytest

from ptconform import locations
from ptconform.adapter.profile import Target
from ptconform.building import builder
from ptconform.cases import listing
from ptconform.cases.demands import demands, needs
from ptconform.cases.loader import bundled_cases, select
from ptconform.ops.table import work_out_demands
from ptconform.publishing.golden.render import render
from ptconform.run import declining
from ptconform.run.runner import run_cases
from ptconform.run.session import Settings, open_session
from ptconform.verdict import Outcome

CASES = bundled_cases()
CORE = CASES["value/basic/flat-dict"]


def run(answer, cases, **claims):
    with open_session(Target("t", answer, **claims), Settings()) as session:
        return run_cases(session, cases, CASES, lambda _: None)


def only_tensors(request):
    return {"rejected": "no"} if request["op"] == "tensors" else {"unsupported": request["op"]}


def own(number):
    return msgspec.structs.replace(
        CORE, id=f"own/{number}", value=f"[torch.zeros({number}), 17017]"
    )


@pytest.fixture
def index_of(tmp_path, monkeypatch):
    def write(cases):
        index = dict(render(cases, large=False))[locations.GOLDEN_INDEX].to_bytes()
        (tmp_path / locations.GOLDEN_INDEX).write_bytes(index)
        listing._by_recipe.cache_clear()
        return json.loads(index)["cases"]

    monkeypatch.setattr(locations, "GOLDEN", tmp_path)
    yield write
    listing._by_recipe.cache_clear()


def test_nothing_is_built_for_a_declined_op(index_of, monkeypatch):
    listed = index_of([own(number) for number in range(1, 9)])
    built, build = [], builder.build
    monkeypatch.setattr(builder, "build", lambda *given: built.append(given[0]) or build(*given))
    cases = [CASES["tensor/basic/one-tensor"], CORE, *map(own, range(1, 9))]
    results = run(only_tensors, cases).results[2:]
    assert [sorted(needs(r.case)) for r in results] == [each["features"] for each in listed]
    assert {(r.outcome, r.verdict.summary) for r in results} == {(Outcome.UNSUPPORTED, CORE.op)}
    assert built
    assert "17017" not in repr(built)


def test_a_case_that_has_changed_is_not_looked_up(index_of):
    index_of([own(1)])
    changed = msgspec.structs.replace(own(1), value="[torch.zeros(2)[::2], 1j]")
    assert listing.looked_up(own(1)).features == work_out_demands(own(1)).features
    assert listing.looked_up(changed) is None
    assert "tensors.python-values" in needs(changed)


def test_outcomes_and_claims_are_those_of_asking_each_time(monkeypatch):
    globs = ["lazy/*", "save/basic/*", "stream/offset/*", "container/basic/*"]
    cases = [
        case
        for case in select(CASES, globs)
        if demands(case).needs_holes or not demands(case).is_bulky
    ]

    def seen():
        done = run(only_tensors, cases)
        return done.claims, [(r.outcome, r.verdict.detail) for r in done.results]

    declined = seen()
    monkeypatch.setattr(declining, "verdict_on_op", lambda *_: None)
    assert declined == seen()
    assert {outcome for outcome, _ in declined[1]} == {Outcome.UNSUPPORTED, Outcome.SKIPPED}


def test_an_op_that_is_there_for_one_format_is_not_declined():
    def only_legacy(request):
        is_archive = Path(request["path"]).read_bytes().startswith(b"PK")
        return {"unsupported": "no"} if is_archive else {"rejected": "tried"}

    done = run(only_legacy, [CORE, own(1), CASES["value/legacy/devices"]])
    assert "refused: tried" in done.results[-1].verdict.detail
    assert not run(only_legacy, [CORE, own(1)]).claims  # What a sample shows is no claim.


def test_each_case_of_a_claimed_op_is_sent():
    sent = []
    cases = [CORE, own(1), own(2)]
    run(lambda r: sent.append(r) or only_tensors(r), cases, claims=frozenset([CORE.op]))
    assert len(sent) == len(cases)
