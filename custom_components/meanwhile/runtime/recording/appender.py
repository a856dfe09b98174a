"""Appends rows to the journal. Live rows and the recent backfill both pass through here."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from homeassistant.core import HomeAssistant

from ...config.entry import ResolvedEntry
from ...storage.database import STORAGE_ERRORS
from ...storage.journal import Journal
from ...storage.labels import LabelStore
from ...storage.rows import JournalRow
from .pruner import DailyPruner
from .sign_labels import SignLabels
from .write_buffer import WriteBuffer

# The journal is written this often even with no new rows. After a crash, the last write marks the start of the gap.
_HEARTBEAT_S = 300


class JournalEnd(NamedTuple):
    """Where the journal stops. `complete_until` is by reference, and `last_change` is the time of the last row."""

    complete_until: dict[str, float]
    last_change: float


class JournalAppender:
    """Storage errors are not raised: the rows wait in the buffer, and the storage monitor reports the error."""

    def __init__(self, hass: HomeAssistant, journal: Journal, labels: LabelStore, buffer: WriteBuffer) -> None:
        self._hass, self._journal, self._buffer = hass, journal, buffer
        self._sign_labels = SignLabels(labels)
        self._pruner = DailyPruner(hass, journal, labels)
        self._units: Mapping[str, str] = {}
        self._written_until = 0.0
        self._generation = 0

    @property
    def journal_was_replaced(self) -> bool:
        """Whether the file was quarantined or deleted since `async_resume`."""
        return self._journal.generation != self._generation

    async def async_resume(self, resolved: ResolvedEntry, time: float) -> JournalEnd:
        """Prepare to append to the journal where it stops, with this entry's units and sure signs."""
        self._units = resolved.unit_by_reference
        journal_end = await self._hass.async_add_executor_job(self._resume, resolved, time)
        self._buffer.restart(max(journal_end.complete_until.values(), default=0), time)
        return journal_end

    def force_next_write(self) -> None:
        """Make the next append write to the journal, even with no new rows."""
        self._written_until = 0

    async def async_append(
        self,
        rows: Sequence[JournalRow],
        references: Sequence[str],
        until: float,
        label_from: Mapping[str, float] | None = None,
    ) -> None:
        """`rows` are all the changes of `references` up to `until`. For `label_from`, see `SignLabels.read`."""
        await self._hass.async_add_executor_job(self._buffer_rows, rows, references, until, label_from or {})
        await self._sign_labels.async_save()
        with suppress(*STORAGE_ERRORS):
            if self._buffer.rows or not 0 <= until - self._written_until < _HEARTBEAT_S:
                await self._hass.async_add_executor_job(self._write, references, until)
            await self._pruner.async_prune_if_due()

    def _resume(self, resolved: ResolvedEntry, time: float) -> JournalEnd:
        complete_until, last_change, was_replaced = {}, 0.0, self.journal_was_replaced
        with suppress(*STORAGE_ERRORS):
            complete_until, last_change = self._journal.complete_until(), self._journal.last_change(time)
        self._generation = self._journal.generation
        if was_replaced:  # the new file lacks the past, whatever has been marked as complete in it since
            complete_until = {}
        self._sign_labels.resume(resolved.signs, self._journal, complete_until)
        return JournalEnd(complete_until, last_change)

    def _buffer_rows(
        self, rows: Sequence[JournalRow], references: Sequence[str], until: float, label_from: Mapping[str, float]
    ) -> None:
        self._sign_labels.read(rows, label_from)
        for row in rows:
            self._buffer.add(row)
        self._buffer.extend_states(references, until)

    def _write(self, references: Sequence[str], until: float) -> None:
        self._journal.add(self._buffer.rows, references, until, self._units)
        self._buffer.rows.clear()
        self._written_until = until
