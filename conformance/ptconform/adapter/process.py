"""An adapter as a child process: started when needed, and never waited for past a deadline."""

import contextlib
import json
import queue
import signal
import subprocess
import threading
import time
from typing import IO, Protocol

from ptconform.adapter import pipes
from ptconform.adapter.messages import AdapterError, Message, ReplyAllowance, protocol_error
from ptconform.adapter.output import Output
from ptconform.adapter.process_groups import ProcessGroup
from ptconform.adapter.workspace import Launch, Workspace
from ptconform.quoting import brief
from ptconform.verdict import Outcome

START_ALLOWANCE = 4  # Further time-outs' worth for the first reply after a start.

_POLL_SECONDS = 0.05
_EXIT_SECONDS = 1.0
_WINDOWS_EXCEPTIONS = 0x80000000  # Known by their hex, as 0xC0000005 is for an access violation.


class Adapter(Protocol):
    @property
    def log(self) -> str:
        """What it wrote, other than replies, since the last request."""

    def session_id(self) -> int | None:
        """That of its processes, or None if it has none of its own."""

    def ask(self, request: Message, allowance: ReplyAllowance) -> Message:
        """The reply, within the allowance. Raises AdapterError."""

    def stop(self, *, gracefully: bool) -> None:
        """End it; the next request starts it again."""


class ProcessAdapter:
    def __init__(
        self, launch: Launch, workspace: Workspace, timeout: float, reply_mib: int
    ) -> None:
        self._reply_mib = reply_mib
        self._launch = launch
        self._workspace = workspace
        self._timeout = timeout
        self._child: _Child | None = None
        self._last_output: Output | None = None
        self._last_id = 0

    @property
    def log(self) -> str:
        return self._last_output.log if self._last_output else ""

    def session_id(self) -> int | None:
        return self._child.process.pid if self._child else None

    def ask(self, request: Message, allowance: ReplyAllowance) -> Message:
        seconds, reply_mib = allowance.seconds(self._timeout), allowance.reply_mib(self._reply_mib)
        if self._child is None:
            self._child = _Child(self._workspace.start(self._launch), reply_mib)
            self._last_output = self._child.output
            seconds += START_ALLOWANCE * self._timeout
        else:
            self._child.output.start_request(reply_mib)
        self._last_id += 1
        # ASCII only, so that no line splitter or locale on the other side can misread it.
        self._child.send(json.dumps({"id": self._last_id, **request}).encode() + b"\n")
        reply = self._wait(self._child, seconds)
        self._child.output.wait_for_log(_POLL_SECONDS)
        if isinstance(reply.get("id"), bool) or reply.get("id") != self._last_id:
            shown = brief(json.dumps(reply), 100)
            raise protocol_error(f'expected a reply with "id": {self._last_id}, got {shown}')
        return reply

    def stop(self, *, gracefully: bool) -> None:
        child, self._child = self._child, None
        if child is None:
            return
        child.requests.put(None)
        if gracefully:  # Time to write a coverage file, say.
            child.wait(_EXIT_SECONDS)
        self._workspace.end(child.group)
        child.output.wait_until_drained(_POLL_SECONDS)

    def _wait(self, child: "_Child", seconds: float) -> Message:
        deadline = time.monotonic() + seconds
        exited = False
        while not self._workspace.cancelled.is_set():
            try:
                event = child.output.events.get(timeout=_POLL_SECONDS)
            except queue.Empty:
                if exited:
                    raise child.crash() from None
                # A grandchild may hold the pipe open, so an exit does not always close it.
                if exited := child.process.poll() is not None:
                    child.output.wait_until_drained(5 * _POLL_SECONDS)
                elif time.monotonic() > deadline:
                    break
                continue
            if event is None:
                raise child.crash()
            if isinstance(event, AdapterError):
                raise event
            return event
        detail = f"no reply in {seconds:g} s; a reply is one line of JSON, flushed"
        raise AdapterError(Outcome.TIMEOUT, detail)


class _Child:
    def __init__(self, group: ProcessGroup, reply_mib: int) -> None:
        process = group.process
        assert process.stdin
        assert process.stdout
        assert process.stderr
        self.group = group
        self.process = process
        self.output = Output(process.stdout, process.stderr, reply_mib)
        self.requests: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._queued = self._fed = 0
        # On a thread, because an adapter that does not read would block the write for ever.
        threading.Thread(target=self._feed, args=(process.stdin,), daemon=True).start()

    def send(self, line: bytes) -> None:
        """At once where that cannot block, since waking the thread costs more than the write."""
        pipe = self.process.stdin
        if pipe and self._queued == self._fed and pipes.has_room(pipe, len(line)):
            with contextlib.suppress(OSError):
                pipe.write(line)
        else:
            self._queued += 1
            self.requests.put(line)

    def wait(self, seconds: float) -> int | None:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.process.wait(seconds)
        return self.process.returncode

    def crash(self) -> AdapterError:
        status = self.wait(_EXIT_SECONDS)
        if status is None:
            return AdapterError(Outcome.CRASH, "the adapter closed its output")
        if status < 0:
            cause = f"signal {-status} ({signal.strsignal(-status)})"
            return AdapterError(Outcome.CRASH, f"the adapter was ended by {cause}")
        shown = f"0x{status:X}" if status >= _WINDOWS_EXCEPTIONS else status
        return AdapterError(Outcome.CRASH, f"the adapter exited with status {shown}")

    def _feed(self, pipe: IO[bytes]) -> None:
        with contextlib.suppress(OSError), pipe:  # A broken pipe shows as a crash or a time-out.
            for line in iter(self.requests.get, None):
                rest = memoryview(line)
                while rest:
                    rest = rest[pipe.write(rest) :]
                self._fed += 1
