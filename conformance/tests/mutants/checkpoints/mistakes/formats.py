"""Mistakes against spec/formats.md and spec/weights-only.md."""

import io
import zlib
from dataclasses import replace

from mutants.checkpoints.base.formats import CODECS
from mutants.checkpoints.base.loader import Loader
from mutants.checkpoints.base.model import Object, Tensor
from mutants.errors import MEMORY_CAP
from mutants.registry import mutant, row_mutant

PREVIEW = 1 << 16


@mutant("FORMAT-CONTENT")
class TarSignatureIsTriedFirst(Loader):
    def load(self, stream):
        return self.load_tar(stream) if self.is_tar(stream) else super().load(stream)


@mutant("FORMAT-CONTENT")
class LocalSignatureIsSearchedFor(Loader):
    def is_archive(self, stream):
        return b"PK\3\4" in self.peek(stream, PREVIEW)


@mutant("FORMAT-CONTENT")
class SuffixTarMeansTar(Loader):
    def load(self, stream):
        return self.load_tar(stream) if self.path.endswith(".tar") else super().load(stream)


@mutant("FORMAT-CONTENT")
class SuffixPtMeansArchive(Loader):
    def is_archive(self, stream):
        return self.path.endswith(".pt") or super().is_archive(stream)


@mutant("FORMAT-UNKNOWN")
class UnknownFileIsEmptyDict(Loader):
    def load_unknown(self, stream):
        return {}


@mutant("FORMAT-UNKNOWN")
class EmptyFileIsEmptyDict(Loader):
    def load_unknown(self, stream):
        return super().load_unknown(stream) if self.peek(stream, 1) else {}


@mutant("FORMAT-UNKNOWN")
class PlainPickleIsTaken(Loader):
    def load_unknown(self, stream):
        return self.unpickle(stream)


@mutant("FORMAT-UNKNOWN")
class MissingPickleIsEmptyDict(Loader):
    def main_pickle(self):
        return super().main_pickle() if self.archive.exists(b"data.pkl") else b"}."


@mutant("FORMAT-UNKNOWN")
class AnyPickleStandsIn(Loader):
    def main_pickle(self):
        others = [name for name, _ in self.archive.records if name.endswith(b".pkl")]
        if self.archive.exists(b"data.pkl") or not others:
            return super().main_pickle()
        return self.archive.whole(others[0])


class LacksCodec(Loader):
    def codec_of(self, head):
        return None if super().codec_of(head) == self.codec else super().codec_of(head)


for codec in CODECS:
    row_mutant("FORMAT-COMPRESSED", LacksCodec, codec, codec=codec)


@mutant("FORMAT-COMPRESSED")
class CodecComesFromSuffix(Loader):
    def codec_of(self, head):
        return {"gz": "gzip", "bz2": "bz2", "xz": "xz"}.get(self.path.rpartition(".")[2])


@mutant("FORMAT-COMPRESSED")
class CompressedFileMustBeLegacy(Loader):
    def is_archive(self, stream):
        return stream is self.file and super().is_archive(stream)


@mutant("FORMAT-COMPRESSED")
class CompressedTarIsUnknown(Loader):
    def is_tar(self, stream):
        return stream is self.file and super().is_tar(stream)


@mutant("FORMAT-COMPRESSED")
class GzipHeaderHasTenBytes(Loader):
    def decompressor(self, codec, file):
        if codec != "gzip":
            return super().decompressor(codec, file)
        return io.BytesIO(zlib.decompressobj(-15).decompress(file.read()[10:], MEMORY_CAP))


class Calling(Loader):
    """It really makes the calls that `may_call` lets through. Only negation is modelled."""

    opcode = None
    is_inner = False

    def step(self, name):
        self.opcode = name
        super().step(name)

    def may_call(self, name):
        return True

    def make_object(self, name, arguments):
        if "neg" in name and self.may_call(name) and isinstance(next(iter(arguments), 0), Tensor):
            return replace(arguments[0], flags=frozenset({"neg"}))
        return super().make_object(name, arguments)


@mutant("GLOBAL-INERT")
class EveryGlobalIsCalled(Calling):
    pass


@mutant("GLOBAL-INERT")
class AllOfTorchIsTrusted(Calling):
    def may_call(self, name):
        return name.startswith("torch.")


@mutant("GLOBAL-INERT")
class AllButTorchIsTrusted(Calling):
    def may_call(self, name):
        return not name.startswith(("torch.", "builtins.", "os.", "posix."))


@mutant("GLOBAL-INERT")
class GetattrIsTrusted(Loader):
    def call(self, function, arguments):
        if isinstance(function, Object) and function.name == "builtins.getattr":
            return replace(function.args[0], flags=frozenset(function.args[1:]))
        return super().call(function, arguments)


@mutant("GLOBAL-INERT")
class InstIsNotGuarded(Calling):
    def may_call(self, name):
        return self.opcode == "inst"


@mutant("GLOBAL-INERT")
class LegacyStreamIsNotGuarded(Calling):
    def may_call(self, name):
        return hasattr(self, "roots")


@mutant("GLOBAL-INERT")
class InnerCallIsNotGuarded(Calling):
    def may_call(self, name):
        return self.is_inner

    def inner_call(self, function, arguments):
        self.is_inner = True
        return self.call(function, arguments)
