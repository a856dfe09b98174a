"""What the entities show: keeps recognition going, and tells them of its events."""

import asyncio
import math
from collections.abc import Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HassJob, HomeAssistant, callback
from homeassistant.helpers.dispatcher import async_dispatcher_send
from homeassistant.helpers.start import async_at_started
from homeassistant.util.signal_type import SignalType, SignalTypeFormat

from .const import DOMAIN, LOGGER
from .damaged import set_aside
from .diary import Diary
from .engine.activities import Activity
from .engine.episodes import Episode, Event, Standing, State
from .engine.features import NEVER
from .health import STOPPED, async_tell
from .labels import LabelStore
from .listener import Automations, now
from .recognition import Bookmark, Correction, Recognition
from .replays import Replays
from .settings import Setup, async_load_setup
from .storage import bookmark_store, folder, timeline_path
from .timeline import Timeline

# Every entity's state may have changed; one activity's has; the counts may have.
SIGNAL_STATES: SignalType[()] = SignalType(f"{DOMAIN}_states")
SIGNAL_STATE: SignalTypeFormat[()] = SignalTypeFormat(f"{DOMAIN}_state_{{}}")
SIGNAL_COUNTS: SignalType[()] = SignalType(f"{DOMAIN}_counts")
SIGNAL_EVENT: SignalType[Event] = SignalType(f"{DOMAIN}_event")
SIGNAL_ACTIVITIES: SignalType[()] = SignalType(f"{DOMAIN}_activities")

_JUST_AFTER_S = 0.001  # a step takes in all of its second
_RETRY_S = 60
_STALLED_S = 120
_SAVE_DELAY_S = 10

type MeanwhileConfigEntry = ConfigEntry[Household]


