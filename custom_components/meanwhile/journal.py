"""The journal on disk: every change of the inputs. Each method blocks, so it belongs in the executor.

It is kept by whole days of UTC. Each begins with every entity's state, so that it can be read, and deleted, alone.
"""

import math
import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from .database import Database, again_if_damaged
from .engine.features import DAY
from .engine.inputs import Reading
from .engine.limits import MIB
from .engine.periods import Periods

VERSION = 1
KEPT_DAYS, KEPT_BYTES = 365, 200 * MIB

# `until` is how far an entity has been followed. Times are in milliseconds, which SQLite stores in fewer bytes.
_SCHEMA = """
CREATE TABLE entities (id INTEGER PRIMARY KEY, reference TEXT UNIQUE, until REAL);
CREATE TABLE changes (
    time INTEGER, entity INTEGER, state TEXT, by_automation INTEGER, PRIMARY KEY (time, entity)
) WITHOUT ROWID;
"""
_DAY_MS = 1000 * DAY
_ON_DAY = f"time >= :day * {_DAY_MS} AND time < (:day + 1) * {_DAY_MS}"
_LAST_DAY = 47_482  # the year 2100


class Row(NamedTuple):
    time: float
    reference: str
    state: str
    by_automation: bool = False


def day_of(time: float) -> int:
    return int(time // DAY)


def days_under(labelled: Periods) -> set[int]:
    """With the day before each label, from which the features are warmed."""
    return {day for start, end in labelled for day in range(day_of(start) - 1, day_of(end) + 1)}


class Journal:
    def __init__(self, path: Path) -> None:
        self.database = Database(path, [_SCHEMA], _salvage)

    @again_if_damaged
    def followed_until(self) -> dict[str, float]:
        with self.database.open() as database:
            return dict(database.execute("SELECT reference, until FROM entities"))

    def add(self, rows: Iterable[Row], references: Sequence[str], until: float) -> None:
        """All that happened to these entities up to `until`. Rows of other entities may be among them."""
        rows = list(rows)
        with self.database.open() as database:
            database.executemany(
                "INSERT OR IGNORE INTO entities (reference, until) VALUES (?, 0)",
                ([reference] for reference in dict.fromkeys([*references, *(row.reference for row in rows)])),
            )
            ids = _ids(database)
            database.executemany("UPDATE entities SET until = ? WHERE id = ?", ((until, ids[r]) for r in references))
            # The recorder may give a change again, and does not know who made it.
            database.executemany(
                "INSERT INTO changes VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE"
                " SET state = excluded.state, by_automation = excluded.by_automation WHERE state != excluded.state",
                ((math.ceil(time * 1000), ids[reference], *rest) for time, reference, *rest in rows),
            )

    def hand_on(self, old: str, new: str) -> None:
        """The past of an entity that is replaced becomes its successor's, up to where that has one of its own."""
        with self.database.open() as database:
            ids = _ids(database)
            if new not in ids:
                database.execute("UPDATE entities SET reference = ? WHERE reference = ?", (new, old))
            elif old in ids:
                database.execute(
                    "UPDATE changes SET entity = :new WHERE entity = :old"
                    " AND time < (SELECT coalesce(min(time), 9e18) FROM changes WHERE entity = :new)",
                    {"old": ids[old], "new": ids[new]},
                )

    @again_if_damaged
    def days(self) -> list[int]:
        with self.database.open() as database:
            return _days(database)

    @again_if_damaged
    def read(self, references: Sequence[str | None], start: float, end: float) -> list[Reading]:
        """From `start` up to `end`, numbered as `references` are, after each entity's state at `start`."""
        with self.database.open() as database:
            ids = _ids(database)
            numbers = {ids[reference]: number for number, reference in enumerate(references) if reference in ids}
            opening = database.execute(
                "SELECT max(time), entity, state, by_automation FROM changes"
                " WHERE time >= ? AND time < ? GROUP BY entity",
                (day_of(start) * _DAY_MS, start * 1000),
            ).fetchall()
            rows = database.execute("SELECT * FROM changes WHERE time >= ? AND time < ?", (start * 1000, end * 1000))
            return [
                Reading(max(time / 1000, start), numbers[entity], state, bool(by_automation))
                for part in (opening, rows)
                for time, entity, state, by_automation in part
                if entity in numbers
            ]

    def prune(self, labelled: Periods, now: float, kept_days: int = KEPT_DAYS, kept_bytes: int = KEPT_BYTES) -> None:
        """Oldest first, but never what lies under labels.

        It counts the days that it has, because by a clock that is wrong all of them could be too old.
        """
        under_labels, days = days_under(labelled), self.days()
        for number, day in enumerate(days):
            with self.database.open() as database:
                if len(days) - number <= kept_days and (_bytes_used(database) <= kept_bytes or day == day_of(now)):
                    return
                if day not in under_labels:
                    database.execute(f"DELETE FROM changes WHERE {_ON_DAY}", {"day": day})

    @again_if_damaged
    def keep_only(self, labelled: Periods, now: float) -> None:
        """The rest is gone from the file too."""
        if not self.database.path.exists():
            return
        self.prune(labelled, now, kept_days=0)
        if not self.days():
            self.database.path.unlink()
            return
        with self.database.open() as database:
            database.execute("UPDATE entities SET until = 0")
            database.commit()
            database.execute("VACUUM")


def _salvage(old: sqlite3.Connection, new: sqlite3.Connection) -> None:
    """Each day that can be read whole. The recorder is then asked again for all that it has."""
    new.executemany("INSERT INTO entities VALUES (?, ?, 0)", old.execute("SELECT id, reference FROM entities"))
    for day in range(_LAST_DAY):
        rows = []
        with suppress(sqlite3.DatabaseError):
            rows = old.execute(f"SELECT * FROM changes WHERE {_ON_DAY}", {"day": day}).fetchall()
        new.executemany("INSERT OR IGNORE INTO changes VALUES (?, ?, ?, ?)", rows)


def _ids(database: sqlite3.Connection) -> dict[str, int]:
    return dict(database.execute("SELECT reference, id FROM entities"))


def _days(database: sqlite3.Connection) -> list[int]:
    days, start = [], 0
    while (
        time := database.execute("SELECT min(time) FROM changes WHERE time >= ?", [start]).fetchone()[0]
    ) is not None:
        days.append(time // _DAY_MS)
        start = (days[-1] + 1) * _DAY_MS
    return days


def _bytes_used(database: sqlite3.Connection) -> int:
    pages, free, size = (
        database.execute(f"PRAGMA {name}").fetchone()[0] for name in ("page_count", "freelist_count", "page_size")
    )
    return int((pages - free) * size)
