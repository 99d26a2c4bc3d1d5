"""Mistakes against spec/debug-filter.md."""

import posixpath
import re

from mutants.container.base.reader import Reader
from mutants.errors import capped, require
from mutants.registry import mutant


@mutant("FILTER-OFF")
class FilterStartsOn(Reader):
    filtering = True


@mutant("FILTER-OFF")
class ListAlwaysHidesDebugRecords(Reader):
    def list(self):
        return [name for name in super().list() if not name.endswith(".debug_pkl")]


@mutant("FILTER-OFF")
class BufferAlwaysHidesDebugRecords(Reader):
    def get_into(self, name, size):
        return b"" if self.is_debug(name) else super().get_into(name, size)


@mutant("FILTER-SUFFIX")
class SuffixWithoutDot(Reader):
    def is_debug(self, name):
        return name.endswith(b"debug_pkl")


@mutant("FILTER-SUFFIX")
class SuffixAnywhere(Reader):
    def is_debug(self, name):
        return b".debug_pkl" in name


@mutant("FILTER-SUFFIX")
class SuffixInAnyCase(Reader):
    def is_debug(self, name):
        return super().is_debug(name.lower())


@mutant("FILTER-SUFFIX")
class SuffixDotMatchesAnything(Reader):
    def is_debug(self, name):
        return bool(re.search(rb".debug_pkl\Z", name))


@mutant("FILTER-SUFFIX")
class SuffixBeforeLineFeed(Reader):
    """The `$` of a pattern also matches before a last line feed."""

    def is_debug(self, name):
        return bool(re.search(rb"\.debug_pkl$", name))


@mutant("FILTER-SUFFIX")
class SuffixNeedsStem(Reader):
    def is_debug(self, name):
        return name != b".debug_pkl" and super().is_debug(name)


@mutant("FILTER-SUFFIX")
class SuffixAsPathExtension(Reader):
    """To a path library, `code/.debug_pkl` has no extension."""

    def is_debug(self, name):
        return name == b".debug_pkl" or posixpath.splitext(name)[1] == b".debug_pkl"


@mutant("FILTER-SUFFIX")
class SuffixOnlyUnderCode(Reader):
    def is_debug(self, name):
        return name.startswith(b"code/") and super().is_debug(name)


@mutant("FILTER-SUFFIX")
class SuffixAtFirstOccurrence(Reader):
    def is_debug(self, name):
        return super().is_debug(name) and name.count(b".debug_pkl") == 1


@mutant("FILTER-SUFFIX")
class SuffixOverlapsShortName(Reader):
    """Compares from the end until either string runs out."""

    def is_debug(self, name):
        return b".debug_pkl".endswith(name[-10:])


@mutant("FILTER-SUFFIX")
class FilterHidesEveryPickle(Reader):
    def is_debug(self, name):
        return name.endswith(b"pkl")


@mutant("FILTER-LIST")
class ListForgetsFilter(Reader):
    def list(self):
        return [self.decode(name) for name, _ in self.records]


@mutant("FILTER-LIST")
class ListIsCachedBeforeFilter(Reader):
    def list(self):
        return vars(self).setdefault("cached", super().list())


@mutant("FILTER-LIST")
class ListLeavesBlanks(Reader):
    def list(self):
        return ["" if self.hides(name) else self.decode(name) for name, _ in self.records]


@mutant("FILTER-LIST")
class ListRemovesWhileIterating(Reader):
    def list(self):
        names = [name for name, _ in self.records]
        for name in names:
            if self.hides(name):
                names.remove(name)
        return list(map(self.decode, names))


@mutant("FILTER-LIST")
class SecondSkipTurnsFilterOff(Reader):
    def skip_debug(self):
        self.filtering = not self.filtering


@mutant("FILTER-HAS")
class HasForgetsFilter(Reader):
    def has(self, name):
        return self.exists(name)


@mutant("FILTER-HAS")
class HasRefusesHiddenName(Reader):
    def has(self, name):
        require(not self.hides(name), "hidden")
        return super().has(name)


@mutant("FILTER-GET")
class GetForgetsFilter(Reader):
    def get(self, name):
        return self.whole(name)


@mutant("FILTER-GET")
class GetIsCachedBeforeFilter(Reader):
    def get(self, name):
        return vars(self).setdefault("cached", {}).setdefault(name, super().get(name))


@mutant("FILTER-GET")
class RangeForgetsFilter(Reader):
    def get_range(self, name, start, length):
        return self.part(self.find(name), start, length)


@mutant("FILTER-GET")
class BufferForgetsFilter(Reader):
    def get_into(self, name, size):
        return self.filled(name, size)


@mutant("FILTER-GET")
class ParallelGetFiltersOnlyOneHandle(Reader):
    def get_parallel(self, name, readers):
        return self.whole(name) if readers > 1 else super().get_parallel(name, readers)


@mutant("FILTER-GET")
class HiddenBufferCountsAsFilled(Reader):
    def get_into(self, name, size):
        return bytes(capped(size)) if self.hides(name) else super().get_into(name, size)


@mutant("FILTER-GET")
class DeflatedRecordsEscapeFilter(Reader):
    def get(self, name):
        return self.whole(name) if self.is_deflated(self.find(name)) else super().get(name)


@mutant("FILTER-IGNORED")
class HiddenSizeIsZero(Reader):
    def size(self, name):
        return 0 if self.hides(name) else super().size(name)


@mutant("FILTER-IGNORED")
class HiddenOffsetIsRefused(Reader):
    def offset(self, name):
        require(self.has(name), "no such record")
        return super().offset(name)


@mutant("FILTER-IGNORED")
class ChunksAreFiltered(Reader):
    def chunks(self, name, chunk_size):
        return self.split(self.get(name), chunk_size)


@mutant("FILTER-IGNORED")
class MissingHiddenSizeIsZero(Reader):
    def size(self, name):
        return 0 if self.hides(name) and not self.exists(name) else super().size(name)
