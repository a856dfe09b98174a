"""The labels on disk. A label is committed before the call that adds it returns. The engine defines their meaning."""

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
from ..engine.learning.labels import Label, Source, labelled_periods
from .database import STORAGE_ERRORS, DamagedError, parse_errors_as_damage
from .mirror import MirroredDatabase
from .paths import labels_path

SIGNAL_LABELS: SignalType[()] = SignalType(f"{DOMAIN}_labels")
SIGNAL_USER_LABELS: SignalType[()] = SignalType(f"{DOMAIN}_user_labels")  # a person changed what is to be learned

MIGRATIONS = (
    # `names` keeps the activities' display names, because the labels outlive the config entry.
    """
CREATE TABLE labels (
    activity TEXT, start REAL, end REAL, happened INTEGER, source TEXT, id TEXT PRIMARY KEY, checksum INTEGER
);
CREATE INDEX by_end ON labels (end);
CREATE TABLE names (activity TEXT PRIMARY KEY, name TEXT);
""",
    # Filling in `covers` needs the config entry, so runtime/old_reviews.py does that.
    """
ALTER TABLE labels ADD COLUMN covers TEXT;
ALTER TABLE labels ADD COLUMN origin_start REAL;
ALTER TABLE labels ADD COLUMN origin_end REAL;
""",
    # The labels as they were when learning was reset. A label that is changed gets another checksum, and so teaches.
    "CREATE TABLE set_aside (id TEXT PRIMARY KEY, checksum INTEGER);",
)
# A label's checksum is taken over these columns, in this order. Add new columns at the end.
_VALUE_COLUMNS = "activity", "start", "end", "happened", "source", "id", "covers", "origin_start", "origin_end"
_COLUMNS = (*_VALUE_COLUMNS, "checksum")

type Edit = Callable[[list[Label]], list[Label]]


class LabelChange(NamedTuple):
    """Labels to add, and the ids of labels to remove. An added label replaces a label with the same id."""

    added: Sequence[Label]
    removed: Sequence[str]

    @classmethod
    def between(cls, before: Sequence[Label], after: Sequence[Label]) -> LabelChange:
        old_labels, new_ids = {*before}, {label.id for label in after}
        return cls(
            added=[label for label in after if label not in old_labels],
            removed=[label.id for label in before if label.id not in new_ids],
        )

    @property
    def is_empty(self) -> bool:
        return not (self.added or self.removed)

    def applied_to(self, labels: Iterable[Label]) -> list[Label]:
        dropped_ids = {*self.removed, *(label.id for label in self.added)}
        return [*(label for label in labels if label.id not in dropped_ids), *self.added]


def label_range(guesses: Sequence[Span], period: Period) -> Period:
    """The range in which labels can affect this period or these guesses. The margin is a day, the longest pause."""
    times = [*period, *(time for span in guesses for time in (span.start, span.end))]
    return min(times) - DAY, max(times) + DAY


