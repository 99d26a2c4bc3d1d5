"""What the module of a format defines, under the name FORMAT."""

from collections.abc import Callable
from typing import Any, NamedTuple

from ptconform.building.recipe import Form
from ptconform.files.sparse import SparseFile, SparseFolder


class Format(NamedTuple):
    # It takes the value, its form, and the folder that an archive would have.
    build: Callable[[Any, Form, str], SparseFile]
    # The call of PyTorch that writes {value} to {target}. None if PyTorch no longer has one.
    saver: Callable[[Form], str] | None = None
    by_hand: str = "a pickle"  # What a file is called that no line of PyTorch makes.
    holds_module: bool = False
    build_folder: Callable[[Any, Form], SparseFolder] | None = None  # If it is no single file.


def torch_save(form: Form, *options: str) -> str:
    protocol = [f"pickle_protocol={form.protocol}"] * (form.protocol != 2)
    return f"torch.save({', '.join(['{value}', '{target}', *protocol, *options])})"
