"""Today's stretches for the dashboard card. They are for all who may read the timeline calendar, which shows more."""

from contextlib import suppress
from typing import Any

import probatio
from homeassistant.auth.models import User
from homeassistant.auth.permissions.const import POLICY_READ
from homeassistant.components.websocket_api.connection import ActiveConnection
from homeassistant.components.websocket_api.decorators import websocket_command
from homeassistant.const import Platform
from homeassistant.core import HomeAssistant, callback
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers import entity_registry as er
from homeassistant.util import dt as dt_util

from ..const import DOMAIN
from ..engine.core.periods import Period, Periods
from ..runtime.clock import now
from ..runtime.corrected_timeline import async_corrected_timeline
from ..runtime.data import MeanwhileConfigEntry
from .activities import activity_as_dict, shown_activities
from .changes import ChangeWatcher, Topic
from .commands import Message, loaded_entry
from .local_days import day_bounds


@websocket_command({probatio.Required("type"): "meanwhile/subscribe_today"})
@callback
def ws_subscribe_today(hass: HomeAssistant, connection: ActiveConnection, msg: Message) -> None:
    """Send `{"today": ...}` at once and after each change. `today` is null while the user cannot read the calendar.

    An unchanged event is not sent again, because its timing would reveal a private activity.
    """
    last_event: dict[str, Any] | None = None

    async def send(topics: set[Topic]) -> None:
        nonlocal last_event
        if topics == {Topic.LEARNING}:
            return
        event: dict[str, Any] = {"today": None}
        if _can_read_calendar(hass, connection.user):
            with suppress(HomeAssistantError):  # the entry is not loaded, or a repair reports unreadable files
                event["today"] = await _async_today(hass, loaded_entry(hass))
        if event != last_event:
            connection.send_event(msg["id"], last_event := event)

    watcher = ChangeWatcher(hass, send)
    connection.subscriptions[msg["id"]] = watcher.async_stop
    connection.send_result(msg["id"])
    watcher.async_report_now(Topic.TIMELINE)


def _can_read_calendar(hass: HomeAssistant, user: User) -> bool:
    calendar = er.async_get(hass).async_get_entity_id(Platform.CALENDAR, DOMAIN, "timeline")
    return bool(calendar and hass.states.get(calendar) and user.permissions.check_entity(calendar, POLICY_READ))


async def _async_today(hass: HomeAssistant, entry: MeanwhileConfigEntry) -> dict[str, Any]:
    """A period that is under way has no `end`, so that the card can lengthen it without new events."""
    day_start, day_end = day = day_bounds(dt_util.now().date())
    activities, present = shown_activities(hass, entry.runtime_data), now()
    timeline = await async_corrected_timeline(hass, entry, day_start, day_end)
    episodes = [episode for episode in timeline.episodes if episode.activity in activities]

    def rows(activity: str, periods: list[Period]) -> list[dict[str, object]]:
        return [
            {"activity": activity, "start": start, "end": end if end < present else None}
            for start, end in Periods(periods) & Periods([day])
        ]

    return {
        "start": day_start,
        "end": day_end,
        "activities": [*map(activity_as_dict, activities.values())],
        "stretches": [row for episode in episodes for row in rows(episode.activity, episode.stretches)],
        "pauses": [row for episode in episodes for row in rows(episode.activity, episode.pauses)],
    }
