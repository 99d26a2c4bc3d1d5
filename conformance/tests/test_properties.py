"""Properties reach their boundaries, find planted faults, and leave cases that replay."""

import itertools
import json
import math
import re
import runpy
import shlex
import sys
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import msgspec
import pytest

from ptconform import locations
from ptconform.adapter import profile
from ptconform.cases import kinds, loader, saving
from ptconform.cases.demands import demands
from ptconform.ops import table
from ptconform.ops.read_records.case import specimen_of
from ptconform.properties.lines import DTYPES
from ptconform.properties.real_sizes import PINNED_POWERS
from ptconform.properties.search import History, Search, search
from ptconform.properties.table import OPS, PROPERTIES
from ptconform.properties.values import BOUNDARIES, NEAR_SUFFIXES
from ptconform.run import gate
from ptconform.run.probe import probe
from ptconform.run.results import Run
from ptconform.run.session import Settings, open_session
from ptconform.writer_rules import written

TOPICS = ["padding", "zip64", "version", "filter", "id"]
reference = runpy.run_path(str(locations.ADAPTERS / "reference" / "adapter.py"))["answer"]


def examples_of(names, settings, answer=reference):
    cases = defaultdict(list)
    with open_session(
        profile.from_function(answer).with_overrides(["*"], [], None), Settings()
    ) as session:
        probe(session)
        for name in names:
            finding = search(PROPERTIES[name], session, settings, cases[name].append)
            assert not finding.failed, finding.result.verdict
    return cases


@pytest.mark.slow
def test_a_default_run_passes_on_the_reference_and_reaches_every_boundary():
    parts, requests = [], []

    def watching(request):
        reply = reference(request)
        requests.append(request)
        closed = {"call": "close"} in request.get("calls", []) and "results" in reply
        if closed and Path(request["path"]).exists():
            with open(request["path"], "rb") as file:
                aligned_to_64 = request["calls"][0]["call"] != "set_alignment"
                parts.extend(
                    (part, aligned_to_64) for part in written.parse(written.Bytes(file)).parts
                )
        return reply

    of_records = [name for name, each in PROPERTIES.items() if {"get", "put"} & set(each.calls)]
    cases = examples_of(of_records, Search(strict=True), watching)
    assert {len(each) for each in cases.values()} == {Search().examples}
    # These cost more, and pin fewer boundaries.
    cases |= examples_of(sorted(set(PROPERTIES) - set(cases)), Search(strict=True, examples=80))
    for name in ("property/tensor/views", "property/tensor/dtypes"):
        sent = [t for case in cases[name] for t in table.golden(case).expectation["tensors"]]
        assert {tensor["dtype"] for tensor in sent} == set(DTYPES)

    for name in ("property/tensor/sizes", "property/save/sizes"):
        powers = {demands(case).weight.bit_length() - 1 for case in cases[name]}
        assert powers >= set(PINNED_POWERS)
    sent = [json.dumps(table.golden(case).expectation) for case in cases["property/save/sizes"]]
    assert 4 << 20 < max(map(len, sent)) < 8 << 20  # The protocol's limit.

    fillers = defaultdict(set)
    for part, aligned_to_64 in parts:
        length = len(part.local_fields[-1][1])
        fillers[part.local.extra_length - length - 4] |= {length} if aligned_to_64 else set()
    assert fillers[0] == set(range(64))
    assert all({0, 63} <= fillers[field] for field in (12, 20, 28))

    corners = {(offset, size) for offset in (None, *BOUNDARIES) for size in (None, *BOUNDARIES)}

    def corners_of(records):
        return {
            tuple(v if v in BOUNDARIES else None for v in (r.header_offset, r.size))
            for r in records
        }

    assert corners_of(part for part, _ in parts) == corners
    assert (
        corners_of(r for case in cases["property/zip64/read"] for r in specimen_of(case).records)
        == corners
    )

    asked = [call for request in requests for call in request.get("calls", [])]
    assert {call["version"] for call in asked if "version" in call} >= set(range(12))
    stated = {
        (r.name, r.text) for case in cases["property/version/read"] for r in case.archive.records
    }
    assert stated >= {
        (name, f"{version}\n") for name in ("version", ".data/version") for version in range(12)
    }

    filtered = [
        case.calls[case.calls.index(next(c for c in case.calls if c.call == "skip_debug")) :]
        for case in cases["property/filter/read"]
    ]
    named = [
        (call.call, call.name) for calls in filtered for call in calls if hasattr(call, "name")
    ]
    assert len({call for call, name in named if name.endswith(".debug_pkl")}) == 11
    assert all(any(name.endswith(suffix) for _, name in named) for suffix in NEAR_SUFFIXES)

    everything = [case for each in cases.values() for case in each]
    for kind in kinds.SUMMARIES:
        assert any(kinds.is_any_of(case, frozenset([kind])) for case in everything), kind


