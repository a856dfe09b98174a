"""What the entities show: keeps recognition going, and tells them of its events."""

import asyncio
import math
from collections.abc import Sequence
from datetime import datetime
from itertools import groupby
from typing import Any

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import CALLBACK_TYPE, HassJob, HomeAssistant, callback
from homeassistant.helpers.dispatcher import async_dispatcher_send
from homeassistant.helpers.event import async_track_point_in_utc_time
from homeassistant.helpers.start import async_at_started
from homeassistant.util.dt import utc_from_timestamp
from homeassistant.util.signal_type import SignalType

from .const import DOMAIN, LOGGER
from .diary import Diary
from .engine.activities import Activity
from .engine.episodes import Episode, Event, Standing, State
from .engine.features import NEVER
from .labels import LabelStore
from .listener import Automations, now
from .recognition import Correction, Recognition
from .replays import Replays
from .settings import Setup, async_load_setup
from .storage import bookmark_store, timeline_path
from .timeline import Timeline

SIGNAL_STATES: SignalType[()] = SignalType(f"{DOMAIN}_states")
SIGNAL_EVENT: SignalType[Event] = SignalType(f"{DOMAIN}_event")
SIGNAL_ACTIVITIES: SignalType[()] = SignalType(f"{DOMAIN}_activities")

_JUST_AFTER_S = 0.001  # a step takes in all of its second
_RETRY_S = 60

type MeanwhileConfigEntry = ConfigEntry[Household]


