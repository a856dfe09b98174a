"""An SQLite file that is migrated when it is opened. Each method blocks, so it belongs in the executor."""

import sqlite3
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import wraps
from pathlib import Path

from ..const import LOGGER
from .quarantine import quarantine
from .schema import is_garbled, migrate

FAILURES = (sqlite3.Error, OSError)
_PATIENCE_S = 30
# Damage to a text or to the header, which has no error code of its own.
_GARBLED = "Could not decode", "unsupported file format"

# Copies what can be read from the first connection, to a damaged file, to the second.
type Salvage = Callable[[sqlite3.Connection, sqlite3.Connection], None]


class DamagedError(sqlite3.DatabaseError):
    """Once this has left `Database.open`, the file is set aside and another try has a sound one."""


class Database:
    """What is committed is on disk. `migrations` are as `schema.migrate` takes them."""

    def __init__(self, path: Path, migrations: Sequence[str], salvage: Salvage | None = None) -> None:
        self.path, self._migrations, self._salvage = path, migrations, salvage
        self._lock = threading.Lock()  # so that no file is moved from under a transaction
        self.files_begun = 0
        # Why it could not be used, until something is next written.
        self.failure: Exception | None = None
        # Called, in any thread, when a failure begins or ends, and when a file is set aside.
        self.watcher: Callable[[], None] = lambda: None

    @contextmanager
    def open(self) -> Iterator[sqlite3.Connection]:
        """One transaction."""
        with self._lock:
            try:
                with self._damage_set_aside(), self._transaction() as connection:
                    yield connection
                    written = connection.total_changes
            except DamagedError:
                raise
            except FAILURES as error:
                self._note(error)
                raise
            if written:
                self._note(None)

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        if not self.path.exists():
            self.path.parent.mkdir(exist_ok=True)
            self.path.touch(mode=0o600)
        with closing(_connect(self.path)) as connection:
            connection.execute("PRAGMA synchronous = FULL")
            try:
                with connection:
                    self.files_begun += migrate(connection, self._migrations)
                    yield connection
            except sqlite3.DatabaseError as error:
                if _code(error) in (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT) and is_garbled(connection):
                    raise DamagedError(f"its tables' definitions are garbled: {error}") from error
                raise

    @contextmanager
    def _damage_set_aside(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:  # SQLite's message can quote the damage
            if not _is_damage(error):
                raise
            damaged = quarantine(self.path, self.path.parent, error)
            self.watcher()
            if self._salvage:
                uri = f"{damaged.absolute().as_uri()}?immutable=1"
                with (
                    suppress(*FAILURES, UnicodeDecodeError),
                    closing(sqlite3.connect(uri, uri=True)) as old,
                    self._transaction() as new,
                ):
                    old.execute("PRAGMA writable_schema = ON")  # or a file that is cut short is refused whole
                    self._salvage(old, new)
            raise DamagedError(str(error)) from error

    def _note(self, failure: Exception | None) -> None:
        if (failure is None) == (self.failure is None):
            return
        self.failure = failure
        if failure:
            LOGGER.error("%s cannot be used, and is left as it is: %s", self.path, failure)
        else:
            LOGGER.info("%s is written again", self.path)
        self.watcher()


def again_if_damaged[**Arguments, Result](work: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    @wraps(work)
    def twice(*arguments: Arguments.args, **named: Arguments.kwargs) -> Result:
        with suppress(DamagedError):
            return work(*arguments, **named)
        return work(*arguments, **named)

    return twice


@contextmanager
def decoding() -> Iterator[None]:
    """SQLite notices damage to its own structure, but not to a value."""
    try:
        yield
    except (ValueError, LookupError, TypeError) as error:
        raise DamagedError(str(error)) from error


def hold_still(path: Path) -> sqlite3.Connection:
    """Until the connection is closed, writes are only appended to the log, so a copy of the files is consistent."""
    connection = sqlite3.connect(path, timeout=_PATIENCE_S, check_same_thread=False, isolation_level=None)
    try:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        connection.execute("BEGIN")
        connection.execute("SELECT count(*) FROM sqlite_master").fetchall()
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def _connect(path: Path) -> sqlite3.Connection:
    """On a full disk there is no room for the index that connections share. One that is alone needs none."""
    connection = sqlite3.connect(path, timeout=_PATIENCE_S)
    try:
        connection.execute("PRAGMA user_version")
    except sqlite3.Error:
        connection.close()
        connection = sqlite3.connect(path, timeout=_PATIENCE_S)
        connection.execute("PRAGMA locking_mode = EXCLUSIVE")
    return connection


def _is_damage(error: Exception) -> bool:
    """A missing column or a broken constraint is a fault of the code, and no reason to take anybody's file away."""
    garbled = isinstance(error, DamagedError | UnicodeDecodeError) or str(error).startswith(_GARBLED)
    return garbled or _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
