"""Entities that Meanwhile listened to and that are gone, and others in their place."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant, valid_entity_id

from ..const import CONF_ACTIVITY, CONF_DECLINED, CONF_EARLIER, CONF_ENTITY, CONF_REFERENCES
from ..engine.inputs.input import Input
from ..storage.database import FAILURES
from ..storage.journal import Journal
from ..storage.rows import converts
from .discovery import EntityCatalog, entity_id_of
from .entry import inputs_data, inputs_of, signs_of, uses_starter
from .input_selection import async_why_not_the_starter
from .subentries import activity_subentry, sign_title

# By the reference of one that is gone: its successor's, or None to do without it.
type Successors = Mapping[str, str | None]


def gone(hass: HomeAssistant, entry: ConfigEntry, *, only_registered: bool = False) -> dict[str, str]:
    """Their names, by reference. A registered entity is gone once it is deleted, and another while it has no state."""

    def is_gone(reference: str) -> bool:
        if valid_entity_id(reference):
            return not only_registered and hass.states.get(reference) is None
        return entity_id_of(hass, reference) is None

    names = {reference: key for key, reference in entry.data.get(CONF_REFERENCES, {}).items()}
    names |= {key: f"{one.name} ({one.area})" if one.area else one.name for key, one in inputs_of(entry).items()}
    for sign in signs_of(entry):
        name = names.get(reference := sign.data[CONF_ENTITY])
        names[reference] = f"{name}, a sure sign of {sign.data[CONF_ACTIVITY]}" if name else sign.title
    return {reference: name for reference, name in names.items() if is_gone(reference)}


async def async_replace(
    hass: HomeAssistant, entry: ConfigEntry, successors: Successors, survey: EntityCatalog, journal: Journal | None
) -> tuple[str, str] | None:
    """A successor takes over the role, the place in trained models, the sure signs and the journal's past.

    Gives an error's key and its cause, if that cannot be.
    """
    before = inputs_of(entry)
    if problem := problem_with_successors(hass, entry, successors, survey):
        return problem
    heirs = {old: _heir(survey, before[old], new) for old, new in successors.items() if new and old in before}
    kept = (heirs.get(key, one) for key, one in before.items() if key in heirs or key not in successors)
    inputs = [*{one.entity_id: one for one in kept}.values()]
    if uses_starter(entry) and (cause := await async_why_not_the_starter(hass, entry, inputs)):
        return "unusable_inputs", cause
    if journal:
        for old, heir in heirs.items():
            if converts(before[old].unit, heir.unit):  # or the numbers of the past would mislead
                with suppress(*FAILURES):  # which the journal reports
                    await hass.async_add_executor_job(journal.hand_on, old, heir.entity_id)
    data = _in_models(entry.data, successors) | inputs_data(inputs, [], entry.data[CONF_DECLINED])
    hass.config_entries.async_update_entry(entry, data=data)
    _in_signs(hass, entry, successors)
    return None


def problem_with_successors(
    hass: HomeAssistant, entry: ConfigEntry, successors: Successors, survey: EntityCatalog
) -> tuple[str, str] | None:
    """A trained model reads each input from an entity of its own, and only in the way that it was trained to."""
    inputs, models = inputs_of(entry), (entry.data, entry.data.get(CONF_EARLIER, {}))
    trained = {reference for model in models for reference in model.get(CONF_REFERENCES, {}).values()}
    chosen = [*trained, *filter(None, successors.values())]
    for old, new in successors.items():
        if new is None:
            continue
        entity_id = entity_id_of(hass, new) or new
        if new not in survey:
            return "no_state", entity_id
        if old in trained and chosen.count(new) > 1:
            return "chosen_twice", entity_id
        if old in trained and old in inputs and _heir(survey, inputs[old], new).kind is not inputs[old].kind:
            return "wrong_kind", entity_id
    return None


def _heir(survey: EntityCatalog, old: Input, reference: str) -> Input:
    heir = survey.input(reference, old.role)
    return replace(heir, area=heir.area or old.area)


def _in_models(data: Mapping[str, Any], successors: Successors) -> dict[str, Any]:
    """In the earlier one too, so that rolling back does not bring the fault back."""
    changed = dict(data)
    if CONF_REFERENCES in data:
        references = {key: successors.get(old, old) for key, old in data[CONF_REFERENCES].items()}
        changed[CONF_REFERENCES] = {key: reference for key, reference in references.items() if reference}
    if CONF_EARLIER in data:
        changed[CONF_EARLIER] = _in_models(data[CONF_EARLIER], successors)
    return changed


def _in_signs(hass: HomeAssistant, entry: ConfigEntry, successors: Successors) -> None:
    for sign in signs_of(entry):
        if (old := sign.data[CONF_ENTITY]) not in successors:
            continue
        if new := successors[old]:
            data = {**sign.data, CONF_ENTITY: new}
            hass.config_entries.async_update_subentry(entry, sign, data=data, title=sign_title(hass, data))
            continue
        # Its activity stays, with its entities and the automations on them.
        name = sign.data[CONF_ACTIVITY]
        if [one.data[CONF_ACTIVITY] for one in entry.subentries.values()].count(name) == 1:
            hass.config_entries.async_add_subentry(entry, activity_subentry(name))
        hass.config_entries.async_remove_subentry(entry, sign.subentry_id)
