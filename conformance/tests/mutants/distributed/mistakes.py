"""Mistakes against spec/distributed.md."""

import math
from dataclasses import replace

from mutants.checkpoints.base.loader import Loader
from mutants.checkpoints.base.model import contiguous
from mutants.distributed.base import FolderLoader, zstd
from mutants.errors import RefusalError, require
from mutants.registry import mutant, variant


@mutant("DIST-INDEX")
class MergesStaleIndexes(FolderLoader):
    def index_paths(self):
        return sorted(self.folder.glob("*.metadata"))


@mutant("DIST-LOOKUP")
class PairsChunksAndPlacesInOrder(FolderLoader):
    def find_places(self, name, chunks, places):
        own = [place for (fqn, _), place in places.items() if fqn == name]
        for chunk, place in zip(chunks, own, strict=True):
            chunk.place = place


@mutant("DIST-PROPERTIES")
class ExpectsFiveProperties(FolderLoader):
    def dtype_of(self, properties):
        require(len(properties) == 5, "too many values to unpack")
        return super().dtype_of(properties)


@mutant("DIST-EXTRAS")
class KnowsEveryAttribute(FolderLoader):
    def entries_in(self, index):
        require(len(index) <= 5, "an unknown attribute")
        return super().entries_in(index)


@mutant("DIST-CHUNKS")
class PutsChunksEndToEnd(FolderLoader):
    filled = 0

    def put(self, array, box, data):
        array.reshape(-1)[self.filled : self.filled + data.size] = data
        self.filled = (self.filled + data.size) % array.size


class _IgnoresStrides(Loader):
    def positions(self, tensor):
        return super().positions(replace(tensor, strides=contiguous(tensor.size)))


@mutant("DIST-VIEW")
class CopiesTheStorageOfAChunk(FolderLoader):
    def item_loader(self, path):
        return _IgnoresStrides(path)


@mutant("DIST-EMPTY")
class ChunksStartWithinTheTensor(FolderLoader):
    def needed(self, entry):
        for chunk in entry.chunks:
            require(all(map(int.__lt__, chunk.offsets, entry.size)), "an offset is out of range")
        return super().needed(entry)


@mutant("DIST-PATHS")
class SplitsNamesAtDots(FolderLoader):
    def entries(self):
        """A tensor gives way to the dict that a longer name needs in its place."""
        found = super().entries()
        return {n: e for n, e in found.items() if not any(m.startswith(f"{n}.") for m in found)}


@mutant("DIST-VALUE")
class SkipsValues(FolderLoader):
    def in_value(self, name, entry):
        return []


@mutant("DIST-RANKS")
class ReadsOnlyTheFirstIndex(FolderLoader):
    def rank_paths(self):
        return super().rank_paths()[:1]


@mutant("DIST-ZSTD")
class StopsAfterOneFrame(FolderLoader):
    def decompressed(self, data):
        return zstd.ZstdDecompressor().decompress(data)


@mutant("DIST-SAFETENSORS")
class EveryChunkStartsTheData(FolderLoader):
    def image_bytes(self, data, stored, chunk):
        return data[: chunk.place["length"]]


@mutant("DIST-HUGGING-FACE")
class ShardsAreNeverShorter(FolderLoader):
    def grown(self, size, offsets, sizes):
        return [n + at for n, at in zip(size, offsets, strict=True)]

    def check_bounds(self, chunk, entry):
        pass

    def check_cover(self, counts):
        pass


@mutant("DIST-FOLDER")
class NoIndexIsNoTensors(FolderLoader):
    def without_index(self):
        return {}


@mutant("DIST-MALFORMED")
class SkipsAnUnreadableIndex(FolderLoader):
    def unpickled(self, data):
        try:
            return super().unpickled(data)
        except RefusalError:
            return {"storage_data": {}, "state_dict_metadata": {}}


class _LeavesOutChunks(FolderLoader):
    def needed(self, entry):
        return [chunk for chunk in super().needed(entry) if self.is_there(chunk)]

    def check_cover(self, counts):
        pass


@mutant("DIST-PLACE")
class SkipsAChunkWithoutAPlace(_LeavesOutChunks):
    def is_there(self, chunk):
        return chunk.place


@mutant("DIST-FILE")
class SkipsMissingFiles(_LeavesOutChunks):
    def is_there(self, chunk):
        return self.path_of(chunk.place).exists()


@mutant("DIST-INSIDE")
class FollowsAnyPath(FolderLoader):
    def path_of(self, place):
        return self.folder / place["relative_path"]


@mutant("DIST-COVER")
class OnlyAddsUpTheSizes(FolderLoader):
    def check_cover(self, counts):
        require(counts.sum() == math.prod(counts.shape), "a gap or an overlap")

    def check_overlap(self, counts):
        pass


@mutant("DIST-OVERLAP")
class TheLastChunkWins(FolderLoader):
    def check_overlap(self, counts):
        pass


@mutant("DIST-BOUNDS")
class ClipsChunks(FolderLoader):
    def check_bounds(self, chunk, entry):
        pass


@mutant("DIST-FIT")
class ComparesOnlyTheBytes(FolderLoader):
    def check_fit(self, stored, chunk, entry):
        require(math.prod(stored["shape"]) == math.prod(chunk.sizes), "ill-fitting")


@mutant("DIST-TRANSFORM")
class IgnoresUnknownTransforms(FolderLoader):
    def untransformed(self, data, transforms):
        return super().untransformed(data, [each for each in transforms if "zstd" in each])


@variant()
class ReadsEmptyChunksAndRefusesOtherVersions(FolderLoader):
    def needed(self, entry):
        return entry.chunks

    def entries_in(self, index):
        require(index.get("version", "1.0.0") == "1.0.0", "an unknown version")
        return super().entries_in(index)
