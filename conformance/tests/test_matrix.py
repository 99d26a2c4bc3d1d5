"""The matrix command: whom it blames, what it writes, and its page in a browser."""

import json
import os
import re
import shlex
import subprocess
import sys
from html import unescape

import pytest
from markdown_it import MarkdownIt

import chromium
from ptconform import __version__, locations
from ptconform.catalog.features import all_features
from ptconform.catalog.rules import all_rules
from ptconform.reports.matrix import columns, groups, markdown, page, table

HOSTILE = '<img src=x onerror="alert(1)">|`*a*` [b](c) &amp; \x1b[2J\u202e\ud800\n# d --> {{ 7*7 }}'
SHOWN = HOSTILE.encode("unicode_escape").decode()


def cases(count, outcome, features="", **more):
    """The features are those of `tensors`, without the prefix."""
    needs = ["tensors", *(f"tensors.{name}" for name in features.split())]
    case = {"op": "tensors", "outcome": outcome, "rules": ["VIEW-STRIDES"], "features": needs}
    case |= {"expect": "accept", "standing": "ok", "seconds": 0}
    return [case | more] * count


def report(path, listed, **more):
    numbered = [{"id": f"made/{number}"} | case for number, case in enumerate(listed)]
    document = {"format": 1, "suite": __version__, "implementation": path.stem, "full": True}
    document |= {"strict": False, "claims": ["tensors"], "features": {}, "cases": numbered}
    path.write_text(json.dumps(document | {"gate": {"passed": True, "problems": []}} | more))
    return path


def matrix_of(*paths):
    return table.build(columns.load([str(path) for path in paths]))


def cells_of(text):
    """Each row of each table, as a reader of the Markdown sees it."""
    html = MarkdownIt("commonmark").enable("table").render(text)
    rows = (re.findall("<t[hd]>(.*)</t[hd]>", row) for row in html.split("<tr>")[1:])
    return {unescape(name): list(map(unescape, cells)) for name, *cells in rows}


def blamed(tmp_path, listed, **more):
    text = markdown.render(matrix_of(report(tmp_path / "a.json", listed, **more)), compact=False)
    return {
        name.removeprefix("tensors."): re.sub("</?strong>", "", cell)
        for name, (cell,) in cells_of(text).items()
        if name in all_features()
    }


CORE = cases(5, "pass")
OF_VALUES = {"op": "read_value", "features": ["read_value", "tensors.sparse"]}
BLAME = {
    "a working feature is not blamed for a broken one": (
        cases(4, "pass", "views") + cases(9, "wrong-value", "views strides"),
        {"views": "4 passed", "strides": "9 wrong"},
    ),
    "nor is a rare one that is only seen beside it": (
        cases(1, "pass", "legacy") + cases(9, "crash", "legacy") + cases(2, "crash", "legacy tar"),
        {"legacy": "11 crashed, 1 passed", "tar": "2 undecided"},
    ),
    "explained failures do not draw in others": (
        cases(9, "wrong-value", "views strides")
        + cases(9, "pass", "views")
        + cases(3, "pass", "flags")
        + cases(1, "wrong-value", "views flags"),
        {"views": "9 passed", "strides": "9 wrong", "flags": "1 wrong, 3 passed"},
    ),
    "features that cannot be told apart share the blame": (
        cases(2, "wrong-value", "views strides"),
        {"views": "2 wrong", "strides": "2 wrong"},
    ),
    "refusals do not explain wrong data": (
        cases(9, "unsupported", "tar")
        + cases(2, "wrong-value", "flags")
        + cases(1, "wrong-value", "flags tar"),
        {"tar": "9 refused", "flags": "3 wrong"},
    ),
    "a validation that is not made is no refusal": (
        cases(1, "unsupported", "check.crc", expect="reject", unchecked=True)
        + cases(1, "unsupported", "inert", expect="either", unchecked=True)
        + cases(1, "inconclusive", "check.tar", expect="reject"),
        {"check.crc": "1 unchecked", "inert": "1 unchecked", "check.tar": "1 undecided"},
    ),
    "an op that is lacking says nothing of its files": (
        [*cases(1, "pass", "sparse"), cases(1, "unsupported")[0] | OF_VALUES],
        {"sparse": "1 passed", "read_value": "no op"},
    ),
    "an op that fails on a file that loads has the blame": (
        [*cases(1, "pass", "sparse"), cases(1, "wrong-value")[0] | OF_VALUES],
        {"sparse": "1 passed", "read_value": "1 wrong"},
    ),
}


@pytest.mark.parametrize("name", BLAME)
def test_blame(tmp_path, name):
    listed, expected = BLAME[name]
    assert blamed(tmp_path, CORE + listed) == {"tensors": "5 passed"} | expected


