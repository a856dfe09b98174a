"""Brings an SQLite file's tables up to date, and tells tables that are garbled from tables that are only different."""

import sqlite3
import zlib
from collections.abc import Sequence


class NewerError(sqlite3.DatabaseError):
    def __init__(self) -> None:
        super().__init__("it was written by a newer release of Meanwhile")


def migrate(connection: sqlite3.Connection, migrations: Sequence[str]) -> bool:
    """Run the scripts that the file has not had, all or none. Gives whether the file is new.

    The first script makes version 1. A released script is never changed: add another.
    """
    version = _pragma(connection, "user_version")
    if version > len(migrations):
        raise NewerError
    if version < len(migrations) or not _pragma(connection, "application_id"):
        scripts = "".join(migrations[version:])
        connection.executescript(f"PRAGMA journal_mode = WAL; BEGIN; {scripts} PRAGMA user_version = {len(migrations)}")
        seal(connection)
        connection.commit()
    return not version


def seal(connection: sqlite3.Connection) -> None:
    """Store a checksum of the tables' definitions in the file's header."""
    connection.execute(f"PRAGMA application_id = {_checksum(connection)}")


def is_garbled(connection: sqlite3.Connection) -> bool:
    """Whether the definitions have changed since they were sealed, though no statement changed them."""
    sealed, present = _pragma(connection, "application_id"), _checksum(connection)
    changed = sealed != present and sealed & 0xFF == present & 0xFF
    return bool(sealed) and (changed or _pragma(connection, "user_version") < 1)


def _checksum(connection: sqlite3.Connection) -> int:
    """The low byte is SQLite's count of the statements that changed a definition."""
    definitions = connection.execute("SELECT CAST(sql AS BLOB) FROM sqlite_master WHERE sql NOT NULL ORDER BY name")
    digest = zlib.crc32(b"".join(sql for (sql,) in definitions))
    return digest & 0x7FFFFF00 | _pragma(connection, "schema_version") & 0xFF


def _pragma(connection: sqlite3.Connection, name: str) -> int:
    return int(connection.execute(f"PRAGMA {name}").fetchone()[0])
