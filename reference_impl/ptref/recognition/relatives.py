"""Other things that PyTorch keeps in its container, and their names (FORMAT-RELATIVE)."""

from ptref.container.layout import END, LOCAL_HEADER, LOCATOR, ZIP64_END
from ptref.container.reader import Archive
from ptref.errors import FormatError
from ptref.limits import Limits
from ptref.source import Source

DISTRIBUTED_METADATA = "the .metadata file of a distributed checkpoint"
SAVE_MEMORY, SAVES = 1 << 14, "the bytes that its saves take in memory"

_BY_RECORD = {
    "model.json": "a TorchScript archive of the model.json kind, from before release 1.3",
    ".data/extern_modules": "a torch.package archive",
}
_END_RECORDS = ZIP64_END.size + LOCATOR.size + END.size


def refusal(what: str, advice: str, offset: int | None) -> FormatError:
    message = f"this is {what}, and neither a checkpoint of torch.save nor a module; {advice}"
    return FormatError("FORMAT-RELATIVE", message, offset)


def check_single(source: Source) -> None:
    """A ZIP reader would find the last directory, and by its offsets the first archive's data."""
    if start := _start_of_last(source, source.size):
        if (source.path or "").endswith(".distcp"):
            what = "a shard of a distributed checkpoint, with several archives end to end"
            raise refusal(what, "ptref.archives opens each", start)
        count = "two" if not _start_of_last(source, start) else "several"
        problem = f"there are {count} saves in one file, and a ZIP checkpoint must be alone"
        raise FormatError("FORMAT-RELATIVE", f"{problem}; ptref.archives opens each", start)


def mark_of(archive: Archive) -> str | None:
    """The record by which a relative is known."""
    return next(filter(archive.has, _BY_RECORD), None)


def check_records(archive: Archive) -> None:
    if name := mark_of(archive):
        advice = "ptref.ArchiveReader lists and checks its records"
        raise refusal(_BY_RECORD[name], advice, archive.header_offset(name))


def spans(source: Source, limits: Limits | None = None) -> list[tuple[int, int]]:
    """Where each of those starts and ends."""
    ends = [source.size]
    while ends[-1]:
        if limits:
            limits.spend("memory", SAVE_MEMORY, SAVES)
        ends.append(_start_of_last(source, ends[-1]))
    return list(zip(ends[:0:-1] or [0], ends[-2::-1] or [0], strict=True))


def _start_of_last(source: Source, end: int) -> int:
    """Where the archive that ends here starts, if another ends there; or else 0."""
    if end < _END_RECORDS:
        return 0
    locator = LOCATOR.unpack(source.read(end - END.size - LOCATOR.size, LOCATOR.size))
    start = end - _END_RECORDS - locator.end_offset
    if locator.signature != LOCATOR.signature or start < _END_RECORDS:
        return 0
    seam = source.read(start - END.size, END.size + len(LOCAL_HEADER.magic))
    return start if seam.startswith(END.magic) and seam.endswith(LOCAL_HEADER.magic) else 0
