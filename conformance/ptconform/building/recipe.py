"""How a case describes the file around a value. With no key, it is as torch.save writes it.

docs/cases.md explains each key.
"""

from typing import TYPE_CHECKING, Annotated, Any, Literal

from msgspec import Meta, Struct, field

from ptconform.building.archives.recipe import Archive, Data, Patch
from ptconform.building.folder_recipe import USUAL_FOLDER, FolderForm
from ptconform.catalog.features import feature_by_format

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
ModuleHabit = Literal[
    "no-debug",
    "old",
    "debug-handles",
    "early",
    "bytecode-folder",
    "no-sources",
    "unmerged",
    "shared-entries",
    "defaults",
    "vtables-last",
    "newer-fields",
    "root-at-128",
    "unaligned-tables",
    "odd-vtables",
    "unended-strings",
]
ExportHabit = Literal["renumbered", "reformatted", "newer-keys", "one-record"]
if TYPE_CHECKING:
    FormatName = str
else:  # So that a misspelt format is refused at its place in the file.
    FormatName = Literal[tuple(feature_by_format())]
Codec = Literal["gzip", "bz2", "xz"]
AS_PYTORCH = Archive()
ALL_OTHERS = "*"  # Among an archive's records, it stands for those of the checkpoint.


class TableEdit(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """Changes to one table of a flatbuffer, by the names of its fields."""

    table: str
    nth: int = 0
    set: dict[str, Any] = field(default_factory=dict)  # None leaves a field out.
    offsets: dict[str, int] = field(default_factory=dict)
    lengths: dict[str, int] = field(default_factory=dict)
    vtable: int | None = None


class ModuleForm(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    habits: tuple[ModuleHabit, ...] = ()
    bytecode_version: int | None = None
    operator_version: int = 1
    code: dict[str, str] = field(default_factory=dict)  # Text of the sources, and its replacement.
    without_sources: tuple[str, ...] = ()  # Qualifiers whose sources are left out.
    bytecode: str | None = None  # A line for what bytecode.pkl holds.
    alignment: Literal[8, 16, 32, 64] = 32
    tables: tuple[TableEdit, ...] = ()


class ExportForm(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    layout: Literal["indexed", "checkpoints", "flat"] = "indexed"
    model: str = "model"
    several: bool = False  # Whether the value is a dict of models.
    # Names in the value. Any other tensor is a parameter, or a persistent buffer.
    constants: tuple[str, ...] = ()
    non_persistent: tuple[str, ...] = ()
    pickled: tuple[str, ...] = ()  # Stored as a subclass is.
    habits: tuple[ExportHabit, ...] = ()
    entries: dict[str, dict[str, Any]] = field(default_factory=dict)  # Changes to the index.
    graph_shapes: dict[str, list[int]] = field(default_factory=dict)  # Unlike those of the value.


USUAL_MODULE = ModuleForm()
USUAL_EXPORT = ExportForm()


class Form(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    format: FormatName = "zip"
    protocol: Annotated[int, Meta(ge=1, le=5)] = 2
    habits: tuple[Habit, ...] = ()
    keys: tuple[str | int, ...] = ()
    big_endian: bool = False
    archive: Archive = AS_PYTORCH
    module: ModuleForm = USUAL_MODULE
    export: ExportForm = USUAL_EXPORT
    folder: FolderForm = USUAL_FOLDER
    renamed: dict[str, str] = field(default_factory=dict)
    without: tuple[str, ...] = ()  # Records, members of a tar file, or files of a folder.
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
AS_SCRIPT = Form(format="script")
