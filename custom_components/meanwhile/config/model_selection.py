"""Builds the entry's data for installing a trained model, for rolling back, and for dropping all trained models."""

from collections.abc import Mapping
from typing import Any

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant

from ..const import CONF_DECLINED, CONF_EARLIER, CONF_MODEL, CONF_REFERENCES, TRAINED_KEYS
from ..engine.inputs.input import Input
from ..engine.model.model_file import Model
from ..storage import model_store
from .discovery import EntityCatalog
from .entry import inputs_data, inputs_of, overrides_of
from .ids import EntityId, ModelKey, Reference, inputs_by_key, reference_to


async def async_data_with_model(
    hass: HomeAssistant,
    entry: ConfigEntry | None,
    model: Model,
    entity_ids: Mapping[ModelKey, EntityId],
    other_inputs: Mapping[Reference, Input] | None = None,
) -> dict[str, Any]:
    """Save the model's file, and return the entry's data with that model in use.

    `entry` is None during set-up. `other_inputs` are then kept beside the model's, for the journal and the next model.
    """
    before = dict(entry.data) if entry else {}
    inputs = inputs_of(entry) if entry else {}
    references = {key: reference_to(hass, entity_id) for key, entity_id in entity_ids.items()}
    if entry:
        model.with_overrides(overrides_of(entry, references))  # raises if the two together exceed a limit
    files_in_use = [data[CONF_MODEL] for data in (before, before.get(CONF_EARLIER, {})) if CONF_MODEL in data]
    file = await hass.async_add_executor_job(model_store.save, hass, model, files_in_use)
    catalog = await EntityCatalog.async_scan(hass)
    for key, source in inputs_by_key(model.manifest).items():
        if (reference := references.get(key)) and reference in catalog and reference not in inputs:
            inputs[reference] = catalog.input(reference, source.role)
    for reference, source in (other_inputs or {}).items():
        inputs.setdefault(reference, source)
    data = before | inputs_data(inputs.values(), [] if entry else catalog.suggested, before.get(CONF_DECLINED, ()))
    if before.get(CONF_MODEL) != file:
        data[CONF_EARLIER] = _model_data(before)
    return data | {CONF_MODEL: file, CONF_REFERENCES: references}


def data_rolled_back(data: Mapping[str, Any]) -> dict[str, Any]:
    """Swap the model in use with the earlier model, so a second roll-back undoes the first."""
    return {**data_without_models(data), **data[CONF_EARLIER], CONF_EARLIER: _model_data(data)}


def data_with_starter(data: Mapping[str, Any]) -> dict[str, Any]:
    """Use the starter, and keep the model in use as the earlier model."""
    return {**data_without_models(data), CONF_EARLIER: _model_data(data)}


def data_without_models(data: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in data.items() if key not in (*TRAINED_KEYS, CONF_EARLIER)}


def _model_data(data: Mapping[str, Any]) -> dict[str, Any]:
    """The part of the entry's data that describes the model in use. It is empty for the starter."""
    return {key: data[key] for key in TRAINED_KEYS if key in data}
