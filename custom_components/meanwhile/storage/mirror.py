"""Two databases with the same rows, so that damage to one loses nothing. Each method blocks."""

import sqlite3
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from ..const import LOGGER
from .database import FAILURES, DamagedError, Database, again_if_damaged

# Of two that differ, the one that has had more changes is right. The number is kept twice, so that damage to it shows.
_SCHEMA = "CREATE TABLE revision (number INTEGER, negated INTEGER); INSERT INTO revision VALUES (0, 0);"


class MirroredDatabase:
    """Rows are copied, and never pages, which could carry damage along unseen.

    `read_all` raises DamagedError if any row is garbled.
    """

    def __init__(
        self,
        path: Path,
        migrations: Sequence[str],
        tables: Sequence[str],
        read_all: Callable[[sqlite3.Connection], object],
    ) -> None:
        migrations = [migrations[0] + _SCHEMA, *migrations[1:]]
        self.main = Database(path, migrations)
        self.spare = Database(path.with_stem(f"{path.stem}.spare"), migrations)
        self._tables = [*tables, "revision"]
        self._read_all = read_all
        self._lock = threading.Lock()

    @again_if_damaged
    def read[Row](self, rows: Callable[[sqlite3.Connection], list[Row]]) -> list[Row]:
        with self._lock:
            if not (self.main.path.exists() or self.spare.path.exists()):
                return []
            self._match()
            with self.main.open() as database:
                return rows(database)

    @again_if_damaged
    def write(self, change: Callable[[sqlite3.Connection], None]) -> None:
        """It holds once the main one has it. A spare that misses it catches up when it can."""
        with self._lock:
            matched = self._match()
            _write(self.main, change)
            if matched:
                with suppress(*FAILURES):
                    _write(self.spare, change)

    @again_if_damaged
    def check(self) -> None:
        """Finds damage where nothing has been read, while the other is still sound."""
        with self._lock:
            for twin in (self.main, self.spare):
                if twin.path.exists():
                    with suppress(DamagedError), twin.open() as database:
                        self._check(database)
            self._match()

    def _check(self, database: sqlite3.Connection) -> None:
        if (finding := database.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
            raise DamagedError(finding)
        self._read_all(database)

    def _match(self) -> bool:
        """Gives whether they are the same now."""
        main, spare = _revision(self.main), _revision(self.spare)
        if main < spare:
            self._copy(self.spare, self.main)
            LOGGER.warning("%s was restored from its spare", self.main.path)
        elif spare < main:
            try:
                self._copy(self.main, self.spare)
            except DamagedError:
                raise
            except FAILURES:  # such as a full disk, on which the main one can still be read
                return False
        return True

    def _copy(self, source: Database, target: Database) -> None:
        with source.open() as database:
            self._check(database)
            tables = {table: _contents(database, table) for table in self._tables}
        with target.open() as database:
            for table, (columns, rows) in tables.items():
                database.execute(f"DELETE FROM {table}")
                marks = ", ".join("?" * len(columns))
                database.executemany(f"REPLACE INTO {table} ({', '.join(columns)}) VALUES ({marks})", rows)


def _contents(database: sqlite3.Connection, table: str) -> tuple[list[str], list[tuple[object, ...]]]:
    cursor = database.execute(f"SELECT * FROM {table} ORDER BY rowid")
    return [column[0] for column in cursor.description], cursor.fetchall()


@again_if_damaged
def _revision(twin: Database) -> int:
    if not twin.path.exists():
        return 0
    with twin.open() as database:
        if row := database.execute("SELECT number FROM revision WHERE number = -negated").fetchone():
            return int(row[0])
        raise DamagedError("its count of changes is garbled")


def _write(twin: Database, change: Callable[[sqlite3.Connection], None]) -> None:
    with twin.open() as database:
        change(database)
        database.execute("UPDATE revision SET number = number + 1, negated = negated - 1")
