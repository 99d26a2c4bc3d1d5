"""What each process of a WorkerPool runs. It keeps one session from batch to batch.

The suite is imported only once `start` has made the process deaf to Ctrl-C.
"""

from __future__ import annotations

import contextlib
import importlib
import multiprocessing
import os
import signal
import threading
from collections.abc import Sequence
from multiprocessing.connection import Connection
from typing import TYPE_CHECKING

from ptconform import interpreter

if TYPE_CHECKING:
    from ptconform.ops.interface import Case
    from ptconform.run.health import Health
    from ptconform.run.results import Result
    from ptconform.run.session import Session, Setup

_POLL_SECONDS = 0.05

_session: Session | None = None
_to_close = contextlib.ExitStack()
_in_a_batch = threading.Lock()
_stopped = threading.Event()


def start(pipe: Connection) -> None:
    """The runner alone decides what ends, and says so by closing the pipe."""
    signal.signal(signal.SIGINT, lambda *_: None)  # An adapter would inherit SIG_IGN.
    closer = threading.Thread(target=_close_after, args=(pipe,))
    closer.start()
    threading.Thread(target=_exit_if_orphaned, args=(closer,), daemon=True).start()
    with interpreter.one_blas_thread(), interpreter.few_collections():
        importlib.import_module("ptconform.run.session")


def attempt(setup: Setup, cases: Sequence[Case], known: Health) -> tuple[list[Result], Health]:
    global _session  # noqa: PLW0603 (a pool's function has nowhere else to keep it)
    from ptconform.run.session import open_session

    with _in_a_batch:
        if _stopped.is_set():
            return [], known
        _session = _session or _to_close.enter_context(open_session(*setup))
        # Failures in a row are counted anew, since other jobs have had the cases between.
        _session.health = known.learn_from(_session.health)
        return list(_session.attempts(cases)), known


def _close_after(pipe: Connection) -> None:
    with contextlib.suppress(OSError):  # That is how Windows says that it is closed.
        pipe.poll(None)
    _stopped.set()
    while not _in_a_batch.acquire(timeout=_POLL_SECONDS):
        if _session:
            _session.cancel()
    try:
        _to_close.close()
    finally:
        _in_a_batch.release()


def _exit_if_orphaned(closer: threading.Thread) -> None:
    """The pool's own loop would wait for ever for a runner that was killed."""
    if parent := multiprocessing.parent_process():
        parent.join()
        closer.join()
        os._exit(1)
