"""Writes what the inputs do into the journal, and what the sure signs showed into the labels."""

import asyncio
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

from homeassistant.core import CALLBACK_TYPE, HomeAssistant
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers.event import async_track_time_interval

from .backfill import async_backfill
from .const import LOGGER
from .database import FAILURES
from .engine.features import DAY, LONG_AGO
from .engine.inputs import Reading
from .engine.sure_signs import SignReader
from .journal import Journal, Row, day_of
from .labels import Label, LabelStore, Source
from .listener import Automations, Listener, now
from .settings import Setup
from .storage import journal_path

_EVERY = timedelta(seconds=50)  # one write at a time spares an SD card, and a power cut loses under a minute
_FILLED_S = 10 * DAY  # what the recorder keeps by default
_MOST_UNSAVED = 200_000


class Diary:
    def __init__(self, hass: HomeAssistant, labels: LabelStore, automations: Automations) -> None:
        self._hass, self._labels, self._automations = hass, labels, automations
        self.journal = Journal(journal_path(hass))
        self._lock = asyncio.Lock()
        self._following: tuple[Listener, CALLBACK_TYPE] | None = None
        self._references: list[str] = []
        self._signs = SignReader([], [])
        self._last: dict[str, Row] = {}
        self._unsaved: list[Row] = []
        self._pruned_on = 0
        self._failing = self._finished = False

    async def async_follow(self, setup: Setup) -> None:
        """From now on, and from the recorder for what the journal lacks."""
        async with self._lock:
            await self._stop()
            if self._finished:
                return
            self._references, self._last, began = [*setup.journalled], {}, now()
            self._signs = SignReader(setup.signs, self._references)
            listener = Listener(self._hass, self._references, self._automations, lambda _: None)
            self._following = listener, async_track_time_interval(self._hass, self._due, _EVERY)
            try:
                await self._fill(listener, max(began - _FILLED_S, setup.since), began)
            except Exception:  # whatever ails the recorder or the file, the journal can go on from now
                LOGGER.exception("The journal could not be filled from the recorder")

    async def async_write(self) -> None:
        """Unless the journal is being written or filled already."""
        if not self._lock.locked():
            async with self._lock:
                await self._write()

    async def async_finish(self) -> None:
        self._finished = True
        async with self._lock:
            await self._stop()

    async def _due(self, _now: datetime) -> None:
        await self.async_write()

    async def _stop(self) -> None:
        if self._following:
            listener, cancel_timer = self._following
            cancel_timer()
            listener.close()
            await self._write()
        self._following = None

    async def _fill(self, listener: Listener, earliest: float, end: float) -> None:
        (present, _), followed = (
            listener.take(end),
            await self._hass.async_add_executor_job(self.journal.followed_until),
        )
        starts = [min(max(followed.get(reference, 0), earliest), end) for reference in self._references]
        for start in sorted({*starts}):
            group = {number for number, its in enumerate(starts) if its == start}
            numbers = {entity_id: number for entity_id, number in listener.numbers.items() if number in group}
            own = [reading._replace(time=max(reading.time, start)) for reading in present if reading.input in group]
            async for readings, until in async_backfill(self._hass, numbers, own, start, end):
                await self._keep(readings, [self._references[number] for number in group], until)
                if self._finished:
                    self._references = []  # so that no more is claimed than was filled
                    return

    async def _write(self) -> None:
        if self._following and self._references:
            until = now()
            await self._keep(self._following[0].take(until)[0], self._references, until)

    async def _keep(self, readings: Sequence[Reading], references: Sequence[str], until: float) -> None:
        try:
            labels = await self._hass.async_add_executor_job(self._note, readings, references, until)
            if labels:
                await self._labels.async_change(labels)
            await self._hass.async_add_executor_job(self._save, references, until)
            self._failing = False
        except (*FAILURES, HomeAssistantError) as error:
            if not self._failing:
                LOGGER.error("The journal cannot be kept in %s: %s", self.journal.database.path, error)
            self._failing = True

    def _note(self, readings: Iterable[Reading], references: Sequence[str], until: float) -> list[Label]:
        """Gives the labels of the sure signs that are over."""
        for reading in readings:
            row = Row(reading.time, self._references[reading.input], reading.state, reading.by_automation)
            self._open_days(row.reference, row.time)
            # A sign that shows from the first may be stuck, so it is put in the far past and gives no label.
            self._signs.read(reading if row.reference in self._last else reading._replace(time=LONG_AGO))
            if row.reference not in self._last or self._last[row.reference].state != row.state:
                self._last[row.reference] = row
                self._unsaved.append(row)
        for reference in references:
            self._open_days(reference, until)
        del self._unsaved[:-_MOST_UNSAVED]
        return [
            Label(sign.activity, start, end, source=Source.SURE_SIGN, id=f"{sign.activity}-{start:.0f}")
            for sign, (start, end) in self._signs.take_past(until)
            if start > LONG_AGO
        ]

    def _open_days(self, reference: str, time: float) -> None:
        if last := self._last.get(reference):
            for day in range(day_of(last.time) + 1, day_of(time) + 1):
                self._last[reference] = last._replace(time=day * DAY)
                self._unsaved.append(self._last[reference])

    def _save(self, references: Sequence[str], until: float) -> None:
        if self._unsaved:
            self.journal.add(self._unsaved, references, until)
            self._unsaved = []
        if day_of(until) > self._pruned_on:
            self.journal.prune(self._labels.periods(), until)
            self._pruned_on = day_of(until)
