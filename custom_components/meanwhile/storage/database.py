"""An SQLite file that is migrated when opened, and quarantined when damaged. Every call blocks."""

import sqlite3
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import wraps
from pathlib import Path

from ..const import LOGGER
from .quarantine import quarantine
from .schema import migrate, schema_is_damaged

STORAGE_ERRORS = (sqlite3.Error, OSError)
_BUSY_TIMEOUT_S = 30
# Damage to a text value or to the header has no error code of its own, so only the message identifies it.
_DAMAGE_MESSAGES = "Could not decode", "unsupported file format"

# Copies the readable rows from a damaged file (the first connection) to its replacement (the second).
type Salvage = Callable[[sqlite3.Connection, sqlite3.Connection], None]


class DamagedError(sqlite3.DatabaseError):
    """The file is damaged. `Database.open` quarantines the file before raising this, so a retry gets a sound file."""


class Database:
    """Opens a new connection for each transaction. A commit is synced to disk. For `migrations`, see `migrate`."""

    def __init__(self, path: Path, migrations: Sequence[str], salvage: Salvage | None = None) -> None:
        self.path, self._migrations, self._salvage = path, migrations, salvage
        self._lock = threading.Lock()  # so that the file is not quarantined during another thread's transaction
        self.files_created = 0
        # The first error since the last successful write.
        self.failure: Exception | None = None
        # Called from any thread when `failure` is set or cleared, and when the file is quarantined.
        self.on_status_change: Callable[[], None] = lambda: None

    @contextmanager
    def open(self) -> Iterator[sqlite3.Connection]:
        """Run one transaction."""
        with self._lock:
            try:
                with self._quarantine_on_damage(), self._transaction() as connection:
                    yield connection
                    rows_written = connection.total_changes
            except DamagedError:
                raise
            except STORAGE_ERRORS as error:
                self._set_failure(error)
                raise
            if rows_written:
                self._set_failure(None)

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        if not self.path.exists():
            self.path.parent.mkdir(exist_ok=True)
            self.path.touch(mode=0o600)
        with closing(_connect(self.path)) as connection:
            connection.execute("PRAGMA synchronous = FULL")
            try:
                with connection:
                    if migrate(connection, self._migrations):
                        self.files_created += 1
                    yield connection
            except sqlite3.DatabaseError as error:
                is_schema_error = _error_code(error) in (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT)
                if is_schema_error and schema_is_damaged(connection):
                    raise DamagedError(f"its tables' definitions are garbled: {error}") from error
                raise

    @contextmanager
    def _quarantine_on_damage(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:  # SQLite's message can quote the damaged bytes
            if not _is_damage(error):
                raise
            damaged = quarantine(self.path, self.path.parent, error)
            self.on_status_change()
            if self._salvage:
                uri = f"{damaged.absolute().as_uri()}?immutable=1"
                with (
                    suppress(*STORAGE_ERRORS, UnicodeDecodeError),
                    closing(sqlite3.connect(uri, uri=True)) as old,
                    self._transaction() as new,
                ):
                    old.execute("PRAGMA writable_schema = ON")  # without this, SQLite refuses a truncated file
                    self._salvage(old, new)
            raise DamagedError(str(error)) from error

    def _set_failure(self, failure: Exception | None) -> None:
        """Report only the start and the end of a series of failures."""
        if (failure is None) == (self.failure is None):
            return
        self.failure = failure
        if failure:
            LOGGER.error("%s cannot be used, and is left as it is: %s", self.path, failure)
        else:
            LOGGER.info("%s is written again", self.path)
        self.on_status_change()


def retry_if_damaged[**Arguments, Result](function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Call the function once more after a DamagedError, on the file that replaces the damaged file."""

    @wraps(function)
    def with_retry(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        with suppress(DamagedError):
            return function(*args, **kwargs)
        return function(*args, **kwargs)

    return with_retry


@contextmanager
def parse_errors_as_damage() -> Iterator[None]:
    """Treat a stored value that cannot be parsed as damage. SQLite checks only its own structures, not values."""
    try:
        yield
    except (ValueError, LookupError, TypeError) as error:
        raise DamagedError(str(error)) from error


def block_checkpoints(path: Path) -> sqlite3.Connection:
    """Hold a read transaction until the returned connection is closed.

    Until then, writes are only appended to the write-ahead log, so a copy of the files is consistent.
    """
    connection = sqlite3.connect(path, timeout=_BUSY_TIMEOUT_S, check_same_thread=False, isolation_level=None)
    try:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        connection.execute("BEGIN")
        connection.execute("SELECT count(*) FROM sqlite_master").fetchall()
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def _connect(path: Path) -> sqlite3.Connection:
    """Fall back to exclusive locking, which needs no shared-memory file. A full disk has no room for that file."""
    connection = sqlite3.connect(path, timeout=_BUSY_TIMEOUT_S)
    try:
        connection.execute("PRAGMA user_version")
    except sqlite3.Error:
        connection.close()
        connection = sqlite3.connect(path, timeout=_BUSY_TIMEOUT_S)
        connection.execute("PRAGMA locking_mode = EXCLUSIVE")
    return connection


def _is_damage(error: Exception) -> bool:
    """A missing column or a broken constraint is not damage: a bug in the code must not quarantine a user's file."""
    return (
        isinstance(error, DamagedError | UnicodeDecodeError)
        or str(error).startswith(_DAMAGE_MESSAGES)
        or _error_code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
    )


def _error_code(error: Exception) -> int:
    """SQLite's primary result code, which is the low byte of the extended code."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
