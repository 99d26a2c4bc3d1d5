"""Following the release that is installed, for a profile that lists several."""

from ptconform.adapter.profile import Target
from ptconform.adapter.workspace import Workspace
from ptconform.errors import SetupError
from ptconform.run.known_failures import KnownFailures


def installed(target: Target, known: KnownFailures) -> tuple[Target, KnownFailures]:
    """The claims and the known failures of the first release whose check passes."""
    names = tuple(release.name for release in target.releases)
    known.check_releases(names)
    if not names:
        return target, known
    with Workspace() as workspace:
        if target.prepare:  # A check may need what it builds.
            workspace.prepare(target.prepare)
        for release in target.releases:
            if release.check is None or workspace.succeeds(release.check):
                return target.for_release(release), known.on_release(release.name, names)
    raise SetupError(f"{target.profile}: the check of no release passes ({', '.join(names)})")
