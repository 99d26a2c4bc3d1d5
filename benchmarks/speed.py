"""Each row of docs/figures.md on speed, beside its peer. It needs torch, and 10 GB in TMPDIR.

python benchmarks/speed.py [run] [check] [load] [save] [sparse] [memory] [scaling]
"""

import compileall
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

import ptconform
import ptref
from measuring import PTCONFORM, Work, call, command, first_call, in_turns
from ptconform.cases.loader import bundled_cases
from ptref import Memory
from ptref.checkpoint.pickler import CheckpointPickler
from ptref.limits import limits_for

GIB = 1 << 30
Row = tuple[str, Work, Work, int]  # What is measured, the work, its peer, and the rounds.

INTO_NUMPY = "{name: each.numpy() for name, each in ptref.load(path).items()}"
ONE_TENSOR = "import sys, ptref; ptref.load(sys.argv[1])['w7'].numpy().sum()"


def arrays(count: int, size: int) -> dict[str, Any]:
    random = np.random.default_rng(0)
    return {f"layers.{n}.weight": random.random(size // 4, np.float32) for n in range(count)}


def saved(value: Any, path: Path) -> Path:
    ptref.save(value, path)
    return path


def four_gib(folder: Path) -> Path:
    """One array under many names would be saved once, so each gets a tensor of its own."""
    (array,) = arrays(1, GIB // 16).values()
    return saved([ptref.Tensor.from_numpy(array) for _ in range(64)], folder / "large.pt")


def with_hole(path: Path, size: int) -> Path:
    """Small tensors on both sides of one whose record is a hole."""
    hole = ptref.Tensor(ptref.Storage(Memory(size), "uint8", size), "uint8", 0, (size,), (1,))
    small = {f"w{n}": np.ones(1000, "f4") for n in range(10)}
    value = dict(list(small.items())[:5]) | {"hole": hole} | small
    pickler = CheckpointPickler(limits_for())
    with ptref.ArchiveWriter(path) as archive:
        archive.put("data.pkl", pickler.dump(value))
        for key, storage in pickler.storages.values():
            if storage is hole.storage:
                archive.reserve(f"data/{key}", size)
            else:
                archive.put(f"data/{key}", storage.peek().data)
    return path


def run(folder: Path) -> Iterator[Row]:
    work, peer = command(*PTCONFORM, "run"), command(sys.executable, "-c", "import torch")
    yield f"run, {len(bundled_cases()):,} cases | import torch", work, peer, 3


def check(folder: Path) -> Iterator[Row]:
    path = four_gib(folder)
    peer = command(sys.executable, "-m", "zipfile", "-t", path)
    yield "check, 4 GiB | zipfile -t", command(*PTCONFORM, "check", path), peer, 5


def models() -> Iterator[tuple[str, dict[str, Any]]]:
    yield "20,000 small tensors", arrays(20_000, 64)
    yield "1 GiB in 64 tensors", arrays(64, GIB // 64)


def load(folder: Path) -> Iterator[Row]:
    import torch

    path = folder / "model.pt"
    for what, model in models():
        torch.save({name: torch.from_numpy(each) for name, each in model.items()}, path)
        work = first_call(f"import ptref; path = {str(path)!r}", INTO_NUMPY)
        peer = first_call(f"import torch; path = {str(path)!r}", "torch.load(path)")
        yield f"load {what} | torch.load", work, peer, 15


def save(folder: Path) -> Iterator[Row]:
    import torch

    path = folder / "model.pt"

    def saving(function: Callable[[Any, Path], object], value: Any) -> Work:
        return call(lambda: function(value, path), before=lambda: path.unlink(missing_ok=True))

    for what, model in models():
        tensors = {name: torch.from_numpy(each) for name, each in model.items()}
        yield (
            f"save {what} | torch.save",
            saving(ptref.save, model),
            saving(torch.save, tensors),
            15,
        )


def sparse(folder: Path) -> Iterator[Row]:
    paths = with_hole(folder / "huge.pt", 100 * GIB), with_hole(folder / "small.pt", 1000)
    huge, small = (command(*PTCONFORM, "inspect", path) for path in paths)
    yield "inspect, 100 GiB | a small file", huge, small, 7
    huge, small = (command(sys.executable, "-c", ONE_TENSOR, path) for path in paths)
    yield "one tensor of 100 GiB | of a small file", huge, small, 7


def memory(folder: Path) -> Iterator[Row]:
    path, out = four_gib(folder), folder / "out.pt"
    convert = command(*PTCONFORM, "convert", path, out, before=lambda: out.unlink(missing_ok=True))
    yield "convert, 4 GiB | check", convert, command(*PTCONFORM, "check", path), 2


def scaling(folder: Path) -> Iterator[Row]:
    """Each tensor has a record of its own."""
    paths = [saved(arrays(count, 64), folder / f"{count}.pt") for count in (200_000, 20_000)]
    for name, *rest in (["check"], ["inspect"], ["convert", str(folder / "out.pt")]):
        many, usual = (command(*PTCONFORM, name, path, *rest) for path in paths)
        yield f"{name}, 200,000 tensors | 20,000", many, usual, 3
    many, usual = (command(*PTCONFORM, "run", "--cases", cases(folder, n)) for n in (30, 3))
    yield "run, 30,000 cases | 3,000", many, usual, 1


def cases(folder: Path, thousands: int) -> Path:
    entry = (
        "  - {id: own/%d-$n, for: {n: {from: 1, to: 1000}}, rules: [VIEW-OFFSET], why: More.,\n"
        "     value: '{\"w\": torch.arange(%d, $n + 40)[-9:]}'}\n"
    )
    path = folder / f"{thousands}.yaml"
    path.write_text("tensors:\n" + "".join(entry % (n, n) for n in range(thousands)))
    return path


GROUPS = {each.__name__: each for each in (run, check, load, save, sparse, memory, scaling)}


def main() -> None:
    for package in (ptref, ptconform):  # As pip does, and did for the peers.
        compileall.compile_dir(package.__path__[0], quiet=1)
    print("| Work | Peer | Time | Peer's | Ratio | Memory | Peer's |\n" + "|---" * 7 + "|")
    for name in sys.argv[1:] or GROUPS:
        with tempfile.TemporaryDirectory() as folder:
            for what, work, peer, rounds in GROUPS[name](Path(folder)):
                own, other = in_turns(work, peer, rounds)
                ratio = own.seconds / other.seconds
                said = (
                    f"{1 / ratio:.2f} times as fast" if ratio < 1 else f"{ratio:.2f} times as long"
                )
                times = [f"{each.seconds:.2f} s" for each in (own, other)]
                sizes = [f"{each.megabytes:.0f} MB" * bool(each.megabytes) for each in (own, other)]
                print(f"| {' | '.join([what, *times, said, *sizes])} |", flush=True)


if __name__ == "__main__":
    main()
