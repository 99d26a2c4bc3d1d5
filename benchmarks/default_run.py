"""The default run's time and memory, beside `python -c "import torch"` in the same run.

python benchmarks/default_run.py [PYTHON_WITH_TORCH]
"""

import statistics
import subprocess
import sys
import time
from pathlib import Path

ROUNDS = 3


def resident_kib(pid: int) -> int:
    """Of a process and all its descendants together. Linux only."""
    try:
        pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
        tasks = Path(f"/proc/{pid}/task").iterdir()
        children = [child for task in tasks for child in (task / "children").read_text().split()]
    except OSError:
        return 0
    return pages * 4 + sum(resident_kib(int(child)) for child in children)


def measure(command: list[str]) -> tuple[float, float]:
    """Seconds, and the peak in MB."""
    started, peak = time.perf_counter(), 0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, resident_kib(process.pid))
            time.sleep(0.01)
    if process.returncode:
        sys.exit(f"{' '.join(command)} exited with {process.returncode}")
    return time.perf_counter() - started, peak * 1.024 / 1000


def main() -> None:
    commands = {
        "ptconform run": [sys.executable, "-m", "ptconform", "run"],
        "import torch": [sys.argv[1] if sys.argv[1:] else sys.executable, "-c", "import torch"],
    }
    rounds = [{name: measure(command) for name, command in commands.items()} for _ in range(ROUNDS)]
    seconds = {name: statistics.median(each[name][0] for each in rounds) for name in commands}
    for name in commands:
        ratio = seconds[name] / seconds["import torch"]
        peak = max(each[name][1] for each in rounds)
        print(f"{name:<14} {seconds[name]:5.1f} s  {ratio:4.1f} times the peer  {peak:4.0f} MB")


if __name__ == "__main__":
    main()
