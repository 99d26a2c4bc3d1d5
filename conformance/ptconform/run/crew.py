"""Several jobs at once. Each is a process that runs `job.py`, with an adapter of its own.

Building and judging take longer than a quick adapter does, and threads could only take turns at
them. Requests and answers are pickles, which never come from a file or an adapter.
"""

import contextlib
import pickle
import queue
import subprocess
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, NamedTuple

from ptconform.adapter.groups import AWAY_FROM_CTRL_C
from ptconform.adapter.workspace import WAKE_SECONDS
from ptconform.errors import SetupError
from ptconform.ops.interface import Case
from ptconform.run.health import Health
from ptconform.run.results import Result

GREETING = b"ptconform job\n"  # Before it comes whatever a site's set-up of Python prints.

_LARGEST_BATCH = 32
_BATCHES_FOR_A_JOB = 16  # At least, so that all end at about the same time.
_START = """
import sys
sys.path[:] = sys.argv[1:]
from ptconform import interpreter
with interpreter.one_blas_thread():
    from ptconform.run import job
with interpreter.few_collections():
    job.main()
"""


class _Job:
    def __init__(self) -> None:
        self._has_greeted = False
        self._process = subprocess.Popen(
            [sys.executable, "-c", _START, *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            **AWAY_FROM_CTRL_C,  # It hears of a Ctrl-C by the end of its input.
        )

    def send(self, message: object) -> None:
        assert self._process.stdin
        with contextlib.suppress(OSError, ValueError):  # If it has ended, `receive` says so.
            self._process.stdin.write(pickle.dumps(message))
            self._process.stdin.flush()

    def receive(self) -> Any:
        assert self._process.stdout
        if not self._has_greeted:
            self._has_greeted = any(line.endswith(GREETING) for line in self._process.stdout)
        try:
            answer = pickle.load(self._process.stdout)
        except (EOFError, pickle.UnpicklingError):
            self.hang_up()
            status = self._process.wait()
            raise SetupError(f"one of the jobs ended with status {status}; try --jobs 1") from None
        if isinstance(answer, SetupError):
            raise answer
        return answer

    def hang_up(self) -> None:
        assert self._process.stdin
        with contextlib.suppress(OSError):
            self._process.stdin.close()

    def wait(self) -> None:
        with self._process:
            pass


class _Batch(NamedTuple):
    cases: Sequence[Case]
    results: list[Result]
    before: Health
    after: Health


class Crew:
    def __init__(self, jobs: Sequence[_Job], pool: ThreadPoolExecutor, health: Health) -> None:
        self._size = len(jobs)
        self._pool = pool
        self._health = health
        self._known = Health().learn_from(health)  # A copy that is never changed, for the threads.
        self._idle: queue.LifoQueue[_Job] = queue.LifoQueue()
        for job in jobs:
            self._idle.put(job)

    def attempts(self, cases: Sequence[Case]) -> Iterator[Result]:
        """In the order of the cases, and as far as one job would have come."""
        for batch in self._batches(cases):
            answered_meanwhile = self._health.answered_ops - batch.before.answered_ops
            # Its job may have left out the bulky cases of an op that is there after all.
            left_out = {*batch.after.absent_ops, *batch.after.declined_ops}
            is_misled = not answered_meanwhile.isdisjoint(left_out)
            _, results, _, after = _finished(self._submit(batch.cases)) if is_misled else batch
            self._known = Health().learn_from(self._health.learn_from(after))
            for result in results:
                self._health.note_result(result)
                yield result
                if self._health.ended_early:
                    return

    def _batches(self, cases: Sequence[Case]) -> Iterator[_Batch]:
        if self._health.ended_early:
            return
        first = 0
        # One job until its adapter has replied, so that three starts mean three, whatever the jobs.
        while first < len(cases) and not self._health.has_replied:
            yield _finished(self._submit(cases[first : first + 1]))
            first += 1
        size = min(_LARGEST_BATCH, 1 + len(cases) // (_BATCHES_FOR_A_JOB * self._size))
        starts = range(first, len(cases), size)
        yield from map(_finished, [self._submit(cases[at : at + size]) for at in starts])

    def _submit(self, cases: Sequence[Case]) -> Future[_Batch]:
        return self._pool.submit(self._attempt, cases)

    def _attempt(self, cases: Sequence[Case]) -> _Batch:
        job, before = self._idle.get(), self._known
        try:
            job.send((cases, before))
            found, after = job.receive()
        finally:
            self._idle.put(job)
        results = [
            Result(case.knowing(needs), *rest)
            for case, (needs, *rest) in zip(cases, found, strict=False)
        ]
        return _Batch(cases, results, before, after)


def _finished(batch: Future[_Batch]) -> _Batch:
    while not batch.done():
        wait([batch], WAKE_SECONDS)
    return batch.result()


@contextlib.contextmanager
def hire(size: int, setup: object, health: Health) -> Iterator[Crew]:
    """No job, and so no adapter, outlives the block."""
    jobs: list[_Job] = []
    pool = ThreadPoolExecutor(size)
    try:
        jobs.extend(_Job() for _ in range(size))
        for job in jobs:
            job.send(setup)
        yield Crew(jobs, pool, health)
        for job in () if health.ended_early else jobs:
            job.send(None)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        for job in jobs:
            job.hang_up()
        pool.shutdown()
        for job in jobs:
            job.wait()