class Household:
    def __init__(self, hass: HomeAssistant, entry: MeanwhileConfigEntry, setup: Setup) -> None:
        self._hass = hass
        self._entry = entry
        self._store = bookmark_store(hass)
        self.timeline = Timeline(timeline_path(hass))
        self.labels = LabelStore(hass, lambda: self.names)
        self.diary = Diary(hass, self.labels, Automations(hass, entry))
        self.replays = Replays(hass, self.diary)
        self._bookmark: dict[str, Any] | None = None
        self._lock = asyncio.Lock()
        self._following = asyncio.Lock()  # changes of the entry are taken on one at a time
        self._timer: asyncio.TimerHandle | None = None
        self._finished = False
        self._told_of: set[str] = set()  # the inputs that have had a state which cannot be read
        self.setup = setup
        self.recognition: Recognition | None = None
        self.episodes: dict[str, Episode] = {}
        # The activities that an earlier model had, and this one has not.
        self.lost: set[str] = set()
        self.failing = False
        # Whether every input is unavailable, and has been for a while.
        self.blind = False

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

    @property
    def _heard_until(self) -> float:
        return float(self._bookmark["time"]) if self._bookmark else 0

    def held_since(self, activity: str) -> float | None:
        """When `start` was called for the activity, if that still holds."""
        hold = Standing.from_dict(self._bookmark["standing"]).holds.get(activity) if self._bookmark else None
        return hold.since if hold and hold.active and hold.until > now() else None

    async def async_restore(self) -> None:
        """Show what was under way at once, so that a restart changes no entity."""
        try:
            if stored := await self._store.async_load():
                self.episodes = Bookmark.from_dict(stored | {"memory": None}).standing.episodes
                self._bookmark = stored
        except Exception as error:  # damage can surface as any error, and the journal makes up for the loss
            await self._hass.async_add_executor_job(self._set_bookmark_aside, error)

    @callback
    def async_begin(self) -> None:
        """Waits for Home Assistant to start, so that automations hear what happened while it was down."""

        @callback
        def begin(hass: HomeAssistant) -> None:
            self._watch(self._entry.async_create_background_task(hass, self.async_advance(), "warm up"))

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
                if self.failing:  # one failure that the next try mends is not worth a repair
                    async_tell(self._hass, STOPPED, {})
                else:
                    LOGGER.exception("Recognition stopped, and is tried again every minute")
                self._drop_recognition()
                self._set_failing(True)
                # The memory may be to blame, and it can be done without.
                remembered = self._bookmark and self._bookmark.pop("memory", None)
                self._wake_at(now() + (1 if remembered else _RETRY_S))

    async def async_follow_entry(self) -> None:
        """Take on the entry's model, inputs and wishes. Episodes under way go on."""
        async with self._following:
            setup = await async_load_setup(self._hass, self._entry)
            # The running model goes on while a new input's past is read from the recorder.
            await self.diary.async_follow(setup, self._heard_until)
            await self._async_take_on(setup)

    async def _async_take_on(self, setup: Setup) -> None:
        async with self._lock:
            had, before, self.setup = {*self.activities, *self.lost}, self.setup, setup
            if self._finished or setup.fingerprint == before.fingerprint:
                return
            if self.recognition and self.recognition.caught_up:
                await self.recognition.async_hand_over()
            await self._async_put_down()
            # New entities must be there before their first event, and old ones until their last.
            self.lost -= self.activities.keys()
            async_dispatcher_send(self._hass, SIGNAL_ACTIVITIES)
            async_dispatcher_send(self._hass, SIGNAL_STATES)
        await self.async_advance()
        self.lost = had - self.activities.keys()
        async_dispatcher_send(self._hass, SIGNAL_ACTIVITIES)
        async_dispatcher_send(self._hass, SIGNAL_STATES)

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
        self.diary.cancel()
        async with self._lock:
            await self._async_put_down()
        await self.diary.async_finish()

    def _set_bookmark_aside(self, cause: Exception) -> None:
        try:
            folder(self._hass).mkdir(exist_ok=True)
            set_aside(Path(self._store.path), folder(self._hass), repr(cause))
        except OSError as error:
            LOGGER.error("%s cannot be read (%r), nor moved: %s", self._store.path, cause, error)

    async def _advance(self, correction: Correction | None) -> float:
        """Gives the time of the next thing to do."""
        events, catching_up = [], self.recognition is None
        if self.recognition is None:
            if self.diary.setup is None:
                await self.diary.async_follow(self.setup, self._heard_until)
            if self._finished:
                return NEVER
            self.recognition = Recognition(self._hass, self.setup, self.timeline, self.diary, self._heard)
            events = await self.recognition.async_catch_up(self._bookmark)
        if not self.recognition.caught_up:
            return NEVER
        events += await self.recognition.async_advance(correction)
        if events or correction or catching_up:
            self._bookmark = bookmark = self.recognition.bookmark()
            self._store.async_delay_save(bookmark.copy, _SAVE_DELAY_S)
        recognizer = self.recognition.recognizer
        # An event entity must be available for its event, and no other entity may come back with an old state.
        if self.failing:
            self.episodes = dict(recognizer.episodes.standing.episodes)
            self._set_failing(False)
        self._announce(events)
        self._set_blind(recognizer.blind)
        self._tell_of_unreadable(recognizer.unreadable)
        if catching_up:
            async_tell(self._hass, STOPPED, None)
            async_dispatcher_send(self._hass, SIGNAL_STATES)
        return recognizer.next_time

    async def _async_put_down(self) -> None:
        if self.recognition and self.recognition.caught_up:
            self._bookmark = await self.recognition.async_full_bookmark()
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
            for event in together:
                async_dispatcher_send(self._hass, SIGNAL_STATE.format(event.episode.activity))
            async_dispatcher_send(self._hass, SIGNAL_COUNTS)
            for event in together:
                async_dispatcher_send(self._hass, SIGNAL_EVENT, event)

    def _set_blind(self, blind: bool) -> None:
        if blind != self.blind:
            self.blind = blind
            if blind:
                LOGGER.warning("Every input is unavailable, so no activity can be told")
            else:
                LOGGER.info("An input is back")
            async_dispatcher_send(self._hass, SIGNAL_STATES)

    def _tell_of_unreadable(self, states: Mapping[int, str]) -> None:
        for number, state in states.items():
            if (source := self.setup.model.manifest.inputs[number]).entity_id not in self._told_of:
                self._told_of.add(source.entity_id)
                LOGGER.warning("%s reported %r, which cannot be read and counts as unavailable", source.name, state)

    def _set_failing(self, failing: bool) -> None:
        if failing != self.failing:
            self.failing = failing
            if not failing:
                LOGGER.info("Recognition is back")
            async_dispatcher_send(self._hass, SIGNAL_STATES)

    def _drop_recognition(self) -> None:
        self._cancel_timer()
        if self.recognition:
            self.recognition.close()
        self.recognition = None

    @callback
    def _heard(self, time: float) -> None:
        # Catching up ends with a step anyway. If it fails, a wake-up from here would try again without a rest.
        if self.recognition and self.recognition.caught_up:
            self._wake_at(math.ceil(time))

    def _wake_at(self, time: float) -> None:
        """By the loop's clock, which never jumps."""
        if self._finished or time >= NEVER:
            return
        loop = self._hass.loop
        when = loop.time() + time + _JUST_AFTER_S - now()
        if self._timer is None or when < self._timer.when() - _JUST_AFTER_S:
            self._cancel_timer()
            self._timer = loop.call_at(when, self._woken)

    @callback
    def _woken(self) -> None:
        # The timer stays noted until the lock is free, so that a slow step gathers one waiting task and not many.
        self._watch(self._entry.async_create_task(self._hass, self.async_advance(), "step"))

    def _watch(self, advance: asyncio.Task[None]) -> None:
        """If it hangs, the entities must not go on showing old states."""
        if not advance.done():
            timer = self._hass.loop.call_later(_STALLED_S, self._stalled)
            advance.add_done_callback(lambda _: timer.cancel())

    @callback
    def _stalled(self) -> None:
        if not self.failing:
            LOGGER.warning("Recognition is %d s behind, so the entities are unavailable until it is back", _STALLED_S)
        self._set_failing(True)

    def _cancel_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None