def test_an_unsupported_case_counts_for_what_is_not_claimed(tmp_path):
    listed = CORE + cases(1, "unsupported", "views tar") + cases(5, "pass", "tar")
    found = blamed(tmp_path, listed, claims=["tensors", "tensors.views"])
    assert (found["views"], found["tar"]) == ("1 undecided", "1 refused, 5 passed")


def test_a_broken_core_takes_all_blame(tmp_path):
    found = blamed(tmp_path, cases(1, "wrong-value") + cases(3, "wrong-value", "views"))
    assert found == {"tensors": "4 wrong", "views": "3 undecided"}


def test_every_feature_has_a_group_and_every_group_a_feature():
    assert {*map(groups.group_of, all_features())} == set(groups.titles()) - {groups.OTHER}


def test_no_op_or_format_loses_its_named_group():
    """It would get a row under its id, as a new one does, and so pass the test above."""
    formats = ("legacy", "tar", "script", "lite", "flatbuffer", "cpp-pickle")
    both_ways = ("value", "stream", "module", "cpp", "records")
    named = {"read_lazily", "write_flatbuffer", *(f"tensors.{name}" for name in formats)}
    named |= {f"{verb}_{what}" for verb in ("read", "write") for what in both_ways}
    assert named <= all_features().keys()
    assert not named & set(groups.titles())


def test_parts_of_runs_and_other_suites_are_marked(tmp_path):
    newer = cases(1, "wrong-value", "teleport", rules=["NEW-RULE"], broken_rule="NEWER-RULE")
    ended = {"passed": False, "problems": ["the run ended early: no reply"]}
    matrix = matrix_of(
        report(tmp_path / "a.json", CORE + newer, suite="9.0"),
        report(tmp_path / "b.json", CORE[:2], full=False, gate=ended),
        report(tmp_path / "c.json", CORE[:1], full=False, shard=[2, 3]),
    )
    text = markdown.render(matrix, compact=False)
    assert cells_of(text)["tensors"] == ["5 passed", "2 passed, 3 not run", "1 passed, 4 not run"]
    assert cells_of(text)["tensors.teleport"] == ["<strong>1 wrong</strong>", *["not run"] * 2]
    html = page.render(matrix, "")
    for note in ("run by ptconform 9.0", "with 2 cases; the run ended early", "shard 2 of 3"):
        assert note in text
        assert note in html
    assert "<dd>NEWER-RULE NEW-RULE" in html


def test_the_manual_with_real_reports(ptconform, tmp_path):

    (tmp_path / "README.md").write_text(f"{markdown.START}\n{markdown.END}\n")
    (tmp_path / "adapter.py").write_text(
        "import json, sys\n"
        "for line in sys.stdin:\n"
        "    print(json.dumps({'id': json.loads(line)['id'], 'tensors': []}), flush=True)\n"
    )
    only = ("--only", "tensor/view/column*", "--only", "tensor/basic/one-tensor")
    for name, target in (("torch", ()), ("mine", ("--", sys.executable, "adapter.py"))):
        made = ptconform("run", *only, *target).report
        (tmp_path / f"{name}.json").write_text(json.dumps(made))
    manual = (locations.ROOT / "docs" / "matrix.md").read_text("utf-8")
    for line in re.findall("(?m)^ptconform (matrix .*)", manual):
        assert ptconform(*shlex.split(line, comments=True)).status == 0
    count = len(made["cases"])
    rows = cells_of((tmp_path / "README.md").read_text("utf-8"))
    assert rows["Features"] == ["PyTorch 2.13.0", "mine 0.4"]
    assert rows["All cases"] == [f"{count} passed", f"<strong>{count} wrong</strong>"]
    assert "tensors" not in rows
    assert "reshape(3, 4)[:, 1:3]" in (tmp_path / "matrix.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("answer", "cell"),
    [("{'value': call['values'][0]}", "1 unchecked"), ("{'unsupported': 'no'}", "1 refused")],
)
def test_a_real_judge_tells_a_bad_file_taken_from_a_lacking_call(ptconform, tmp_path, answer, cell):
    case = "container/version/too-new"
    (tmp_path / "adapter.py").write_text(
        "import json, sys\n"
        f"results = [{answer} for call in json.load(open(sys.argv[1]))['calls']]\n"
        "for line in sys.stdin:\n"
        "    print(json.dumps({'id': json.loads(line)['id'], 'results': results}), flush=True)\n"
    )
    adapter = (sys.executable, "adapter.py", locations.GOLDEN / f"{case}.json")
    done = ptconform("run", "--only", case, "--claim", "read_records", "--", *adapter)
    assert set(done.outcomes.values()) == {"unsupported"}
    text = markdown.render(matrix_of(tmp_path / "report.json"), compact=False)
    assert cells_of(text)["read.check.version"] == [cell]


