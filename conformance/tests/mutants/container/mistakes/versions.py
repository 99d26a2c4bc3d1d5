"""Mistakes against spec/versions.md."""

import posixpath
import re

from mutants.container.base.layout import MAX_32, NEW_VERSION_NAME, OLD_VERSION_NAME
from mutants.container.base.reader import Reader
from mutants.container.base.writer import Writer
from mutants.errors import require
from mutants.registry import mutant


@mutant("VERSION-READ")
class NewestVersionIsRefused(Reader):
    known_versions = range(1, 10)


@mutant("VERSION-READ")
class OldestVersionIsRefused(Reader):
    known_versions = range(2, 11)


@mutant("VERSION-READ")
class OnlyFirstDigitIsRead(Reader):
    def parse_version(self, text):
        return super().parse_version(text[:1])


@mutant("VERSION-READ")
class VersionIsHexadecimal(Reader):
    def parse_version(self, text):
        return int(str(super().parse_version(text)), 16)


@mutant("VERSION-READ")
class ReportedVersionIsAtLeast3(Reader):
    def version(self):
        return max(3, self.number)


@mutant("VERSION-NAME")
class OnlyOldNameIsKnown(Reader):
    version_names = (OLD_VERSION_NAME,)


@mutant("VERSION-NAME")
class OnlyNewNameIsKnown(Reader):
    version_names = (NEW_VERSION_NAME,)


@mutant("VERSION-NAME")
class OldNameWins(Reader):
    version_names = (OLD_VERSION_NAME, NEW_VERSION_NAME)


@mutant("VERSION-NAME")
class FirstVersionRecordWins(Reader):
    def version_text(self):
        texts = [self.whole(name) for name, _ in self.records if name in self.version_names]
        return texts[0] if texts else super().version_text()


@mutant("VERSION-NAME")
class OldNameIsCheckedToo(Reader):
    def read_version(self):
        if self.exists(OLD_VERSION_NAME):
            self.check_version(self.parse_version(self.whole(OLD_VERSION_NAME)))
        return super().read_version()


@mutant("VERSION-NAME")
class NewNameNeedsVersion6(Reader):
    def check_version(self, number):
        require(number >= 6 or not self.exists(NEW_VERSION_NAME), "misplaced")
        super().check_version(number)


@mutant("VERSION-LINE-END")
class LastByteIsChopped(Reader):
    def parse_version(self, text):
        return super().parse_version(text[:-1])


@mutant("VERSION-LINE-END")
class CarriageReturnIsRefused(Reader):
    def parse_version(self, text):
        require(b"\r" not in text, "not a number")
        return super().parse_version(text)


@mutant("VERSION-SPELLING")
class LeadingZeroMeansOctal(Reader):
    def parse_version(self, text):
        return int(text, 8) if re.fullmatch(rb"0[0-7]+\s*", text) else super().parse_version(text)


@mutant("VERSION-RANGE")
class VersionIsNotChecked(Reader):
    def check_version(self, number):
        pass


@mutant("VERSION-RANGE")
class VersionZeroIsTaken(Reader):
    known_versions = range(11)


@mutant("VERSION-RANGE")
class Version11IsTaken(Reader):
    known_versions = range(1, 12)


@mutant("VERSION-RANGE")
class VersionHas32Bits(Reader):
    def parse_version(self, text):
        return super().parse_version(text) & MAX_32


@mutant("VERSION-RANGE")
class MinusIsIgnored(Reader):
    def parse_version(self, text):
        return super().parse_version(text.lstrip(b"-"))


@mutant("VERSION-RANGE")
class OnlyTwoDigitsAreRead(Reader):
    def parse_version(self, text):
        return (
            super().parse_version(text[:2])
            if text[:1] in b"123456789"
            else super().parse_version(text)
        )


@mutant("VERSION-RANGE")
class HexadecimalPrefixIsTaken(Reader):
    def parse_version(self, text):
        return int(text, 16) if text.startswith(b"0x") else super().parse_version(text)


@mutant("VERSION-RANGE")
class NewNameIsNotChecked(Reader):
    def check_version(self, number):
        if not self.exists(NEW_VERSION_NAME):
            super().check_version(number)


@mutant("VERSION-RANGE")
class UnknownVersionFallsBackToOldName(Reader):
    def version_text(self):
        if self.parse_version(super().version_text()) not in self.known_versions:
            return self.whole(OLD_VERSION_NAME)
        return super().version_text()


@mutant("VERSION-UNPARSABLE")
class UnparsableVersionIs3(Reader):
    def parse_version(self, text):
        return super().parse_version(text) if re.match(rb"\s*[+-]?\d", text) else 3


