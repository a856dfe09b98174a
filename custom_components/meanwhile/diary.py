"""Writes what the inputs do into the journal, and what the sure signs showed into the labels."""

import asyncio
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime, timedelta

from homeassistant.core import CALLBACK_TYPE, HomeAssistant
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers.event import async_track_time_interval

from .backfill import async_backfill
from .const import LOGGER
from .database import FAILURES
from .engine.features import DAY, LONG_AGO
from .engine.inputs import Reading
from .engine.labels import Label, Source
from .engine.sure_signs import SignReader
from .journal import Journal, Row, day_of
from .labels import LabelStore
from .listener import Automations, Listener, now
from .settings import Setup
from .storage import journal_path
from .unsaved import Unsaved

_EVERY = timedelta(seconds=50)  # one write at a time spares an SD card, and a power cut loses under a minute
_FILLED_S = 10 * DAY  # what the recorder keeps by default
_MOST_UNSAVED_LABELS = 5000


class Diary:
    """What cannot be written waits in memory. The databases report their own failures."""

    def __init__(self, hass: HomeAssistant, labels: LabelStore, automations: Automations) -> None:
        self._hass = hass
        self._labels = labels
        self._automations = automations
        self.journal = Journal(journal_path(hass))
        self._lock = asyncio.Lock()
        self._setup: Setup | None = None
        self._following: tuple[Listener, CALLBACK_TYPE] | None = None
        self._references: list[str] = []
        self._signs = SignReader([], [])
        self._labelled_until: dict[str, float] = {}
        self._unsaved = Unsaved()
        self._unsaved_labels: list[Label] = []
        self._file_followed = 0
        self._pruned_on: int | None = None
        self._finished = False

    async def async_follow(self, setup: Setup) -> None:
        """From now on, and from the recorder for what the journal lacks."""
        async with self._lock:
            await self._follow(setup)

    async def async_write(self) -> None:
        """Unless the journal is being written or filled already."""
        if not self._lock.locked():
            async with self._lock:
                await self._write()
                if self._setup and self._journal_is_new:
                    await self._follow(self._setup)

    async def async_finish(self) -> None:
        self._finished = True
        async with self._lock:
            await self._stop()

    @property
    def _journal_is_new(self) -> bool:
        """Whether the file that was being written has since been set aside or deleted."""
        return self.journal.database.files_begun != self._file_followed

    async def _due(self, _now: datetime) -> None:
        await self.async_write()

    async def _follow(self, setup: Setup) -> None:
        await self._stop()
        if self._finished:
            return
        self._setup = setup
        self._references = [*setup.journalled]
        self._signs = SignReader(setup.signs, self._references)
        listener = Listener(self._hass, self._references, self._automations, lambda _: None)
        self._following = listener, async_track_time_interval(self._hass, self._due, _EVERY)
        try:
            await self._fill(listener, setup.since)
        except Exception:  # whatever ails the recorder, the journal can go on from now
            LOGGER.exception("The journal could not be filled from the recorder")

    async def _stop(self) -> None:
        if self._following:
            listener, cancel_timer = self._following
            cancel_timer()
            listener.close()
            await self._write()
        self._following = None

    async def _fill(self, listener: Listener, since: float) -> None:
        end = now()
        present, _ = listener.take(end)
        followed = await self._hass.async_add_executor_job(self._followed_until)
        # Earlier showings were labelled at the time, and a person may have corrected them since.
        self._labelled_until = {reference: min(followed.get(reference) or end, end) for reference in self._references}
        self._unsaved.begin_anew(max(followed.values(), default=0), end)
        starts = [min(max(followed.get(reference, 0), since, end - _FILLED_S), end) for reference in self._references]
        for start in sorted({*starts}):
            group = {number for number, its in enumerate(starts) if its == start}
            numbers = {entity_id: number for entity_id, number in listener.numbers.items() if number in group}
            own = [reading._replace(time=max(reading.time, start)) for reading in present if reading.input in group]
            async for readings, until in async_backfill(self._hass, numbers, own, start, end):
                await self._keep(readings, [self._references[number] for number in group], until)
                if self._finished:
                    self._references = []  # so that no more is claimed than was filled
                    return

    def _followed_until(self) -> dict[str, float]:
        followed, replaced = {}, self._journal_is_new
        with suppress(*FAILURES):
            followed = self.journal.followed_until()
        self._file_followed = self.journal.database.files_begun
        return {} if replaced else followed

    async def _write(self) -> None:
        if self._following and self._references:
            until = now()
            readings, _ = self._following[0].take(until)
            self._unsaved.pass_time(until)
            await self._keep(readings, self._references, until)

    async def _keep(self, readings: Sequence[Reading], references: Sequence[str], until: float) -> None:
        await self._hass.async_add_executor_job(self._note, readings, references, until)
        if self._unsaved_labels:
            with suppress(HomeAssistantError):
                await self._labels.async_change(self._unsaved_labels)
                self._unsaved_labels = []
        with suppress(*FAILURES):
            await self._hass.async_add_executor_job(self._save, references, until)

    def _note(self, readings: Iterable[Reading], references: Sequence[str], until: float) -> None:
        for reading in readings:
            row = Row(reading.time, self._references[reading.input], reading.state, reading.by_automation)
            # A sign that shows from the first may be stuck, so it is put in the far past and gives no label.
            self._signs.read(reading if self._unsaved.knows(row.reference) else reading._replace(time=LONG_AGO))
            self._unsaved.add(row)
        self._unsaved.carry_on(references, until)
        self._unsaved_labels += [
            Label(sign.activity, start, end, source=Source.SURE_SIGN, id=f"{sign.activity}-{start:.0f}")
            for sign, (start, end) in self._signs.take_past(until)
            if start > LONG_AGO and end > self._labelled_until[sign.entity_id]
        ]
        del self._unsaved_labels[:-_MOST_UNSAVED_LABELS]

    def _save(self, references: Sequence[str], until: float) -> None:
        if self._unsaved.rows:
            self.journal.add(self._unsaved.rows, references, until)
            self._unsaved.rows.clear()
        if day_of(until) != self._pruned_on:
            self._labels.twins.check()
            self.journal.prune(self._labels.periods_by_people(), until)
            self._pruned_on = day_of(until)
