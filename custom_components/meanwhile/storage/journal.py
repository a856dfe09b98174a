"""The journal on disk: what the inputs did. Each method blocks, so it belongs in the executor.

It is kept by whole days of UTC. Each begins with every entity's state, so that it can be read, and deleted, alone.
"""

import math
import sqlite3
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import pairwise
from operator import attrgetter
from pathlib import Path
from types import MappingProxyType

from ..engine.core.periods import Periods
from ..engine.core.times import DAY
from ..engine.inputs.input import Reading
from .database import Database, again_if_damaged
from .rows import Reader, Row, gap_rows
from .schema import seal

MIGRATIONS = (
    # `until` is how far an entity has been followed. Times are in milliseconds, which SQLite stores in fewer bytes.
    """
CREATE TABLE entities (id INTEGER PRIMARY KEY, reference TEXT UNIQUE, until REAL);
CREATE TABLE changes (
    time INTEGER, entity INTEGER, state TEXT, by_automation INTEGER, PRIMARY KEY (time, entity)
) WITHOUT ROWID;
""",
    # A change names its unit only where that is not its entity's, which is set once.
    """
ALTER TABLE entities ADD COLUMN unit TEXT;
ALTER TABLE changes ADD COLUMN unit TEXT;
""",
)
_COLUMNS = "time, entity, state, by_automation, unit"
_DAY_MS = 1000 * DAY
_ON_DAY = f"time >= :day * {_DAY_MS} AND time < (:day + 1) * {_DAY_MS}"
_LAST_DAY = 47_482  # the year 2100
_NO_UNITS: Mapping[str, str] = MappingProxyType({})


