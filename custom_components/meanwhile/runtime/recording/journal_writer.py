"""Writes what the inputs do into the journal, and fills it from the recorder with what they did before."""

import asyncio
from collections.abc import AsyncIterator, Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from operator import attrgetter

from homeassistant.core import CALLBACK_TYPE, HomeAssistant
from homeassistant.helpers.event import async_track_time_interval

from ...config.entry import ResolvedEntry
from ...config.issues import async_update_journal_issues
from ...const import LOGGER, LONGEST_RESTART_S, RECORDER_DAYS
from ...engine.core.periods import Period
from ...engine.core.times import DAY
from ...engine.replay import WARM_UP_S
from ...storage.database import FAILURES
from ...storage.journal import Journal, day_of
from ...storage.labels import LabelStore
from ...storage.pruning import Excess, prune
from ...storage.rows import Row, gap_rows
from ..clock import now
from .backfill import async_backfill
from .earlier_days import async_fill_earlier_days
from .listener import AutomationContexts, Listener
from .sign_labels import SignLabels
from .thinning import Thinning
from .write_buffer import WriteBuffer

_EVERY = timedelta(seconds=50)  # one write at a time spares an SD card, and a power cut loses under a minute
_HEARTBEAT_S = 300  # a quiet home is written this often too, so that a crash shows when its gap began
_PIECE_S = 2 * 3600


