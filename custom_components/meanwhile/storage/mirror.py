"""A main database and a spare with the same rows, so that damage to either file loses nothing. Every call blocks."""

import sqlite3
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from ..const import LOGGER
from .database import STORAGE_ERRORS, DamagedError, Database, retry_if_damaged

# The revision counts the writes, and the file with the higher revision wins. The negated copy reveals damage.
_REVISION_TABLE = "CREATE TABLE revision (number INTEGER, negated INTEGER); INSERT INTO revision VALUES (0, 0);"


class MirroredDatabase:
    """Synchronizes the two files by copying rows. Copying pages could spread damage unnoticed.

    `read_all` reads every row, and raises DamagedError if a row is damaged.
    """

    def __init__(
        self,
        path: Path,
        migrations: Sequence[str],
        tables: Sequence[str],
        read_all: Callable[[sqlite3.Connection], object],
    ) -> None:
        migrations = [migrations[0] + _REVISION_TABLE, *migrations[1:]]
        self.main = Database(path, migrations)
        self.spare = Database(path.with_stem(f"{path.stem}.spare"), migrations)
        self.databases = self.main, self.spare
        self._tables = [*tables, "revision"]
        self._read_all = read_all
        self._lock = threading.Lock()

    @retry_if_damaged
    def read[Item](self, query: Callable[[sqlite3.Connection], list[Item]]) -> list[Item]:
        """Reading creates no file: with neither file on disk, the result is empty."""
        with self._lock:
            if not any(database.path.exists() for database in self.databases):
                return []
            self._synchronize()
            with self.main.open() as connection:
                return query(connection)

    @retry_if_damaged
    def write(self, change: Callable[[sqlite3.Connection], None]) -> None:
        """The write succeeds if the main file takes it. A spare that misses the write is synchronized later."""
        with self._lock:
            in_sync = self._synchronize()
            _write(self.main, change)
            if in_sync:
                with suppress(*STORAGE_ERRORS):
                    _write(self.spare, change)

    @retry_if_damaged
    def check(self) -> None:
        """Check both files in full, to find and repair damage while the other file is still sound."""
        with self._lock:
            for database in self.databases:
                if database.path.exists():
                    with suppress(DamagedError), database.open() as connection:
                        self._check_integrity(connection)
            self._synchronize()

    def delete_spare(self) -> None:
        """The next read or write creates the spare again."""
        self.spare.path.unlink(missing_ok=True)

    def _check_integrity(self, connection: sqlite3.Connection) -> None:
        if (result := connection.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
            raise DamagedError(result)
        self._read_all(connection)

    def _synchronize(self) -> bool:
        """Copy the newer file's rows to the older file. Return whether the two are now the same."""
        main_revision, spare_revision = _revision(self.main), _revision(self.spare)
        if main_revision < spare_revision:
            self._copy(self.spare, self.main)
            LOGGER.warning("%s was restored from its spare", self.main.path)
        elif spare_revision < main_revision:
            try:
                self._copy(self.main, self.spare)
            except DamagedError:
                raise
            except STORAGE_ERRORS:  # such as a full disk, on which the main file can still be read
                return False
        return True

    def _copy(self, source: Database, target: Database) -> None:
        with source.open() as connection:
            self._check_integrity(connection)
            tables = {table: _columns_and_rows(connection, table) for table in self._tables}
        with target.open() as connection:
            for table, (columns, rows) in tables.items():
                connection.execute(f"DELETE FROM {table}")
                placeholders = ", ".join("?" * len(columns))
                connection.executemany(f"REPLACE INTO {table} ({', '.join(columns)}) VALUES ({placeholders})", rows)


def _columns_and_rows(connection: sqlite3.Connection, table: str) -> tuple[list[str], list[tuple[object, ...]]]:
    cursor = connection.execute(f"SELECT * FROM {table} ORDER BY rowid")
    return [name for name, *_ in cursor.description], cursor.fetchall()


@retry_if_damaged
def _revision(database: Database) -> int:
    if not database.path.exists():
        return 0
    with database.open() as connection:
        if row := connection.execute("SELECT number FROM revision WHERE number = -negated").fetchone():
            return int(row[0])
        raise DamagedError("its count of changes is garbled")


def _write(database: Database, change: Callable[[sqlite3.Connection], None]) -> None:
    with database.open() as connection:
        change(connection)
        connection.execute("UPDATE revision SET number = number + 1, negated = negated - 1")
