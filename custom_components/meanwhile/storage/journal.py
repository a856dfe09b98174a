"""The journal on disk: the inputs' state changes. Every call blocks.

The journal is kept in whole UTC days. Each day begins with every entity's state, so a day can be read or deleted alone.
"""

import math
import sqlite3
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import pairwise
from operator import attrgetter
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from homeassistant.util.signal_type import SignalType

from ..const import DOMAIN
from ..engine.core.periods import Periods
from ..engine.core.times import DAY
from ..engine.inputs.input import Reading
from .database import Database, retry_if_damaged
from .rows import JournalRow, RowConverter, gap_rows
from .schema import store_schema_checksum

SIGNAL_JOURNAL: SignalType[()] = SignalType(f"{DOMAIN}_journal")  # past days may have been filled in or deleted

MIGRATIONS = (
    # `until` is the time in seconds up to which an entity's changes are complete.
    # `time` is in whole milliseconds, because SQLite stores integers in fewer bytes.
    """
CREATE TABLE entities (id INTEGER PRIMARY KEY, reference TEXT UNIQUE, until REAL);
CREATE TABLE changes (
    time INTEGER, entity INTEGER, state TEXT, by_automation INTEGER, PRIMARY KEY (time, entity)
) WITHOUT ROWID;
""",
    # An entity's unit is set once. A change stores a unit only if it differs from the entity's unit.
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


class _StoredEntity(NamedTuple):
    reference: str
    unit: str


def day_of(time: float) -> int:
    """The number of the UTC day, counted from 1970."""
    return int(time // DAY)


def periods_of_days(days: Iterable[int]) -> Periods:
    return Periods((day * DAY, (day + 1) * DAY) for day in days)


def days_needed_for(labelled: Periods) -> set[int]:
    """The days that these periods touch, and the day before each period, which the warm-up needs."""
    return {day for start, end in labelled for day in range(day_of(start) - 1, day_of(end) + 1)}


class Journal:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.database = Database(path, MIGRATIONS, _salvage)

    @property
    def generation(self) -> int:
        """Rises each time that a new file is created, as after the old file was quarantined or deleted."""
        return self.database.files_created

    @retry_if_damaged
    def complete_until(self) -> dict[str, float]:
        """By reference, the time up to which the journal has all of an entity's changes."""
        with self.database.open() as connection:
            return dict(connection.execute("SELECT reference, until FROM entities"))

    @retry_if_damaged
    def last_change(self, before: float) -> float:
        """The time of the last row before this time, or 0 if there is none."""
        with self.database.open() as connection:
            (time,) = connection.execute("SELECT max(time) FROM changes WHERE time < ?", [before * 1000]).fetchone()
            return float(time or 0) / 1000

    def add(
        self, rows: Iterable[JournalRow], references: Sequence[str], until: float, units: Mapping[str, str] = _NO_UNITS
    ) -> None:
        """Store the rows, and mark `references` as complete up to `until`. The rows may include other entities.

        `units` are the inputs' units, by reference. An entity with no stored unit gets its unit from there, because
        its earlier rows are in that unit.
        """
        rows = list(rows)
        all_references = dict.fromkeys([*references, *(row.reference for row in rows)])
        with self.database.open() as connection:
            connection.executemany(
                "INSERT INTO entities (reference, until, unit) VALUES (?, 0, ?)"
                " ON CONFLICT DO UPDATE SET unit = excluded.unit WHERE unit IS NULL AND excluded.unit NOT NULL",
                ((reference, units.get(reference) or None) for reference in all_references),
            )
            keys = _keys_by_reference(connection)
            entity_units = dict(connection.execute("SELECT reference, unit FROM entities"))
            connection.executemany(
                "UPDATE entities SET until = ? WHERE id = ?", ((until, keys[reference]) for reference in references)
            )
            # A row with the same state is kept: the recorder may repeat a change, and does not know `by_automation`.
            connection.executemany(
                f"INSERT INTO changes ({_COLUMNS}) VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET state ="
                " excluded.state, by_automation = excluded.by_automation, unit = excluded.unit"
                " WHERE state != excluded.state",
                (
                    (
                        math.ceil(row.time * 1000),
                        keys[row.reference],
                        row.state,
                        row.by_automation,
                        row.unit if row.unit and row.unit != entity_units[row.reference] else None,
                    )
                    for row in rows
                ),
            )

    def transfer_history(self, old: str, new: str) -> None:
        """Move a replaced entity's history to its replacement, up to the replacement's first row."""
        with self.database.open() as connection:
            keys = _keys_by_reference(connection)
            if new not in keys:
                connection.execute("UPDATE entities SET reference = ? WHERE reference = ?", (new, old))
            elif old in keys:
                connection.execute(
                    "UPDATE changes SET entity = :new,"
                    " unit = coalesce(unit, (SELECT unit FROM entities WHERE id = :old)) WHERE entity = :old"
                    " AND time < (SELECT coalesce(min(time), 9e18) FROM changes WHERE entity = :new)",
                    {"old": keys[old], "new": keys[new]},
                )

    @retry_if_damaged
    def days(self) -> list[int]:
        """The days that have rows, in order."""
        with self.database.open() as connection:
            return _days(connection, 0, _LAST_DAY * 1000)

    @retry_if_damaged
    def count_rows(self, start: float, end: float) -> int:
        query = "SELECT count(*) FROM changes WHERE time >= ? AND time < ?"
        with self.database.open() as connection:
            return int(connection.execute(query, (start * 1000, end * 1000)).fetchone()[0])

    @retry_if_damaged
    def references_on(self, day: int) -> set[str]:
        """The entities that have rows on this day."""
        query = f"SELECT reference FROM entities WHERE id IN (SELECT entity FROM changes WHERE {_ON_DAY})"
        with self.database.open() as connection:
            return {reference for (reference,) in connection.execute(query, {"day": day})}

    def read(
        self, references: Sequence[str | None], start: float, end: float, units: Mapping[str, str] = _NO_UNITS
    ) -> list[Reading]:
        """The result of `rows`, converted to readings whose `input` is an index into `references`."""
        converter = RowConverter(references, units)
        return converter.readings(self.rows(converter.index_by_reference, start, end))

    @retry_if_damaged
    def rows(
        self, references: Collection[str], start: float, end: float, *, initial_states: bool = True
    ) -> list[JournalRow]:
        """Each entity's state at `start`, and then the rows in [start, end) by time. Deleted days become a gap."""
        with self.database.open() as connection:
            entities = _entities_by_key(connection, references)
            initial = connection.execute(
                "SELECT max(time), entity, state, by_automation, unit FROM changes"
                " WHERE time >= ? AND time < ? GROUP BY entity",
                (day_of(start) * _DAY_MS if initial_states else start * 1000, start * 1000),
            ).fetchall()
            changes = connection.execute(
                f"SELECT {_COLUMNS} FROM changes WHERE time >= ? AND time < ?", (start * 1000, end * 1000)
            )
            rows = [
                JournalRow(max(time / 1000, start), entity.reference, state, bool(by_automation), unit or entity.unit)
                for result in (initial, changes)
                for time, key, state, by_automation, unit in result
                if (entity := entities.get(key))
            ]
            days = _days(connection, day_of(start) - 1, day_of(end))
        stored_references = [entity.reference for entity in entities.values()]
        for day, next_day in pairwise(days):
            if next_day > day + 1 and start <= (midnight := (day + 1) * DAY) < end:
                rows += gap_rows(stored_references, midnight)
        return sorted(rows, key=attrgetter("time"))

    @retry_if_damaged
    def trailing_rows(
        self, reference: str, start: float, end: float, matches: Callable[[str], bool]
    ) -> list[JournalRow]:
        """An entity's last rows in this period, back to and including the last row whose state does not match."""
        query = "SELECT time, state FROM changes WHERE time BETWEEN ? AND ? AND entity = ? ORDER BY time DESC"
        rows = []
        with self.database.open() as connection:
            entity = _keys_by_reference(connection).get(reference)
            for time, state in connection.execute(query, (start * 1000, end * 1000 + 1, entity)):
                rows.append(JournalRow(time / 1000, reference, state))
                if not matches(state):
                    break
        return rows[::-1]

    def bytes_used(self) -> int:
        """The size of the file without its free pages."""
        with self.database.open() as connection:
            pages, free_pages, page_size = (
                connection.execute(f"PRAGMA {name}").fetchone()[0]
                for name in ("page_count", "freelist_count", "page_size")
            )
        return int((pages - free_pages) * page_size)

    def file_size(self) -> int:
        return self.path.stat().st_size

    def delete_day(self, day: int) -> None:
        with self.database.open() as connection:
            connection.execute(f"DELETE FROM changes WHERE {_ON_DAY}", {"day": day})

    def vacuum(self) -> None:
        """Rewrite the file, so that deleted rows are gone from the disk too."""
        with self.database.open() as connection:
            connection.execute("VACUUM")
            store_schema_checksum(connection)

    @retry_if_damaged
    def keep_only_labelled(self, labelled: Periods) -> None:
        """Delete every day that these periods do not need, and the file if no day is left."""
        if not self.path.exists():
            return
        for day in {*self.days()} - days_needed_for(labelled):
            self.delete_day(day)
        if not self.days():
            self.path.unlink()
            return
        with self.database.open() as connection:
            connection.execute("UPDATE entities SET until = 0")
        self.vacuum()


def _salvage(old: sqlite3.Connection, new: sqlite3.Connection) -> None:
    """Copy each day that is readable in full. `until` is reset, so that the recorder backfills all that it has."""
    unit = "unit" if old.execute("PRAGMA user_version").fetchone()[0] > 1 else "NULL"
    entities = old.execute(f"SELECT id, reference, {unit} FROM entities")
    new.executemany("INSERT INTO entities (id, reference, unit, until) VALUES (?, ?, ?, 0)", entities)
    query = f"SELECT time, entity, state, by_automation, {unit} FROM changes WHERE {_ON_DAY}"
    for day in range(_LAST_DAY):
        rows = []
        with suppress(sqlite3.DatabaseError):
            rows = old.execute(query, {"day": day}).fetchall()
        new.executemany(f"INSERT OR IGNORE INTO changes ({_COLUMNS}) VALUES (?, ?, ?, ?, ?)", rows)


def _keys_by_reference(connection: sqlite3.Connection) -> dict[str, int]:
    """The primary keys of the `entities` table."""
    return dict(connection.execute("SELECT reference, id FROM entities"))


def _entities_by_key(connection: sqlite3.Connection, references: Collection[str]) -> dict[int, _StoredEntity]:
    rows = connection.execute("SELECT id, reference, unit FROM entities")
    return {key: _StoredEntity(reference, unit or "") for key, reference, unit in rows if reference in references}


def _days(connection: sqlite3.Connection, first: int, last: int) -> list[int]:
    """The days from `first` to `last` that have rows, and the next such day after `last`."""
    days = []
    while first <= last + 1:
        (time,) = connection.execute("SELECT min(time) FROM changes WHERE time >= ?", [first * _DAY_MS]).fetchone()
        if time is None:
            break
        days.append(time // _DAY_MS)
        first = days[-1] + 1
    return days