def test_names_of_columns(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("a.json", "k=v.json"):
        report(tmp_path / name, CORE, implementation="same")
    found = columns.load(["a.json", "k=v.json", "load(mmap=True) 2=k=v.json"])
    assert [each.name for each in found] == [
        "same (a.json)",
        "same (k=v.json)",
        "load(mmap=True) 2",
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("empty", "the file is empty"),
        ("notes.md", "expected a report"),
        ("newer", "needs a newer ptconform"),
        ("properties", "is from `ptconform properties`"),
        ("none", "has no case"),
        ("twice", "is listed twice"),
        ("x=missing", "cannot read missing"),
        ("x=", "expected REPORT or NAME=REPORT"),
        (".", "cannot read ."),
        ("good good", "two columns are named"),
        ("good --op tensor", "did you mean tensors?"),
        ("good --html none", "not an earlier matrix"),
        ("good --html new --markdown notes.md", "does not have one matrix to replace"),
        ("good --html notes.md --markdown new", "not an earlier matrix"),
        ("good --html new --markdown ./new", "the same file"),
        ("good --html good/new", "cannot write"),
    ],
)
def test_bad_input_changes_nothing(ptconform, tmp_path, arguments, message):
    (tmp_path / "empty").touch()
    (tmp_path / "notes.md").write_text(f"Mine\n{markdown.START}\nand mine")
    made = {"good": {}, "newer": {"format": 99}, "properties": {"seed": 0}, "none": {"cases": []}}
    for name, more in made.items():
        report(tmp_path / name, CORE, **more)
    report(tmp_path / "twice", cases(2, "pass", id="a/b"))
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    done = ptconform("matrix", *arguments.split())
    assert (done.status, message in done.text) == (2, True), done.text
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_an_earlier_matrix_is_replaced_and_the_text_around_it_kept(ptconform, tmp_path):
    around = f"\xff before\r\n{markdown.START}\r\n%s{markdown.END}\r\nafter".encode("latin-1")
    (tmp_path / "m.md").write_bytes(around % b"old\r\n")
    report(tmp_path / "a", CORE)
    for name in ("first", "second"):
        assert ptconform("matrix", f"{name}=a", "--markdown", "m.md", "--html", "m").status == 0
    inner = "".join(ptconform("matrix", "second=a").text.splitlines(keepends=True)[1:-1])
    assert (tmp_path / "m.md").read_bytes() == around % inner.replace("\n", "\r\n").encode()
    assert '<th scope="col">second' in (tmp_path / "m").read_text("utf-8")


def test_a_closed_pipe_ends_it_quietly(tmp_path):
    command = [sys.executable, "-m", "ptconform", "matrix", report(tmp_path / "a", CORE)]
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, check=False)
    os.close(writing)
    assert done.stderr == b""


@pytest.fixture
def hostile(tmp_path):
    texts = dict.fromkeys(("id", "op", "detail", "known_reason", "broken_rule"), HOSTILE)
    odd = cases(1, "crash")[0] | texts | {"features": [HOSTILE], "rules": [HOSTILE]}
    return matrix_of(report(tmp_path / "a", [odd], implementation=HOSTILE, suite=HOSTILE))


def test_text_stays_text_in_markdown(hostile):
    text = markdown.render(hostile, compact=False)
    assert cells_of(text)["Feature"] == [SHOWN]
    assert cells_of(text)[SHOWN] == ["<strong>1 crashed</strong>"]
    assert text.replace("\n", "").isprintable()
    assert not re.search("<(img|a|code|h1)", MarkdownIt("commonmark").render(text))


