"""Runs the smoother and stores the settled timeline, apart from live recognition.

Every job runs in one thread of its own, in the order of the calls. That keeps the timeline and the smoother consistent
without a lock. It also saves memory: each of Home Assistant's executor threads would keep some megabytes allocated.
"""

import asyncio
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor

from homeassistant.core import HomeAssistant

from ..config.privacy import hidden_activities
from ..const import DOMAIN
from ..engine.core.times import LONG_AGO
from ..engine.decoding.bilstm_crf import BiLstmCrf
from ..engine.decoding.context_buffer import ContextBuffer
from ..engine.decoding.episodes import EpisodeEvent, events_without
from ..engine.decoding.smoother import Smoother
from ..engine.model.model_file import Model
from ..storage.timeline import Timeline


class TimelineWriter:
    """Each method queues its job at once. The buffer that it is given must not change until the job is done."""

    def __init__(self, hass: HomeAssistant, timeline: Timeline) -> None:
        self._hass, self._timeline = hass, timeline
        self._thread = ThreadPoolExecutor(1, f"{DOMAIN}_timeline")
        self._smoother: Smoother
        self.settled_until = LONG_AGO

    def load(self, model: Model) -> asyncio.Future[None]:
        """Continue the stored timeline with this model."""
        left_out = hidden_activities(self._hass)

        def load() -> None:
            self._timeline.delete_activities(left_out)
            self._smoother = Smoother(BiLstmCrf(model), self._timeline.state())
            self.settled_until = self._smoother.time

        return self._hass.loop.run_in_executor(self._thread, load)

    def use_adapters(self, model: Model) -> None:
        self._thread.submit(lambda: self._smoother.use_adapters(model))

    def settle(self, buffer: ContextBuffer, now: float) -> asyncio.Future[None]:
        return self._decide(lambda: self._smoother.settle(buffer, now))

    def finish(self, buffer: ContextBuffer, now: float) -> asyncio.Future[None]:
        return self._decide(lambda: self._smoother.finish(buffer, now))

    def set_clock(self, buffer: ContextBuffer, was: float, now: float) -> asyncio.Future[None]:
        return self._decide(lambda: self._smoother.set_clock(buffer, was, now))

    def events(
        self, start: float, end: float, recent: tuple[ContextBuffer, float] | None
    ) -> asyncio.Future[list[EpisodeEvent]]:
        """The stored events around this period, and a preview of the recent steps up to their time."""
        return self._hass.loop.run_in_executor(
            self._thread,
            lambda: self._timeline.events(start, end) + (self._smoother.preview(*recent) if recent else []),
        )

    async def async_close(self) -> None:
        """Wait for the queued jobs."""
        await self._hass.async_add_executor_job(self._thread.shutdown)

    def _decide(self, decide: Callable[[], list[EpisodeEvent]]) -> asyncio.Future[None]:
        left_out = hidden_activities(self._hass)  # the registry may be read only on the event loop
        return self._hass.loop.run_in_executor(self._thread, lambda: self._store(decide(), left_out))

    def _store(self, events: list[EpisodeEvent], left_out: Collection[str]) -> None:
        state = self._smoother.state
        if events or state.time != self.settled_until:
            self._timeline.add(events_without(events, left_out), state.without(left_out))
        self.settled_until = state.time
