"""The settled timeline on disk. Every call blocks."""

import json
import sqlite3
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from ..engine.core.times import DAY, NEVER
from ..engine.decoding.decoder_state import DecoderState
from ..engine.decoding.episodes import Episode, EpisodeEvent, EventType
from .database import STORAGE_ERRORS, Database, parse_errors_as_damage, retry_if_damaged

MAX_DAYS = 365
_MAX_PENDING_EVENTS = 5000

MIGRATIONS = (
    # `change` is the event's type. The only row of `standing` is the DecoderState after the last event, as JSON.
    """
CREATE TABLE events (time REAL, change TEXT, episode_id TEXT, started REAL, episode TEXT);
CREATE TABLE standing (only INTEGER PRIMARY KEY, standing TEXT);
""",
)
_EPISODES_ENDED_BY = "SELECT episode_id FROM events WHERE change = 'ended' AND time <= ?"


class Timeline:
    """Events and the decoder's state after them are written in one transaction, so the two agree after a crash."""

    def __init__(self, path: Path) -> None:
        self.database = Database(path, MIGRATIONS)
        self._pending: list[EpisodeEvent] = []
        self._state: DecoderState | None = None
        self._pruned_on_day = NEVER

    def state(self) -> DecoderState:
        """The decoder's state after the last event, or an empty state if none can be read."""
        if self._state is None:
            self._state = DecoderState()
            with suppress(*STORAGE_ERRORS), self.database.open() as connection, parse_errors_as_damage():
                for (text,) in connection.execute("SELECT standing FROM standing"):
                    self._state = DecoderState.from_dict(json.loads(text))
        return self._state

    def add(self, events: list[EpisodeEvent], state: DecoderState) -> None:
        """If the write fails, the events wait in memory for the next write: recognition must continue regardless."""
        self._state = DecoderState.from_dict(state.to_dict())  # a deep copy
        self._pending = [*self._pending, *events]
        with suppress(*STORAGE_ERRORS):
            self._save(state)
        del self._pending[:-_MAX_PENDING_EVENTS]

    def delete_activities(self, activities: Collection[str]) -> None:
        """Delete these activities' events, and their mentions in other events. The bytes on disk are overwritten."""
        with suppress(*STORAGE_ERRORS), self.database.open() as connection, parse_errors_as_damage():
            connection.execute("PRAGMA secure_delete = ON")
            for activity in activities:
                query = "SELECT rowid, episode FROM events WHERE instr(episode, ?)"
                for rowid, text in connection.execute(query, [json.dumps(activity)]).fetchall():
                    if (episode := Episode.from_dict(json.loads(text))).activity == activity:
                        connection.execute("DELETE FROM events WHERE rowid = ?", [rowid])
                    else:
                        cleaned = json.dumps(episode.without(activities).to_dict())
                        connection.execute("UPDATE events SET episode = ? WHERE rowid = ?", [cleaned, rowid])

    @retry_if_damaged
    def first_event_time(self) -> float:
        """The time of the first stored event, or NEVER if there is none."""
        with self.database.open() as connection, parse_errors_as_damage():
            return float(connection.execute("SELECT min(time) FROM events").fetchone()[0] or NEVER)

    @retry_if_damaged
    def events(self, start: float, end: float) -> list[EpisodeEvent]:
        """Every event of each episode that may overlap this period, and the events that are not yet written."""
        query = (
            "SELECT time, change, episode FROM events"
            f" WHERE started < ? AND episode_id NOT IN ({_EPISODES_ENDED_BY}) ORDER BY rowid"
        )
        with self.database.open() as connection, parse_errors_as_damage():
            stored = [
                EpisodeEvent(time, EventType(event_type), Episode.from_dict(json.loads(text)))
                for time, event_type, text in connection.execute(query, [end, start])
            ]
        return stored + self._pending

    @retry_if_damaged
    def _save(self, state: DecoderState) -> None:
        rows = (
            (event.time, event.type, event.episode.id, event.episode.start, json.dumps(event.episode.to_dict()))
            for event in self._pending
        )
        today = state.time // DAY
        with self.database.open() as connection:
            connection.executemany(
                "INSERT INTO events (time, change, episode_id, started, episode) VALUES (?, ?, ?, ?, ?)", rows
            )
            connection.execute("REPLACE INTO standing (only, standing) VALUES (1, ?)", [json.dumps(state.to_dict())])
            if today != self._pruned_on_day:
                _prune(connection)
        self._pending, self._pruned_on_day = [], today


def _prune(connection: sqlite3.Connection) -> None:
    """Keep the last KEPT_DAYS days that have events. Age is not used: by a wrong clock every day could seem too old."""
    query = "SELECT max(time) FROM events GROUP BY CAST(time / ? AS INTEGER) ORDER BY 1 DESC LIMIT 1 OFFSET ?"
    if expired_until := connection.execute(query, [DAY, MAX_DAYS]).fetchone():
        connection.execute(f"DELETE FROM events WHERE episode_id IN ({_EPISODES_ENDED_BY})", expired_until)
