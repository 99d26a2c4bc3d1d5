"""Choosing which cases run."""

import re
import sys

import pytest

from ptconform.cases.demands import demands
from ptconform.cases.loader import bundled_cases
from ptconform.run.shards import shard

CASES = list(bundled_cases().values())
OWN = """\
read_records:
  - id: mine/too-new
    rules: [VERSION-RANGE]
    why: A twin can be a bundled case.
    twin: container/version/old-name-3
    edit: {record: version, text: "12\\n"}
    expect: reject
  - {id: mine/plain, rules: [READ-GET], why: w, archive: {records: [{name: a, text: x}]}}
"""


@pytest.mark.parametrize("count", [1, 2, 3, 4, 7, 12])
def test_shards_are_even_complete_and_keep_twins(count):
    shards = [shard(CASES, index, count) for index in range(1, count + 1)]
    assert sorted(case.id for each in shards for case in each) == sorted(bundled_cases())
    assert max(map(len, shards)) - min(map(len, shards)) <= 1
    slow = [sum(demands(case).is_bulky for case in each) for each in shards]
    assert max(slow) - min(slow) <= 2
    for each in shards:
        assert {case.twin for case in each if case.twin} <= {case.id for case in each}
    assert {case.id for case in shard(CASES[::-1], 1, count)} == {case.id for case in shards[0]}


@pytest.mark.slow
def test_a_shard_is_a_part_of_a_run(ptconform):
    parts = [
        ptconform("run", "--only", "container/version", "--shard", f"{index}/2") for index in (1, 2)
    ]
    assert [(part.status, part.report["shard"], part.report["full"]) for part in parts] == [
        (0, [1, 2], False),
        (0, [2, 2], False),
    ]
    assert len(parts[0].outcomes | parts[1].outcomes) == sum(
        "/version/" in case.id for case in CASES
    )


@pytest.mark.parametrize("text", ["0/2", "3/2", "1", "a/b", "1/0", "999999/999999"])
def test_a_wrong_or_empty_shard_is_status_2(ptconform, text):
    assert ptconform("run", "--only", "*/version/*", "--shard", text).status == 2


@pytest.mark.slow
def test_own_cases_run_alone_or_with_a_profile(ptconform, tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "a.yml").write_text(OWN, "utf-8-sig")
    assert ptconform("run", "--cases", "mine").outcomes == {
        "mine/too-new": "pass",
        "mine/plain": "pass",
    }
    (tmp_path / "p.yaml").write_text(
        f"command: ['{sys.executable}', -m, ptconform, adapter, reference]\ncases: mine"
    )
    done = ptconform("run", "p.yaml", "--only", "*/too-new")
    assert set(done.outcomes) == {"version/too-new", "mine/too-new"}
    assert len(ptconform("run", "p.yaml", "--cases", "mine/a.yml").outcomes) == 2


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (OWN, "", "hold none"),
        ("read_records", "reads", "did you mean|expected one of"),
        ("mine/plain", "container/basic/has", "used twice"),
        ("text: x", "hex: abc", r"records\[0\].hex"),
        ("text: x", "central: {flogs: 1}", r"c\.yaml:8:.*one of signature, made_by"),
        ("text: x", "central: {flags: 99999}", "cannot be built"),
        ("text: x", "hex: 11", "put it in quotes"),
        ("text: x", "deflate: true", "try blocks or fixed"),
        ("text: x", "until: 5", "cannot be built"),
        ("text: x", "noise: 99999999999", "noise"),
        ("why: w", "why: w, about: [got]", "names of read calls"),
        ("why: w", "why: w, calls: [{call: chunks, name: a, chunk_size: 0}]", "chunk_size"),
        (
            "why: w",
            "why: w, calls: [{call: get_range, name: a, start: 0, length: 9}]",
            "cannot ask",
        ),
        ('{record: version, text: "12\\n"}', "[{records: 3}, {record: a}]", r"c\.yaml:2"),
    ],
)
def test_a_faulty_case_file_is_status_2(ptconform, tmp_path, old, new, message):
    (tmp_path / "c.yaml").write_text(OWN.replace(old, new))
    done = ptconform("run", "--cases", "c.yaml")
    assert done.status == 2
    assert re.search(message, done.text)


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ("torch.arrange(3)", "did you mean torch.arange"),
        ("__import__(1)", "__import__"),
        ("{1: torch.arange(3)", "cannot be made"),
        ("torch.arange(6).reshape(2, 3.)", "cannot be built: 'float'"),
        ("[np.int16, torch.arange(2)]", "no file can hold|cannot be built"),
        ("torch.arange(10**10)", "limit"),
    ],
)
def test_a_faulty_line_is_told_with_its_place(ptconform, tmp_path, value, message):
    (tmp_path / "c.yaml").write_text(
        f"tensors:\n  - {{id: my/x, rules: [VIEW-OFFSET], why: w, value: '{value}'}}"
    )
    done = ptconform("run", "--cases", "c.yaml")
    assert done.status == 2
    assert re.search(rf"c\.yaml:2:5: .*({message})", done.text)
