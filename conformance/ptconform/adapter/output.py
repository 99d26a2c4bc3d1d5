"""Sorting an adapter's output into replies and log, within fixed memory."""

import json
import queue
import re
import threading
import time
from typing import IO

from ptconform.adapter import crash_line, pipes
from ptconform.adapter.messages import AdapterError, Message, protocol_error

REPLY_MIB = 32
_OUTPUT_PER_REPLY = 8  # All output for one request, logs included, may be so many times that.
KEPT_LOG_BYTES = 4096

_SEARCHED_LOG_BYTES = 1 << 18  # Of a longer log, for the line that names a crash.
_MAX_UNREAD_REPLIES = 8
_ADVICE = "a profile's reply_mib raises that"
_READ_SIZE = 1 << 16
_PAUSE_SECONDS = 0.0002
# .NET starts its output with a byte order mark.
_OBJECT_START = re.compile(rb"^(?:\xef\xbb\xbf)?[ \t\r]*\{", re.MULTILINE)


class Output:
    """Drains both pipes on threads, so that the adapter never blocks on a full one.

    `events` gets each reply, a fault if a limit is passed, and None when the output closes.
    """

    def __init__(self, stdout: IO[bytes], stderr: IO[bytes], reply_mib: int = REPLY_MIB) -> None:
        self._reply_mib = reply_mib
        self.events: queue.SimpleQueue[Message | AdapterError | None] = queue.SimpleQueue()
        self._lock = threading.Lock()
        self._stderr, self._taking_log = stderr, threading.Lock()
        self._log = self._log_start = b""
        self._received = 0
        self._threads = [
            threading.Thread(target=self._drain_replies, args=(stdout,), daemon=True),
            threading.Thread(target=self._drain_log, args=(stderr,), daemon=True),
        ]
        for thread in self._threads:
            thread.start()

    def start_request(self, reply_mib: int) -> None:
        with self._lock:
            self._reply_mib = reply_mib
            self._log = self._log_start = b""
            self._received = 0

    def wait_for_log(self, seconds: float) -> None:
        """A reply can overtake what was logged before it, since each pipe has its own thread."""
        deadline = time.monotonic() + seconds
        while pipes.has_input(self._stderr) and time.monotonic() < deadline:
            time.sleep(_PAUSE_SECONDS)
        if pipes.CAN_POLL:  # Or the thread would hold the lock while it waits.
            with self._taking_log:
                pass

    def wait_until_drained(self, seconds: float) -> None:
        for thread in self._threads:
            thread.join(seconds)

    @property
    def log(self) -> str:
        """Its end, after the line that names a crash if a long stack has pushed that out."""
        end = self._log.decode("utf-8", "replace").strip()
        if len(self._log_start) <= KEPT_LOG_BYTES or crash_line.find(end):
            return end
        words = crash_line.find(self._log_start.decode("utf-8", "replace"))
        return f"{words}\n...\n{end[len(words) + 5 :]}" if words else end

    def _add_to_log(self, text: bytes | bytearray) -> None:
        with self._lock:
            self._log = (self._log + text[-KEPT_LOG_BYTES:])[-KEPT_LOG_BYTES:]
            self._log_start += text[: _SEARCHED_LOG_BYTES - len(self._log_start)]

    def _read(self, pipe: IO[bytes]) -> bytes:
        chunk = pipe.read(_READ_SIZE)
        with self._lock:
            self._received += len(chunk)
        if self._received > (most := _OUTPUT_PER_REPLY * self._reply_mib) << 20:
            raise protocol_error(f"the adapter wrote over {most} MiB for one request; {_ADVICE}")
        return chunk

    def _drain_log(self, pipe: IO[bytes]) -> None:
        with pipe:
            try:
                while self._take_log(pipe):
                    pass
            except AdapterError as fault:
                self.events.put(fault)

    def _take_log(self, pipe: IO[bytes]) -> bool:
        pipes.has_input(pipe, wait=True)
        with self._taking_log:
            self._add_to_log(chunk := self._read(pipe))
        return bool(chunk)

    def _drain_replies(self, pipe: IO[bytes]) -> None:
        with pipe:
            try:
                self._split_lines(pipe)
                self.events.put(None)
            except AdapterError as fault:
                self.events.put(fault)

    def _split_lines(self, pipe: IO[bytes]) -> None:
        pending = bytearray()
        while chunk := self._read(pipe):
            finished, newline, rest = chunk.rpartition(b"\n")
            if newline:
                pending += finished + newline
                self._separate_replies(pending)
                pending.clear()
            pending += rest
            if len(pending) > KEPT_LOG_BYTES and not _OBJECT_START.match(pending[:KEPT_LOG_BYTES]):
                self._add_to_log(bytes(pending))
                pending[:] = b"."  # What follows on this line is log too.
            if len(pending) > self._reply_mib << 20:
                raise protocol_error(
                    f"a reply is over the limit of {self._reply_mib} MiB; {_ADVICE}"
                )
        self._separate_replies(pending)

    def _separate_replies(self, lines: bytearray) -> None:
        if b"{" not in lines:  # Far quicker than the pattern, over a flood of log.
            self._add_to_log(lines)
            return
        logged = end = 0
        while match := _OBJECT_START.search(lines, end):
            end = lines.find(b"\n", match.end()) + 1 or len(lines)
            try:
                # A refusal may quote bytes of a damaged file; that is no reason to lose it.
                text = str(memoryview(lines)[match.end() - 1 : end], "utf-8", "replace")
                reply = json.loads(text)
            except ValueError:
                continue
            except RecursionError:
                raise protocol_error("a reply is nested too deeply") from None
            if self.events.qsize() >= _MAX_UNREAD_REPLIES:
                raise protocol_error("the adapter sends replies that nothing asked for")
            self._add_to_log(lines[logged : match.start()])
            logged = end
            self.events.put(reply)
        self._add_to_log(lines[logged:])
