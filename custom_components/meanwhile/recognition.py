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

from .backfill import async_backfill
from .const import DOMAIN, LOGGER
from .engine.episodes import Event, Standing, still_news
from .engine.inputs import Reading
from .engine.recognizer import Memory, Recognizer
from .listener import Automations, Listener, now
from .settings import Setup
from .timeline import Timeline

_WARM_UP_S = 24 * 3600
_QUICK_S = 0.0007  # it leaves the rest of a millisecond for the entities
_QUICK_READINGS = 16
_JUMP_S = 10

Correction = Callable[[Recognizer, float], list[Event]]


@dataclass(frozen=True)
class Bookmark(DataClassDictMixin):
    """Where recognition had got to at `time`. `memory` suits only the set-up with that fingerprint.

    It is large, and so is kept only when recognition stops in good order. After a crash the recorder makes up for it.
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
        automations: Automations,
        heard: Callable[[float], None],
    ) -> None:
        self._hass = hass
        self._timeline = timeline
        self._setup = setup
        self._time = now()
        self._clock_ahead = self._time - hass.loop.time()
        self._step_s = 0.0
        self.listener = Listener(hass, setup.references, automations, heard)
        self._present, self._units = self.listener.take(self._time)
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
        start = await self._in_thread(self._open, stored)
        events = []
        async for readings, until in async_backfill(
            self._hass, self.listener.numbers, self._present, start, self._time
        ):
            if self._cancelled:
                break
            events += await self._in_thread(self._run, readings, until)
        self.caught_up = not self._cancelled
        return still_news(events)

    async def async_advance(self, correction: Correction | None = None) -> list[Event]:
        self._time = now()
        readings, units = self.listener.take(self._time)
        self.recognizer.use_units(units)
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
        return Bookmark(self._time, self.recognizer.episodes.standing, self._setup.fingerprint, memory).to_dict()

    async def async_full_bookmark(self) -> dict[str, Any]:
        return await self._in_thread(lambda: self.bookmark(self.recognizer.remember()))

    async def async_preview(self) -> list[Event]:
        """The events of the timeline that are not final yet."""
        return await self._in_thread(self.recognizer.settler.preview, self._time)

    async def async_hand_over(self) -> None:
        await self._in_thread(self._hand_over)

    async def _in_thread[*Arguments, Result](self, work: Callable[[*Arguments], Result], *given: *Arguments) -> Result:
        return await self._hass.loop.run_in_executor(self._thread, work, *given)

    def _open(self, stored: dict[str, Any] | None) -> float:
        """Gives the time from which readings are missing."""
        self.recognizer = recognizer = Recognizer(self._setup.model, dt_util.get_default_time_zone())
        recognizer.use_units(self._units)
        reached = self._timeline.standing().time
        recognizer.settler.episodes.adopt(self._timeline.standing(), reached)
        start, remembered = min(max(self._time - _WARM_UP_S, self._setup.since), self._time), False
        if stored:
            bookmark = Bookmark.from_dict(stored)
            reached = max(reached, bookmark.time)
            recognizer.episodes.adopt(bookmark.standing, self._time)
            if bookmark.memory and bookmark.fingerprint == self._setup.fingerprint:
                recognizer.recall(bookmark.memory)
                start, remembered = min(max(start, bookmark.time), self._time), True
        if reached > self._time:  # as on a machine that boots without a clock
            self._set_clock(reached)
            recognizer.episodes.standing.time = self._time
        if stored and not remembered:
            recognizer.step_at(self._time)  # so that a change of settings shows at once
        return start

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

    def _run(self, readings: list[Reading], until: float) -> list[Event]:
        events = self.recognizer.run(readings, until)
        self._keep_settled()
        return events

    def _keep_settled(self) -> None:
        settled = self.recognizer.settler.episodes
        if (events := settled.take_events()) or settled.standing.time != self._timeline.standing().time:
            self._timeline.add(events, settled.standing)

    def _hand_over(self) -> None:
        self.recognizer.settler.finish(self._time)
        self._keep_settled()
