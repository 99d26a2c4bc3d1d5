"""Writing what was found to the profile, its known failures and its own cases."""

import os
from dataclasses import replace
from pathlib import Path

import msgspec

from ptconform.adapter import profile_update
from ptconform.adapter.profile import Target
from ptconform.adoption.plan import Adoption, Plan
from ptconform.cases import saving
from ptconform.catalog.features import all_features, core_of, with_core
from ptconform.files.atomic import replace_file
from ptconform.run import known_failures_update, stability
from ptconform.run.known_failures import KnownFailures

_KNOWN_FAILURES = "known-failures.yaml"
_FOUND = "found-cases"


def known_failures_path(profile: Path, target: Target) -> Path:
    return target.known_failures or profile.parent / _KNOWN_FAILURES


def new_claims(target: Target, plan: Plan) -> list[str]:
    """What the profile has yet to say. An op speaks for its core."""
    claims = plan.run.claims
    implied = {name for name in core_of(claims) if all_features()[name].op != name}
    return [name for name in all_features() if name in claims - with_core(target.claims) - implied]


def check(profile: Path, target: Target) -> None:
    """Before the run, so that a profile that cannot be edited does not cost its time."""
    _extended(profile, target, ["tensors"], [_FOUND])


def record(profile: Path, adoption: Adoption, plan: Plan, levels: list[str]) -> KnownFailures:
    target, known = adoption.target, adoption.known
    known_path, found = known_failures_path(profile, target), profile.parent / _FOUND
    known_failures_update.check_unchanged(known_path, known)
    is_listed = os.path.realpath(found) in map(os.path.realpath, target.cases)
    folders = [_FOUND] if plan.excluded and not is_listed else []
    extended = _extended(profile, target, levels + new_claims(target, plan), folders)
    entries, results = dict(plan.entries), list(plan.run.results)
    # As a case and its known failure, so that fixing the fault takes the exclusion away too.
    for kind, result in plan.excluded.items():
        name = f"found/{saving.save(result.case, found, f'Found by {result.case.id}.').stem}"
        entries[name] = replace(known_failures_update.unexplained(result), excludes=(kind,))
        results.append(replace(result, case=msgspec.structs.replace(result.case, id=name)))
    cases = {result.case.id: result.case for result in results}
    claiming = replace(target, claims=plan.run.claims)
    entries = stability.confirmed(entries, known, cases, claiming, adoption.settings)
    updated = known_failures_update.write(known_path, known, entries, results, full=True)
    if extended != profile.read_bytes():
        replace_file(profile, extended)
    return updated


def _extended(profile: Path, target: Target, claims: list[str], cases: list[str]) -> bytes:
    return profile_update.extended(
        profile, claims=claims, cases=cases, known_failures=_KNOWN_FAILURES, release=target.release
    )
