"""Several jobs at once. Each is a process with a session, and so an adapter, of its own.

Building and judging take longer than a quick adapter does, and threads could only take turns at
them.
"""

import contextlib
import multiprocessing
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, wait
from types import ModuleType

from ptconform.adapter.workspace import WAKE_SECONDS
from ptconform.errors import SetupError
from ptconform.ops.interface import Case
from ptconform.run import worker
from ptconform.run.health import Health
from ptconform.run.results import Result
from ptconform.run.session import Session, Setup

_LARGEST_BATCH = 32
_BATCHES_FOR_A_JOB = 16  # At least, so that all end at about the same time.
_MOST_ON_WINDOWS = 61  # The limit of ProcessPoolExecutor.
# After a kill, Python's helper process frees the pool's semaphores. That needs no warning.
_NO_WARNING = "ignore:resource_tracker"


class WorkerPool:
    def __init__(
        self, executor: ProcessPoolExecutor, size: int, setup: Setup, health: Health
    ) -> None:
        self._executor = executor
        self._size = size
        self._setup = setup
        self._health = health

    def attempts(self, cases: Sequence[Case]) -> Iterator[Result]:
        """In the order of the cases, and as far as one job would have come."""
        for batch in self._batches(cases):
            while not batch.done():
                wait([batch], WAKE_SECONDS)
            results, health = batch.result()
            self._health.learn_from(health)
            for result in results:
                self._health.note_result(result)
                yield result
                if self._health.ended_early:
                    return

    def _batches(self, cases: Sequence[Case]) -> Iterator[Future[tuple[list[Result], Health]]]:
        if self._health.ended_early:
            return
        first = 0
        # One at a time until an adapter has replied, so that three starts mean three.
        while first < len(cases) and not self._health.has_replied:
            yield self._submit(cases[first : first + 1])
            first += 1
        size = min(_LARGEST_BATCH, 1 + len(cases) // (_BATCHES_FOR_A_JOB * self._size))
        yield from [self._submit(cases[at : at + size]) for at in range(first, len(cases), size)]

    def _submit(self, cases: Sequence[Case]) -> Future[tuple[list[Result], Health]]:
        known = Health().learn_from(self._health)  # A copy, since another thread pickles it.
        return self._executor.submit(worker.attempt, self._setup, cases, known)


@contextlib.contextmanager
def open_pool(size: int, session: Session) -> Iterator[WorkerPool]:
    """It works in place of the session. No job, and so no adapter, outlives the block."""
    size = min(size, _MOST_ON_WINDOWS) if sys.platform == "win32" else size
    if _NO_WARNING not in sys.warnoptions:
        sys.warnoptions.append(_NO_WARNING)
    processes = multiprocessing.get_context("spawn")
    # Nothing is sent. The jobs see the pipe close, even if this process is killed.
    their_end, own_end = processes.Pipe(duplex=False)
    try:
        executor = ProcessPoolExecutor(size, processes, worker.start, (their_end,))
    except (OSError, NotImplementedError) as error:
        raise SetupError(f"this system cannot run several jobs: {error}; try --jobs 1") from None
    # Or each job would first run the script that started this process, which may be a user's.
    script, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
    try:
        yield WorkerPool(executor, size, session.hand_over(), session.health)
    except BrokenExecutor:
        raise SetupError("one of the jobs ended abruptly; try --jobs 1") from None
    finally:
        sys.modules["__main__"] = script
        own_end.close()
        executor.shutdown(cancel_futures=True)
        their_end.close()
