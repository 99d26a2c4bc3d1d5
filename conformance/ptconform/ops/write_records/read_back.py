"""Round trips: reading a sound file again, with ptref or with the implementation that wrote it."""

from pathlib import Path

from ptconform.building.archives.contents import Held, Specimen
from ptconform.files.sparse import SparseFile
from ptconform.ops.interface import CaseContext
from ptconform.ops.read_records.judge import Exam, Question, judge
from ptconform.ops.read_records.model import ReaderModel
from ptconform.ops.write_records import content_rules
from ptconform.ops.write_records.model import WriterModel
from ptconform.quoting import quoted
from ptconform.verdict import Outcome, Verdict
from ptconform.writer_rules import written
from ptref import ArchiveReader, FormatError

_LONGEST_READ = 1 << 22


def by_ptref(path: Path, model: WriterModel) -> Verdict:
    try:
        with ArchiveReader(path) as reader:
            for record in _specimen(path, model).records:
                name = record.name.decode()
                if reader.size(name) != record.size or (
                    record.data is not None and reader.get(name) != record.data
                ):
                    return Verdict(
                        Outcome.BAD_OUTPUT, quoted(name), "ptref reads other bytes than were put"
                    )
    except FormatError as error:
        return Verdict(Outcome.BAD_OUTPUT, "file", f"ptref refuses it: {error}")
    return Verdict(Outcome.PASS)


def by_itself(path: Path, model: WriterModel, context: CaseContext) -> Verdict:
    reader = ReaderModel(_specimen(path, model))
    calls = reader.survey(thorough=True)
    questions = [Question(call, call.call == "get") for call in calls]
    exam = Exam(reader, questions, "accept", context.needs)
    return judge(exam, context.ask("read_records", path, calls), context)


def _specimen(path: Path, model: WriterModel) -> Specimen:
    """What the judge finds in the file, which it has already held to what was put."""
    records = []
    with path.open("rb") as file:
        archive = written.parse(written.bytes_of(file))
        for part in archive.parts:
            name = part.full_name.partition(b"/")[2]
            wanted = model.records.get(name.decode("utf-8", "replace"))
            unread = part.size > _LONGEST_READ or (wanted and wanted.kind == "reserved")
            data = None if unread else content_rules.payload(archive, part, _LONGEST_READ)
            records.append(Held(name, data, part.size, part.header_offset, part.offset))
    return Specimen(SparseFile(0, ()), model.folder, records)
