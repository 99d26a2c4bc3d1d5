"""`ptconform adopt`: green on day one, and only tighter afterwards."""

import json
import re
from collections import Counter
from pathlib import Path

import msgspec
import pytest

from few_cases import command, shrink_suite
from ptconform import locations
from ptconform.adapter import profile, profile_update
from ptconform.adoption import claims, exclusions, narrowing
from ptconform.cases.loader import bundled_cases
from ptconform.catalog.features import core_of
from ptconform.errors import SetupError
from ptconform.run import known_failures
from ptconform.run.results import Result
from ptconform.run.session import Session
from ptconform.verdict import MADE_THE_CALL, Outcome, Verdict

# A loader with the faults that faults.json names.
ADAPTER = """\
import json, os, sys, ptref
faults = json.load(open("faults.json"))

def entry(name, t):
    data = t.numpy().tobytes()
    if "refuses " + t.dtype in faults or "refuses all" in faults:
        raise ValueError("no")
    if "spoils " + t.dtype in faults:
        name += "?"
    if "varies" in faults and t.dtype == "int8" and not os.path.exists("seen"):
        name += str(open("seen", "w").close())
    return {"name": name, "dtype": t.dtype, "shape": t.shape, "hex": data.hex()}

for line in sys.stdin:
    request = json.loads(line)
    reply = {"unsupported": "no"}
    if "dies of cycles" in faults and b"self" in open(request["path"], "rb").read():
        sys.exit(open("deaths", "a").write("x"))
    if request["op"] == "tensors" and "does nothing" not in faults:
        try:
            reply = {"tensors": [entry(*each) for each in ptref.tensors(ptref.load(request["path"]))]}
        except Exception as error:
            reply = {"error" if "blames itself" in faults else "rejected": str(error)}
    if "meddles" in faults:
        open("known-failures.yaml", "w").write("# Saved meanwhile.")
    print(json.dumps({"id": request["id"], **reply}), flush=True)
"""  # noqa: E501
PROFILE = "# Mine.\ncommand: ['{python}', adapter.py]  # Mine too.\n"
KNOWN = Path("known-failures.yaml")
ALL_CASES = bundled_cases()
CORE, CYCLE = "tensor/basic/one-tensor", "tensor/cycle/dict-in-itself"
INT8, INT16, HALF = (f"tensor/dtype/{name}" for name in ("int8", "int16", "float16"))


