"""Remembers what was made of a text, so that a page's next revision reuses its unchanged parts."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from threading import Lock
from typing import Any, TypeVar, TypeVarTuple

# For the whole process. It holds the lines of sixty pages of 60 kB; about fifty FACs are open.
MAX_BYTES = 24 * 1024 * 1024
# What an entry costs beside its text, and one record of a result beside its text, by tracemalloc.
_ENTRY_BYTES, _RECORD_BYTES = 300, 250

_Arguments = TypeVarTuple("_Arguments")
_Result = TypeVar("_Result")


class _Memory:
    """Results and their sizes by call, the least recently used first."""

    def __init__(self) -> None:
        self.entries: OrderedDict[Hashable, tuple[Any, int]] = OrderedDict()
        self.size = 0
        self.lock = Lock()

    def keep(self, call: Hashable, result: object, size: int) -> None:
        with self.lock:
            if call not in self.entries:
                self.entries[call] = result, size
                self.size += size
                while self.size > MAX_BYTES:
                    self.size -= self.entries.popitem(last=False)[1][1]


_MEMORY = _Memory()


def remembered(function: Callable[[*_Arguments], _Result]) -> Callable[[*_Arguments], _Result]:
    """Cache a pure function whose first argument is a text, and whose others are small.

    Callers share a result, so it must be immutable. It is reckoned to hold as much text as it was
    made from, and a small record for each item if it is a tuple. One that holds more says so
    in its `__sizeof__`.
    """
    entries = _MEMORY.entries

    @wraps(function)
    def recall(*arguments: *_Arguments) -> _Result:
        call: tuple[Any, ...] = (function, *arguments)
        result: _Result
        # Only a change of size takes the lock, so another thread may drop the entry meanwhile.
        if entry := entries.get(call):
            try:
                entries.move_to_end(call)
            except KeyError:
                _MEMORY.keep(call, *entry)
            result = entry[0]
            return result
        result = function(*arguments)
        text = call[1].__sizeof__()
        records = len(result) * _RECORD_BYTES if isinstance(result, tuple) else 0
        _MEMORY.keep(call, result, _ENTRY_BYTES + text + max(text + records, result.__sizeof__()))
        return result

    return recall


def forget() -> None:
    """Empty the memory, so that the next read is a cold one."""
    with _MEMORY.lock:
        _MEMORY.entries.clear()
        _MEMORY.size = 0
