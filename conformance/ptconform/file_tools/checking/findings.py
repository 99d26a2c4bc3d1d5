"""All that `ptconform check` finds out about one file."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct

from ptconform.file_tools import damage, unverified
from ptconform.file_tools.checking import answers, breaches, distributed, facts, objections
from ptconform.file_tools.opening import OnProgress, OpenedFile, Save
from ptconform.needs import forms, values
from ptconform.writer_rules.breach import Breach
from ptconform.writer_rules.written import Written
from ptref import FormatError

_LISTED_ERRORS = 100  # Of one rule. Of a warning, only the first is listed.


class Finding(Struct, kw_only=True):
    severity: Literal["error", "warning"]
    rule: str
    offset: int | None  # None for a limit, and for damage to a compressed file.
    message: str
    limit: str | None = None  # The one that it is past. Such a file need not be damaged.
    count: int = 1  # With the later ones of its rule that are not listed.


class Needs(Struct):
    features: list[str]
    weights_only: answers.Answers
    mmap: answers.Answers


class CheckResult(Struct, kw_only=True):
    format: str | None
    compression: tuple[str, ...]
    saves: int
    size: int
    findings: list[Finding]
    notes: list[str]  # What could not be verified.
    globals: list[str]  # If it has an error, there may be more past that.
    needs: Needs | None  # None if it has an error, or only its container is checked.

    def count(self, severity: str) -> int:
        return sum(each.count for each in self.findings if each.severity == severity)


def check(opened: OpenedFile, advance: OnProgress = lambda _: None) -> CheckResult:
    errors = [opened.error] if opened.error else []
    warnings: list[Finding] = []
    features: set[str] = set()
    objected: list[objections.Objection] = []
    notes = unverified.notes(opened)
    for save in opened.saves:
        if save.distributed:
            examined = distributed.examine(save.distributed, advance)  # Loading opened no chunk.
            errors += map(save.locate, examined.errors)
            notes += examined.notes
            features |= examined.features
        errors += map(save.locate, damage.find(save, advance))
        parsed = breaches.parse(save) if save.archive else None
        listed = _listed((_warning(each, save) for each in breaches.find(save, parsed)), 1)
        warnings += listed
        if not any(error.limit for error in errors):
            warnings += (_warning(each, save) for each in unverified.missing_data(save, advance))
        if save.has_value and not errors:
            written = parsed if isinstance(parsed, Written) else None
            form = facts.of(opened, save, written, {each.rule for each in listed})
            own = {"tensors", *forms.to_load(form), *values.to_load(save.value)}
            features |= own
            objected += objections.to_save(save, written, own)
    objected += objections.to_file(opened)
    warnings += _warnings_between_saves(opened)
    needs = None
    if not errors and all(save.has_value for save in opened.saves):
        by_mode = (answers.for_mode(mode, objected, features) for mode in ("weights_only", "mmap"))
        needs = Needs(sorted(features), *by_mode)
    return CheckResult(
        format=opened.format,
        compression=opened.codecs,
        saves=len(opened.saves),
        size=opened.size,
        findings=_listed(_distinct(errors), _LISTED_ERRORS) + _listed(warnings, 1),
        notes=notes,
        globals=sorted({str(each) for save in opened.saves for each in save.survey.globals}),
        needs=needs,
    )


def _warning(breach: Breach, save: Save) -> Finding:
    subject = breach.subject.removesuffix(f" at byte {breach.offset}")
    message = breach.detail if subject == "file" else f"{subject}: {breach.detail}"
    offset = save.start + (save.directory_offset if breach.offset is None else breach.offset)
    place = None if save.distributed else offset
    return Finding(severity="warning", rule=breach.rule, offset=place, message=message)


def _warnings_between_saves(opened: OpenedFile) -> Iterator[Finding]:
    starts = [save.start for save in opened.saves if save.archive]
    if len(starts) > 1 and not opened.name.endswith(".distcp"):
        message = f"it has {len(starts)} archives end to end, and torch.load can mix their data"
        yield Finding(severity="warning", rule="FORMAT-RELATIVE", offset=starts[1], message=message)
    if unused := opened.unused:
        message = f"{len(unused)} bytes follow the last save"
        yield Finding(severity="warning", rule="SAVE-LEGACY", offset=unused.start, message=message)


def _distinct(errors: list[FormatError]) -> Iterator[Finding]:
    for (rule, offset, message), e in {(e.rule, e.offset, e.message): e for e in errors}.items():
        yield Finding(severity="error", rule=rule, offset=offset, message=message, limit=e.limit)


def _listed(findings: Iterable[Finding], most: int) -> list[Finding]:
    """The first few of each rule. The last of those counts the rest."""
    kept: list[Finding] = []
    by_rule = defaultdict[str, list[Finding]](list)
    for each in findings:
        if len(same := by_rule[each.rule]) < most:
            same.append(each)
            kept.append(each)
        else:
            same[-1].count += each.count
    return kept
