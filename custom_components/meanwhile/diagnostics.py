"""Diagnostics get attached to public bug reports, so they hold no history, no states and no name that anybody typed."""

from typing import Any

from homeassistant.core import HomeAssistant

from .config.discovery import entity_id_of
from .engine.core.known_activities import STARTER_ACTIVITIES
from .engine.inputs.input import NO_INFORMATION
from .engine.tflite.runtime import best_runtime
from .runtime.data import MeanwhileConfigEntry


async def async_get_config_entry_diagnostics(hass: HomeAssistant, entry: MeanwhileConfigEntry) -> dict[str, Any]:
    data = entry.runtime_data
    manifest = data.resolved.manifest
    ids = [activity.id for activity in manifest.activities]
    public = {key: key if key in STARTER_ACTIVITIES else f"own_{number}" for number, key in enumerate(ids)}
    reporting = {
        reference
        for reference in data.resolved.references
        if reference
        and (state := hass.states.get(entity_id_of(hass, reference) or ""))
        and state.state not in NO_INFORMATION
    }
    return {
        "model": data.resolved.file or "starter",
        "runtime": (await hass.async_add_executor_job(best_runtime)).__name__,
        "status": data.live.status,
        "activities": {
            public[activity.id]: {"max_pause": activity.max_pause, "on": activity.on, "off": activity.off}
            for activity in manifest.activities
        },
        "scores": {public[key]: score.to_dict() for key, score in manifest.scores.items() if key in public},
        "sure_signs": [public[sign.activity] for sign in manifest.signs],
        "inputs": [
            {
                "role": source.role,
                "kind": source.kind,
                "chosen": data.resolved.references[number] is not None,
                "reporting": data.resolved.references[number] in reporting,
            }
            for number, source in enumerate(manifest.inputs)
        ],
    }
