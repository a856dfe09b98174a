"""One model at work on the home's states. The engine runs in the executor, one call at a time."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from homeassistant.core import HomeAssistant
from homeassistant.util import dt as dt_util
from mashumaro import DataClassDictMixin

from .backfill import async_backfill
from .engine.episodes import Event, Standing, still_news
from .engine.inputs import Reading
from .engine.recognizer import Memory, Recognizer
from .listener import Automations, Listener, now
from .settings import Setup
from .timeline import Timeline

_WARM_UP_S = 24 * 3600

Correction = Callable[[Recognizer, float], list[Event]]


@dataclass(frozen=True)
class Bookmark(DataClassDictMixin):
    """Where recognition had got to at `time`. `memory` suits only the set-up with that fingerprint."""

    time: float
    standing: Standing
    fingerprint: str
    memory: Memory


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
        self.listener = Listener(hass, setup.references, automations, heard)
        self._present, self._units = self.listener.take(self._time)
        self._cancelled = False
        self.caught_up = False
        self.recognizer: Recognizer

    def cancel(self) -> None:
        """Break off catching up after the piece in hand."""
        self._cancelled = True

    async def async_catch_up(self, stored: dict[str, Any] | None) -> list[Event]:
        """Carry on from a bookmark, or warm up without one. Gives what is still news of the time between."""
        start = await self._hass.async_add_executor_job(self._open, stored)
        events = []
        async for readings, until in async_backfill(
            self._hass, self.listener.numbers, self._present, start, self._time
        ):
            if self._cancelled:
                break
            events += await self._hass.async_add_executor_job(self._run, readings, until)
        self.caught_up = not self._cancelled
        return still_news(events)

    async def async_advance(self, correction: Correction | None = None) -> list[Event]:
        self._time = now()
        readings, units = self.listener.take(self._time)
        return await self._hass.async_add_executor_job(self._advance, readings, units, correction)

    async def async_bookmark(self) -> dict[str, Any]:
        return await self._hass.async_add_executor_job(self._bookmark)

    async def async_preview(self) -> list[Event]:
        """The events of the timeline that are not final yet."""
        return await self._hass.async_add_executor_job(self.recognizer.settler.preview, self._time)

    async def async_hand_over(self) -> None:
        await self._hass.async_add_executor_job(self._hand_over)

    def _open(self, stored: dict[str, Any] | None) -> float:
        """Gives the time from which readings are missing."""
        self.recognizer = Recognizer(self._setup.model, dt_util.get_default_time_zone())
        self.recognizer.use_units(self._units)
        self.recognizer.settler.episodes.adopt(self._timeline.standing(), self._timeline.standing().time)
        start = min(max(self._time - _WARM_UP_S, self._setup.since), self._time)
        if stored:
            bookmark = Bookmark.from_dict(stored)
            self.recognizer.episodes.adopt(bookmark.standing, self._time)
            if bookmark.fingerprint == self._setup.fingerprint and bookmark.time <= self._time:
                self.recognizer.recall(bookmark.memory)
                return max(start, bookmark.time)
            self.recognizer.step_at(self._time)  # so that a change of settings shows at once
        return start

    def _advance(self, readings: list[Reading], units: dict[int, str], correction: Correction | None) -> list[Event]:
        self.recognizer.use_units(units)
        events = self._run(readings, self._time)
        return events + correction(self.recognizer, self._time) if correction else events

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

    def _bookmark(self) -> dict[str, Any]:
        recognizer, fingerprint = self.recognizer, self._setup.fingerprint
        return Bookmark(self._time, recognizer.episodes.standing, fingerprint, recognizer.remember()).to_dict()
