"""From a config entry to the model that runs."""

import hashlib
import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from homeassistant.config_entries import ConfigEntry, ConfigSubentry
from homeassistant.core import HomeAssistant
from homeassistant.exceptions import ConfigEntryError

from ..const import (
    CONF_ACTIVITY,
    CONF_DECLINED,
    CONF_EARLIER,
    CONF_ENTITY,
    CONF_ERASED,
    CONF_INPUTS,
    CONF_LONGEST,
    CONF_MAX_PAUSES,
    CONF_MODEL,
    CONF_REFERENCES,
    CONF_STATE,
    DOMAIN,
    LOGGER,
    SURE_SIGN,
)
from ..engine.core.activities import Activity, id_for
from ..engine.core.errors import MeanwhileError
from ..engine.inputs.input import Input
from ..engine.inputs.sure_signs import SureSign
from ..engine.model.manifest import Manifest, UserOverrides
from ..engine.model.model_file import Model
from ..engine.model.starter import for_home
from ..storage import model_store
from .issues import async_set_issue

UNUSABLE_MODEL = "unusable_model"


@dataclass(frozen=True)
class ResolvedEntry:
    """`references` are in the order of the manifest's entity ids, and `fingerprint` differs if they or the model do.

    The journal keeps the references in `journalled`, from the time `since` on. `signs` name entities by reference.
    `file` is the name of the trained model that runs, if it is not the starter. `inputs` are the entry's, and
    `added` the activities that the household named.
    """

    model: Model
    references: list[str | None]
    fingerprint: str = ""
    journalled: Sequence[str] = ()
    signs: Sequence[SureSign] = ()
    since: float = 0
    file: str | None = None
    inputs: Sequence[Input] = ()
    added: Collection[str] = ()

    @property
    def manifest(self) -> Manifest:
        return self.model.manifest

    @cached_property
    def activities(self) -> dict[str, Activity]:
        return {activity.id: activity for activity in self.manifest.activities}

    @cached_property
    def names(self) -> dict[str, str]:
        return {key: activity.name for key, activity in self.activities.items()}

    @property
    def units(self) -> dict[str, str]:
        """By reference, the unit in which an input's numbers are read, whichever unit they come in."""
        own = {key: one.unit for key, one in zip(self.references, self.model.manifest.inputs, strict=False) if key}
        return {source.entity_id: source.unit for source in self.inputs} | own

    @property
    def journal_settings(self) -> tuple[object, ...]:
        return self.journalled, self.signs, self.inputs


def uses_starter(entry: ConfigEntry) -> bool:
    return CONF_MODEL not in entry.data


def inputs_of(entry: ConfigEntry) -> dict[str, Input]:
    return {fields["entity_id"]: Input.from_dict(fields) for fields in entry.data.get(CONF_INPUTS, ())}


def signs_of(entry: ConfigEntry) -> list[ConfigSubentry]:
    return [subentry for subentry in entry.subentries.values() if subentry.subentry_type == SURE_SIGN]


def inputs_data(inputs: Sequence[Input], offered: Sequence[Input], declined: Sequence[str] = ()) -> dict[str, Any]:
    """An entry's data on its inputs. What was offered and not taken is not offered again."""
    turned_down = {*declined, *(one.entity_id for one in offered)} - {one.entity_id for one in inputs}
    return {CONF_INPUTS: [source.to_dict() for source in inputs], CONF_DECLINED: sorted(turned_down)}


def overrides_of(entry: ConfigEntry, references: Mapping[str, str] | None = None) -> UserOverrides:
    """For a trained model with these references, or for the starter."""
    keys = {reference: key for key, reference in (references or {}).items()}
    names, signs = dict[str, str](), []
    for subentry in entry.subentries.values():
        data, activity = subentry.data, id_for(subentry.data[CONF_ACTIVITY])
        names.setdefault(activity, data[CONF_ACTIVITY])
        if subentry.subentry_type == SURE_SIGN:
            key = keys.get(data[CONF_ENTITY], data[CONF_ENTITY])
            signs.append(SureSign(key, data[CONF_STATE], activity, data[CONF_LONGEST]))
    return UserOverrides(names, signs, entry.options.get(CONF_MAX_PAUSES, {}))


async def async_resolve_entry(hass: HomeAssistant, entry: ConfigEntry) -> ResolvedEntry:
    """With the chosen model, or if that cannot be used the one before it, or else the starter.

    The entry is left as it is, so the chosen model is back as soon as its file can be used.
    """
    trained = [] if uses_starter(entry) else [entry.data, entry.data.get(CONF_EARLIER)]
    starter: Mapping[str, Any] = {}
    causes = []
    for model in [*filter(None, trained), starter]:
        try:
            resolved = await _async_load(hass, entry, model.get(CONF_MODEL), model.get(CONF_REFERENCES, {}))
        except MeanwhileError as error:
            causes.append(str(error))
        else:
            if causes:
                LOGGER.warning("Another model runs, because the chosen one cannot be used: %s", causes[0])
            async_set_issue(hass, UNUSABLE_MODEL, {"cause": causes[0]} if causes else None)
            return resolved
    key = "unusable_inputs" if uses_starter(entry) else UNUSABLE_MODEL
    raise ConfigEntryError(
        translation_domain=DOMAIN, translation_key=key, translation_placeholders={"cause": causes[0]}
    )


async def _async_load(
    hass: HomeAssistant, entry: ConfigEntry, file: str | None, chosen: Mapping[str, str]
) -> ResolvedEntry:
    if file:  # a sign's entity that is none of the model's inputs may still have the id by which it knows one
        signs = (one.data[CONF_ENTITY] for one in signs_of(entry))
        chosen = {**chosen, **{f"sign {one}": one for one in signs if one not in chosen.values()}}
    inputs, overrides, since = inputs_of(entry), overrides_of(entry, chosen), entry.data.get(CONF_ERASED, 0)

    def load() -> ResolvedEntry:
        if file:
            model = model_store.read_kept(hass, file).with_overrides(overrides)
            unchosen = {source.entity_id for source in model.manifest.inputs} - chosen.keys()
        else:
            model, unchosen = for_home(model_store.read_starter(), [*inputs.values()], overrides), set()
        references = [None if key in unchosen else chosen.get(key, key) for key in model.manifest.entity_ids]
        model = _in_units(model, references, inputs)
        described = json.dumps([file or model_store.starter_name(), model.manifest.to_dict(), references])
        return ResolvedEntry(
            model,
            references,
            fingerprint=hashlib.sha256(described.encode()).hexdigest(),
            journalled=[*dict.fromkeys([*inputs, *filter(None, references)])],
            signs=[replace(one, entity_id=chosen.get(one.entity_id, one.entity_id)) for one in model.manifest.signs],
            since=since,
            file=file,
            added=overrides.names.keys(),
            inputs=[*inputs.values()],
        )

    return await hass.async_add_executor_job(load)


def _in_units(model: Model, references: Sequence[str | None], chosen: Mapping[str, Input]) -> Model:
    """A trained model's input may be another entity by now, with another unit."""
    units = {reference: source.unit for reference, source in chosen.items()}
    pairs = zip(model.manifest.inputs, references, strict=False)
    inputs = tuple(replace(source, unit=units.get(reference or "") or source.unit) for source, reference in pairs)
    return replace(model, manifest=replace(model.manifest, inputs=inputs))
