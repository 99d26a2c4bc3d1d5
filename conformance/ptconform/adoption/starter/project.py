"""Making the files of a new adapter, and writing all of them or none."""

import contextlib
import json
import os
import re
import shlex
from dataclasses import dataclass
from pathlib import Path

import jinja2

from ptconform.adoption.starter.languages import LANGUAGES
from ptconform.errors import SetupError
from ptconform.quoting import plain


@dataclass(frozen=True)
class Service:
    file: str  # From the repository's root.
    placeholder: str  # For where the suite is, which only its user knows.
    pattern: str
    expected: str


@dataclass(frozen=True)
class Role:
    name: str
    function: str  # The one to fill in.
    first_case: str


LOADER = Role("loader", "load", "tensor/basic/one-tensor")
WRITER = Role("writer", "save", "save/basic/flat-dict")

SERVICES = {
    "github": Service(
        ".github/workflows/conformance.yml",
        "OWNER/REPOSITORY@COMMIT",
        r"[\w.-]+/[\w./-]+@[\w./+-]+|\./[\w./-]*",
        "OWNER/REPOSITORY@COMMIT, or ./FOLDER for a copy within your repository",
    ),
    "gitlab": Service(
        ".gitlab/conformance.yml",
        "git+REPOSITORY_URL@COMMIT",
        r"[^\s-][ -~]*",
        "what pip can install, such as git+REPOSITORY_URL@COMMIT",
    ),
}


def repository_root() -> Path:
    """That of the current folder, or else that folder itself."""
    here = Path.cwd()
    return next((each for each in (here, *here.parents) if (each / ".git").exists()), here)


def shown(path: Path, start: Path = Path()) -> str:
    """Relative to `start`, unless it is on another drive."""
    is_near = path.absolute().drive.lower() == start.absolute().drive.lower()
    return os.path.relpath(path, start) if is_near else str(path)


def files(
    language_name: str,
    folder: Path,
    root: Path,
    service: str | None,
    suite: str | None,
    role: Role = LOADER,
) -> dict[Path, str]:
    """The adapter comes first, and the file for CI, if there is one, last."""
    language, folder = LANGUAGES[language_name], Path(os.path.realpath(folder))
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
        undefined=jinja2.StrictUndefined,
        keep_trailing_newline=True,
        trim_blocks=True,
    )
    templates.filters["quoted"] = lambda text: json.dumps(plain(text), ensure_ascii=False)
    values = {
        "language": language,
        "name": root.name or role.name,
        "role": role.name,
        "function": role.function,
        "writer": role is WRITER,
        "root": Path(shown(root, folder)).as_posix(),
    }
    others = [
        name
        for name, unless in language.others.items()
        if not (unless and any((each / unless).exists() for each in (folder, *folder.parents)))
    ]
    sources = {folder / language.adapter: f"{language_name}/{language.adapter}"}
    for name in others:
        sources[folder / name] = f"{language.builds_on or language_name}/{name.lstrip('.')}"
    sources |= {folder / name: name for name in ("profile.yaml", "known-failures.yaml")}
    if service:
        sources[root / SERVICES[service].file] = f"{service}.yml"
        values["suite"] = _suite(SERVICES[service], suite)
        values["arguments"] = shlex.join([_profile_from(root, folder), *language.flags])
    return {
        path: templates.get_template(f"{name}.jinja").render(values)
        for path, name in sources.items()
    }


def write(contents: dict[Path, str]) -> None:
    blocking = [path for path in contents if os.path.lexists(path)]
    blocking += [
        each
        for path in contents
        for each in path.parents
        if os.path.lexists(each) and not each.is_dir()
    ]
    if blocking:
        names = ", ".join(dict.fromkeys(map(shown, blocking)))
        raise SetupError(
            f"in the way, so nothing was written: {names}\n"
            "Name another folder for the adapter, or keep the CI that you have with --ci none."
        )
    with contextlib.ExitStack() as undo:
        for path, text in contents.items():
            try:
                for each in reversed(path.parents):
                    if not each.exists():
                        each.mkdir()
                        undo.callback(each.rmdir)
                with path.open("xb") as file:  # Not even a file that has just appeared is lost.
                    undo.callback(path.unlink)
                    file.write(text.encode())
            except OSError as error:
                message = f"cannot write {shown(path)}: {error.strerror}"
                raise SetupError(f"{message}; nothing was written") from None
        undo.pop_all()


def _suite(service: Service, suite: str | None) -> str:
    if suite is not None and not re.fullmatch(service.pattern, suite, re.ASCII):
        raise SetupError(f"--suite: expected {service.expected}, got {suite}")
    return suite or service.placeholder


def _profile_from(root: Path, folder: Path) -> str:
    if not folder.is_relative_to(root):
        raise SetupError(
            f"{folder} lies outside {root}, where CI could not find it; "
            "run this in your repository, or pass --ci none"
        )
    path = (folder / "profile.yaml").relative_to(root).as_posix()
    if "${{" in path or plain(path) != path:  # No quoting keeps GitHub from evaluating the first.
        raise SetupError(f"a workflow cannot name {path}; choose another folder")
    return f"./{path}" if path.startswith("-") else path
