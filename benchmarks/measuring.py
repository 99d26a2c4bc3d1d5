"""Timing some work beside its peer, in turns, so that both meet the same machine."""

import gc
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

PTCONFORM = (sys.executable, "-m", "ptconform")

_SAMPLE_SECONDS = 0.01


class Cost(NamedTuple):
    seconds: float
    megabytes: float = 0.0  # The peak of private memory; only for a command.
    cpu_seconds: float = 0.0  # Likewise.


Work = Callable[[], Cost]


def call(function: Callable[[], object], before: Callable[[], object] = lambda: None) -> Work:
    def work() -> Cost:
        before()
        gc.collect()
        started = time.perf_counter()
        result = function()
        seconds = time.perf_counter() - started
        del result  # Only now, since freeing it is not the work.
        return Cost(seconds)

    return work


def first_call(setup: str, expression: str) -> Work:
    """In a new process, as a model is loaded. A later call would reuse the memory of the first."""
    timed = f"started = perf_counter(); kept = {expression}; print(perf_counter() - started)"
    words = [sys.executable, "-c", f"from time import perf_counter; {setup}; {timed}"]
    return lambda: Cost(float(subprocess.run(words, capture_output=True, check=True).stdout))


def command(*words: object, before: Callable[[], object] = lambda: None) -> Work:
    def work() -> Cost:
        before()
        started, peak, used = time.perf_counter(), 0, _cpu_seconds_of_children()
        nowhere = subprocess.DEVNULL
        with subprocess.Popen(list(map(str, words)), stdout=nowhere, stderr=nowhere) as process:
            while process.poll() is None:
                peak = max(peak, _private_kib(process.pid))
                time.sleep(_SAMPLE_SECONDS)
        if process.returncode:
            sys.exit(f"{' '.join(map(str, words))} exited with {process.returncode}")
        seconds = time.perf_counter() - started
        return Cost(seconds, peak * 1024 / 1e6, _cpu_seconds_of_children() - used)

    return work


def _cpu_seconds_of_children() -> float:
    times = os.times()
    return times.children_user + times.children_system


def _private_kib(pid: int) -> int:
    """Of a process and all its descendants together. Linux only."""
    try:
        resident, shared = map(int, Path(f"/proc/{pid}/statm").read_text().split()[1:3])
        tasks = Path(f"/proc/{pid}/task").iterdir()
        children = [child for task in tasks for child in (task / "children").read_text().split()]
    except OSError:
        return 0
    own = (resident - shared) * os.sysconf("SC_PAGE_SIZE") // 1024
    return own + sum(_private_kib(int(child)) for child in children)


def in_turns(work: Work, peer: Work, rounds: int) -> tuple[Cost, Cost]:
    """The median time and the greatest memory of each."""
    os.sync()  # Or writing back the input would take a core from the first rounds.
    own, others = zip(*((work(), peer()) for _ in range(rounds)), strict=True)
    return _summary(own), _summary(others)


def _summary(costs: tuple[Cost, ...]) -> Cost:
    seconds, megabytes, cpu_seconds = zip(*costs, strict=True)
    return Cost(statistics.median(seconds), max(megabytes), statistics.median(cpu_seconds))
