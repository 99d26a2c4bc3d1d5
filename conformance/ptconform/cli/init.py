"""ptconform init"""

from pathlib import Path

import click

from ptconform.adoption.starter import project
from ptconform.adoption.starter.languages import LANGUAGES
from ptconform.adoption.starter.project import SERVICES
from ptconform.errors import SetupError
from ptconform.quoting import plain, shell_line


@click.command("init")
@click.argument("folder", default="conformance", type=click.Path(path_type=Path))
@click.option(
    "--language",
    required=True,
    type=click.Choice(list(LANGUAGES), case_sensitive=False),
    help="That of the adapter.",
)
@click.option("--writer", is_flag=True, help="For code that saves checkpoints, not for a loader.")
@click.option(
    "--ci",
    type=click.Choice([*SERVICES, "none"], case_sensitive=False),
    default="github",
    show_default=True,
    help="The service to write a workflow for.",
)
@click.option(
    "--suite",
    metavar="SOURCE",
    help="Where CI gets ptconform: OWNER/REPOSITORY@COMMIT; for GitLab, what pip can install.",
)
def init_command(*, folder: Path, language: str, writer: bool, ci: str, suite: str | None) -> None:
    """Start an adapter in FOLDER (conformance), with a profile and a CI workflow.

    The adapter has one function to fill in. If any file is in the way, nothing is written.

    \b
      ptconform init --language rust
      ptconform init --language c++ --writer
      ptconform init --language go tests/conformance --ci gitlab
    """
    service = SERVICES.get(ci)
    if suite is not None and service is None:
        raise SetupError("--suite is for the workflow, and --ci none writes none")
    root = project.repository_root()
    role = project.WRITER if writer else project.LOADER
    contents = project.files(language, folder, root, ci if service else None, suite, role)
    project.write(contents)
    paths = [project.shown(path) for path in contents]
    profile = project.shown(folder / "profile.yaml")
    profile = shell_line([f"./{profile}" if profile.startswith("-") else profile])
    steps = [
        f"Fill in {role.function}() in {paths[0]}.",
        f"Try it:         ptconform run {profile} --only {role.first_case}",
        f"Make it green:  ptconform adopt {profile}",
    ]
    if service and not suite:
        steps.append(f"In {paths[-1]}, replace {service.placeholder} with the source of ptconform.")
    if ci == "gitlab":
        steps.append(f"In .gitlab-ci.yml, add: include: {SERVICES[ci].file}")
    lines = [f"wrote {path}" for path in paths]
    lines += ["", *(f"{number}. {step}" for number, step in enumerate(steps, 1))]
    if "--python" in LANGUAGES[language].flags:
        lines += ["", f"If your {role.name} is installed in another Python, add --python EXE."]
    click.echo("\n".join(map(plain, lines)))
