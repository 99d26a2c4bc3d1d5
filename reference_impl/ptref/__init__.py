"""The reference reader and writer of PyTorch's file formats."""

from ptref.container.reader import ArchiveReader
from ptref.container.writer import ArchiveWriter
from ptref.errors import FormatError, MissingRecordError

__all__ = ["ArchiveReader", "ArchiveWriter", "FormatError", "MissingRecordError"]
