"""An archive that is written to a path or a stream, by any number of threads."""

import os
import threading
from collections.abc import Callable
from functools import wraps
from typing import Any, Self, TypeVar, cast

from ptref.container import layout, names
from ptref.container.writer import RecordWriter
from ptref.runtime.sinks import open_sink
from ptref.runtime.sources import PathOrStream

_Method = TypeVar("_Method", bound=Callable[..., None])


def _in_turn(method: _Method) -> _Method:
    """Threads take turns, and a call that leaves half a record discards the archive."""

    @wraps(method)
    def call(writer: "ArchiveWriter", *args: Any, **options: Any) -> None:
        with writer._lock:
            try:
                method(writer, *args, **options)
            finally:
                if writer._is_within_record:
                    writer.discard()

    return cast(_Method, call)


class ArchiveWriter(RecordWriter):
    """An archive being written. A file appears at the path only on `close`.

    `archive_name` defaults to the file's name less its extension, or to "archive" for a stream.
    """

    def __init__(
        self,
        target: PathOrStream,
        *,
        archive_name: str | None = None,
        alignment: int = layout.DEFAULT_ALIGNMENT,
        compute_crc: bool = True,
    ) -> None:
        if archive_name is None:
            is_path = isinstance(target, str | os.PathLike)
            archive_name = names.folder_for(cast(str, target)) if is_path else names.STREAM_FOLDER
        self._lock = threading.Lock()
        self._output = open_sink(target)
        try:
            super().__init__(self._output, archive_name, alignment, compute_crc)
        except BaseException:
            self.discard()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        if error_type is not None:
            self.discard()
        elif not self.closed:
            self.close()

    put = _in_turn(RecordWriter.put)
    put_pieces = _in_turn(RecordWriter.put_pieces)
    reserve = _in_turn(RecordWriter.reserve)
    min_version = _in_turn(RecordWriter.min_version)

    def close(self) -> None:
        """Finish the archive, and with it the file."""
        with self._lock:
            self._check_open()
            try:
                super().close()
                self._output.commit()
            finally:
                self.discard()

    def discard(self) -> None:
        """Give up an unfinished archive. Whatever was at the path stays."""
        self.closed = True
        self._output.discard()
