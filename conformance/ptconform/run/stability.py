"""Finding out whether wrong data is the same on every try, before its hash is recorded."""

from collections.abc import Mapping
from dataclasses import replace

from ptconform.adapter.profile import Target
from ptconform.adapter.workspace import Launch
from ptconform.ops.interface import Case
from ptconform.run.known_failures import RECORDABLE, VARIES, KnownFailure, KnownFailures
from ptconform.run.results import Result
from ptconform.run.runner import run_cases
from ptconform.run.session import Settings, open_session
from ptconform.verdict import WITH_DATA

# Stray memory is often zeros on every try. With these, glibc and macOS fill it with other bytes.
_TRIES = ({"MALLOC_PERTURB_": "85", "MallocPreScribble": "1"}, {"MALLOC_PERTURB_": "170"})

# A bad file under these rules points to data that it does not hold. What a loader finds in its
# place can be the same on every try, and yet differ on the next machine.
PAST_THE_DATA = frozenset({
    "CPP-DTYPE", "FLAT-BOUNDS", "FLAT-INCOMPLETE", "FLAT-MALFORMED", "FLAT-REFS", "FLAT-VIEW",
    "LEGACY-DAMAGED", "LEGACY-UNLISTED", "LEGACY-VIEW-BOUNDS", "READ-BUFFER-SIZE",
    "REBUILD-INDICES", "SCRIPT-BOUNDS", "SCRIPT-INCOMPLETE", "STORAGE-MISSING", "STORAGE-SIZE",
    "STREAM-DAMAGED", "TAR-DAMAGED", "VIEW-BOUNDS", "VIEW-MALFORMED", "ZIP-BOUNDS", "ZIP-INFLATE",
    "ZIP-STORED-SIZE",
})  # fmt: skip


def confirmed(
    entries: Mapping[str, KnownFailure],
    known: KnownFailures,
    cases: Mapping[str, Case],
    target: Target,
    settings: Settings,
) -> dict[str, KnownFailure]:
    """The entries, in which each hash that `known` lacks has come again, or has become VARIES."""
    settled = dict(entries)
    doubtful = []
    for name, entry in entries.items():
        if entry.data and name in known.entries and entry.data == known.entries[name].data:
            continue
        if WITH_DATA.intersection(entry.outcomes) and _is_unsteady(entry, cases[name]):
            settled[name] = replace(entry, data=VARIES)
        elif entry.has_hash:
            doubtful.append(name)
    for environment in _TRIES:
        doubtful = [name for name in reversed(doubtful) if settled[name].has_hash]
        if not doubtful:
            break
        with open_session(_again(target, environment), replace(settings, keep=None)) as session:
            run = run_cases(session, [cases[name] for name in doubtful], cases, lambda _: None)
        results = {result.case.id: result for result in run.results}
        for name in doubtful:
            settled[name] = _after_try(settled[name], results.get(name))
    return settled


def _is_unsteady(entry: KnownFailure, case: Case) -> bool:
    return len(entry.outcomes) > 1 or (case.expect != "accept" and case.rules[0] in PAST_THE_DATA)


def _again(target: Target, environment: Mapping[str, str]) -> Target:
    launch = target.launch
    if isinstance(launch, Launch):
        launch = replace(launch, environment={**environment, **launch.environment})
    return replace(target, launch=launch, prepare=None)


def _after_try(entry: KnownFailure, result: Result | None) -> KnownFailure:
    if result is None:  # The try ended early, so the next update has to find out.
        return replace(entry, data="")
    if result.outcome in entry.outcomes:
        return entry if result.verdict.data == entry.data else replace(entry, data=VARIES)
    seen = (result.outcome,) if result.outcome in RECORDABLE else ()
    return replace(entry, outcomes=entry.outcomes + seen, data=VARIES)
