"""Writing what was found to the profile, its known failures and its own cases."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

from ptconform.adapter import profile_update
from ptconform.adapter.profile import Target
from ptconform.adoption.plan import Plan
from ptconform.cases import saving
from ptconform.catalog.features import all_features, core_of, with_core
from ptconform.files.atomic import replace_file
from ptconform.run import known_failures_update, stability
from ptconform.run.known_failures import KnownFailures
from ptconform.run.session import Settings

_KNOWN_FAILURES = "known-failures.yaml"
_FOUND = "found-cases"


@dataclass(frozen=True)
class Files:
    profile: Path
    known_failures: Path
    found: Path  # The folder for the failures of properties.

    @classmethod
    def of(cls, profile: Path, target: Target) -> "Files":
        known = target.known_failures or profile.parent / _KNOWN_FAILURES
        return cls(profile, known, profile.parent / _FOUND)


def new_claims(target: Target, plan: Plan) -> list[str]:
    """What the profile has yet to say. An op speaks for its core."""
    claims = plan.baseline.run.claims
    implied = {name for name in core_of(claims) if all_features()[name].op != name}
    return [name for name in all_features() if name in claims - with_core(target.claims) - implied]


def check(files: Files, target: Target) -> None:
    """Before the run, so that a profile that cannot be edited does not cost its time."""
    profile_update.extended(
        files.profile,
        claims=["tensors"],
        cases=[_FOUND],
        known_failures=_KNOWN_FAILURES,
        release=target.release,
    )


def record(
    files: Files,
    target: Target,
    known: KnownFailures,
    plan: Plan,
    settings: Settings,
    levels: list[str],
) -> KnownFailures:
    known_failures_update.check_unchanged(files.known_failures, known)
    excluded = [each for each in plan.exclusions if each.kind]
    is_listed = os.path.realpath(files.found) in map(os.path.realpath, target.cases)
    profile = profile_update.extended(
        files.profile,
        claims=levels + new_claims(target, plan),
        cases=[_FOUND] if excluded and not is_listed else [],
        known_failures=_KNOWN_FAILURES,
        release=target.release,
    )
    entries, run = dict(plan.baseline.entries), plan.baseline.run
    results = list(run.results)
    # As a case and its known failure, so that fixing the fault takes the exclusion away too.
    for each in excluded:
        result = each.finding.result
        path = saving.save(result.case, files.found, f"Found by {each.finding.property.id}.")
        entry = known_failures_update.unexplained(result)
        name = f"found/{path.stem}"
        entries[name] = replace(entry, excludes=(str(each.kind),))
        results.append(replace(result, case=msgspec.structs.replace(result.case, id=name)))
    cases = {result.case.id: result.case for result in results}
    claiming = replace(target, claims=run.claims)
    entries = stability.confirmed(entries, known, cases, claiming, settings)
    updated = known_failures_update.write(files.known_failures, known, entries, results, full=True)
    if profile != files.profile.read_bytes():
        replace_file(files.profile, profile)
    return updated
