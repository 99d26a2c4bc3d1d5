"""The report for CI servers. It has a failure exactly when the gate fails."""

import re
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ptconform.files import outputs
from ptconform.quoting import plain
from ptconform.reports.report import Report, explanation
from ptconform.run.gate import Graded

_START = re.compile(r'<\?xml[^>]*>\s*<testsuites [^>]*>\s*<testsuite name="ptconform ')


def render(report: Report) -> bytes:
    root = Element("testsuites")
    suite = SubElement(root, "testsuite", name=plain(f"ptconform {report.implementation}"))
    for each in report.gate.graded:
        _add_case(suite, each, report)
    if report.gate.problems:
        problems = [plain(problem) for problem in report.gate.problems]
        gate = SubElement(suite, "testcase", classname="ptconform", name="gate", time="0")
        SubElement(gate, "failure", type="gate", message=problems[0]).text = "\n".join(problems)
    for element in (root, suite):
        element.set("tests", str(len(suite)))
        element.set("failures", str(len(suite.findall("*/failure"))))
        element.set("errors", "0")
        element.set("skipped", str(len(suite.findall("*/skipped"))))
        element.set("time", f"{report.seconds:.3f}")
    indent(root)
    return bytes(tostring(root, encoding="utf-8", xml_declaration=True)) + b"\n"


def is_earlier(path: Path) -> bool:
    """A CI job may have merged one with the results of other tests."""
    head, tail = outputs.head_and_tail(path)
    is_whole = _START.match(head) and tail.rstrip().endswith("</testsuites>")
    return bool(is_whole) and path.read_bytes().count(b"<testsuite ") == 1


def _add_case(suite: Element, graded: Graded, report: Report) -> None:
    result = graded.result
    group = result.case.id.rpartition("/")[0].replace("/", ".")
    case = SubElement(
        suite, "testcase", classname=group, name=result.case.id, time=f"{result.seconds:.3f}"
    )
    message = plain(f"{result.outcome}: {graded.remark or result.verdict.summary}")
    match graded.tally:
        case "passed":
            pass
        case "failed":
            failure = SubElement(case, "failure", type=result.outcome.value, message=message)
            failure.text = "\n".join(explanation(graded, report.rerun(graded)))
        case "warned":
            SubElement(case, "system-out").text = message
        case "known" if graded.entry:
            _skip(case, plain(f"known {result.outcome}: {graded.entry.reason}"))
        case _:
            _skip(case, message)


def _skip(case: Element, reason: str) -> None:
    """Jenkins shows the attribute, and GitLab the content."""
    SubElement(case, "skipped", message=reason).text = reason