@pytest.mark.slow
def test_ten_full_reports_make_a_page_whose_links_all_lead_somewhere(tmp_path):
    """At its largest: most cases fail, each with a long story."""
    names = [name for name, each in all_features().items() if each.op == "tensors"]
    outcomes = ["wrong-value", "unsupported", "crash", "pass"]
    rules = list(all_rules())
    listed = [
        cases(1, outcomes[n % 4], detail=f"{n} " * 200, rules=[rules[n % len(rules)]])[0]
        | {"id": f"tensor/some-topic/the-case-{n}", "features": [names[n % 89], names[n % 53]]}
        for n in range(3000)
    ]
    path = report(tmp_path / "a", listed)
    html = page.render(matrix_of(*(f"loader {n}={path}" for n in range(10))), "")
    assert len(html.encode()) < 6_000_000
    ids = re.findall(r'<[^<>]* id="([^"]*)"', html)
    links = set(re.findall(r'<a [^<>]*href="(?!https:)([^"]*)"', html))
    assert len(ids) == len(set(ids))
    assert {f"#{name}" for name in rules} < links <= {f"#{name}" for name in ids}


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    with chromium.started(tmp_path_factory.mktemp("profile")) as started:
        yield started


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    wrong = cases(2, "wrong-value", "views strides", detail="w[1]: expected 6.0, got 4.0")
    others = cases(1, "crash", "tar") + cases(1, "false-accept", "check.crc")
    listed = CORE + cases(3, "pass", "views") + wrong + others + cases(1, "unsupported", "sparse")
    sound = [case | {"outcome": "pass"} for case in listed]
    matrix = matrix_of(report(folder / "mine", listed), report(folder / "sound", sound))
    (folder / "m.html").write_text(page.render(matrix, "Title"), "utf-8")
    return (folder / "m.html").as_uri()


OPEN = """[...document.querySelectorAll('.panel')]
  .filter(panel => panel.checkVisibility()).map(panel => panel.innerText)"""


@pytest.mark.tools
@pytest.mark.parametrize("scripts", [True, False])
def test_a_cell_opens_its_cases_and_a_case_its_rule(browser, address, scripts):
    browser.open(address, scripts=scripts)
    assert browser.value(OPEN) == []
    assert [each["request"]["url"] for each in browser.seen("Network.requestWillBeSent")] == [
        address
    ]
    browser.click("td.wrong a")
    assert browser.value("document.querySelector(':target').innerText").startswith("Views")
    browser.click("td.wrong a[id]")
    (text,) = browser.value(OPEN)
    assert "mine: tensors.strides" in text
    assert text.count("expected 6.0, got 4.0") == 2
    browser.click(":target dd a")
    (text,) = browser.value(OPEN)
    assert all_rules()["VIEW-STRIDES"].sentence in text
    assert (
        0 <= browser.value("document.getElementById('VIEW-STRIDES').getClientRects()[0].top") < 99
    )
    browser.click(".panel:has(:target) .close")
    assert browser.value(OPEN) == []
    browser.click("td.passed a[id]")
    assert browser.value(OPEN)[0].count("passed") == 10
    assert browser.seen("Log.entryAdded") + browser.seen("Runtime.exceptionThrown") == []


@pytest.mark.tools
@pytest.mark.parametrize("scripts", [True, False])
def test_the_keyboard_alone(browser, address, scripts):
    def focus_after(*keys):
        for key in keys:
            browser.press(key)
        return browser.value("document.activeElement.innerText")

    browser.open(address, scripts=scripts)
    assert any(focus_after("Tab") == "tensors.strides" for _ in range(60))
    assert "2 wrong" in focus_after("Tab")
    assert focus_after("Enter", "Tab") == "Close"
    assert "2 wrong" in focus_after("Enter")
    if scripts:
        assert focus_after("Enter", "Tab", "Tab", "Tab") == "VIEW-STRIDES"
        assert "2 wrong" in focus_after("Enter", "Escape")
        assert browser.value(OPEN) == []
        assert "2 passed" in focus_after("ArrowRight")


COLOURS = """[...document.querySelectorAll('main :is(a, b, p, span)')].map(each => {
  let behind = each;
  while (getComputedStyle(behind).backgroundColor === 'rgba(0, 0, 0, 0)')
    behind = behind.parentNode;
  return [getComputedStyle(each).color, getComputedStyle(behind).backgroundColor];
})"""


def luminance(colour):
    parts = [int(part) / 255 for part in re.findall(r"\d+", colour)]
    linear = [x / 12.92 if x <= 0.04045 else ((x + 0.055) / 1.055) ** 2.4 for x in parts]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.tools
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_contrast(browser, address, scheme):
    browser.open(address, scheme=scheme)
    pairs = [[luminance(colour) + 0.05 for colour in pair] for pair in browser.value(COLOURS)]
    assert (pairs[0][1] > 0.5) == (scheme == "light")
    assert min(max(pair) / min(pair) for pair in pairs) >= 4.5


@pytest.mark.tools
def test_text_stays_text_in_the_page(browser, hostile, tmp_path):
    (tmp_path / "m.html").write_text(page.render(hostile, HOSTILE), "utf-8")
    browser.open((tmp_path / "m.html").as_uri())
    browser.click("td.crashed a[id]")
    assert browser.value("[document.title, document.images.length]") == [SHOWN, 0]
    assert browser.value(OPEN)[0].count(SHOWN) == 5
