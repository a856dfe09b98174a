"""Diagnostics. They are attached to public bug reports, so they hold no history, states or names that a user typed."""

from typing import Any

from homeassistant.core import HomeAssistant

from .config.ids import Reference, entity_id_of, inputs_by_key
from .engine.core.known_activities import STARTER_ACTIVITIES
from .engine.inputs.input import NO_INFORMATION
from .engine.tflite.runtime import best_runtime
from .runtime.data import MeanwhileConfigEntry


async def async_get_config_entry_diagnostics(hass: HomeAssistant, entry: MeanwhileConfigEntry) -> dict[str, Any]:
    runtime = await hass.async_add_executor_job(best_runtime)
    live = entry.runtime_data.live
    resolved = live.resolved
    manifest, references = resolved.manifest, resolved.reference_by_key
    adaptation = resolved.learned.adaptation if resolved.learned else None
    # The id of a user's own activity comes from the name that the user typed.
    public_ids = {
        activity.id: activity.id if activity.id in STARTER_ACTIVITIES else f"own_{index}"
        for index, activity in enumerate(manifest.activities)
    }
    return {
        "model": resolved.model_file or "starter",
        "runtime": runtime.__name__,
        "status": live.status,
        "activities": {
            public_ids[activity.id]: {"max_pause": activity.max_pause, "on": activity.on, "off": activity.off}
            for activity in manifest.activities
        },
        "scores": {public_ids[key]: score.to_dict() for key, score in manifest.scores.items() if key in public_ids},
        "learning": {
            "enabled": resolved.learns,
            "failed": entry.runtime_data.learner.failure is not None,
            "days": adaptation.days if adaptation else 0,
            "activities": {
                public_ids[key]: {"trust": report.trust, "f1_before": report.f1_before, "f1_after": report.f1_after}
                for key, report in (adaptation.reports.items() if adaptation else ())
                if key in public_ids
            },
        },
        "sure_signs": [public_ids[sign.activity] for sign in manifest.signs],
        "inputs": [
            {
                "role": source.role,
                "kind": source.kind,
                "chosen": key in references,
                "reporting": _is_reporting(hass, references.get(key)),
            }
            for key, source in inputs_by_key(manifest).items()
        ],
    }


def _is_reporting(hass: HomeAssistant, reference: Reference | None) -> bool:
    entity_id = entity_id_of(hass, reference) if reference else None
    state = hass.states.get(entity_id) if entity_id else None
    return state is not None and state.state not in NO_INFORMATION
