"""Listing and adding activities."""

from collections.abc import Collection

import probatio
from homeassistant.components.websocket_api.decorators import async_response, require_admin, websocket_command
from homeassistant.core import HomeAssistant

from ..config.privacy import visible_activities
from ..config.subentries import activity_subentry
from ..const import DOMAIN
from ..engine.core.activities import Activity, id_for, name_of_new
from ..runtime.data import MeanwhileConfigEntry, MeanwhileData
from .commands import Message, with_entry
from .errors import RefusedError


@require_admin
@websocket_command({probatio.Required("type"): "meanwhile/add_activity", probatio.Required("name"): str})
@async_response
@with_entry
async def ws_add_activity(hass: HomeAssistant, entry: MeanwhileConfigEntry, msg: Message) -> dict[str, str]:
    data = entry.runtime_data
    name = name_of_new(msg["name"], data.activities)
    hass.config_entries.async_add_subentry(entry, activity_subentry(name))
    await data.coordinator.async_apply_entry()  # the entry's update listener does this too, but cannot be awaited
    return activity_as_dict(data.activities[id_for(name)])


def shown_activities(hass: HomeAssistant, data: MeanwhileData) -> dict[str, Activity]:
    """The activities by id, without the private activities that the household has not enabled."""
    return {key: data.activities[key] for key in visible_activities(hass, data.activities)}


def activity_as_dict(activity: Activity) -> dict[str, str]:
    return {"id": activity.id, "name": activity.name}


def check_activity(activity: str, known: Collection[str]) -> None:
    if activity not in known:
        raise RefusedError(
            translation_domain=DOMAIN,
            translation_key="unknown_activity",
            translation_placeholders={"activity": activity, "activities": ", ".join(known)},
        )
