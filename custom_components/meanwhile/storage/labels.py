"""The labels on disk. A label is there before any call that adds it returns. The engine says what labels mean."""

import asyncio
import sqlite3
import zlib
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from homeassistant.core import HomeAssistant
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers.dispatcher import async_dispatcher_send
from homeassistant.util.signal_type import SignalType

from ..const import DOMAIN
from ..engine.core.activities import REVIEWED
from ..engine.core.periods import Period, Periods
from ..engine.core.times import DAY, NEVER
from ..engine.decoding.timeline import Span
from ..engine.learning import editing
from ..engine.learning.labels import Label, Source, periods_under
from .database import FAILURES, DamagedError, decoding
from .mirror import MirroredDatabase
from .paths import labels_path

SIGNAL_LABELS: SignalType[()] = SignalType(f"{DOMAIN}_labels")

MIGRATIONS = (
    # `names` outlives a config entry, so that labels are still called what they were.
    """
CREATE TABLE labels (
    activity TEXT, start REAL, end REAL, happened INTEGER, source TEXT, id TEXT PRIMARY KEY, checksum INTEGER
);
CREATE INDEX by_end ON labels (end);
CREATE TABLE names (activity TEXT PRIMARY KEY, name TEXT);
""",
    # `old_reviews` fills in `covers`, which takes the config entry.
    """
ALTER TABLE labels ADD COLUMN covers TEXT;
ALTER TABLE labels ADD COLUMN origin_start REAL;
ALTER TABLE labels ADD COLUMN origin_end REAL;
""",
)
_COLUMNS = "activity, start, end, happened, source, id, covers, origin_start, origin_end, checksum"

type Edit = Callable[[list[Label]], list[Label]]


class Change(NamedTuple):
    """An added label replaces one with the same id. `removed` are ids."""

    added: Sequence[Label]
    removed: Sequence[str]

    @classmethod
    def between(cls, before: Sequence[Label], after: Sequence[Label]) -> "Change":
        unchanged, kept = {*before}, {label.id for label in after}
        return cls([one for one in after if one not in unchanged], [one.id for one in before if one.id not in kept])

    def applied_to(self, labels: Iterable[Label]) -> list[Label]:
        gone = {*self.removed, *(label.id for label in self.added)}
        return [*(label for label in labels if label.id not in gone), *self.added]


def label_range(guesses: Sequence[Span], period: Period) -> Period:
    """Where the labels lie that bear on this period and these guesses. A pause lasts a day at most."""
    times = [*period, *(time for span in guesses for time in (span.start, span.end))]
    return min(times) - DAY, max(times) + DAY


