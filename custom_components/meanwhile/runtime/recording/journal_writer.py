"""Keeps the journal up to date: listens to the inputs, starts a backfill, and flushes the changes on a timer."""

import asyncio
from collections.abc import AsyncIterator, Callable, Collection, Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

from homeassistant.core import CALLBACK_TYPE, HomeAssistant
from homeassistant.helpers.event import async_track_time_interval

from ...config.entry import ResolvedEntry
from ...storage.journal import Journal
from ...storage.labels import LabelStore
from ...storage.rows import Chunk, JournalRow, gap_rows
from ..clock import now
from .appender import JournalAppender
from .backfill import JournalBackfill
from .clock_jumps import ClockJumpDetector
from .jitter_filters import JitterFilters
from .listener import AutomationContexts, Listener
from .read_back import async_read_chunks
from .write_buffer import WriteBuffer

# Writing in batches spares an SD card, and a power cut still loses less than a minute.
_FLUSH_INTERVAL = timedelta(seconds=50)


class _Subscription(NamedTuple):
    listener: Listener
    cancel_timer: CALLBACK_TYPE


class JournalWriter:
    """Storage errors are not raised. Unwritten rows wait in memory, where `async_read_chunks` finds them."""

    def __init__(
        self, hass: HomeAssistant, journal: Journal, labels: LabelStore, automations: AutomationContexts
    ) -> None:
        self._hass, self._journal, self._automations = hass, journal, automations
        self._buffer = WriteBuffer()
        self._appender = JournalAppender(hass, journal, labels, self._buffer)
        self._clock_jumps = ClockJumpDetector(hass, self._buffer)
        self._lock = asyncio.Lock()  # held during a flush, and during the recent part of a backfill
        self._cancelled = False
        # `_start` sets these for the inputs that are being recorded.
        self._resolved: ResolvedEntry | None = None
        self._references: list[str] = []
        self._jitter_filters: JitterFilters | None = None
        self._subscription: _Subscription | None = None
        self._backfill: JournalBackfill | None = None

    @property
    def is_recording(self) -> bool:
        return self._resolved is not None

    def listen(self, references: Iterable[str], on_row: Callable[[float], None]) -> Listener:
        """Create a listener that gets the same rows as the journal, because the two share their jitter filters."""
        return Listener(self._hass, references, self._automations, on_row, self._filter_jitter)

    async def async_record(self, resolved: ResolvedEntry, last_running: float = 0) -> None:
        """Record this entry's inputs from now on. Return once the journal has what a warm-up needs.

        `last_running` is a time at which Meanwhile was listening. After a crash, that can be past the journal's end.
        """
        async with self._lock:
            if not (self._resolved and self._resolved.journal_settings == resolved.journal_settings):
                await self._start(resolved, last_running)

    async def async_flush(self, *, wait: bool = False) -> None:
        """Flush the queued changes. If a flush or a backfill is under way, `wait` for that or else do nothing."""
        if wait or not self._lock.locked():
            async with self._lock:
                await self._flush()

    async def async_read_chunks(self, references: Collection[str], start: float, end: float) -> AsyncIterator[Chunk]:
        """Flush, and then read this period back in chunks. Rows that could not be written are included."""
        async with self._lock:
            await self._flush()
            unwritten = [*self._buffer.rows]
        async for chunk in async_read_chunks(self._hass, self._journal, references, (start, end), unwritten):
            yield chunk

    def cancel(self) -> None:
        """Stop the backfill after its current chunk, and start no other. This lets `async_finish` return soon."""
        self._cancelled = True
        if self._backfill:
            self._backfill.cancel()

    async def async_finish(self) -> None:
        """Stop listening, and write the last changes."""
        async with self._lock:
            await self._stop()

    async def _start(self, resolved: ResolvedEntry, last_running: float) -> None:
        await self._stop()
        if self._cancelled:
            return
        removed_inputs = {*self._references} - {*resolved.journal_references}
        self._buffer.rows.extend(gap_rows(removed_inputs, now()))
        self._resolved, self._references = resolved, [*resolved.journal_references]
        self._jitter_filters = JitterFilters(resolved)
        listener = self.listen(self._references, lambda _: None)
        cancel_timer = async_track_time_interval(self._hass, self._on_timer, _FLUSH_INTERVAL)
        self._subscription = _Subscription(listener, cancel_timer)
        self._clock_jumps.reset(time := now())
        self._backfill = JournalBackfill(self._hass, self._journal, self._appender, resolved, listener, time)
        await self._backfill.async_run(last_running)
        if self._backfill.interrupted:
            self._references = []  # or the last flush would mark the unfilled time as complete

    async def _stop(self) -> None:
        if subscription := self._subscription:
            subscription.cancel_timer()
            subscription.listener.close()
            self._appender.force_next_write()
            await self._append_queued(subscription.listener)
        self._subscription = None
        if self._backfill:
            await self._backfill.async_stop()

    async def _on_timer(self, _now: datetime) -> None:
        await self.async_flush()

    async def _flush(self) -> None:
        if self._subscription:
            await self._append_queued(self._subscription.listener)
            if self._resolved and self._appender.journal_was_replaced:
                await self._start(self._resolved, now())  # backfills the new file

    async def _append_queued(self, listener: Listener) -> None:
        if not (references := self._references):
            return
        until = now()
        jump, rows = self._clock_jumps.check(until), listener.take(until)
        if jump:
            await self._appender.async_append(jump.rows_before(rows), references, jump.before)
            rows = jump.rows_after(rows, references, self._buffer.last_rows())
        await self._appender.async_append(rows, references, until)

    def _filter_jitter(self, row: JournalRow) -> JournalRow:
        """Use the current filters. They are replaced when the inputs change, and a listener can outlive that."""
        return self._jitter_filters.filter(row) if self._jitter_filters else row
