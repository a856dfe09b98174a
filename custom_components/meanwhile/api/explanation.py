"""Which inputs mattered to the model in a stretch."""

from typing import Any

import probatio
from homeassistant.components.websocket_api.decorators import async_response, require_admin, websocket_command
from homeassistant.core import HomeAssistant
from homeassistant.util import dt as dt_util

from ..engine.core.times import DAY
from ..engine.learning.explain import input_attributions
from ..engine.learning.labels import Source
from ..engine.replay import WARM_UP_S
from ..runtime.data import MeanwhileConfigEntry
from .activities import check_activity, shown_activities
from .commands import Message, with_entry
from .schemas import STRETCH

_MIN_WEIGHT, _MAX_INPUTS = 0.01, 6


@require_admin
@websocket_command({probatio.Required("type"): "meanwhile/why", **STRETCH})
@async_response
@with_entry
async def ws_why(hass: HomeAssistant, entry: MeanwhileConfigEntry, msg: Message) -> dict[str, Any]:
    data = entry.runtime_data
    activity, start, end = msg["activity"], msg["start"], min(msg["end"], msg["start"] + DAY)
    check_activity(activity, shown_activities(hass, data))
    resolved, zone = data.resolved, dt_util.get_default_time_zone()

    def attribute() -> dict[int, float]:
        readings = data.journal.read(resolved.reading_references, start - WARM_UP_S, end, resolved.unit_by_reference)
        return input_attributions(resolved.model, readings, zone, activity, start, end)

    weights, inputs = await hass.async_add_executor_job(attribute), resolved.manifest.all_inputs
    strongest = sorted(weights, key=lambda number: -abs(weights[number]))[:_MAX_INPUTS]
    labels = await data.labels.async_between(start, end)
    return {
        "inputs": [
            {"name": inputs[number].name, "area": inputs[number].area, "weight": weights[number]}
            for number in strongest
            if abs(weights[number]) >= _MIN_WEIGHT
        ],
        "sure_sign": any(label.source is Source.SURE_SIGN and label.activity == activity for label in labels),
        "known": resolved.model.knows(activity),
    }
