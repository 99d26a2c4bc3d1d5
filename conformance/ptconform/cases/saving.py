"""Writing a case to a file that the loader reads."""

import hashlib
from pathlib import Path

import msgspec
import yaml

from ptconform.files.atomic import replace_file
from ptconform.ops.interface import Case


class _Dumper(yaml.SafeDumper):
    def choose_scalar_style(self) -> str:
        """In single quotes, a line feed becomes blank lines, which an editor breaks unseen."""
        style: str = super().choose_scalar_style()
        return '"' if style == "'" else style


def save(case: Case, folder: Path, comment: str) -> Path:
    """The id and the file's name come of the content, so no finding replaces another."""
    digest = hashlib.sha256(msgspec.json.encode(case)).hexdigest()[:8]
    name = f"{case.id.partition('/')[2].replace('/', '-')}-{digest}"
    fields = msgspec.json.decode(msgspec.json.encode(case)) | {"id": f"found/{name}"}
    text = yaml.dump(
        {case.op: [fields]}, Dumper=_Dumper, sort_keys=False, default_flow_style=None, width=100
    )
    path = folder / f"{name}.yaml"
    if not path.exists():  # One that exists holds this case, and perhaps a user's notes.
        replace_file(path, f"# {comment}\n{text}".encode())
    return path
