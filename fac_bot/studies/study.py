"""What a reproduction is given, and what it gives back: results, notes, tables and plots."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.model_selection import StratifiedKFold
from sklearn.utils.parallel import Parallel, delayed

from fac_bot.features.summary import Summary
from fac_bot.processes.process import Process
from fac_bot.store import Store
from fac_bot.util import words
from fac_bot.util.errors import BotError
from fac_bot.util.files import write_atomically
from fac_bot.util.progress import Progress

FOLDS = 10
Rows = NDArray[np.intp]
Mask = NDArray[np.bool_]
Table = tuple[str, Sequence[str], list[list[str]]]


@dataclass(frozen=True, slots=True)
class Result:
    experiment: str
    model: str
    metric: Literal["error", "pr_auc"]
    value: float
    published: float | None
    leaks: bool = False


@dataclass(slots=True)
class Study:
    store: Store
    process: Process[Any]
    since: datetime | None
    until: datetime | None
    out: Path
    seed: int
    progress: Progress
    results: list[Result] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)

    def discussions(self) -> list[tuple[int, Summary]]:
        """Those that closed in the period. Every fold needs both outcomes."""
        found = [
            (number, summary)
            for number, summary in self.store.archive.summaries(self.process.kind)
            if summary.closed
            and (not self.since or self.since <= summary.closed)
            and (not self.until or summary.closed < self.until)
        ]
        failed = sum(summary.outcome == "fail" for _, summary in found)
        name = self.process.name
        if min(failed, len(found) - failed) < FOLDS:
            raise BotError(
                f"The study needs {FOLDS} {name}s that passed and {FOLDS} that failed; there are "
                f"{len(found) - failed} and {failed}. Add more with backfill or import."
            )
        first, last = found[0][1].opened, max(s.closed or s.opened for _, s in found)
        self.notes.append(
            f"{words.count(len(found), name)} from {words.day(first)} to {words.day(last)}, of "
            f"which {failed / len(found):.1%} failed. {FOLDS} stratified folds, seed {self.seed}."
        )
        return found

    def folds(self, passed: Mask) -> list[tuple[Rows, Rows]]:
        return list(
            StratifiedKFold(FOLDS, shuffle=True, random_state=self.seed).split(passed, passed)
        )

    def in_parallel(
        self, what: str, job: Callable[..., Any], calls: Sequence[Sequence[Any]]
    ) -> list[Any]:
        done = Parallel(-1, return_as="generator")(delayed(job)(*call) for call in calls)
        return [result for _, result in zip(self.progress(calls, what), done, strict=True)]

    def table(
        self,
        name: str,
        title: str,
        columns: Sequence[str],
        rows: Iterable[Sequence[object]],
        brief: bool = True,
    ) -> None:
        """Writes `name.csv` and `name.md`. A brief table also goes in the overview."""
        cells = [[_cell(value) for value in row] for row in rows]
        if brief:
            self.tables.append((title, columns, cells))
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows([columns, *cells])
        write_atomically(self.out / f"{name}.csv", text.getvalue())
        write_atomically(self.out / f"{name}.md", _markdown((title, columns, cells)))

    def finish(self, title: str) -> None:
        parts = [
            f"# {title}\n",
            *(f"{note}\n" for note in self.notes),
            *map(_markdown, self.tables),
        ]
        write_atomically(self.out / "README.md", "\n".join(parts))


def user_matrix(rows: Sequence[dict[str, float]], users: Sequence[str]) -> Any:
    """A sparse row for each discussion, with a column for each of `users`."""
    columns = {user: number for number, user in enumerate(users)}
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    indices = np.array([columns[user] for row in rows for user in row], np.int32)
    values = np.array([value for row in rows for value in row.values()], float)
    matrix = sparse.csr_array((values, indices, starts), shape=(len(rows), len(users)))
    matrix.eliminate_zeros()
    matrix.sort_indices()
    return matrix


def _cell(value: object) -> str:
    if isinstance(value, str):
        return words.cell(value)
    if isinstance(value, float):
        return "" if np.isnan(value) else f"{value:.4f}"
    return "" if value is None else str(value)


def _markdown(table: Table) -> str:
    title, columns, rows = table

    def lines() -> Iterator[str]:
        for row in [columns, ["---"] * len(columns), *rows]:
            escaped = ("".join(f"\\{c}" if c in "\\`*[]<>|&" else c for c in cell) for cell in row)
            yield f"| {' | '.join(escaped)} |\n"

    return f"## {title}\n\n{''.join(lines())}"
