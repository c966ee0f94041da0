"""What the benchmarks share: a stopwatch, and a look at processes. The latter needs Linux."""

import os
import subprocess
import time
from collections.abc import Callable
from pathlib import Path


def seconds(job: Callable[..., object], *arguments: object, repeat: int = 1) -> float:
    """The best of `repeat` runs, with the garbage collector on as users have it."""
    times = []
    for _ in range(repeat):
        start = time.perf_counter()
        job(*arguments)
        times.append(time.perf_counter() - start)
    return min(times)


def family(pid: int) -> list[int]:
    """A process and its descendants."""
    children = (_proc(path) for path in Path(f"/proc/{pid}/task").glob("*/children"))
    return [pid, *(each for child in " ".join(children).split() for each in family(int(child)))]


def mebibytes(pid: int) -> float:
    """The resident memory of a process and its descendants together."""
    pages = (_proc(Path(f"/proc/{each}/statm")).split()[1:2] for each in family(pid))
    return sum(int(count) for found in pages for count in found) * os.sysconf("SC_PAGESIZE") / 2**20


def cpu_seconds(pid: int) -> float:
    user, system = _proc(Path(f"/proc/{pid}/stat")).rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def watch(pid: int, done: Callable[[], object]) -> tuple[float, float]:
    """Seconds until `done`, and the most memory seen meanwhile."""
    start, peak = time.perf_counter(), 0.0
    while not done():
        peak = max(peak, mebibytes(pid))
        time.sleep(min(0.1, 0.005 + (time.perf_counter() - start) / 100))
    return time.perf_counter() - start, peak


def run(process: subprocess.Popen[bytes]) -> tuple[float, float]:
    """As `watch`, to the end of a process that must succeed."""
    measured = watch(process.pid, lambda: process.poll() is not None)
    assert process.returncode == 0, process.args
    return measured


def _proc(path: Path) -> str:
    try:
        return path.read_text()
    except OSError:
        return ""
