"""How a long loop shows how far it has got."""

from collections.abc import Callable, Iterable
from typing import Any

# Wraps the loop's items, given a description of what it is doing.
Progress = Callable[[Iterable[Any], str], Iterable[Any]]


def quietly(items: Iterable[Any], description: str) -> Iterable[Any]:
    return items
