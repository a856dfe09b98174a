"""Migrates an SQLite file's schema, and keeps a checksum that distinguishes a damaged schema from an altered schema."""

import sqlite3
import zlib
from collections.abc import Sequence

# The checksum is a CRC of the schema, with SQLite's count of schema changes in the low byte.
_CRC_BITS, _CHANGE_COUNT_BITS = 0x7FFFFF00, 0xFF


class NewerSchemaError(sqlite3.DatabaseError):
    def __init__(self) -> None:
        super().__init__("it was written by a newer release of Meanwhile")


def migrate(connection: sqlite3.Connection, migrations: Sequence[str]) -> bool:
    """Run the scripts that the file lacks, in one transaction. Return whether the file is new.

    The first script creates version 1. Never change a released script: add another.
    """
    version = _pragma(connection, "user_version")
    if version > len(migrations):
        raise NewerSchemaError
    if version < len(migrations) or not _pragma(connection, "application_id"):
        scripts = "".join(migrations[version:])
        connection.executescript(f"PRAGMA journal_mode = WAL; BEGIN; {scripts} PRAGMA user_version = {len(migrations)}")
        store_schema_checksum(connection)
        connection.commit()
    return version == 0


def store_schema_checksum(connection: sqlite3.Connection) -> None:
    """The checksum is kept in the header's `application_id` field."""
    connection.execute(f"PRAGMA application_id = {_checksum(connection)}")


def schema_is_damaged(connection: sqlite3.Connection) -> bool:
    """Whether the schema no longer matches the stored checksum, although no statement has altered the schema."""
    stored, actual = _pragma(connection, "application_id"), _checksum(connection)
    changed_silently = stored != actual and stored & _CHANGE_COUNT_BITS == actual & _CHANGE_COUNT_BITS
    return bool(stored) and (changed_silently or _pragma(connection, "user_version") < 1)


def _checksum(connection: sqlite3.Connection) -> int:
    definitions = connection.execute("SELECT CAST(sql AS BLOB) FROM sqlite_master WHERE sql NOT NULL ORDER BY name")
    crc = zlib.crc32(b"".join(sql for (sql,) in definitions))
    return crc & _CRC_BITS | _pragma(connection, "schema_version") & _CHANGE_COUNT_BITS


def _pragma(connection: sqlite3.Connection, name: str) -> int:
    return int(connection.execute(f"PRAGMA {name}").fetchone()[0])
