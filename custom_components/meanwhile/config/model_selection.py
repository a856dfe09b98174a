"""Putting a trained model to work, and going back to the one before."""

from collections.abc import Mapping, Sequence
from typing import Any

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant

from ..const import CONF_DECLINED, CONF_EARLIER, CONF_MODEL, CONF_REFERENCES, TRAINED_KEYS
from ..engine.inputs.input import Input
from ..engine.model.model_file import Model
from ..storage import model_store
from .discovery import EntityCatalog, reference_to
from .entry import inputs_data, inputs_of, overrides_of


async def async_data_with_model(
    hass: HomeAssistant,
    entry: ConfigEntry | None,
    model: Model,
    entity_ids: Mapping[str, str],
    chosen: Sequence[Input] = (),
) -> dict[str, Any]:
    """Keeps its file, and gives the entry's data. `entity_ids` are its inputs' entities, by the ids that it knows.

    With no entry yet, the inputs that were `chosen` are kept beside the model's, for the journal and the next model.
    """
    before = dict(entry.data) if entry else {}
    inputs = inputs_of(entry) if entry else {}
    references = {key: reference_to(hass, one) for key, one in entity_ids.items()}
    if entry:
        model.with_overrides(overrides_of(entry, references))  # raises if the two together are past a limit
    needed = [one[CONF_MODEL] for one in (before, before.get(CONF_EARLIER, {})) if CONF_MODEL in one]
    name = await hass.async_add_executor_job(model_store.keep, hass, model, needed)
    survey = await EntityCatalog.async_take(hass)
    for source in model.manifest.inputs:
        if (reference := references.get(source.entity_id, "")) in survey and reference not in inputs:
            inputs[reference] = survey.input(reference, source.role)
    inputs |= {source.entity_id: source for source in chosen if source.entity_id not in inputs}
    data = before | inputs_data([*inputs.values()], [] if entry else survey.suggested, before.get(CONF_DECLINED, ()))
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
