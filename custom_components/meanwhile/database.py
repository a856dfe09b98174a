"""An SQLite file with a version. Each method blocks, so it belongs in the executor."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

FAILURES = (sqlite3.Error, OSError)


class Database:
    """What is committed is on disk."""

    def __init__(self, path: Path, version: int, schema: str) -> None:
        self.path, self._version, self._schema = path, version, schema

    @contextmanager
    def open(self) -> Iterator[sqlite3.Connection]:
        """One transaction."""
        self.path.parent.mkdir(exist_ok=True)
        self.path.touch(mode=0o600)
        with closing(sqlite3.connect(self.path, timeout=30)) as connection, connection:
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            if version > self._version:
                raise sqlite3.DatabaseError("it was written by a newer release of Meanwhile")
            connection.execute("PRAGMA synchronous = FULL")
            if not version:
                connection.executescript(
                    f"PRAGMA journal_mode = WAL; {self._schema} PRAGMA user_version = {self._version};"
                )
            yield connection


def hold_still(path: Path) -> sqlite3.Connection:
    """Until the connection is closed, writes are only appended to the log, so a copy of the files is consistent."""
    connection = sqlite3.connect(path, timeout=30, check_same_thread=False, isolation_level=None)
    try:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        connection.execute("BEGIN")
        connection.execute("SELECT count(*) FROM sqlite_master").fetchall()
    except sqlite3.Error:
        connection.close()
        raise
    return connection
