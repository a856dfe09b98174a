"""Fills the journal from the recorder, for the time in which Meanwhile was not listening.

Recognition waits for the recent part: the time since the journal stopped, or for a new input the days that a warm-up
needs. The earlier days follow in the background.
"""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from homeassistant.core import HomeAssistant
from homeassistant.helpers.dispatcher import async_dispatcher_send

from ...config.entry import ResolvedEntry
from ...const import LOGGER, RECORDER_DAYS
from ...engine.core.times import DAY
from ...engine.replay import WARM_UP_S
from ...storage.database import STORAGE_ERRORS
from ...storage.journal import SIGNAL_JOURNAL, Journal, day_of
from ...storage.rows import JournalRow
from .appender import JournalAppender
from .earlier_days import async_fill_earlier_days
from .jitter_filters import JitterFilters
from .listener import Listener
from .recorder_history import async_read_history


class JournalBackfill:
    """One backfill, up to the time `end` at which `listener` began. Errors are logged, because live rows still work."""

    def __init__(
        self,
        hass: HomeAssistant,
        journal: Journal,
        appender: JournalAppender,
        resolved: ResolvedEntry,
        listener: Listener,
        end: float,
    ) -> None:
        self._hass, self._journal, self._appender = hass, journal, appender
        self._resolved, self._listener, self._end = resolved, listener, end
        self._earliest = min(max(resolved.erased_at, end - RECORDER_DAYS * DAY), end)
        self._warm_up_start = max(day_of(end - WARM_UP_S) * DAY, self._earliest)
        self._earlier_days: asyncio.Task[None] | None = None
        self._cancelled = False
        # Whether `cancel` stopped the recent part, so that the journal does not reach `end`.
        self.interrupted = False

    async def async_run(self, last_running: float) -> None:
        """Fill the recent part, and start on the earlier days."""
        try:
            await self._fill_recent(self._listener.take(self._end), last_running)
        except Exception:  # the recorder can fail in any way
            LOGGER.exception("The journal could not be filled from the recorder")
            return
        if not self.interrupted:
            self._earlier_days = self._hass.async_create_background_task(
                self._fill_earlier_days(), "fill Meanwhile's journal"
            )

    def cancel(self) -> None:
        """Stop after the current chunk."""
        self._cancelled = True

    async def async_stop(self) -> None:
        """Cancel, and wait for the background task."""
        self.cancel()
        if self._earlier_days:
            await asyncio.wait([self._earlier_days])

    async def _fill_recent(self, present: Sequence[JournalRow], last_running: float) -> None:
        hass, resolved, end = self._hass, self._resolved, self._end
        journal_end = await self._appender.async_resume(resolved, end)
        # By reference, or 0 for an input that is new to the journal.
        complete_until = {key: min(journal_end.complete_until.get(key, 0), end) for key in resolved.journal_references}
        last_running = min(max(last_running, journal_end.last_change, *complete_until.values()), end)
        # Sure signs label only what the journal missed. They do not label a new input's past.
        label_from: dict[str, float] = {key: until or end for key, until in complete_until.items()}
        starts = {
            key: max(until, self._earliest) if until else self._warm_up_start for key, until in complete_until.items()
        }
        filters = JitterFilters(resolved)
        for start in sorted({*starts.values()}):
            group = [key for key in starts if starts[key] == start]
            references = {entity_id: key for entity_id, key in self._listener.references.items() if key in group}
            states = [row for row in present if row.reference in group]
            async for chunk in async_read_history(hass, references, states, (start, end), last_running):
                rows = await hass.async_add_executor_job(filters.without_jitter, chunk.rows)
                await self._appender.async_append(rows, group, chunk.until, label_from)
                if self._cancelled:
                    self.interrupted = True
                    return

    async def _fill_earlier_days(self) -> None:
        references, period = self._listener.references, (self._earliest, self._warm_up_start)
        try:
            with suppress(*STORAGE_ERRORS):  # the storage monitor reports these
                await async_fill_earlier_days(
                    self._hass, self._journal, self._resolved, references, period, lambda: self._cancelled
                )
        except Exception:  # the recorder can fail in any way
            LOGGER.exception("The journal could not be filled with earlier days from the recorder")
        async_dispatcher_send(self._hass, SIGNAL_JOURNAL)
