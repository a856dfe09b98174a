"""Tells a client when the labels, the timeline or the model have changed, so that no client needs to poll."""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import datetime
from enum import StrEnum
from functools import partial

import probatio
from homeassistant.components.websocket_api.connection import ActiveConnection
from homeassistant.components.websocket_api.decorators import require_admin, websocket_command
from homeassistant.config_entries import SIGNAL_CONFIG_ENTRY_CHANGED, ConfigEntry, ConfigEntryChange
from homeassistant.core import CALLBACK_TYPE, HomeAssistant, callback
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.event import async_call_later, async_track_time_change

from ..const import DOMAIN
from ..engine.decoding.episodes import EpisodeEvent
from ..runtime.learning.learner import SIGNAL_LEARNING
from ..runtime.live_state import SIGNAL_ACTIVITIES, SIGNAL_ADAPTERS, SIGNAL_EVENT, SIGNAL_STATES, SIGNAL_TIMELINE
from ..storage.labels import SIGNAL_LABELS
from .commands import Message


class Topic(StrEnum):
    LABELS = "labels"
    TIMELINE = "timeline"
    MODEL = "model"  # also what was learned, the activities, the options, and whether the entry is loaded
    LEARNING = "learning"  # whether learning is under way, or has failed


# A topic is reported at most once in this time. Reading the timeline runs the BiLSTM, so its delay is longer.
_DELAY_S = {Topic.LABELS: 0.2, Topic.MODEL: 0.2, Topic.LEARNING: 0.2, Topic.TIMELINE: 3}
# The settled view takes some minutes to reflect a live event or a reload, and no signal says when it does.
_FOLLOW_UP_S = 180


@require_admin
@websocket_command({probatio.Required("type"): "meanwhile/subscribe"})
@callback
def ws_subscribe(hass: HomeAssistant, connection: ActiveConnection, msg: Message) -> None:
    """Send `{"changed": [topic, ...]}` after each change. The client reads only what it is showing."""

    async def send(topics: set[Topic]) -> None:
        if hass.config_entries.async_loaded_entries(DOMAIN):  # otherwise nothing can be read, and loading is a change
            connection.send_event(msg["id"], {"changed": sorted(topics)})

    connection.subscriptions[msg["id"]] = ChangeWatcher(hass, send).async_stop
    connection.send_result(msg["id"])


class ChangeWatcher:
    """Calls `report` with the topics that changed: debounced, and one call at a time.

    The watcher holds no reference to the config entry, so it survives a reload.
    """

    def __init__(self, hass: HomeAssistant, report: Callable[[set[Topic]], Awaitable[None]]) -> None:
        self._hass, self._report = hass, report
        self._timers: dict[Topic, CALLBACK_TYPE] = {}
        self._cancel_follow_up: CALLBACK_TYPE | None = None
        self._due: set[Topic] = set()
        self._task: asyncio.Task[None] | None = None
        self._listeners = [
            async_dispatcher_connect(hass, SIGNAL_LABELS, partial(self._on_change, Topic.LABELS)),
            async_dispatcher_connect(hass, SIGNAL_ACTIVITIES, partial(self._on_change, Topic.MODEL)),
            async_dispatcher_connect(hass, SIGNAL_ADAPTERS, partial(self._on_change, Topic.MODEL)),
            async_dispatcher_connect(hass, SIGNAL_LEARNING, partial(self._on_change, Topic.LEARNING)),
            async_dispatcher_connect(hass, SIGNAL_CONFIG_ENTRY_CHANGED, self._on_entry_change),
            async_dispatcher_connect(hass, SIGNAL_TIMELINE, partial(self._on_change, Topic.TIMELINE)),
            async_dispatcher_connect(hass, SIGNAL_STATES, partial(self._on_change, Topic.TIMELINE)),
            async_dispatcher_connect(hass, SIGNAL_EVENT, self._on_live_event),
            async_track_time_change(hass, self._on_time, hour=0, minute=0, second=0),  # a new day begins
        ]

    @callback
    def async_report_now(self, topic: Topic) -> None:
        self._due.add(topic)
        if self._task is None or self._task.done():
            self._task = self._hass.async_create_background_task(self._async_report_due(), f"{DOMAIN} changes")

    @callback
    def async_stop(self) -> None:
        for cancel in (*self._listeners, *self._timers.values()):
            cancel()
        if self._cancel_follow_up:
            self._cancel_follow_up()
        if self._task:
            self._task.cancel()

    async def _async_report_due(self) -> None:
        while self._due:
            topics, self._due = self._due, set()
            await self._report(topics)

    @callback
    def _on_change(self, topic: Topic) -> None:
        if topic not in self._timers:
            self._timers[topic] = async_call_later(self._hass, _DELAY_S[topic], partial(self._on_delay_over, topic))

    @callback
    def _on_delay_over(self, topic: Topic, _time: datetime) -> None:
        del self._timers[topic]
        self.async_report_now(topic)

    @callback
    def _on_entry_change(self, _change: ConfigEntryChange, entry: ConfigEntry) -> None:
        if entry.domain == DOMAIN:
            self._on_change(Topic.MODEL)
            self._schedule_follow_up()

    @callback
    def _on_live_event(self, _event: EpisodeEvent) -> None:
        self._on_change(Topic.TIMELINE)
        self._schedule_follow_up()

    def _schedule_follow_up(self) -> None:
        if self._cancel_follow_up:
            self._cancel_follow_up()
        self._cancel_follow_up = async_call_later(self._hass, _FOLLOW_UP_S, self._on_time)

    @callback
    def _on_time(self, _time: datetime) -> None:
        self._on_change(Topic.TIMELINE)