def test_a_seed_gives_the_same_examples_and_another_gives_others():
    first, again, other = (
        examples_of(["property/sequence/write"], Search(seed, 20)) for seed in (1, 1, 2)
    )
    assert first == again != other


@pytest.mark.slow
def test_every_example_survives_saving(tmp_path):
    for name, cases in examples_of(PROPERTIES, Search(examples=12)).items():
        for case in cases:
            path = saving.save(case, tmp_path, name)
            (loaded,) = loader.own_cases([path], loader.with_own_cases([path])).values()
            assert msgspec.structs.replace(loaded, id=case.id) == case


def shrunk_failures(command, name, seeds):
    target = profile.from_command(command[1:])
    with open_session(target, Settings()) as session:
        probe(session)
        for seed in seeds:
            finding = search(
                PROPERTIES[f"property/{name}"], session, Search(seed, shrink_seconds=600)
            )
            assert finding.failed, seed
            yield finding.result.case


def with_seeds(usual, most):
    more = pytest.param(range(usual, most), marks=pytest.mark.thorough)
    return pytest.mark.parametrize("seeds", [range(usual), more], ids=["first", "more"])


@pytest.mark.slow
@with_seeds(2, 10)
@pytest.mark.parametrize("topic", TOPICS)
def test_a_planted_fault_is_found_and_shrunk_with_each_seed(planted, tmp_path, topic, seeds):
    side = "read" if topic == "filter" else "write"
    for case in shrunk_failures(planted(topic), f"{topic}/{side}", seeds):
        assert len(case.calls) <= 4
        assert len(saving.save(case, tmp_path, "").read_text()) < 900


@pytest.mark.slow
@with_seeds(1, 3)
@pytest.mark.parametrize(
    ("fault", "topic"),
    [
        ("third-stride", "views"),
        ("subnormals", "dtypes"),
        ("offset-ignored", "sharing"),
        ("tuples", "nesting"),
        ("never-swaps", "forms"),
    ],
)
def test_a_planted_fault_shrinks_to_one_small_tensor(planted, fault, topic, seeds):
    for case in shrunk_failures(planted(fault), f"tensor/{topic}", seeds):
        (tensor,) = table.golden(case).expectation["tensors"]
        assert math.prod(tensor["shape"]) <= 16


@pytest.mark.slow
@with_seeds(1, 3)
@pytest.mark.parametrize(
    ("fault", "name", "least", "most"),
    [
        ("strided-tail", "tensor/sizes", 1 << 16, 1 << 19),
        ("saves-64-kib", "save/sizes", 1 << 16, 1 << 17),
        ("saves-64-kib", "save/bulk", 1 << 16, 1 << 21),
        ("offset-ignored", "tensor/sizes", 0, 1 << 8),
    ],
)
def test_a_size_shrinks_to_about_where_the_fault_starts(planted, fault, name, least, most, seeds):
    for case in shrunk_failures(planted(fault), name, seeds):
        assert least < demands(case).weight <= most


@pytest.mark.slow
def test_a_failure_has_its_rule_and_seed_and_replays(ptconform, planted, tmp_path):
    done = ptconform(
        "properties", "--only", "*/version", "--seed", 5, "--junit", "j.xml", *planted("version")
    )
    assert "VERSION-PLACE  A writer MUST" in done.text
    assert "bad-output  property/version/write" in done.text
    assert "  seed      5\n" in done.text
    assert "<failure" in (tmp_path / "j.xml").read_text()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["j.xml", "ptconform-failures"]
    replay = ptconform(*shlex.split(re.search("replay +ptconform (.*)", done.text)[1]))
    assert (replay.status, list(replay.outcomes.values())) == (1, ["bad-output"])
    fixed = ptconform("run", "--cases", "ptconform-failures")
    assert (fixed.status, set(fixed.outcomes.values())) == (0, {"pass"})


@pytest.mark.slow
def test_an_excluded_fault_does_not_hide_the_rest(ptconform, planted, tmp_path):
    entry = "failures: [{case: container/write/crc, outcome: crash, reason: r, excludes: [%s]}]"
    arguments = ["properties", "--only", "property/padding/write", "--known-failures", "k.yaml"]
    for kind, topic, status in [
        ("non-ascii-names", "padding", 0),
        ("non-ascii-names", "id", 1),
        ("write.deflate", "padding", 1),
    ]:
        (tmp_path / "k.yaml").write_text(entry % kind)
        assert ptconform(*arguments, *planted(topic)).status == status
    (tmp_path / "k.yaml").write_text(entry % "write_records")
    assert "every example is excluded" in ptconform(*arguments, "--examples", 5).text
    (tmp_path / "k.yaml").write_text(entry % "non-ascii")
    done = ptconform(*arguments)
    assert (done.status, "did you mean non-ascii-names" in done.text) == (2, True)


