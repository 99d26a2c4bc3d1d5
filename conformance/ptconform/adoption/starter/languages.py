"""What differs between the languages of adapters. Each has a folder of templates."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Language:
    adapter: str  # The file with the function to fill in.
    profile: tuple[str, ...]  # Its lines of the profile.
    image: str  # For GitLab. It must have Python 3.11 or later among its packages.
    github_steps: tuple[str, ...] = ()
    install: str = ""  # How CI installs the loader.
    flags: tuple[str, ...] = ()  # For ptconform in CI, where it has a Python of its own.
    # Further files, each with the file, if any, that makes it needless from a folder above.
    others: dict[str, str | None] = field(default_factory=dict)
    builds_on: str | None = None  # The language that has the templates of those files.


LANGUAGES = {
    "python": Language(
        adapter="adapter.py",
        profile=(
            'command: ["{python}", adapter.py]  # The Python that runs ptconform, or --python EXE.',
            "env:",
            '  PYTHONHASHSEED: "0"  # So that a fault shows in the same way in every run.',
            "  # PYTHONPATH: ..  # If your code is in the folder above, and is not installed.",
        ),
        image="python:3.11",
        github_steps=("- uses: actions/setup-python@v7", '  with: {python-version: "3.11"}'),
        install="python -m pip install .",
        flags=("--python", "python"),
    ),
    "javascript": Language(
        adapter="adapter.mjs",
        profile=("command: [node, adapter.mjs]",),
        image="node:22-bookworm",
        github_steps=(
            "- uses: actions/setup-node@v7",
            # Its cache is on by default for npm, and fails a project that has no lock file.
            '  with: {node-version: "22", package-manager-cache: false}',
        ),
        install="if [ -f package.json ]; then npm install && npm run build --if-present; fi",
    ),
    "rust": Language(
        adapter="adapter.rs",
        profile=(
            "prepare: [cargo, build, --quiet, --release, --target-dir, target]",
            "command: [./target/release/adapter]",
        ),
        image="rust:1-bookworm",
        others={"Cargo.toml": None, ".gitignore": None},
    ),
    "go": Language(
        adapter="adapter.go",
        profile=(
            "prepare: [go, build, -o, adapter.exe, .]  # Windows needs the suffix.",
            "command: [./adapter.exe]",
        ),
        image="golang:1-bookworm",
        github_steps=("- uses: actions/setup-go@v7", "  with: {go-version: stable}"),
        # Within the loader's own module, the adapter can import it as it is.
        others={"go.mod": "go.mod", ".gitignore": None},
    ),
    "c": Language(
        adapter="adapter.c",
        profile=(
            "# Add your sources, -I and -l here. Windows needs the suffix.",
            "prepare: [cc, -O2, -o, adapter.exe, adapter.c]",
            "command: [./adapter.exe]",
        ),
        image="gcc:14-bookworm",
        others={"protocol.h": None, ".gitignore": None},
    ),
    "c++": Language(
        adapter="adapter.cpp",
        profile=(
            "# Add your sources, -I and -l here. Windows needs the suffix.",
            "prepare: [c++, -std=c++17, -O2, -o, adapter.exe, adapter.cpp]",
            "command: [./adapter.exe]",
        ),
        image="gcc:14-bookworm",
        others={"protocol.h": None, ".gitignore": None},
        builds_on="c",
    ),
}
