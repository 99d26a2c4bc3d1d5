"""The line of a log that says why a program died. A long stack may come before it, or after."""

import re

_LONGEST = 300
# These come first, before their stack. Rust and C++ put the message on the next line.
_ANNOUNCEMENT = re.compile(
    r"^(?:thread .{0,200} panicked at .*:\r?\n.*|terminate called .*\n +what\(\):.*"
    r"|(?:panic: |[Ff]atal (?:Python )?error: |FATAL ERROR: |thread .{0,200} panicked at "
    r"|Exception in thread |Unhandled [Ee]xception[.:] |terminate called |libc\+\+abi: "
    r"|==\d+== ?ERROR: |.{0,300}(?:Assertion .{0,300}failed|: Fatal error: )).*)",
    re.MULTILINE,
)
# Python chains exceptions, and the last is the one that was not caught.
_EXCEPTION = re.compile(
    r"^(?:Uncaught )?[\w.$]{0,200}(?:Error|Exception)\b(?:[: ].*)?$", re.MULTILINE
)


def find(log: str) -> str:
    if announced := _ANNOUNCEMENT.search(log):
        return " ".join(announced[0][:_LONGEST].split())
    return " ".join(["", *_EXCEPTION.findall(log.replace("\r", ""))][-1][:_LONGEST].split())
