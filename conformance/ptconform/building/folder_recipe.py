"""How a case describes the folder of a distributed checkpoint. docs/cases.md explains each key."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

Parts = tuple[Annotated[int, Meta(ge=1, le=4096)], ...]  # For each dimension, from the first.
Numbers = tuple[int, ...]
Variant = Literal["plain", "ranks", "zstd", "safetensors", "hugging-face"]
FolderHabit = Literal[
    "one-file",
    "file-per-item",
    "reversed",
    "shuffled",
    "stale",
    "unflattened",
    "oldest",
    "strides",
    "protocol-5",
    "nones",
    "channels-last",
    "frames",
]

ANY_TENSOR = "*"


class ItemEdit(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A change to one chunk or value."""

    name: str
    nth: int = 0
    ranks: Numbers | None = None  # Those that write it.
    without: Literal["listing", "place"] | None = None
    offsets: Numbers | None = None
    sizes: Numbers | None = None
    stored: str | None = None  # A line for what the file holds instead.
    whole: str | None = None  # A line for the tensor that its index describes instead.
    file: str | None = None
    transforms: tuple[str, ...] | None = None
    crc: int | None = None  # Of its storage.


class FolderForm(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    split: dict[str, Parts] = field(default_factory=dict)  # By a tensor's name.
    boxes: dict[str, tuple[tuple[Numbers, Numbers], ...]] = field(default_factory=dict)
    variant: Variant = "plain"
    habits: tuple[FolderHabit, ...] = ()
    threads: Annotated[int, Meta(ge=1)] = 1  # The files of a rank, which take the names in turn.
    strays: tuple[str, ...] = ()  # The names of files that are no part of the checkpoint.
    attributes: str | None = None  # A line for a dict that is added to those of the index.
    gap: Annotated[int, Meta(ge=0, le=1 << 40)] = 0  # A hole at the start of each data file.
    edits: tuple[ItemEdit, ...] = ()
    damaged: str = ".metadata"  # The file that the form's `patches` and `cut` are for.


USUAL_FOLDER = FolderForm()
