"""One model at work on the home's states. The engine takes one call at a time.

Handing a step to a thread costs more than the step, so steps run on the event loop for as long as they are quick
on this machine. All else runs in one thread of its own: each thread of Home Assistant's executor that had settled
an hour would keep some megabytes allocated.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from time import thread_time
from typing import Any

from homeassistant.core import HomeAssistant
from homeassistant.util import dt as dt_util
from mashumaro import DataClassDictMixin

from .const import DOMAIN, LOGGER, RECORDER_DAYS
from .diary import Diary
from .engine.episodes import Event, Standing, still_news, without
from .engine.features import DAY, LONG_AGO
from .engine.inputs import Reading
from .engine.periods import Period
from .engine.recognizer import Memory, Recognizer
from .engine.replay import WARM_UP_S, Replayer
from .listener import now
from .private import hidden
from .rows import Reader, Row
from .settings import Setup
from .timeline import Timeline

_QUICK_S = 0.0007  # it leaves the rest of a millisecond for the entities
_QUICK_READINGS = 16
_JUMP_S = 10

Correction = Callable[[Recognizer, float], list[Event]]


@dataclass(frozen=True)
class Bookmark(DataClassDictMixin):
    """Where recognition had got to at `time`. `memory` suits only the set-up with that fingerprint.

    It is large, and so is kept only when recognition stops in good order. After a crash the journal makes up for it.
    """

    time: float
    standing: Standing
    fingerprint: str
    memory: Memory | None = None


class Recognition:
    def __init__(
        self,
        hass: HomeAssistant,
        setup: Setup,
        timeline: Timeline,
        diary: Diary,
        heard: Callable[[float], None],
    ) -> None:
        self._hass = hass
        self._timeline = timeline
        self._setup = setup
        self._diary = diary
        self._time = now()
        self._clock_ahead = self._time - hass.loop.time()
        self._step_s = 0.0
        self._reader = Reader(setup.references, setup.units)
        self.listener = diary.listen(self._reader.numbers, heard)
        self._present = [row._replace(time=self._time) for row in self.listener.take(self._time)]
        self._hidden = hidden(hass)
        self._thread = ThreadPoolExecutor(1, DOMAIN)
        self._cancelled = False
        self.caught_up = False
        self.recognizer: Recognizer

    def cancel(self) -> None:
        """Break off catching up after the piece in hand."""
        self._cancelled = True

    def close(self) -> None:
        self.listener.close()
        self._thread.shutdown(wait=False)

    async def async_catch_up(self, stored: dict[str, Any] | None) -> list[Event]:
        """Carry on from a bookmark, or warm up without one. Gives what is still news of the time between."""
        periods = await self._in_thread(self._open, stored)
        replayer = Replayer(self.recognizer)
        for start, end in periods:
            async for rows, until in self._diary.async_past(self._reader.numbers, start, end):
                if self._cancelled:
                    return []
                await self._in_thread(self._feed, replayer, rows, until)
            if end < self._time:
                await self._in_thread(self.recognizer.break_off, end, end + 1)
        await self._in_thread(self._feed, replayer, self._present, self._time)
        self.caught_up = True
        return still_news(replayer.events)

    async def async_advance(self, correction: Correction | None = None) -> list[Event]:
        self._time = now()
        readings = self._reader.readings(self.listener.take(self._time))
        self.recognizer.use_zone(dt_util.get_default_time_zone())
        ahead_before, self._clock_ahead = self._clock_ahead, self._time - self._hass.loop.time()
        if abs(jump := self._clock_ahead - ahead_before) > _JUMP_S:
            LOGGER.warning("The clock jumped by %.0f s; what was under way goes on", jump)
            await self._in_thread(self._set_clock, self._time - jump)
            readings = [reading._replace(time=self._time) for reading in readings]
        if self._step_s > _QUICK_S or len(readings) > _QUICK_READINGS:
            events = await self._in_thread(self._advance, readings)
        elif (quick := self._begin(readings)) is None:
            events = await self._in_thread(self._finish)
        else:
            events = quick
        return events + correction(self.recognizer, self._time) if correction else events

    def bookmark(self, memory: Memory | None = None) -> dict[str, Any]:
        standing = self.recognizer.episodes.standing.without(self._hidden)
        return Bookmark(self._time, standing, self._setup.fingerprint, memory).to_dict()

    async def async_full_bookmark(self) -> dict[str, Any]:
        return await self._in_thread(lambda: self.bookmark(self.recognizer.remember(self._hidden)))

    async def async_preview(self) -> list[Event]:
        """The events of the timeline that are not final yet."""
        return await self._in_thread(self.recognizer.settler.preview, self._time)

    async def async_hand_over(self) -> None:
        await self._in_thread(self._hand_over)

    async def _in_thread[*Arguments, Result](self, work: Callable[[*Arguments], Result], *given: *Arguments) -> Result:
        self._hidden = hidden(self._hass)  # the registry may be read on the event loop alone
        return await self._hass.loop.run_in_executor(self._thread, work, *given)

    def _open(self, stored: dict[str, Any] | None) -> list[Period]:
        """Gives what is to be replayed."""
        self.recognizer = recognizer = Recognizer(self._setup.model, dt_util.get_default_time_zone())
        self._timeline.forget(self._hidden)
        settled, bookmark = self._timeline.standing(), Bookmark.from_dict(stored) if stored else None
        recognizer.settler.episodes.adopt(settled, settled.time)
        times = [time for time in (settled.time, bookmark.time if bookmark else LONG_AGO) if time > LONG_AGO]
        start, reached, remembered = min([*times, self._time]) - WARM_UP_S, max(times, default=self._time), False
        if bookmark:
            recognizer.episodes.adopt(bookmark.standing, self._time)
            if bookmark.memory and bookmark.fingerprint == self._setup.fingerprint:
                recognizer.recall(bookmark.memory)
                start, remembered = min(bookmark.time, self._time), True
        if reached > self._time:  # as on a machine that boots without a clock
            self._set_clock(reached)
            recognizer.episodes.standing.time = self._time
        if bookmark and not remembered:
            recognizer.step_at(self._time)  # so that a change of settings shows at once
        # The journal can have been filled for the last days alone. If it has more, the bookmark's clock was wrong.
        if reached + DAY < (filled_from := self._time - RECORDER_DAYS * DAY):
            return [(max(start, reached - 2 * WARM_UP_S), reached + DAY), (filled_from, self._time)]
        return [(max(start, filled_from - 2 * WARM_UP_S), self._time)]

    def _begin(self, readings: list[Reading]) -> list[Event] | None:
        began = thread_time()
        events = self.recognizer.begin(readings, self._time)
        self._step_s += (thread_time() - began - self._step_s) / 16
        return events

    def _finish(self) -> list[Event]:
        events = self.recognizer.finish()
        self._keep_settled()
        return events

    def _advance(self, readings: list[Reading]) -> list[Event]:
        return self._finish() if (events := self._begin(readings)) is None else events

    def _set_clock(self, was: float) -> None:
        self.recognizer.set_clock(was, self._time)
        self._keep_settled()

    def _feed(self, replayer: Replayer, rows: list[Row], until: float) -> None:
        replayer.feed(self._reader.readings(rows), until)
        self._keep_settled()

    def _keep_settled(self) -> None:
        settled = self.recognizer.settler.episodes
        if (events := settled.take_events()) or settled.standing.time != self._timeline.standing().time:
            self._timeline.add(without(events, self._hidden), settled.standing.without(self._hidden))

    def _hand_over(self) -> None:
        self.recognizer.settler.finish(self._time)
        self._keep_settled()
