"""The settled timeline on disk. Each method blocks, so it belongs in the executor."""

import json
import sqlite3
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from ..engine.core.times import DAY, NEVER
from ..engine.decoding.decoder_state import DecoderState
from ..engine.decoding.episodes import Episode, EpisodeEvent, EventType
from .database import FAILURES, Database, again_if_damaged, decoding

KEPT_DAYS = 365
_MOST_UNSAVED = 5000

MIGRATIONS = (
    """
CREATE TABLE events (time REAL, change TEXT, episode_id TEXT, started REAL, episode TEXT);
CREATE TABLE standing (only INTEGER PRIMARY KEY, standing TEXT);
""",
)
_ENDED_BY = "SELECT episode_id FROM events WHERE change = 'ended' AND time <= ?"


class Timeline:
    """Events are stored together with the standing that they lead to, so that a crash cannot part the two."""

    def __init__(self, path: Path) -> None:
        self.database = Database(path, MIGRATIONS)
        self._unsaved: list[EpisodeEvent] = []
        self._state: DecoderState | None = None
        self._pruned_on = NEVER

    def state(self) -> DecoderState:
        if self._state is None:
            self._state = DecoderState()
            with suppress(*FAILURES), self.database.open() as database, decoding():
                for (text,) in database.execute("SELECT standing FROM standing"):
                    self._state = DecoderState.from_dict(json.loads(text))
        return self._state

    def add(self, events: list[EpisodeEvent], standing: DecoderState) -> None:
        """What cannot be written is kept in memory and written with the next: the live view must go on regardless."""
        self._state = DecoderState.from_dict(standing.to_dict())
        self._unsaved = [*self._unsaved, *events]
        with suppress(*FAILURES):
            self._save(standing)
        del self._unsaved[:-_MOST_UNSAVED]

    def forget(self, activities: Collection[str]) -> None:
        """Delete all that tells of these activities, from the file too."""
        with suppress(*FAILURES), self.database.open() as database, decoding():
            database.execute("PRAGMA secure_delete = ON")
            for activity in activities:
                query = "SELECT rowid, episode FROM events WHERE instr(episode, ?)"
                for row, text in database.execute(query, [json.dumps(activity)]).fetchall():
                    if (episode := Episode.from_dict(json.loads(text))).activity == activity:
                        database.execute("DELETE FROM events WHERE rowid = ?", [row])
                    else:
                        cleaned = json.dumps(episode.without(activities).to_dict())
                        database.execute("UPDATE events SET episode = ? WHERE rowid = ?", [cleaned, row])

    @again_if_damaged
    def beginning(self) -> float:
        with self.database.open() as database, decoding():
            return float(database.execute("SELECT min(time) FROM events").fetchone()[0] or NEVER)

    @again_if_damaged
    def events(self, start: float, end: float) -> list[EpisodeEvent]:
        """Every event of each episode that may reach into this period."""
        query = f"SELECT time, change, episode FROM events WHERE started < ? AND episode_id NOT IN ({_ENDED_BY})"
        with self.database.open() as database, decoding():
            rows = database.execute(f"{query} ORDER BY rowid", [end, start])
            stored = [
                EpisodeEvent(time, EventType(change), Episode.from_dict(json.loads(text)))
                for time, change, text in rows
            ]
        return stored + self._unsaved

    @again_if_damaged
    def _save(self, standing: DecoderState) -> None:
        rows = ((time, change, one.id, one.start, json.dumps(one.to_dict())) for time, change, one in self._unsaved)
        with self.database.open() as database:
            database.executemany(
                "INSERT INTO events (time, change, episode_id, started, episode) VALUES (?, ?, ?, ?, ?)", rows
            )
            database.execute("REPLACE INTO standing (only, standing) VALUES (1, ?)", [json.dumps(standing.to_dict())])
            if standing.time // DAY != self._pruned_on:
                _prune(database)
        self._unsaved, self._pruned_on = [], standing.time // DAY


def _prune(database: sqlite3.Connection) -> None:
    """It counts the days that it has, because by a clock that is wrong all of them could be too old."""
    query = "SELECT max(time) FROM events GROUP BY CAST(time / ? AS INTEGER) ORDER BY 1 DESC LIMIT 1 OFFSET ?"
    if expired := database.execute(query, [DAY, KEPT_DAYS]).fetchone():
        database.execute(f"DELETE FROM events WHERE episode_id IN ({_ENDED_BY})", expired)
