"""The settled timeline on disk. Each method blocks, so it belongs in the executor."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from .const import LOGGER
from .engine.episodes import Change, Episode, Event, Standing
from .engine.features import DAY

VERSION = 1
KEPT_DAYS = 365

_SCHEMA = f"""
CREATE TABLE IF NOT EXISTS events (time REAL, change TEXT, episode_id TEXT, started REAL, episode TEXT);
CREATE TABLE IF NOT EXISTS standing (only INTEGER PRIMARY KEY, standing TEXT);
PRAGMA user_version = {VERSION};
"""
_ENDED_BY = "SELECT episode_id FROM events WHERE change = 'ended' AND time <= ?"


class Timeline:
    """Events are stored together with the standing that they lead to, so that a crash cannot part the two."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._unsaved: list[Event] = []
        self._standing: Standing | None = None
        self._failing = False

    def standing(self) -> Standing:
        if self._standing is None:
            self._standing = Standing()
            with self._failures_logged(), self._database() as database:
                for (text,) in database.execute("SELECT standing FROM standing"):
                    self._standing = Standing.from_dict(json.loads(text))
        return self._standing

    def add(self, events: list[Event], standing: Standing) -> None:
        """What cannot be written is kept in memory and written with the next: the live view must go on regardless."""
        self._standing = Standing.from_dict(standing.to_dict())
        self._unsaved += events
        rows = [(time, change, one.id, one.start, json.dumps(one.to_dict())) for time, change, one in self._unsaved]
        with self._failures_logged():
            with self._database() as database:
                database.executemany("INSERT INTO events VALUES (?, ?, ?, ?, ?)", rows)
                database.execute("REPLACE INTO standing VALUES (1, ?)", [json.dumps(standing.to_dict())])
                expired = standing.time - KEPT_DAYS * DAY
                database.execute(f"DELETE FROM events WHERE episode_id IN ({_ENDED_BY})", [expired])
            self._unsaved, self._failing = [], False

    def events(self, start: float, end: float) -> list[Event]:
        """Every event of each episode that may reach into this period."""
        query = f"SELECT time, change, episode FROM events WHERE started < ? AND episode_id NOT IN ({_ENDED_BY})"
        with self._database() as database:
            rows = database.execute(f"{query} ORDER BY rowid", [end, start]).fetchall()
        stored = [Event(time, Change(change), Episode.from_dict(json.loads(text))) for time, change, text in rows]
        return stored + self._unsaved

    @contextmanager
    def _database(self) -> Iterator[sqlite3.Connection]:
        self._path.parent.mkdir(exist_ok=True)
        self._path.touch(mode=0o600)
        with closing(sqlite3.connect(self._path)) as database, database:
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise sqlite3.DatabaseError("it was written by a newer release of Meanwhile")
            if not version:
                database.executescript(_SCHEMA)
            yield database

    @contextmanager
    def _failures_logged(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            if not self._failing:
                LOGGER.error("The timeline cannot be kept in %s, which is left as it is: %s", self._path, error)
            self._failing = True
