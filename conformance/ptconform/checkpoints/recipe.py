"""How a case describes the file around a value. With no key, it is as torch.save writes it.

docs/cases.md explains each key.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from ptconform.archives.recipe import Archive, Data, Patch

Habit = Literal[
    "python2",
    "no-memo",
    "scattered-memo",
    "wide",
    "one-by-one",
    "marked",
    "small-frames",
    "unframed",
]
Codec = Literal["gzip", "bz2", "xz"]
AS_PYTORCH = Archive()
ALL_OTHERS = "*"  # Among an archive's records, it stands for those of the checkpoint.


class Form(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    format: Literal["zip", "legacy", "tar"] = "zip"
    protocol: Annotated[int, Meta(ge=1, le=5)] = 2
    habits: tuple[Habit, ...] = ()
    keys: tuple[str | int, ...] = ()
    big_endian: bool = False
    archive: Archive = AS_PYTORCH
    renamed: dict[str, str] = field(default_factory=dict)
    without: tuple[str, ...] = ()  # Records, or members of a tar file.
    header: tuple[str, str, str] | None = None  # The first three pickles of a legacy stream.
    listed: tuple[int, ...] | None = None  # Which storages it lists and holds, by first use.
    stray_key: bool = False
    counts: dict[int, int] = field(default_factory=dict)
    compress: Codec | None = None
    patches: tuple[Patch, ...] = ()
    cut: int | None = None
    suffix: Data | None = None
    replace_with: Data | None = None
    capture: str | None = None  # Its bytes are those of this captured file.


AS_SAVED = Form()
