"""Reads a config entry, and resolves it to the model that runs."""

import hashlib
import json
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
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
    CONF_LEARNING,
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
from ..storage.learned import Learned
from .better_roles import async_offer_better_roles
from .ids import ModelKey, Reference, extra_key, inputs_by_key
from .issues import UNUSABLE_MODEL, async_create_issue, async_delete_issue

LEARNS_BY_DEFAULT = True


@dataclass(frozen=True)
class ResolvedEntry:
    """The model that runs, and which entity feeds each of its inputs. ids.py explains the kinds of id."""

    # The starter or a trained model. The entry's inputs that its networks do not read are its extra inputs.
    base: Model
    # Covers the model's inputs and sure signs. An input that the household does without is left out.
    reference_by_key: Mapping[ModelKey, Reference]
    # All of the entry's inputs.
    entry_inputs: Mapping[Reference, Input] = field(default_factory=dict)
    # The file name of the trained model, or None for the starter.
    model_file: str | None = None
    # The ids of the activities that the household named in subentries.
    added_activities: Collection[str] = ()
    # When everything was last erased. The journal has nothing older.
    erased_at: float = 0
    # Changes whenever the base model or its references do.
    fingerprint: str = ""
    # Names the base model's networks: the trained model's file, or this release's starter.
    networks: str = ""
    # Whether the device is to learn from the labels, and what it has learned. The learner fills that in.
    learns: bool = False
    learned: Learned | None = None

    @cached_property
    def model(self) -> Model:
        """The base model with what was learned."""
        return self.learned.adaptation.applied_to(self.base) if self.learned else self.base

    @cached_property
    def layout(self) -> tuple[str, ...]:
        """What gives an adapter's weights their meaning: the base model, its features, and each input in order.

        One release's starter is near enough to the next for an adapter to serve until it has been learned anew.
        """
        manifest = self.base.manifest
        inputs = (
            f"{self.reference_by_key.get(key)} {source.kind} {source.states}"
            for key, source in inputs_by_key(manifest).items()
        )
        return f"{self.model_file} {manifest.features}", *inputs

    def can_use(self, learned: Learned) -> bool:
        """Whether it can run on this base model, which may have further inputs and activities."""
        needed = {key for adapter in learned.adaptation.adapters for key in (*adapter.sources, *adapter.base_weights)}
        present = {activity.id for activity in self.base.manifest.activities}
        return needed <= present and self.layout[: len(learned.layout)] == learned.layout

    @property
    def manifest(self) -> Manifest:
        return self.model.manifest

    @cached_property
    def activities(self) -> dict[str, Activity]:
        """By activity id."""
        return {activity.id: activity for activity in self.manifest.activities}

    @cached_property
    def names(self) -> dict[str, str]:
        """The activities' names, by activity id."""
        return {activity.id: activity.name for activity in self.manifest.activities}

    @cached_property
    def reading_references(self) -> list[Reference | None]:
        """The list that the engine's `Reading.input` indexes. None stands for an input that has no entity.

        The engine numbers its inputs, and this is the only place that turns those numbers into references.
        """
        return [self.reference_by_key.get(ModelKey(key)) for key in self.manifest.keys]

    @cached_property
    def signs(self) -> list[SureSign]:
        """The sure signs, with references as their ids."""
        references = self.reference_by_key
        return [replace(sign, key=references[ModelKey(sign.key)]) for sign in self.manifest.signs]

    @property
    def unit_by_reference(self) -> dict[str, str]:
        """By reference, the unit that an input's numbers are converted to."""
        units: dict[str, str] = {reference: source.unit for reference, source in self.entry_inputs.items()}
        for key, source in inputs_by_key(self.manifest).items():
            if reference := self.reference_by_key.get(key):
                units[reference] = source.unit
        return units

    @cached_property
    def journal_references(self) -> list[Reference]:
        """The entities that the journal records: the entry's inputs, and every other entity that the model reads."""
        return [*dict.fromkeys([*self.entry_inputs, *filter(None, self.reading_references)])]

    @property
    def journal_settings(self) -> tuple[object, ...]:
        """All that decides what the journal records, for comparing two resolved entries."""
        return self.journal_references, self.signs, self.entry_inputs


def uses_starter(entry: ConfigEntry) -> bool:
    return CONF_MODEL not in entry.data


def learns(entry: ConfigEntry) -> bool:
    return bool(entry.options.get(CONF_LEARNING, LEARNS_BY_DEFAULT))


def inputs_of(entry: ConfigEntry) -> dict[Reference, Input]:
    return {fields["entity_id"]: Input.from_dict(fields) for fields in entry.data.get(CONF_INPUTS, ())}


def references_in(model_data: Mapping[str, Any]) -> dict[ModelKey, Reference]:
    """The references of a trained model's inputs. `model_data` is the entry's data, or its CONF_EARLIER part."""
    return dict(model_data.get(CONF_REFERENCES, {}))


def signs_of(entry: ConfigEntry) -> list[ConfigSubentry]:
    return [subentry for subentry in entry.subentries.values() if subentry.subentry_type == SURE_SIGN]


def overrides_of(entry: ConfigEntry, reference_by_key: Mapping[ModelKey, Reference] | None = None) -> UserOverrides:
    """The entry's added activities, sure signs and longest pauses.

    The signs get the model keys in `reference_by_key`. The starter needs none, because its keys are references.
    """
    key_by_reference = {reference: key for key, reference in (reference_by_key or {}).items()}
    names, signs = dict[str, str](), []
    for subentry in entry.subentries.values():
        data, activity = subentry.data, id_for(subentry.data[CONF_ACTIVITY])
        names.setdefault(activity, data[CONF_ACTIVITY])
        if subentry.subentry_type == SURE_SIGN:
            key = key_by_reference.get(data[CONF_ENTITY], data[CONF_ENTITY])
            signs.append(SureSign(key, data[CONF_STATE], activity, data[CONF_LONGEST]))
    return UserOverrides(names, signs, entry.options.get(CONF_MAX_PAUSES, {}))