@mutant("VERSION-UNPARSABLE")
class EmptyVersionIs1(Reader):
    def parse_version(self, text):
        return super().parse_version(text or b"1")


@mutant("VERSION-UNPARSABLE")
class NumberIsSearchedFor(Reader):
    def parse_version(self, text):
        return super().parse_version(re.sub(rb"^[a-z]+", b"", text))


@mutant("VERSION-UNPARSABLE")
class ByteOrderMarkIsSkipped(Reader):
    def parse_version(self, text):
        return super().parse_version(text.removeprefix(b"\xef\xbb\xbf"))


@mutant("VERSION-UNPARSABLE")
class UnicodeDigitsAreTaken(Reader):
    def parse_version(self, text):
        return super().parse_version(text) if text.isascii() else int(text.decode())


@mutant("VERSION-MISSING")
class MissingVersionIs3(Reader):
    def missing_version(self):
        return b"3"


@mutant("VERSION-MISSING")
class FormatVersionStandsIn(Reader):
    def missing_version(self):
        return self.whole(b".format_version")


@mutant("VERSION-VALUE")
class NestedVersionCounts(Writer):
    def has_own_version(self):
        return any(posixpath.basename(name) == b"version" for name in self.names)


@mutant("VERSION-VALUE")
class NoVersionRecord(Writer):
    def add_version(self):
        pass


@mutant("VERSION-VALUE")
class DefaultVersionIsNewest(Writer):
    number = 10


@mutant("VERSION-VALUE")
class MinimumIsIgnored(Writer):
    def min_version(self, version):
        pass


@mutant("VERSION-VALUE")
class LastMinimumWins(Writer):
    def min_version(self, version):
        self.number = max(3, version)


@mutant("VERSION-VALUE")
class MinimumLowersDefault(Writer):
    def min_version(self, version):
        self.number = version if self.number == 3 else max(self.number, version)


@mutant("VERSION-VALUE")
class MinimumsAreComparedAsText(Writer):
    def min_version(self, version):
        self.number = max(self.number, version, key=str)


@mutant("VERSION-VALUE")
class MinimumAfterFirstRecordIsIgnored(Writer):
    def min_version(self, version):
        if not self.records:
            super().min_version(version)


@mutant("VERSION-VALUE")
class NewestMinimumIsRefused(Writer):
    def min_version(self, version):
        require(version < 10, "an unknown version")
        super().min_version(version)


@mutant("VERSION-PLACE")
class AlwaysOldName(Writer):
    def version_name(self):
        return OLD_VERSION_NAME


@mutant("VERSION-PLACE")
class NewNameFrom5(Writer):
    def version_name(self):
        return OLD_VERSION_NAME if self.number < 5 else NEW_VERSION_NAME


@mutant("VERSION-PLACE")
class NewNameFrom7(Writer):
    def version_name(self):
        return OLD_VERSION_NAME if self.number < 7 else NEW_VERSION_NAME


@mutant("VERSION-PLACE")
class NameIsChosenByText(Writer):
    def version_name(self):
        return OLD_VERSION_NAME if str(self.number) < "6" else NEW_VERSION_NAME


@mutant("VERSION-PLACE")
class BothNamesAreWritten(Writer):
    def add_version(self):
        super().add_version()
        if OLD_VERSION_NAME not in self.names:
            self.add_closing(OLD_VERSION_NAME, self.version_text())


@mutant("VERSION-TEXT")
class VersionHasNoLineFeed(Writer):
    def version_text(self):
        return b"%d" % self.number


@mutant("VERSION-TEXT")
class VersionHasCarriageReturn(Writer):
    def version_text(self):
        return b"%d\r\n" % self.number


@mutant("VERSION-TEXT")
class VersionIsOneCharacter(Writer):
    def version_text(self):
        return b"%c\n" % (ord("0") + self.number)


@mutant("VERSION-OWN")
class OwnVersionIsNotNoticed(Writer):
    def has_own_version(self):
        return False


@mutant("VERSION-OWN")
class OnlyNameThatIsDueIsNoticed(Writer):
    def has_own_version(self):
        return self.version_name() in self.names


@mutant("VERSION-OWN")
class MinimumOverridesOwnVersion(Writer):
    def has_own_version(self):
        return NEW_VERSION_NAME in self.names or (self.number < 6 and super().has_own_version())


@mutant("VERSION-OWN")
class OwnVersionIsDropped(Writer):
    def is_dropped(self, record):
        return record.name in (OLD_VERSION_NAME, NEW_VERSION_NAME) or super().is_dropped(record)