class LabelStore:
    """`current_names` returns the activities' display names, by id. A method that is not async blocks."""

    def __init__(self, hass: HomeAssistant, current_names: Callable[[], dict[str, str]] = dict) -> None:
        self._hass, self._current_names, self._path = hass, current_names, labels_path(hass)
        self._lock = asyncio.Lock()  # so that nothing changes between an edit's read and its write
        self._mirror = MirroredDatabase(self._path, MIGRATIONS, ["labels", "names", "set_aside"], _select)
        self.databases = self._mirror.databases

    async def async_between(self, start: float = -NEVER, end: float = NEVER) -> list[Label]:
        return await self._in_executor(self.between, start, end)

    async def async_change(self, added: Sequence[Label], removed: Sequence[str] = ()) -> None:
        """Add and remove labels in one transaction."""
        async with self._lock:
            await self._in_executor(self.change, added, removed, self._current_names())
        self._send_change(by_user=True)

    async def async_edit(self, period: Period, edit: Edit, *, by_user: bool = True) -> LabelChange:
        """Replace the labels that overlap `period` with the result of `edit`. Return the change that undoes that.

        `edit` runs in the executor, and gets the labels in the order in which they were written.
        """
        async with self._lock:
            undo = await self._in_executor(self._edit, period, edit, self._current_names())
        if not undo.is_empty:
            self._send_change(by_user=by_user)
        return undo

    async def async_add(self, label: Label, replacing: str | None = None) -> LabelChange:
        """Add a label by the engine's editing rules. `replacing` is the id of a label to remove in the same edit."""
        period = (-NEVER, NEVER) if replacing else label.period
        return await self.async_edit(
            period, lambda labels: editing.add_label([old for old in labels if old.id != replacing], label)
        )

    async def async_set_aside(self, *, undo: bool = False) -> None:
        """Keep the present labels from teaching, or with `undo` let all teach again. No label is changed."""

        def write(connection: sqlite3.Connection) -> None:
            connection.execute("DELETE FROM set_aside")
            if not undo:
                connection.execute("INSERT INTO set_aside SELECT id, checksum FROM labels")

        await self._in_executor(self._mirror.write, write)
        self._send_change(by_user=True)

    async def async_count_set_aside(self) -> int:
        return len(await self._in_executor(self._ids_set_aside))

    def teaching(self) -> list[Label]:
        """The labels to learn from: those that are not set aside, and those under a review that is not.

        Without the labels under it, a new review would say that nothing happened.
        """
        labels, set_aside = self.between(), self._ids_set_aside()
        if not set_aside:
            return labels
        reviewed = labelled_periods(one for one in labels if one.activity == REVIEWED and one.id not in set_aside)
        return [
            label
            for label in labels
            if label.id not in set_aside or (label.activity != REVIEWED and reviewed.seconds_between(*label.period))
        ]

    def change(self, added: Sequence[Label], removed: Sequence[str], names: dict[str, str]) -> None:
        self._mirror.write(lambda connection: _apply(connection, added, removed, names))

    def between(self, start: float = -NEVER, end: float = NEVER) -> list[Label]:
        """The labels that overlap this period, in order of start."""
        return sorted(self._in_written_order(start, end), key=lambda label: label.start)

    def has_old_reviews(self) -> bool:
        """Whether any review lacks `covers`."""
        query = "SELECT id FROM labels WHERE activity = ? AND covers IS NULL LIMIT 1"
        return bool(self._mirror.read(lambda connection: connection.execute(query, [REVIEWED]).fetchall()))

    def periods_labelled_by_users(self) -> Periods:
        """The time that people have labelled, as opposed to sure signs."""
        return labelled_periods(label for label in self.between() if label.by_user)

    def names(self) -> dict[str, str]:
        """The stored display names of the activities that have labels, by id."""
        query = "SELECT activity, name FROM names WHERE activity IN (SELECT activity FROM labels)"
        return dict(self._mirror.read(lambda connection: connection.execute(query).fetchall()))

    def check_files(self) -> None:
        """Check the main file and the spare, and restore a damaged file from the other."""
        self._mirror.check()

    def delete_spare(self) -> None:
        """The next read or write creates the spare again."""
        self._mirror.delete_spare()

    def _send_change(self, *, by_user: bool) -> None:
        async_dispatcher_send(self._hass, SIGNAL_LABELS)
        if by_user:
            async_dispatcher_send(self._hass, SIGNAL_USER_LABELS)

    def _ids_set_aside(self) -> set[str]:
        query = "SELECT id FROM labels JOIN set_aside USING (id, checksum)"
        return {label_id for (label_id,) in self._mirror.read(lambda connection: connection.execute(query).fetchall())}

    def _in_written_order(self, start: float, end: float) -> list[Label]:
        return self._mirror.read(lambda connection: _select(connection, start, end))

    def _edit(self, period: Period, edit: Edit, names: dict[str, str]) -> LabelChange:
        before = self._in_written_order(*period)
        after = edit(before)
        if not (change := LabelChange.between(before, after)).is_empty:
            self.change(change.added, change.removed, names)
        return LabelChange.between(after, before)

    async def _in_executor[*Arguments, Result](
        self, function: Callable[[*Arguments], Result], *arguments: *Arguments
    ) -> Result:
        """Raise a storage error as a translated error, for the user who made the call."""
        try:
            return await self._hass.async_add_executor_job(function, *arguments)
        except STORAGE_ERRORS as error:
            raise HomeAssistantError(
                translation_domain=DOMAIN,
                translation_key="no_labels",
                translation_placeholders={"file": str(self._path), "cause": str(error)},
            ) from error


def _select(connection: sqlite3.Connection, start: float = -NEVER, end: float = NEVER) -> list[Label]:
    query = f"SELECT {', '.join(_COLUMNS)} FROM labels WHERE end > ? AND start < ? ORDER BY rowid"
    with parse_errors_as_damage():
        return [_from_row(dict(zip(_COLUMNS, row, strict=True))) for row in connection.execute(query, (start, end))]


def _apply(
    connection: sqlite3.Connection, added: Sequence[Label], removed: Sequence[str], names: dict[str, str]
) -> None:
    connection.executemany("DELETE FROM labels WHERE id = ?", ([label_id] for label_id in removed))
    placeholders = ", ".join(f":{column}" for column in _COLUMNS)
    connection.executemany(f"REPLACE INTO labels ({', '.join(_COLUMNS)}) VALUES ({placeholders})", map(_to_row, added))
    connection.execute("DELETE FROM labels WHERE end <= start")
    activities = {label.activity for label in added if label.activity != REVIEWED} & names.keys()
    connection.executemany(
        "REPLACE INTO names (activity, name) VALUES (?, ?)", ((activity, names[activity]) for activity in activities)
    )


def _to_row(label: Label) -> dict[str, Any]:
    """Each value must have the type that SQLite gives back, or the checksum would differ on reading."""
    origin_start, origin_end = map(_as_stored, label.origin) if label.origin else (None, None)
    row = {
        "activity": label.activity,
        "start": _as_stored(label.start),
        "end": _as_stored(label.end),
        "happened": int(label.happened),
        "source": str(label.source),
        "id": label.id,
        "covers": None if label.covers is None else " ".join(label.covers),
        "origin_start": origin_start,
        "origin_end": origin_end,
    }
    return row | {"checksum": _checksum(row)}


def _from_row(row: dict[str, Any]) -> Label:
    if row["checksum"] != _checksum(row):
        raise DamagedError("a label is garbled")
    return Label(
        activity=row["activity"],
        start=row["start"],
        end=row["end"],
        happened=bool(row["happened"]),
        source=Source(row["source"]),
        id=row["id"],
        covers=None if row["covers"] is None else tuple(row["covers"].split()),
        origin=None if row["origin_start"] is None else (row["origin_start"], row["origin_end"]),
    )


def _as_stored(time: float) -> float:
    """A REAL column turns an integer into a float, and -0.0 into 0.0. Adding 0.0 does both."""
    return time + 0.0


def _checksum(row: dict[str, Any]) -> int:
    """NULL is skipped, so that adding a column changes no checksum."""
    return zlib.crc32(" ".join([str(row[column]) for column in _VALUE_COLUMNS if row[column] is not None]).encode())