@pytest.mark.parametrize(
    ("way", "status", "expected"),
    [
        ("reads-core-only", 0, "more, whose calls the adapter lacks"),
        ("supports-nothing", 1, "no op is claimed or answered"),
        ("refuses", 1, "false-reject"),
        ("exits", 1, "no valid reply in 3 starts"),
        ("hangs-after-first", 1, "timed out 10 times"),
    ],
)
def test_properties_gate_as_a_run_does(ptconform, misbehaving, way, status, expected):
    timeout = 0.4 if "hangs" in way else 10
    done = ptconform("properties", "--examples", 5, "--timeout", timeout, *misbehaving(way))
    assert (done.status, expected in done.text) == (status, True)
    assert status or len(done.text.splitlines()) <= 20


def test_a_crash_on_damage_is_found_and_an_error_is_not():
    def fragile(request):
        reply = reference(request)
        if "ZIP-SIGNATURE" in str(reply):
            raise IndexError
        return reply

    with open_session(profile.from_function(fragile), Settings()) as session:
        probe(session)
        finding = search(PROPERTIES["property/damage/read"], session, Search())
    assert (finding.result.outcome, len(finding.result.case.archive.patches)) == ("crash", 1)


@pytest.mark.slow
def test_an_adapter_that_varies_still_gives_a_finding():
    numbers = itertools.count(1)

    def flaky(request):
        return {"rejected": "not now"} if next(numbers) % 40 == 0 else reference(request)

    with open_session(
        profile.from_function(flaky).with_overrides(["*"], [], None), Settings()
    ) as session:
        probe(session)
        assert search(PROPERTIES["property/padding/read"], session, Search()).failed


def test_refusing_every_flatbuffer_earns_nothing_for_those_that_are_cut_off():
    def without_flatbuffers(request):
        if Path(request["path"]).read_bytes()[4:8] == b"PTMF":
            return {"id": request["id"], "rejected": "not a checkpoint"}
        return reference(request)

    prop = PROPERTIES["property/tensor/cut-off-flatbuffer"]
    for answer, outcome in ((reference, "pass"), (without_flatbuffers, "inconclusive")):
        target = profile.from_function(answer).with_overrides(["tensors"], [], None)
        with open_session(target, Settings()) as session:
            probe(session)
            assert search(prop, session, Search(examples=5)).result.outcome == outcome


def test_no_evidence_is_asked_for_an_op_that_has_no_property():
    run = Run([], frozenset({"write_value", "bulk_write"}))
    assert [text.split()[0] for text in gate.missing_evidence(run, OPS - {"bulk_write"})] == [
        "write_value"
    ]


def test_a_search_with_a_history_tries_what_a_fresh_one_would_and_draws_nothing_twice():
    draws, history = [], History()
    views = PROPERTIES["property/tensor/views"]

    def counted(draw, offered):
        draws.append(offered)
        return views.generator(draw, offered)

    prop = replace(views, generator=counted, boundaries=())
    narrower = Search(examples=24, excludes=frozenset({"tensors.permuted"}))
    with open_session(profile.from_function(reference), Settings()) as session:
        probe(session)
        fresh = search(prop, session, narrower).inputs
        afresh = len(draws)
        wider = search(prop, session, Search(examples=24), history=history).inputs
        assert search(prop, session, narrower, history=history).inputs == fresh != wider
    assert len(draws) == 2 * afresh


def test_a_property_that_waits_for_a_claim_sends_nothing():
    with open_session(profile.from_function(reference), Settings()) as session:
        probe(session)
        finding = search(PROPERTIES["property/tensor/exports"], session, Search())
    assert (finding.examples, finding.result.verdict.detail) == (
        0,
        "needs a claim to tensors.export",
    )


def test_inputs_that_share_an_id_have_their_own_demands_and_are_not_kept():
    first = loader.bundled_cases()["tensor/basic/one-tensor"]
    cases = [msgspec.structs.replace(first, value=f"torch.zeros({n})") for n in range(1, 4)]
    before = sys.getrefcount(cases[0])
    assert [demands(case).weight for case in cases] == [4, 8, 12]
    after = sys.getrefcount(cases[0])
    assert after == before
