"""Diagnostics get attached to public bug reports, so they hold no history, no states and no names of entities."""

from typing import Any

from homeassistant.core import HomeAssistant

from .engine.inputs import NO_INFORMATION
from .household import MeanwhileConfigEntry


async def async_get_config_entry_diagnostics(hass: HomeAssistant, entry: MeanwhileConfigEntry) -> dict[str, Any]:
    household = entry.runtime_data
    manifest, recognition = household.setup.model.manifest, household.recognition
    reporting = {
        number
        for entity_id, number in (recognition.listener.numbers if recognition else {}).items()
        if (state := hass.states.get(entity_id)) and state.state not in NO_INFORMATION
    }
    return {
        "model": household.setup.file or "starter",
        "runtime": recognition.recognizer.runtime.__name__ if recognition and recognition.caught_up else None,
        "failing": household.failing,
        "activities": {
            activity.id: {"max_pause": activity.max_pause, "on": activity.on, "off": activity.off}
            for activity in manifest.activities
        },
        "scores": {activity: score.to_dict() for activity, score in manifest.scores.items()},
        "sure_signs": [sign.activity for sign in manifest.signs],
        "inputs": [
            {
                "role": source.role,
                "kind": source.kind,
                "chosen": household.setup.references[number] is not None,
                "reporting": number in reporting,
            }
            for number, source in enumerate(manifest.inputs)
        ],
    }