class Household:
    def __init__(self, hass: HomeAssistant, entry: MeanwhileConfigEntry, setup: Setup) -> None:
        self._hass = hass
        self._entry = entry
        self._store = bookmark_store(hass)
        self.timeline = Timeline(timeline_path(hass))
        self._automations = Automations(hass, entry)
        self.labels = LabelStore(hass, lambda: self.names)
        self.diary = Diary(hass, self.labels, self._automations)
        self.replays = Replays(hass, self.diary.journal)
        self._bookmark: dict[str, Any] | None = None
        self._lock = asyncio.Lock()
        self._timer: tuple[float, CALLBACK_TYPE] | None = None
        self._finished = False
        self.setup = setup
        self.recognition: Recognition | None = None
        self.episodes: dict[str, Episode] = {}
        self.failing = False

    @property
    def activities(self) -> dict[str, Activity]:
        return {activity.id: activity for activity in self.setup.model.manifest.activities}

    @property
    def names(self) -> dict[str, str]:
        return {key: activity.name for key, activity in self.activities.items()}

    @property
    def knows(self) -> bool:
        """False only until the first warm-up is done."""
        return self._bookmark is not None

    async def async_restore(self) -> None:
        """Show what was under way at once, so that a restart changes no entity."""
        self._bookmark = await self._store.async_load()
        if self._bookmark:
            self.episodes = Standing.from_dict(self._bookmark["standing"]).episodes

    @callback
    def async_begin(self) -> None:
        """Waits for Home Assistant to start, so that automations hear what happened while it was down."""

        @callback
        def begin(hass: HomeAssistant) -> None:
            self._entry.async_create_background_task(hass, self.async_advance(), "warm up")
            self._follow_in_diary()

        self._entry.async_on_unload(async_at_started(self._hass, begin))
        self._entry.async_on_unload(self._hass.async_add_shutdown_job(HassJob(self.async_finish)))

    async def async_advance(self, correction: Correction | None = None) -> None:
        """Bring the entities up to the present, and then apply what a person says."""
        async with self._lock:
            if self._finished:
                return
            self._cancel_timer()
            try:
                self._wake_at(await self._advance(correction))
            except Exception:
                if not self.failing:
                    LOGGER.exception("Recognition stopped, and is tried again every minute")
                self._drop_recognition()
                self._set_failing(True)
                self._wake_at(now() + _RETRY_S)

    async def async_follow_entry(self) -> None:
        """Take on the entry's model, inputs and wishes. Episodes under way go on."""
        async with self._lock:
            setup = await async_load_setup(self._hass, self._entry)
            before, self.setup = self.setup, setup
            if (setup.journalled, setup.signs) != (before.journalled, before.signs):
                self._follow_in_diary()
            if self._finished or setup.fingerprint == before.fingerprint:
                return
            if self.recognition and self.recognition.caught_up:
                await self.recognition.async_hand_over()
            await self._async_put_down()
            # New entities must be there before their first event, and old ones until their last.
            async_dispatcher_send(self._hass, SIGNAL_ACTIVITIES)
        await self.async_advance()
        async_dispatcher_send(self._hass, SIGNAL_ACTIVITIES)

    async def async_settled(self, start: float, end: float) -> list[Event]:
        """The events of the settled episodes around this period. The last hour's may still change."""
        async with self._lock:
            events = await self._hass.async_add_executor_job(self.timeline.events, start, end)
            if self.recognition and self.recognition.caught_up:
                events += await self.recognition.async_preview()
        return events

    async def async_finish(self) -> None:
        self._finished = True
        if self.recognition:
            self.recognition.cancel()
        async with self._lock:
            await self._async_put_down()
        await self.diary.async_finish()

    def _follow_in_diary(self) -> None:
        self._entry.async_create_background_task(self._hass, self.diary.async_follow(self.setup), "fill the journal")

    async def _advance(self, correction: Correction | None) -> float:
        """Gives the time of the next thing to do."""
        events, catching_up = [], self.recognition is None
        if self.recognition is None:
            self.recognition = Recognition(self._hass, self.setup, self.timeline, self._automations, self._heard)
            events = await self.recognition.async_catch_up(self._bookmark)
        if not self.recognition.caught_up:
            return NEVER
        events += await self.recognition.async_advance(correction)
        if events or correction or catching_up:
            self._bookmark = bookmark = await self.recognition.async_bookmark()
            self._store.async_delay_save(lambda: bookmark)
            self._set_failing(False)
            self._announce(events)
        return self.recognition.recognizer.next_time

    async def _async_put_down(self) -> None:
        if self.recognition and self.recognition.caught_up:
            self._bookmark = await self.recognition.async_bookmark()
        self._drop_recognition()
        if self._bookmark:
            await self._store.async_save(self._bookmark)

    def _announce(self, events: Sequence[Event]) -> None:
        """States first, so that an automation on an event sees the states of that moment."""
        for _, group in groupby(events, key=lambda event: event.time):
            together = list(group)
            for _, _, episode in together:
                self.episodes[episode.activity] = episode
                if episode.state is State.IDLE:
                    del self.episodes[episode.activity]
            async_dispatcher_send(self._hass, SIGNAL_STATES)
            for event in together:
                async_dispatcher_send(self._hass, SIGNAL_EVENT, event)
        if not events:
            async_dispatcher_send(self._hass, SIGNAL_STATES)

    def _set_failing(self, failing: bool) -> None:
        if failing != self.failing:
            self.failing = failing
            async_dispatcher_send(self._hass, SIGNAL_STATES)

    def _drop_recognition(self) -> None:
        self._cancel_timer()
        if self.recognition:
            self.recognition.listener.close()
        self.recognition = None

    @callback
    def _heard(self, time: float) -> None:
        self._wake_at(math.ceil(time))

    def _wake_at(self, time: float) -> None:
        if not self._finished and time < (self._timer[0] if self._timer else NEVER):
            self._cancel_timer()
            moment = utc_from_timestamp(time + _JUST_AFTER_S)
            self._timer = time, async_track_point_in_utc_time(self._hass, self._woken, moment)

    @callback
    def _woken(self, _now: datetime) -> None:
        # The timer stays noted until the lock is free, so that a slow step gathers one waiting task and not many.
        self._entry.async_create_task(self._hass, self.async_advance(), "step")

    def _cancel_timer(self) -> None:
        if self._timer:
            self._timer[1]()
        self._timer = None
