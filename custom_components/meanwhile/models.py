"""Putting a trained model to work, and going back to the one before."""

from collections.abc import Mapping
from typing import Any

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant

from .const import CONF_DECLINED, CONF_EARLIER, CONF_MODEL, CONF_REFERENCES, TRAINED_KEYS
from .discovery import Survey, reference_to
from .engine.model_file import Model
from .settings import starter_data, starter_inputs
from .storage import keep_model


async def async_data_with_model(
    hass: HomeAssistant, entry: ConfigEntry | None, model: Model, entity_ids: Mapping[str, str]
) -> dict[str, Any]:
    """Keeps its file, and gives the entry's data. `entity_ids` are its inputs' entities, by the ids that it knows."""
    name = await hass.async_add_executor_job(keep_model, hass, model)
    survey, references = (
        await Survey.async_take(hass),
        {key: reference_to(hass, one) for key, one in entity_ids.items()},
    )
    before, inputs = dict(entry.data) if entry else {}, starter_inputs(entry) if entry else {}
    for source in model.manifest.inputs:
        if (reference := references.get(source.entity_id, "")) in survey and reference not in inputs:
            inputs[reference] = survey.input(reference, source.role)
    data = before | starter_data([*inputs.values()], [] if entry else survey.suggested, before.get(CONF_DECLINED, ()))
    if before.get(CONF_MODEL) != name:
        data[CONF_EARLIER] = _model_of(before)
    return data | {CONF_MODEL: name, CONF_REFERENCES: references}


def data_rolled_back(data: Mapping[str, Any]) -> dict[str, Any]:
    """Rolling back twice brings the newer model back."""
    return {**data_without_models(data), **data[CONF_EARLIER], CONF_EARLIER: _model_of(data)}


def data_without_models(data: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in data.items() if key not in (*TRAINED_KEYS, CONF_EARLIER)}


def _model_of(data: Mapping[str, Any]) -> dict[str, Any]:
    """Nothing, for the starter."""
    return {key: data[key] for key in TRAINED_KEYS if key in data}
