"""What the benchmarks share: a stopwatch."""

import time
from collections.abc import Callable


def seconds(job: Callable[..., object], *arguments: object, repeat: int = 1) -> float:
    """The best of `repeat` runs, with the garbage collector on as users have it."""
    times = []
    for _ in range(repeat):
        start = time.perf_counter()
        job(*arguments)
        times.append(time.perf_counter() - start)
    return min(times)
