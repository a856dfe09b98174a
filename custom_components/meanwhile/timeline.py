"""The settled timeline on disk. Each method blocks, so it belongs in the executor."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .const import LOGGER
from .database import FAILURES, Database
from .engine.episodes import Change, Episode, Event, Standing
from .engine.features import DAY, NEVER

VERSION = 1
KEPT_DAYS = 365

_SCHEMA = """
CREATE TABLE IF NOT EXISTS events (time REAL, change TEXT, episode_id TEXT, started REAL, episode TEXT);
CREATE TABLE IF NOT EXISTS standing (only INTEGER PRIMARY KEY, standing TEXT);
"""
_ENDED_BY = "SELECT episode_id FROM events WHERE change = 'ended' AND time <= ?"


class Timeline:
    """Events are stored together with the standing that they lead to, so that a crash cannot part the two."""

    def __init__(self, path: Path) -> None:
        self._database = Database(path, VERSION, _SCHEMA)
        self._unsaved: list[Event] = []
        self._standing: Standing | None = None
        self._failing = False

    def standing(self) -> Standing:
        if self._standing is None:
            self._standing = Standing()
            with self._failures_logged(), self._database.open() as database:
                for (text,) in database.execute("SELECT standing FROM standing"):
                    self._standing = Standing.from_dict(json.loads(text))
        return self._standing

    def add(self, events: list[Event], standing: Standing) -> None:
        """What cannot be written is kept in memory and written with the next: the live view must go on regardless."""
        self._standing = Standing.from_dict(standing.to_dict())
        self._unsaved += events
        rows = [(time, change, one.id, one.start, json.dumps(one.to_dict())) for time, change, one in self._unsaved]
        with self._failures_logged():
            with self._database.open() as database:
                database.executemany("INSERT INTO events VALUES (?, ?, ?, ?, ?)", rows)
                database.execute("REPLACE INTO standing VALUES (1, ?)", [json.dumps(standing.to_dict())])
                expired = standing.time - KEPT_DAYS * DAY
                database.execute(f"DELETE FROM events WHERE episode_id IN ({_ENDED_BY})", [expired])
            self._unsaved, self._failing = [], False

    def beginning(self) -> float:
        with self._database.open() as database:
            return float(database.execute("SELECT min(time) FROM events").fetchone()[0] or NEVER)

    def events(self, start: float, end: float) -> list[Event]:
        """Every event of each episode that may reach into this period."""
        query = f"SELECT time, change, episode FROM events WHERE started < ? AND episode_id NOT IN ({_ENDED_BY})"
        with self._database.open() as database:
            rows = database.execute(f"{query} ORDER BY rowid", [end, start]).fetchall()
        stored = [Event(time, Change(change), Episode.from_dict(json.loads(text))) for time, change, text in rows]
        return stored + self._unsaved

    @contextmanager
    def _failures_logged(self) -> Iterator[None]:
        try:
            yield
        except FAILURES as error:
            if not self._failing:
                LOGGER.error(
                    "The timeline cannot be kept in %s, which is left as it is: %s", self._database.path, error
                )
            self._failing = True
