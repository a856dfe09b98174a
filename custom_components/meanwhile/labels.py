"""What the household said happened. A label is on disk before any call that adds it returns."""

import sqlite3
import zlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from homeassistant.core import HomeAssistant
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers.dispatcher import async_dispatcher_send
from homeassistant.util.signal_type import SignalType
from homeassistant.util.ulid import ulid_now
from mashumaro import DataClassDictMixin

from .const import DOMAIN
from .database import FAILURES, DamagedError, decoding
from .engine.activities import REVIEWED
from .engine.features import NEVER
from .engine.periods import Periods
from .storage import labels_path
from .twins import Twins

VERSION = 1
SIGNAL_LABELS: SignalType[()] = SignalType(f"{DOMAIN}_labels")

# `names` outlives a config entry, so that labels are still called what they were.
_SCHEMA = """
CREATE TABLE labels (
    activity TEXT, start REAL, end REAL, happened INTEGER, source TEXT, id TEXT PRIMARY KEY, checksum INTEGER
);
CREATE INDEX by_end ON labels (end);
CREATE TABLE names (activity TEXT PRIMARY KEY, name TEXT);
"""


class Source(StrEnum):
    ACTION = "action"
    CALENDAR = "calendar"
    PANEL = "panel"
    SURE_SIGN = "sure_sign"


@dataclass(frozen=True)
class Label(DataClassDictMixin):
    """If `happened` is false, somebody said that the activity was not going on. REVIEWED is an activity here."""

    activity: str
    start: float
    end: float
    happened: bool = True
    source: Source = Source.PANEL
    id: str = field(default_factory=ulid_now)


def periods_where(labels: Iterable[Label], activity: str, *, happened: bool = True) -> Periods:
    return Periods((one.start, one.end) for one in labels if one.activity == activity and one.happened == happened)


class LabelStore:
    """`names` gives the display names of the activities there are. Methods that are not async block."""

    def __init__(self, hass: HomeAssistant, names: Callable[[], dict[str, str]] = dict) -> None:
        self._hass, self._names = hass, names
        self.twins = Twins(labels_path(hass), VERSION, _SCHEMA, ["labels", "names"], _between)

    async def async_between(self, start: float = -NEVER, end: float = NEVER) -> list[Label]:
        return await self._guarded(self.between, start, end)

    async def async_change(self, added: Sequence[Label], removed: Sequence[str] = ()) -> None:
        """All or nothing. An added label replaces one with the same id."""
        await self._guarded(self.change, added, removed, self._names())
        async_dispatcher_send(self._hass, SIGNAL_LABELS)

    async def async_say(self, label: Label) -> None:
        """The latest word holds: a label of the same activity that is still running ends where this one starts."""
        running = (
            one for one in await self.async_between(label.start, label.start + 1e-3) if one.activity == label.activity
        )
        await self.async_change([*(replace(one, end=label.start) for one in running), label])

    def change(self, added: Sequence[Label], removed: Sequence[str], names: dict[str, str]) -> None:
        self.twins.write(lambda database: _change(database, added, removed, names))

    def between(self, start: float = -NEVER, end: float = NEVER) -> list[Label]:
        return self.twins.read(lambda database: _between(database, start, end))

    def periods(self) -> Periods:
        return Periods((label.start, label.end) for label in self.between())

    def names(self) -> dict[str, str]:
        """Of the activities that have labels."""
        query = "SELECT * FROM names WHERE activity IN (SELECT activity FROM labels WHERE happened)"
        return dict(self.twins.read(lambda database: database.execute(query).fetchall()))

    async def _guarded[*Arguments, Result](
        self, work: Callable[[*Arguments], Result], *arguments: *Arguments
    ) -> Result:
        try:
            return await self._hass.async_add_executor_job(work, *arguments)
        except FAILURES as error:
            raise HomeAssistantError(
                translation_domain=DOMAIN,
                translation_key="no_labels",
                translation_placeholders={"file": str(self.twins.main.path), "cause": str(error)},
            ) from error


def _between(database: sqlite3.Connection, start: float = -NEVER, end: float = NEVER) -> list[Label]:
    query = "SELECT activity, start, end, happened, source, id, checksum FROM labels WHERE end > ? AND start < ?"
    with decoding():
        return [*map(_label, database.execute(f"{query} ORDER BY start", (start, end)))]


def _row(label: Label) -> tuple[object, ...]:
    values = label.activity, label.start + 0.0, label.end + 0.0, int(label.happened), str(label.source), label.id
    return *values, _checksum(values)


def _label(row: tuple[Any, ...]) -> Label:
    activity, start, end, happened, source, key, checksum = row
    if checksum != _checksum(row[:-1]):
        raise DamagedError("a label is garbled")
    return Label(activity, start, end, bool(happened), Source(source), key)


def _checksum(values: Sequence[object]) -> int:
    return zlib.crc32(" ".join(map(str, values)).encode())


def _change(
    database: sqlite3.Connection, added: Sequence[Label], removed: Sequence[str], names: dict[str, str]
) -> None:
    database.executemany("DELETE FROM labels WHERE id = ?", ([one] for one in removed))
    database.executemany("REPLACE INTO labels VALUES (?, ?, ?, ?, ?, ?, ?)", map(_row, added))
    database.execute("DELETE FROM labels WHERE end <= start")
    named = {one.activity for one in added if one.activity != REVIEWED} & names.keys()
    database.executemany("REPLACE INTO names VALUES (?, ?)", ((one, names[one]) for one in named))
