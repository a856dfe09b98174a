"""Learning on the device, for the panel's Model page: what was learned, switching it off, and resetting it."""

from typing import Any

import probatio
from homeassistant.components.websocket_api.decorators import async_response, require_admin, websocket_command
from homeassistant.core import HomeAssistant

from ..config.entry import learns
from ..const import CONF_LEARNING
from ..runtime.data import MeanwhileConfigEntry
from .activities import shown_activities
from .commands import Message, with_entry


@require_admin
@websocket_command({probatio.Required("type"): "meanwhile/learning"})
@async_response
@with_entry
async def ws_learning(hass: HomeAssistant, entry: MeanwhileConfigEntry, msg: Message) -> dict[str, Any]:
    """This is cheap: it replays nothing. `switching` says that another model or other inputs wait for the learning."""
    data = entry.runtime_data
    set_aside = await data.labels.async_count_set_aside()
    learned, learner = data.resolved.learned, data.learner
    reports = learned.adaptation.reports if learned else {}
    names = {source.key: source.name for source in data.resolved.manifest.all_inputs}
    return {
        "enabled": learns(entry),
        "busy": learner.is_learning,
        "switching": learner.model_to_run is None,
        "failure": learner.failure,
        "set_aside": set_aside,
        "time": learned.time if learned else None,
        "days": learned.adaptation.days if learned else 0,
        "activities": [
            report.to_dict()
            | {
                "name": activity.name,
                "new": not data.resolved.base.knows(key),
                "inputs": [names[source] for source in report.inputs if source in names],
            }
            for key, activity in shown_activities(hass, data).items()
            if (report := reports.get(key))
        ],
    }


@require_admin
@websocket_command({probatio.Required("type"): "meanwhile/switch_learning", probatio.Required("enabled"): bool})
@async_response
@with_entry
async def ws_switch_learning(hass: HomeAssistant, entry: MeanwhileConfigEntry, msg: Message) -> None:
    hass.config_entries.async_update_entry(entry, options={**entry.options, CONF_LEARNING: msg["enabled"]})
    await entry.runtime_data.coordinator.async_apply_entry()


@require_admin
@websocket_command(
    {probatio.Required("type"): "meanwhile/reset_learning", probatio.Optional("undo", default=False): bool}
)
@async_response
@with_entry
async def ws_reset_learning(hass: HomeAssistant, entry: MeanwhileConfigEntry, msg: Message) -> None:
    """Set the present labels aside, so that only later ones teach. With `undo`, all teach again."""
    await entry.runtime_data.labels.async_set_aside(undo=msg["undo"])
