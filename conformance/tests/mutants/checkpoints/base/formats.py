"""Telling the formats apart (spec/formats.md), in a file or a stream (spec/streams.md)."""

import bz2
import gzip
import lzma
import re

from mutants.checkpoints.base.legacy import MAGIC
from mutants.errors import RefusalError

CODECS = {"gzip": gzip.open, "bz2": bz2.open, "xz": lzma.open}
SIGNATURES = {b"\x1f\x8b\x08": "gzip", b"BZh": "bz2", b"\xfd7zXZ\0": "xz"}
_BINARY_MAGIC = re.escape(b"\x8a\x0a" + MAGIC.to_bytes(10, "little"))
_LEGACY = re.compile(rb"\x80[\x02-\x05](\x95.{8})?%b|L%d" % (_BINARY_MAGIC, MAGIC), re.DOTALL)


class Formats:
    def load_file(self, file):
        codec = self.codec_of(self.peek(file, 6))
        return self.load(self.decompressor(codec, file) if codec else file)

    def codec_of(self, head):
        return next((name for start, name in SIGNATURES.items() if head.startswith(start)), None)

    def decompressor(self, codec, file):
        return CODECS[codec](file)

    def peek(self, stream, length):
        start, head = stream.tell(), stream.read(length)
        stream.seek(start)
        return head

    def is_archive(self, stream):
        return self.peek(stream, 4) == b"PK\3\4"

    def is_legacy(self, stream):
        return bool(_LEGACY.match(self.peek(stream, 32)))

    def is_tar(self, stream):
        return self.peek(stream, 262)[257:] == b"ustar"

    def load(self, stream):
        if self.is_archive(stream):
            return self.load_archive(stream)
        if self.is_legacy(stream):
            return self.load_legacy(stream)
        return self.load_tar(stream) if self.is_tar(stream) else self.load_unknown(stream)

    def load_unknown(self, stream):
        raise RefusalError("no checkpoint")
