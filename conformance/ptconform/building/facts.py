"""The facts of a file's form, told from its recipe, so that no case can forget a feature.

What is wrong with a file that is not `sound` is no fact of its form.
"""

from collections.abc import Iterator

import msgspec

from ptconform.building.archives.recipe import NO_STYLE, Archive, Data, Record, Style
from ptconform.building.recipe import Form
from ptconform.needs.forms import (
    ContainerFacts,
    Departure,
    ExportFacts,
    Facts,
    ModuleFacts,
    PickleFacts,
    RecordFacts,
    is_odd_name,
)

# What a writer adds to the records of a recipe: headers, and the version, byte order and id.
ROOM_FOR_HEADERS, CLOSING_RECORDS = 4096, 3

_DEFAULTS: dict[type, msgspec.Struct] = {kind: kind() for kind in (Archive, Style, Record)}
_KEYS_THAT_PYTORCH_HAS = {
    *("records", "folder", "alignment", "crc", "omit", "each"),
    *(*Data.__struct_fields__, "name", "deflate", "stream", "hole", "until", "series"),
    "name_hex",  # It makes an odd name.
}
# Any other key of an archive or a record makes it foreign.
_DEPARTURE_OF_KEY: dict[str, Departure] = {
    "comment": "comment",
    "suffix": "loose",
    "prefix": "loose",
    "directory_gap": "loose",
    "gap": "loose",
    "listed": "loose",
    "outside": "outsiders",
    "extensible_data": "foreign-zip64",
    "in_end": "foreign-zip64",
    "zip64": "foreign-zip64",
    "local_zip64": "foreign-zip64",
}


def of_form(form: Form, file_name: str, *, sound: bool) -> Facts:
    archive, module = form.archive, form.module
    container = of_archive(archive, sound=sound)
    return Facts(
        format=form.format,
        file_name=file_name,
        is_compressed=bool(form.compress),
        is_big_endian=form.big_endian,
        variants={form.folder.variant} - {"plain"},
        # Nothing refers to a filler, so no loader needs its CRC.
        container=msgspec.structs.replace(container, lacks_crcs=not archive.crc),
        records=RecordFacts(
            alignment=archive.alignment,
            are_fewer=sound and bool(form.without or archive.omit),
            are_edited=sound and bool(archive.records),
            have_other_keys=sound and bool(form.keys),
        ),
        pickle=PickleFacts(
            protocol=form.protocol,
            is_by_python2="python2" in form.habits,
            is_by_other_pickler=any(habit != "python2" for habit in form.habits),
        ),
        module=ModuleFacts(
            is_of_first_release="old" in module.habits,
            lacks_sources="no-sources" in module.habits or bool(module.without_sources),
            bytecode_version=module.bytecode_version,
            has_numbered_constants="early" in module.habits,
        ),
        export=ExportFacts(
            layout=form.export.layout,
            has_several_models=form.export.several,
            has_pickled_tensors=bool(form.export.pickled),
        ),
    )


def of_archive(archive: Archive, *, sound: bool) -> ContainerFacts:
    records = archive.records
    reserved = sum(record.hole or record.until or 0 for record in records)
    count = sum(1 if record.series is None else record.series for record in records)
    return ContainerFacts(
        size=reserved + ROOM_FOR_HEADERS,
        entries=count + CLOSING_RECORDS,
        has_odd_name=any(map(is_odd_name, _names(archive)))
        or (sound and any(record.name_hex for record in records)),
        is_deflated=any(style.deflate for style in (archive.each, *records)),
        lacks_crcs=not archive.crc or reserved > 0,
        departures=frozenset(_departures(archive) if sound else ()),
    )


def _names(archive: Archive) -> Iterator[str]:
    yield archive.folder or ""
    for record in archive.records:
        name = record.name + ("" if record.series is None else "0")
        # Re-zipping adds the entries of directories, which come with that departure.
        if archive.each == NO_STYLE or (name and not name.endswith("/")):
            yield name


def _departures(archive: Archive) -> Iterator[Departure]:
    for recipe in (archive, archive.each, *archive.records):
        if recipe != (defaults := _DEFAULTS[type(recipe)]):
            for key in set(recipe.__struct_fields__) - _KEYS_THAT_PYTORCH_HAS:
                if getattr(recipe, key) != getattr(defaults, key):
                    yield _DEPARTURE_OF_KEY.get(key, "foreign")
