"""Finds the inputs whose entities are gone, and puts other entities in their place."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant, valid_entity_id

from ..const import CONF_ACTIVITY, CONF_DECLINED, CONF_EARLIER, CONF_ENTITY, CONF_REFERENCES
from ..engine.inputs.input import Input
from ..storage.database import STORAGE_ERRORS
from ..storage.journal import Journal
from ..storage.rows import can_convert
from .discovery import EntityCatalog
from .entry import inputs_data, inputs_of, references_in, signs_of, uses_starter
from .errors import ConfigError
from .ids import Reference, entity_id_of
from .input_selection import async_check_starter
from .subentries import activity_subentry, sign_title
from .translator import Translate, async_get_translator

# Maps an entity that is gone to its successor, or to None if the household does without it.
type Successors = Mapping[Reference, Reference | None]


def gone_references(hass: HomeAssistant, entry: ConfigEntry, *, only_registered: bool) -> list[Reference]:
    """The entities of the trained model, the inputs and the sure signs that are gone.

    A registered entity is gone once it is deleted. An unregistered entity is gone while it has no state.
    """

    def is_gone(reference: Reference) -> bool:
        if valid_entity_id(reference):
            return not only_registered and hass.states.get(reference) is None
        return entity_id_of(hass, reference) is None

    signs = (sign.data[CONF_ENTITY] for sign in signs_of(entry))
    used = dict.fromkeys([*references_in(entry.data).values(), *inputs_of(entry), *signs])
    return [reference for reference in used if is_gone(reference)]


def check_successors(hass: HomeAssistant, entry: ConfigEntry, successors: Successors, catalog: EntityCatalog) -> None:
    """Raise ConfigError if a successor has no state, or does not suit a trained model.

    A trained model needs a separate entity for each input, with the kind of state that it was trained on.
    """
    inputs = inputs_of(entry)
    trained = {*references_in(entry.data).values(), *references_in(entry.data.get(CONF_EARLIER, {})).values()}
    taken = [*trained, *filter(None, successors.values())]
    for old, new in successors.items():
        if new is None:
            continue
        entity_id = entity_id_of(hass, new) or new
        if new not in catalog:
            raise ConfigError("no_state", entity_id)
        if old in trained and taken.count(new) > 1:
            raise ConfigError("chosen_twice", entity_id)
        if old in trained and old in inputs and _successor_of(inputs[old], new, catalog).kind is not inputs[old].kind:
            raise ConfigError("wrong_kind", entity_id)


async def async_replace_inputs(
    hass: HomeAssistant, entry: ConfigEntry, successors: Successors, catalog: EntityCatalog, journal: Journal | None
) -> None:
    """Give each successor the old entity's role, place in trained models, sure signs and history in the journal.

    Raises ConfigError before anything is changed. `journal` is None while the entry is not loaded.
    """
    translate = await async_get_translator(hass)
    check_successors(hass, entry, successors, catalog)
    before, inputs = inputs_of(entry), dict[Reference, Input]()
    for old, source in before.items():
        if old not in successors:
            inputs[old] = source
        elif new := successors[old]:
            inputs[new] = _successor_of(source, new, catalog)
    if uses_starter(entry):
        await async_check_starter(hass, entry, inputs.values())
    if journal:
        for old, new in successors.items():
            # Old numbers in a unit that does not convert would mislead.
            if new and old in before and can_convert(before[old].unit, catalog.input(new).unit):
                with suppress(*STORAGE_ERRORS):  # the journal reports its own failures
                    await hass.async_add_executor_job(journal.transfer_history, old, new)
    data = _replace_in_models(entry.data, successors) | inputs_data(inputs.values(), [], entry.data[CONF_DECLINED])
    hass.config_entries.async_update_entry(entry, data=data)
    _replace_in_signs(hass, entry, successors, translate)


def _successor_of(old: Input, new: Reference, catalog: EntityCatalog) -> Input:
    """The new entity as an input, with the old input's role, and with the old area and owner if it has none."""
    successor = catalog.input(new, old.role)
    return replace(successor, area=successor.area or old.area, person=successor.person or old.person)


def _replace_in_models(data: Mapping[str, Any], successors: Successors) -> dict[str, Any]:
    """Change the earlier model's references too, so that rolling back does not bring the old entities back."""
    changed = dict(data)
    if CONF_REFERENCES in data:
        references = {key: successors.get(old, old) for key, old in references_in(data).items()}
        changed[CONF_REFERENCES] = {key: reference for key, reference in references.items() if reference}
    if CONF_EARLIER in data:
        changed[CONF_EARLIER] = _replace_in_models(data[CONF_EARLIER], successors)
    return changed


def _replace_in_signs(hass: HomeAssistant, entry: ConfigEntry, successors: Successors, translate: Translate) -> None:
    for sign in signs_of(entry):
        if (old := sign.data[CONF_ENTITY]) not in successors:
            continue
        if new := successors[old]:
            data = {**sign.data, CONF_ENTITY: new}
            hass.config_entries.async_update_subentry(entry, sign, data=data, title=sign_title(hass, data, translate))
            continue
        # Keep the sign's activity, so that its entities and the automations on them remain.
        name = sign.data[CONF_ACTIVITY]
        if [subentry.data[CONF_ACTIVITY] for subentry in entry.subentries.values()].count(name) == 1:
            hass.config_entries.async_add_subentry(entry, activity_subentry(name))
        hass.config_entries.async_remove_subentry(entry, sign.subentry_id)