def inputs_data(
    inputs: Collection[Input], offered: Iterable[Reference], declined: Iterable[Reference] = ()
) -> dict[str, Any]:
    """The part of an entry's data that holds its inputs. An entity that was offered and not taken is declined."""
    not_taken = {*declined, *offered} - {Reference(source.key) for source in inputs}
    return {CONF_INPUTS: [source.to_dict() for source in inputs], CONF_DECLINED: sorted(not_taken)}


async def async_resolve_entry(hass: HomeAssistant, entry: ConfigEntry) -> ResolvedEntry:
    """Load the chosen model. If it cannot be used, fall back to the earlier model, and then to the starter.

    The entry is not changed, so the chosen model comes back as soon as its file can be used.
    """
    trained = [] if uses_starter(entry) else [entry.data, entry.data.get(CONF_EARLIER)]
    starter: Mapping[str, Any] = {}
    causes = []
    for model_data in [*filter(None, trained), starter]:
        try:
            resolved = await _async_load(hass, entry, model_data)
        except MeanwhileError as error:
            causes.append(str(error))
            continue
        if causes:
            LOGGER.warning("Another model runs, because the chosen one cannot be used: %s", causes[0])
            async_create_issue(hass, UNUSABLE_MODEL, {"cause": causes[0]})
        else:
            async_delete_issue(hass, UNUSABLE_MODEL)
        async_offer_better_roles(hass, entry, resolved.entry_inputs)
        return resolved
    raise ConfigEntryError(
        translation_domain=DOMAIN,
        translation_key="unusable_inputs" if uses_starter(entry) else "unusable_model",
        translation_placeholders={"cause": causes[0]},
    )


def resolve_starter(inputs: Iterable[Input], overrides: UserOverrides) -> ResolvedEntry:
    """Fit the starter to these inputs, or raise MeanwhileError. Blocks."""
    inputs = [*inputs]
    model = for_home(model_store.read_starter(), inputs, overrides).with_extra_inputs(inputs)
    return ResolvedEntry(model, {ModelKey(key): Reference(key) for key in model.manifest.keys})


async def _async_load(hass: HomeAssistant, entry: ConfigEntry, model_data: Mapping[str, Any]) -> ResolvedEntry:
    file = model_data.get(CONF_MODEL)
    reference_by_key = _with_extra_keys(references_in(model_data), entry) if file else {}
    inputs, overrides = inputs_of(entry), overrides_of(entry, reference_by_key)
    erased, learning = entry.data.get(CONF_ERASED, 0), learns(entry)

    def load() -> ResolvedEntry:
        if file:
            model = model_store.read_saved(hass, file).with_overrides(overrides)
            extra = _extra_inputs(model.manifest, reference_by_key, inputs)
            model = _with_present_units(model, reference_by_key, inputs).with_extra_inputs(extra)
            resolved = ResolvedEntry(model, reference_by_key, model_file=file)
        else:
            resolved = resolve_starter(inputs.values(), overrides)
        networks = file or model_store.starter_name()
        return replace(
            resolved,
            entry_inputs=inputs,
            added_activities=overrides.names.keys(),
            erased_at=erased,
            fingerprint=_hash_of(networks, resolved),
            networks=networks,
            learns=learning,
        )

    return await hass.async_add_executor_job(load)


def _with_extra_keys(reference_by_key: Mapping[ModelKey, Reference], entry: ConfigEntry) -> dict[ModelKey, Reference]:
    """Add a key for each input and each sure sign's entity that feeds none of the trained model's inputs."""
    references = [*inputs_of(entry), *(sign.data[CONF_ENTITY] for sign in signs_of(entry))]
    extra = {extra_key(reference): reference for reference in references if reference not in reference_by_key.values()}
    return {**reference_by_key, **extra}


def _extra_inputs(
    manifest: Manifest, reference_by_key: Mapping[ModelKey, Reference], entry_inputs: Mapping[Reference, Input]
) -> list[Input]:
    """The entry's inputs that a trained model lacks. An owner whom the model knows gets the model's name for them."""
    trained = inputs_by_key(manifest)
    pairs = ((entry_inputs.get(reference), trained.get(key)) for key, reference in reference_by_key.items())
    owners = {ours.person: its.person for ours, its in pairs if ours and its and ours.person and its.person}
    return [
        replace(source, key=key, person=owners.get(source.person, source.person))
        for reference, source in entry_inputs.items()
        if (key := extra_key(reference)) in reference_by_key
    ]


def _with_present_units(
    model: Model, reference_by_key: Mapping[ModelKey, Reference], entry_inputs: Mapping[Reference, Input]
) -> Model:
    """Give a trained model's inputs the entry's units. An input may be another entity by now, with another unit."""
    inputs = []
    for key, source in inputs_by_key(model.manifest).items():
        present = entry_inputs.get(reference_by_key[key]) if key in reference_by_key else None
        inputs.append(replace(source, unit=present.unit) if present and present.unit else source)
    return replace(model, manifest=model.manifest.with_inputs(inputs))


def _hash_of(networks: str, resolved: ResolvedEntry) -> str:
    parts = [networks, resolved.manifest.to_dict(), resolved.reading_references]
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()