def day_of(time: float) -> int:
    return int(time // DAY)


def days_under(labelled: Periods) -> set[int]:
    """With the day before each label, from which the features are warmed."""
    return {day for start, end in labelled for day in range(day_of(start) - 1, day_of(end) + 1)}


class Journal:
    def __init__(self, path: Path) -> None:
        self.database = Database(path, MIGRATIONS, _salvage)

    @again_if_damaged
    def followed_until(self) -> dict[str, float]:
        with self.database.open() as database:
            return dict(database.execute("SELECT reference, until FROM entities"))

    @again_if_damaged
    def last_change(self, before: float) -> float:
        with self.database.open() as database:
            (time,) = database.execute("SELECT max(time) FROM changes WHERE time < ?", [before * 1000]).fetchone()
            return float(time or 0) / 1000

    def add(
        self, rows: Iterable[Row], references: Sequence[str], until: float, units: Mapping[str, str] = _NO_UNITS
    ) -> None:
        """All that happened to these entities up to `until`. Rows of other entities may be among them.

        `units` are the inputs'. They are noted for entities that have none yet, whose earlier rows were in them.
        """
        rows = list(rows)
        with self.database.open() as database:
            database.executemany(
                "INSERT INTO entities (reference, until, unit) VALUES (?, 0, ?)"
                " ON CONFLICT DO UPDATE SET unit = excluded.unit WHERE unit IS NULL AND excluded.unit NOT NULL",
                ((one, units.get(one) or None) for one in dict.fromkeys([*references, *(row[1] for row in rows)])),
            )
            ids, usual = _ids(database), dict(database.execute("SELECT reference, unit FROM entities"))
            database.executemany("UPDATE entities SET until = ? WHERE id = ?", ((until, ids[r]) for r in references))
            # The recorder may give a change again, and does not know who made it.
            database.executemany(
                f"INSERT INTO changes ({_COLUMNS}) VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET state ="
                " excluded.state, by_automation = excluded.by_automation, unit = excluded.unit"
                " WHERE state != excluded.state",
                (
                    (math.ceil(time * 1000), ids[key], state, automated, unit if unit and unit != usual[key] else None)
                    for time, key, state, automated, unit in rows
                ),
            )

    def hand_on(self, old: str, new: str) -> None:
        """The past of an entity that is replaced becomes its successor's, up to where that has one of its own."""
        with self.database.open() as database:
            ids = _ids(database)
            if new not in ids:
                database.execute("UPDATE entities SET reference = ? WHERE reference = ?", (new, old))
            elif old in ids:
                database.execute(
                    "UPDATE changes SET entity = :new,"
                    " unit = coalesce(unit, (SELECT unit FROM entities WHERE id = :old)) WHERE entity = :old"
                    " AND time < (SELECT coalesce(min(time), 9e18) FROM changes WHERE entity = :new)",
                    {"old": ids[old], "new": ids[new]},
                )

    @again_if_damaged
    def days(self) -> list[int]:
        with self.database.open() as database:
            return _days(database, 0, _LAST_DAY * 1000)

    @again_if_damaged
    def count(self, start: float, end: float) -> int:
        query = "SELECT count(*) FROM changes WHERE time >= ? AND time < ?"
        with self.database.open() as database:
            return int(database.execute(query, (start * 1000, end * 1000)).fetchone()[0])

    @again_if_damaged
    def references_on(self, day: int) -> set[str]:
        query = f"SELECT reference FROM entities WHERE id IN (SELECT entity FROM changes WHERE {_ON_DAY})"
        with self.database.open() as database:
            return {reference for (reference,) in database.execute(query, {"day": day})}

    def read(
        self, references: Sequence[str | None], start: float, end: float, units: Mapping[str, str] = _NO_UNITS
    ) -> list[Reading]:
        """From `start` up to `end`, after each entity's state at `start`, as a `Reader` gives them."""
        reader = Reader(references, units)
        return reader.readings(self.rows(reader.numbers, start, end))

    @again_if_damaged
    def rows(self, references: Collection[str], start: float, end: float, *, opening: bool = True) -> list[Row]:
        """In order of time. Days that were deleted are a gap."""
        with self.database.open() as database:
            entities = _entities(database, references)
            states = database.execute(
                "SELECT max(time), entity, state, by_automation, unit FROM changes"
                " WHERE time >= ? AND time < ? GROUP BY entity",
                (day_of(start) * _DAY_MS if opening else start * 1000, start * 1000),
            ).fetchall()
            changes = database.execute(
                f"SELECT {_COLUMNS} FROM changes WHERE time >= ? AND time < ?", (start * 1000, end * 1000)
            )
            rows = [
                Row(max(time / 1000, start), entity[0], state, bool(by_automation), unit or entity[1])
                for part in (states, changes)
                for time, key, state, by_automation, unit in part
                if (entity := entities.get(key))
            ]
            days = _days(database, day_of(start) - 1, day_of(end))
        known = [reference for reference, _ in entities.values()]
        for before, after in pairwise(days):
            if after > before + 1 and start <= (before + 1) * DAY < end:
                rows += gap_rows(known, (before + 1) * DAY)
        return sorted(rows, key=attrgetter("time"))

    @again_if_damaged
    def last_run(self, reference: str, start: float, end: float, goes_on: Callable[[str], bool]) -> list[Row]:
        """An entity's last rows in this period, from the last one whose state `goes_on` is false of."""
        query = "SELECT time, state FROM changes WHERE time BETWEEN ? AND ? AND entity = ? ORDER BY time DESC"
        rows = []
        with self.database.open() as database:
            for time, state in database.execute(query, (start * 1000, end * 1000 + 1, _ids(database).get(reference))):
                rows.append(Row(time / 1000, reference, state))
                if not goes_on(state):
                    break
        return rows[::-1]

    def bytes_used(self) -> int:
        with self.database.open() as database:
            pages, free, size = (
                database.execute(f"PRAGMA {name}").fetchone()[0]
                for name in ("page_count", "freelist_count", "page_size")
            )
        return int((pages - free) * size)

    def delete(self, day: int) -> None:
        with self.database.open() as database:
            database.execute(f"DELETE FROM changes WHERE {_ON_DAY}", {"day": day})

    def shrink(self) -> None:
        """What was deleted is gone from the file too."""
        with self.database.open() as database:
            database.execute("VACUUM")
            seal(database)

    @again_if_damaged
    def keep_only(self, labelled: Periods) -> None:
        if not self.database.path.exists():
            return
        for day in {*self.days()} - days_under(labelled):
            self.delete(day)
        if not self.days():
            self.database.path.unlink()
            return
        with self.database.open() as database:
            database.execute("UPDATE entities SET until = 0")
        self.shrink()


def _salvage(old: sqlite3.Connection, new: sqlite3.Connection) -> None:
    """Each day that can be read whole. The recorder is then asked again for all that it has."""
    unit = "unit" if old.execute("PRAGMA user_version").fetchone()[0] > 1 else "NULL"
    entities = old.execute(f"SELECT id, reference, {unit} FROM entities")
    new.executemany("INSERT INTO entities (id, reference, unit, until) VALUES (?, ?, ?, 0)", entities)
    query = f"SELECT time, entity, state, by_automation, {unit} FROM changes WHERE {_ON_DAY}"
    for day in range(_LAST_DAY):
        rows = []
        with suppress(sqlite3.DatabaseError):
            rows = old.execute(query, {"day": day}).fetchall()
        new.executemany(f"INSERT OR IGNORE INTO changes ({_COLUMNS}) VALUES (?, ?, ?, ?, ?)", rows)


def _ids(database: sqlite3.Connection) -> dict[str, int]:
    return dict(database.execute("SELECT reference, id FROM entities"))


def _entities(database: sqlite3.Connection, references: Collection[str]) -> dict[int, tuple[str, str]]:
    """Each one's reference and unit, by id."""
    rows = database.execute("SELECT id, reference, unit FROM entities")
    return {key: (reference, unit or "") for key, reference, unit in rows if reference in references}


def _days(database: sqlite3.Connection, first: int, last: int) -> list[int]:
    """The days that have rows from `first` to `last`, and the next one after those."""
    days = []
    while first <= last + 1:
        (time,) = database.execute("SELECT min(time) FROM changes WHERE time >= ?", [first * _DAY_MS]).fetchone()
        if time is None:
            break
        days.append(time // _DAY_MS)
        first = days[-1] + 1
    return days