class LabelStore:
    """`names` gives the display names of the activities there are. Methods that are not async block."""

    def __init__(self, hass: HomeAssistant, names: Callable[[], dict[str, str]] = dict) -> None:
        self._hass, self._names = hass, names
        self._lock = asyncio.Lock()  # so that nothing changes between an edit's reading and its writing
        self.mirror = MirroredDatabase(labels_path(hass), MIGRATIONS, ["labels", "names"], _between)

    async def async_between(self, start: float = -NEVER, end: float = NEVER) -> list[Label]:
        return await self._guarded(self.between, start, end)

    async def async_change(self, added: Sequence[Label], removed: Sequence[str] = ()) -> None:
        """All or nothing."""
        async with self._lock:
            await self._guarded(self.change, added, removed, self._names())
        async_dispatcher_send(self._hass, SIGNAL_LABELS)

    async def async_edit(self, period: Period, edit: Edit) -> Change:
        """Replace the labels that reach into `period` with what `edit` makes of them. Gives what would undo that.

        `edit` runs in the executor, and gets the labels in the order in which they were written.
        """
        async with self._lock:
            undo = await self._guarded(self._edit, period, edit, self._names())
        if any(undo):
            async_dispatcher_send(self._hass, SIGNAL_LABELS)
        return undo

    async def async_say(self, label: Label, replacing: str | None = None) -> Change:
        """`replacing` is the id of a label that goes in the same step."""
        period = (-NEVER, NEVER) if replacing else label.period
        return await self.async_edit(
            period, lambda old: editing.add_label([x for x in old if x.id != replacing], label)
        )

    def change(self, added: Sequence[Label], removed: Sequence[str], names: dict[str, str]) -> None:
        self.mirror.write(lambda database: _change(database, added, removed, names))

    def between(self, start: float = -NEVER, end: float = NEVER) -> list[Label]:
        """In order of start."""
        return sorted(self._as_written(start, end), key=lambda label: label.start)

    def has_old_reviews(self) -> bool:
        query = "SELECT id FROM labels WHERE activity = ? AND covers IS NULL LIMIT 1"
        return bool(self.mirror.read(lambda database: database.execute(query, [REVIEWED]).fetchall()))

    def periods_by_people(self) -> Periods:
        return periods_under(label for label in self.between() if label.by_person)

    def names(self) -> dict[str, str]:
        """Of the activities that have labels."""
        query = "SELECT activity, name FROM names WHERE activity IN (SELECT activity FROM labels)"
        return dict(self.mirror.read(lambda database: database.execute(query).fetchall()))

    def _as_written(self, start: float, end: float) -> list[Label]:
        return self.mirror.read(lambda database: _between(database, start, end))

    def _edit(self, period: Period, edit: Edit, names: dict[str, str]) -> Change:
        after = edit(before := self._as_written(*period))
        if any(change := Change.between(before, after)):
            self.change(*change, names)
        return Change.between(after, before)

    async def _guarded[*Arguments, Result](
        self, work: Callable[[*Arguments], Result], *arguments: *Arguments
    ) -> Result:
        try:
            return await self._hass.async_add_executor_job(work, *arguments)
        except FAILURES as error:
            raise HomeAssistantError(
                translation_domain=DOMAIN,
                translation_key="no_labels",
                translation_placeholders={"file": str(self.mirror.main.path), "cause": str(error)},
            ) from error


def _between(database: sqlite3.Connection, start: float = -NEVER, end: float = NEVER) -> list[Label]:
    query = f"SELECT {_COLUMNS} FROM labels WHERE end > ? AND start < ? ORDER BY rowid"
    with decoding():
        return [*map(_label, database.execute(query, (start, end)))]


def _row(label: Label) -> tuple[object, ...]:
    values = (
        *(label.activity, label.start + 0.0, label.end + 0.0, int(label.happened), str(label.source), label.id),
        None if label.covers is None else " ".join(label.covers),
        *((time + 0.0 for time in label.origin) if label.origin else (None, None)),
    )
    return *values, _checksum(values)


def _label(row: tuple[Any, ...]) -> Label:
    activity, start, end, happened, source, key, covers, origin_start, origin_end, checksum = row
    if checksum != _checksum(row[:-1]):
        raise DamagedError("a label is garbled")
    origin = None if origin_start is None else (origin_start, origin_end)
    covered = None if covers is None else (*covers.split(),)
    return Label(activity, start, end, bool(happened), Source(source), key, covered, origin)


def _checksum(values: Sequence[object]) -> int:
    """NULL is left out, so that a new column changes no checksum."""
    return zlib.crc32(" ".join(str(value) for value in values if value is not None).encode())


def _change(
    database: sqlite3.Connection, added: Sequence[Label], removed: Sequence[str], names: dict[str, str]
) -> None:
    database.executemany("DELETE FROM labels WHERE id = ?", ([one] for one in removed))
    database.executemany(f"REPLACE INTO labels ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", map(_row, added))
    database.execute("DELETE FROM labels WHERE end <= start")
    named = {one.activity for one in added if one.activity != REVIEWED} & names.keys()
    database.executemany("REPLACE INTO names (activity, name) VALUES (?, ?)", ((one, names[one]) for one in named))