@pytest.fixture
def suite(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("adapter.py").write_text(ADAPTER)
    Path("p.yaml").write_text(PROFILE)
    return shrink_suite(monkeypatch, CORE, INT8, INT16, HALF, "container/basic/one-record")


def adopt(faults, *words, examples=0):
    Path("faults.json").write_text(json.dumps(faults))
    return command("adopt", "p.yaml", "--examples", examples, *words)


def saved():
    return {path: path.read_bytes() for path in Path().rglob("*.yaml")}


def claimed():
    return {name.removeprefix("tensors.dtype.") for name in profile.from_name("p.yaml").claims}


def recorded():
    return {name: entry.outcomes for name, entry in known_failures.load(KNOWN).entries.items()}


@pytest.mark.slow
def test_green_on_day_one_and_only_tighter_afterwards(suite):
    status, text = adopt(["refuses float16", "spoils int8"])
    assert (status, claimed(), recorded()) == (0, {"tensors", "int16"}, {INT8: ("wrong-value",)})
    assert f"as in {INT8}" in text
    assert Path("p.yaml").read_text().startswith(PROFILE)
    assert command("run", "p.yaml")[0] == 0

    first = saved()
    status, text = adopt(["refuses int16"])  # Two things are better, and one is worse.
    assert (status, saved()) == (1, first)
    assert f"false-reject  {INT16}" in text

    assert adopt(["refuses int16"], "--accept-regressions")[0] == 0
    assert claimed() == {"tensors", "int8", "int16", "float16"}
    assert recorded() == {INT16: ("false-reject",)}


@pytest.mark.parametrize("calls", [0, 1])
def test_one_call_that_a_file_names_rules_out_the_claim_to_make_none(calls):
    refused = Verdict(Outcome.PASS, by_refusal=True)
    verdicts = [Verdict(Outcome.UNSUPPORTED, cause=MADE_THE_CALL)] * calls + [refused] * 9
    guards = (case for name, case in ALL_CASES.items() if name.startswith("tensor/inert/"))
    results = [Result(ALL_CASES[CORE], Verdict(Outcome.PASS)), *map(Result, guards, verdicts)]
    assert ("tensors.inert" in claims.proposed(results, frozenset(), frozenset())) == (not calls)


def test_cycles_wait_for_a_claim_that_no_glob_makes(suite):
    suite[CYCLE] = ALL_CASES[CYCLE]
    Path("faults.json").write_text('["dies of cycles"]')
    assert command("run", "p.yaml", "--claim", "tensors.*")[0] == 0
    assert not Path("deaths").exists()
    assert command("run", "p.yaml", "--claim", "tensors.cycles")[0] == 1
    assert "name it in full" in command("run", "p.yaml", "--claim", "tensors.cyc*")[1]


@pytest.mark.slow
def test_cycles_are_tried_and_claimed_only_if_they_work(suite):
    suite[CYCLE] = ALL_CASES[CYCLE]
    suite["tensor/cycle/again"] = msgspec.structs.replace(suite[CYCLE], id="tensor/cycle/again")
    assert adopt(["dies of cycles"])[0] == 0
    assert ("tensors.cycles" in claimed(), Path("deaths").read_text()) == (False, "x")
    assert adopt([])[0] == 0
    assert ("tensors.cycles" in claimed(), recorded()) == (True, {})


@pytest.mark.slow
def test_failures_in_newer_cases_are_no_regressions(suite):
    KNOWN.write_text("suite: 0.0.1\n")
    suite[INT16] = msgspec.structs.replace(suite[INT16], since="0.0.1")
    assert adopt(["spoils int16"])[0] == 1
    assert (adopt(["spoils int8"])[0], list(recorded())) == (0, [INT8])


@pytest.mark.parametrize(
    ("faults", "message"),
    [
        (["does nothing"], "no op is claimed or answered"),
        (["refuses all"], f"false-reject  {CORE}"),
        (["refuses int8", "blames itself"], "cannot be recorded"),
    ],
)
def test_an_adapter_that_does_not_work_is_not_adopted(suite, faults, message):
    before = saved()
    status, text = adopt(faults, "--accept-regressions")
    assert (status, message in text, saved()) == (1, True, before)


def test_a_dry_run_a_disclaimer_and_a_forced_claim(suite):
    Path("p.yaml").write_text(PROFILE + "disclaims: tensors.dtype.int16\n")
    before = saved()
    status, text = adopt(["refuses float16"], "--dry-run", "--claim", "*.float16")
    assert (status, saved()) == (0, before)
    assert "tensors tensors.dtype.float16 tensors.dtype.int8\n" in text
    assert "New known failures: 1 false-reject" in text
    assert adopt([], "--claim", "tensors.dtype.int16")[0] == 2


def test_a_fault_that_varies_is_recorded_as_varying(suite):
    assert (adopt(["varies"])[0], recorded()) == (0, {INT8: ("wrong-value", "pass")})


def test_a_file_that_is_saved_during_the_run_is_not_lost(suite):
    status, text = adopt(["meddles"])
    assert (status, "changed during the run" in text) == (2, True)
    assert (KNOWN.read_text(), Path("p.yaml").read_text()) == ("# Saved meanwhile.", PROFILE)


@pytest.fixture
def one_property(suite, monkeypatch):
    name = "property/tensor/dtypes"
    monkeypatch.setattr(exclusions, "PROPERTIES", {name: exclusions.PROPERTIES[name]})
    monkeypatch.setattr("ptconform.cli.adopt._SHRINK_SECONDS", 0.05)
    return name


@pytest.mark.slow
def test_a_property_that_fails_on_the_core_is_not_called_green(one_property, monkeypatch):
    monkeypatch.setattr(narrowing, "kind_of", lambda found, results: None)
    status, text = adopt(["spoils int8"], examples=30)
    assert (status, "fails until you fix it" in text, list(recorded())) == (1, True, [INT8])


@pytest.mark.slow
def test_the_properties_are_green_until_a_fault_is_fixed_and_red_at_a_new_one(one_property):
    name = one_property
    assert adopt(["spoils int8"], examples=30)[0] == 0
    assert known_failures.load(KNOWN).excludes == {"tensors.dtype.int8"}
    assert command("properties", "p.yaml", "--only", name, "--examples", 30)[0] == 0
    assert command("run", "p.yaml")[0] == 0
    assert (adopt([])[0], recorded()) == (0, {})
    before = saved()
    status, text = adopt(["spoils float64"], examples=30)  # No case of this suite shows it.
    assert (status, f"wrong-value  {name}" in text, saved()) == (1, True, before)


@pytest.mark.slow
def test_what_has_passed_is_not_sent_again(one_property, monkeypatch):
    sent, attempt = Counter(), Session._attempt

    def counting(session, case):
        result = attempt(session, case)
        sent[msgspec.json.encode(case)] += result.outcome is Outcome.PASS and case.id != CORE
        return result

    monkeypatch.setattr(Session, "_attempt", counting)
    status, text = adopt(["spoils int8"], examples=30)
    assert (status, "Left out of the properties" in text) == (0, True)
    assert max(sent.values()) == 1


def results(outcomes, *needs, expect="accept"):
    case = msgspec.structs.replace(bundled_cases()[CORE], features=needs, expect=expect)
    letters = {"p": Outcome.PASS, "u": Outcome.UNSUPPORTED, "i": Outcome.INCONCLUSIVE}
    refused = expect != "accept"
    return [Result(case, Verdict(letters[o], by_refusal=refused and o == "p")) for o in outcomes]


A, B = "tensors.views", "tensors.sparse"


@pytest.mark.parametrize(
    ("shown", "expected"),
    [
        ([("pppu", A), ("ppu", B)], {A}),
        ([("p", A), ("uuuu", A, B)], {A}),  # What fails for another feature does not count.
        ([("p", A, B)], {A, B}),
        ([("piii", A), ("ii", B)], {A}),
    ],
)
def test_which_features_are_proposed(shown, expected):
    given = results("p") + [result for each in shown for result in results(*each)]
    assert claims.proposed(given, frozenset(), frozenset()) == {"tensors", *expected}


def test_refusals_earn_only_a_validation():
    check = "tensors.check.crc"
    given = results("p") + results("u", A)
    given += results("pppppp", A, expect="reject") + results("p", check, expect="reject")
    assert claims.proposed(given, frozenset(), frozenset()) == {"tensors", check}


def test_files_of_gigabytes_are_never_proposed():
    huge = bundled_cases()["tensor/archive/all-past-4-gib"]
    given = (
        results("p") + results("ppp", "tensors.zip64") + [Result(huge, Verdict(Outcome.SKIPPED))]
    )
    assert claims.proposed(given, frozenset(), frozenset()) == core_of(["tensors"])


def extended(tmp_path, data):
    (tmp_path / "p.yaml").write_bytes(data)
    return profile_update.extended(tmp_path / "p.yaml", claims=[A], cases=[], known_failures="k")


HEAD = "command: é🔥\nknown_failures: k\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("# end", f"# end\nclaims:\n  - {A}\n"),
        ("...\n", f"claims:\n  - {A}\n...\n"),
        ("claims: # none\nname: n\n", f"claims: # none\n  - {A}\nname: n\n"),
        ("claims:\n- tensors # a\n\n# b\n", f"claims:\n- tensors # a\n- {A}\n\n# b\n"),
        ("claims: [tensors] # a\n", f"claims: [tensors, {A}] # a\n"),
        ("claims: [\n  tensors,\n]\n", f"claims: [\n  tensors,\n  {A},\n]\n"),
        ("claims: [] # a\n", f'claims: ["{A}"] # a\n'),
        ("claims: ~\n", f'claims: ["{A}"]\n'),
        ("claims: tensors, read.* # a\n", f'claims: ["tensors", "read.*", "{A}"] # a\n'),
        ("claims: |\n  tensors\nname: n\n", f'claims: ["tensors", "{A}"]\nname: n\n'),
        (
            "optional:\n  check: c\n  features: [read.id]\n",
            f"optional:\n  check: c\n  features: [read.id]\nclaims:\n  - {A}\n",
        ),
    ],
)
@pytest.mark.parametrize(
    ("line_end", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-8-sig"), ("\r\n", "utf-16")]
)
def test_a_profile_keeps_its_layout(tmp_path, before, after, line_end, encoding):
    before, after = (
        (HEAD + text).replace("\n", line_end).encode(encoding) for text in (before, after)
    )
    assert extended(tmp_path, before) == after


def test_a_profile_in_json_stays_json(tmp_path):
    assert json.loads(extended(tmp_path, b'{"command": ["a"], "claims": ["tensors"]}')) == {
        "command": ["a"],
        "claims": ["tensors", A],
        "known_failures": "k",
    }


def test_a_list_that_another_key_shares_is_not_changed(tmp_path):
    with pytest.raises(SetupError, match="without anchors"):
        extended(tmp_path, b"command: a\nclaims: &c [read.id]\noptional: {check: c, features: *c}")


def test_the_manual_from_init_to_merged_shards(suite):
    def commands(page, heading):
        section = (locations.ROOT / "docs" / page).read_text("utf-8").partition(heading)[2]
        return section.partition("```sh\n")[2].partition("```")[0].splitlines()

    lines = commands("adapters.md", "## In ten minutes")
    lines += commands("ci.md", "## Adopting")[1:] + commands("ci.md", "## Shards")
    for line in lines:
        if line.startswith("# Fill in"):  # With the example in its comment.
            adapter = Path("conformance/adapter.py")
            text = re.sub(
                r"    #     |    raise NotImplementedError.*", "    ", adapter.read_text()
            )
            adapter.write_text(text)
            Path("conformance/my_loader.py").write_text(
                "import ptref\n"
                "load = lambda path: {k: t.numpy() for k, t in ptref.load(path).items()}"
            )
        else:
            status, text = command(*line.split()[1:], *["--examples", 0] * ("adopt" in line))
            assert status == 0, text
    assert Path("summary.md").read_text().startswith("### PASS")
