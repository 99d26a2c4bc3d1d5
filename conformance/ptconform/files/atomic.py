"""Replacing a file so that a failure leaves the old one whole."""

from pathlib import Path

from ptconform.errors import SetupError
from ptref.runtime.sinks import open_sink


def replace_file(path: Path, data: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with open_sink(path) as sink:
            sink.write(data)
    except OSError as error:
        raise SetupError(f"cannot write {path}: {error.strerror}") from None