class JournalWriter:
    """What cannot be written waits in memory. The databases report their own failures."""

    def __init__(
        self, hass: HomeAssistant, journal: Journal, labels: LabelStore, automations: AutomationContexts
    ) -> None:
        self._hass = hass
        self._labels = labels
        self._automations = automations
        self._journal = journal
        self._lock = asyncio.Lock()
        self._resolved: ResolvedEntry | None = None
        self._following: tuple[Listener, CALLBACK_TYPE] | None = None
        self._earlier: asyncio.Task[None] | None = None
        self._references: list[str] = []
        self._units: Mapping[str, str] = {}
        self._thinning: Thinning | None = None
        self._signs = SignLabels(labels)
        self._unsaved = WriteBuffer()
        self._taken_at = self._taken_at_by_loop = self._saved_until = 0.0
        self._file_followed = 0
        self._pruned_on: int | None = None
        self._finished = False

    @property
    def is_following(self) -> bool:
        return self._resolved is not None

    def listen(self, references: Iterable[str], heard: Callable[[float], None]) -> Listener:
        """A listener that hears just what the journal keeps."""
        return Listener(self._hass, references, self._automations, heard, self._thinned)

    async def async_follow(self, resolved: ResolvedEntry, heard_until: float = 0) -> None:
        """From now on, and from the recorder for what the journal lacks.

        `heard_until` is a time at which Meanwhile was listening, in case the journal does not know of it.
        """
        async with self._lock:
            if not (self._resolved and self._resolved.journal_settings == resolved.journal_settings):
                await self._follow(resolved, heard_until)

    async def async_write(self) -> None:
        """Unless the journal is being written or filled already."""
        if not self._lock.locked():
            async with self._lock:
                await self._write()

    async def async_past(
        self, references: Collection[str], start: float, end: float
    ) -> AsyncIterator[tuple[list[Row], float]]:
        """As `Journal.rows`, in pieces, each with the time that it runs to. What is not on disk is among them."""
        async with self._lock:
            await self._write()
            waiting = [row._replace(time=max(row.time, start)) for row in self._unsaved.rows]
        opening = True
        while opening or start < end:
            until, rows = min(start + _PIECE_S, end), []
            with suppress(*FAILURES):
                read = partial(self._journal.rows, references, start, until, opening=opening)
                rows = await self._hass.async_add_executor_job(read)
            unsaved = [row for row in waiting if start <= row.time < until]
            yield sorted([*rows, *unsaved], key=attrgetter("time")) if unsaved else rows, until
            opening, start = False, until

    def cancel(self) -> None:
        """Break off filling after the piece in hand, and begin no more."""
        self._finished = True

    async def async_finish(self) -> None:
        async with self._lock:
            await self._stop()

    @property
    def _journal_is_new(self) -> bool:
        """Whether the file that was being written has since been set aside or deleted."""
        return self._journal.database.files_begun != self._file_followed

    def _thinned(self, row: Row) -> Row:
        return self._thinning.latest(row) if self._thinning else row

    async def _due(self, _now: datetime) -> None:
        await self.async_write()

    async def _follow(self, resolved: ResolvedEntry, heard_until: float = 0) -> None:
        await self._stop()
        if self._finished:
            return
        self._unsaved.rows += gap_rows({*self._references} - {*resolved.journalled}, now())
        self._resolved, self._references, self._units = resolved, [*resolved.journalled], resolved.units
        self._thinning = Thinning(resolved)
        listener = self.listen(self._references, lambda _: None)
        self._following = listener, async_track_time_interval(self._hass, self._due, _EVERY)
        try:
            await self._fill(listener, resolved, heard_until)
        except Exception:  # whatever ails the recorder, the journal can go on from now
            LOGGER.exception("The journal could not be filled from the recorder")

    async def _stop(self) -> None:
        if self._following:
            listener, cancel_timer = self._following
            cancel_timer()
            listener.close()
            self._saved_until = 0
            await self._take(listener)
        self._following = None
        if self._earlier:
            await asyncio.wait([self._earlier])

    async def _fill(self, listener: Listener, resolved: ResolvedEntry, heard_until: float) -> None:
        end = self._taken_at = now()
        self._taken_at_by_loop, present = self._hass.loop.time(), listener.take(end)
        followed, last_change = await self._hass.async_add_executor_job(self._take_up, resolved, end)
        untils = {reference: min(followed.get(reference, 0), end) for reference in self._references}
        heard_until = min(max(heard_until, last_change, *untils.values()), end)
        labelled_until = {reference: until or end for reference, until in untils.items()}
        self._unsaved.begin_anew(max(followed.values(), default=0), end)
        earliest = min(max(resolved.since, end - RECORDER_DAYS * DAY), end)
        # Of an input that is new, the days that a warm-up needs come first.
        recent = max(day_of(end - WARM_UP_S) * DAY, earliest)
        starts = {reference: max(until, earliest) if until else recent for reference, until in untils.items()}
        thinning = Thinning(resolved)
        for start in sorted({*starts.values()}):
            group = [reference for reference, its in starts.items() if its == start]
            references = {entity_id: key for entity_id, key in listener.references.items() if key in group}
            own = [row for row in present if row.reference in group]
            async for rows, until in async_backfill(self._hass, references, own, (start, end), heard_until):
                kept = await self._hass.async_add_executor_job(thinning.without_jitter, rows)
                await self._keep(kept, group, until, labelled_until)
                if self._finished:
                    self._references = []  # so that no more is claimed than was filled
                    return
        self._earlier = self._hass.async_create_background_task(
            self._fill_earlier(listener, resolved, (earliest, recent)), "fill Meanwhile's journal"
        )

    async def _fill_earlier(self, listener: Listener, resolved: ResolvedEntry, period: Period) -> None:
        def wanted() -> bool:
            return not self._finished and self._following is not None and self._following[0] is listener

        try:
            with suppress(*FAILURES):
                await async_fill_earlier_days(self._hass, self._journal, resolved, listener.references, period, wanted)
        except Exception:  # whatever ails the recorder, the journal goes on
            LOGGER.exception("The journal could not be filled with earlier days from the recorder")

    def _take_up(self, resolved: ResolvedEntry, end: float) -> tuple[dict[str, float], float]:
        """How far the journal has followed each entity, and the time of its last change."""
        followed, last_change, replaced = {}, 0.0, self._journal_is_new
        with suppress(*FAILURES):
            followed, last_change = self._journal.followed_until(), self._journal.last_change(end)
        self._file_followed = self._journal.database.files_begun
        followed = {} if replaced else followed
        self._signs.follow(resolved.signs, self._journal, followed)
        return followed, last_change

    async def _write(self) -> None:
        if self._following:
            await self._take(self._following[0])
            if self._resolved and self._journal_is_new:
                await self._follow(self._resolved, now())

    async def _take(self, listener: Listener) -> None:
        if not (references := self._references):
            return
        until, elapsed = now(), self._hass.loop.time() - self._taken_at_by_loop
        rows, left, landed = listener.take(until), self._taken_at + elapsed, until - elapsed
        self._taken_at, self._taken_at_by_loop = until, self._taken_at_by_loop + elapsed
        self._unsaved.pass_time(until)
        # A clock that jumps ahead, as after a boot without one, skips time of which nothing is known.
        if landed - (skipped_from := self._unsaved.reached(left, landed)) > LONGEST_RESTART_S:
            await self._keep([row for row in rows if row.time <= left], references, left)
            states = [row._replace(time=landed) for row in self._unsaved.states()]
            rows = [*gap_rows(references, skipped_from + 0.002), *states, *(row for row in rows if row.time > left)]
        await self._keep(rows, references, until)

    async def _keep(
        self, rows: Sequence[Row], references: Sequence[str], until: float, labelled: Mapping[str, float] | None = None
    ) -> None:
        await self._hass.async_add_executor_job(self._note, rows, references, until, labelled or {})
        await self._signs.async_save()
        with suppress(*FAILURES):
            if self._unsaved.rows or not 0 <= until - self._saved_until < _HEARTBEAT_S:
                await self._hass.async_add_executor_job(self._save, references, until)
            if (today := day_of(now())) != self._pruned_on:
                async_update_journal_issues(self._hass, await self._hass.async_add_executor_job(self._prune))
                self._pruned_on = today

    def _note(
        self, rows: Sequence[Row], references: Sequence[str], until: float, labelled: Mapping[str, float]
    ) -> None:
        self._signs.read(rows, labelled)
        for row in rows:
            self._unsaved.add(row)
        self._unsaved.carry_on(references, until)

    def _save(self, references: Sequence[str], until: float) -> None:
        self._journal.add(self._unsaved.rows, references, until, self._units)
        self._unsaved.rows.clear()
        self._saved_until = until

    def _prune(self) -> Excess | None:
        self._labels.mirror.check()
        return prune(self._journal, self._labels.periods_by_people(), now())
