"""The talk graph: who has edited whose user talk page, and when they first did."""

from collections.abc import Mapping
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fac_bot.store.database import Database


class Edges(NamedTuple):
    # The vertex of each folded user name, numbered from 1.
    vertices: Mapping[str, int]
    sources: NDArray[np.int64]
    targets: NDArray[np.int64]
    # Unix seconds.
    times: NDArray[np.int64]


class Talk:
    def __init__(self, db: Database) -> None:
        self._db = db

    def add(self, edges: Mapping[tuple[str, str], int]) -> None:
        """An edge that is known already keeps the earlier of its times."""
        with self._db.transaction():
            names = dict.fromkeys(chain.from_iterable(edges))
            self._db.insert("talk_users", ["name"], zip(names), ignore=True)
            # An upsert that keeps the lesser value, which sqlite-utils has no words for.
            self._db.conn.executemany(
                """INSERT INTO talk_edges (target, source, time) SELECT target.id, source.id, ?3
                FROM talk_users AS source, talk_users AS target
                WHERE source.name = ?1 AND target.name = ?2
                ON CONFLICT DO UPDATE SET time = min(time, excluded.time)""",
                [(*pair, time) for pair, time in edges.items()],
            )

    def size(self) -> int:
        return int(self._db.rows("SELECT count(*) FROM talk_edges")[0][0])

    def edges(self) -> Edges:
        rows = self._db.execute("SELECT source, target, time FROM talk_edges")
        columns = np.fromiter(chain.from_iterable(rows), np.int64).reshape(-1, 3).T
        return Edges(dict(self._db.rows("SELECT name, id FROM talk_users")), *columns)
