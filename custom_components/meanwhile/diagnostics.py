"""Diagnostics get attached to public bug reports, so they hold no history, no states and no name that anybody typed."""

from typing import Any

from homeassistant.core import HomeAssistant

from .engine.inputs import NO_INFORMATION
from .engine.senses import STARTER_ACTIVITIES
from .household import MeanwhileConfigEntry


async def async_get_config_entry_diagnostics(hass: HomeAssistant, entry: MeanwhileConfigEntry) -> dict[str, Any]:
    household = entry.runtime_data
    manifest, recognition = household.setup.model.manifest, household.recognition
    ids = [activity.id for activity in manifest.activities]
    public = {key: key if key in STARTER_ACTIVITIES else f"own_{number}" for number, key in enumerate(ids)}
    reporting = {
        reference
        for entity_id, reference in (recognition.listener.references if recognition else {}).items()
        if (state := hass.states.get(entity_id)) and state.state not in NO_INFORMATION
    }
    return {
        "model": household.setup.file or "starter",
        "runtime": recognition.recognizer.runtime.__name__ if recognition and recognition.caught_up else None,
        "failing": household.failing,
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
                "chosen": household.setup.references[number] is not None,
                "reporting": household.setup.references[number] in reporting,
            }
            for number, source in enumerate(manifest.inputs)
        ],
    }
