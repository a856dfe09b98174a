"""Finds the entities that say something about people, and describes any entity as an input."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import datetime
from typing import Self

from homeassistant.const import ATTR_DEVICE_CLASS, ATTR_RESTORED, ATTR_UNIT_OF_MEASUREMENT, STATE_UNKNOWN
from homeassistant.core import HomeAssistant, State, callback, valid_entity_id
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er

from ..engine.inputs.input import Input
from ..engine.inputs.input_kind import input_for
from ..engine.inputs.roles import IGNORE, EntityInfo, describe
from ..engine.model.starter import usable
from ..storage.rows import can_convert
from .ids import Reference, reference_to
from .owners import people, registered_owners, with_named_owners


class EntityCatalog:
    """A snapshot of every entity that has a state.

    `suggested` are the inputs that the starter can use, sorted by area and name.
    """

    def __init__(
        self,
        states: Mapping[Reference, State],
        entities: Mapping[Reference, EntityInfo],
        areas: Iterable[str],
        registered_at: Mapping[str, datetime],
        person_names: Mapping[Reference, str],
    ) -> None:
        self._states, self._registered_at = states, registered_at
        self._entities = with_named_owners(dict(zip(entities, describe(entities.values()), strict=True)), person_names)
        self._room_tracker_states = Counter(area.lower() for area in areas)
        self._candidates = self._find_candidates()
        self.suggested = {reference: source for reference, source in self._candidates.items() if usable([source])}

    @classmethod
    async def async_scan(cls, hass: HomeAssistant) -> Self:
        """Read the states and registries on the event loop, and guess the roles, which is slow, in the executor."""
        states = {reference_to(hass, state.entity_id): state for state in hass.states.async_all()}
        owners = registered_owners(hass)
        entities = {
            reference: _entity_info(hass, state, owners.get(state.entity_id, "")) for reference, state in states.items()
        }
        areas = [area.name for area in ar.async_get(hass).async_list_areas()]
        registered_at = {entry.id: entry.created_at for entry in er.async_get(hass).entities.values()}
        return await hass.async_add_executor_job(cls, states, entities, areas, registered_at, people(hass))

    def offered_since(self, time: datetime) -> dict[Reference, Input]:
        """The suggested inputs, and the power meters and binary sensors with no cue that were paired after that time.

        Labels can teach what those mean. A home has too many other entities with no cue to ask about them all.
        """

        def is_new_sensor(reference: Reference, source: Input) -> bool:
            is_sensor = source.role == "power" or self._entities[reference].domain == "binary_sensor"
            return is_sensor and self._registered_at.get(reference, time) > time

        return {
            reference: source
            for reference, source in self._candidates.items()
            if reference in self.suggested or is_new_sensor(reference, source)
        }

    def __contains__(self, reference: Reference) -> bool:
        return reference in self._entities

    def entity(self, reference: Reference) -> EntityInfo:
        """The entity with its guessed role and its owner."""
        return self._entities[reference]

    def input(self, reference: Reference, role: str | None = None) -> Input:
        """The entity as an input, with this role or else the guessed role. The input's id is the reference."""
        entity, state = self._entities[reference], self._states[reference]
        entity = entity._replace(role=role or ("other" if entity.role == IGNORE else entity.role))
        options = state.attributes.get("options")  # of an enumerated sensor or a select
        states = [state.state, *options] if isinstance(options, list | tuple) else [state.state]
        source = input_for(entity, Counter(str(one).lower() for one in states))
        if "room" in (source.role, entity.role):  # its states are the home's areas, and only the present one is known
            source = input_for(entity._replace(role="room"), self._room_tracker_states)
        return replace(source, key=reference)

    def select(self, references: Iterable[Reference], existing: Mapping[Reference, Input]) -> dict[Reference, Input]:
        """The inputs for these references. Existing inputs keep their roles, and unknown entities are left out."""
        return {
            reference: existing.get(reference) or self.input(reference)
            for reference in references
            if reference in existing or reference in self
        }

    def refreshed(self, reference: Reference, source: Input) -> Input:
        """The input with its entity's present area, and with the present unit if that does not convert to the old.

        A person is their own owner, and a deleted person owns nothing.
        """
        if (entity := self._entities.get(reference)) is None:
            return source
        unit = source.unit if not entity.unit or can_convert(entity.unit, source.unit) else entity.unit
        has_owner = source.person in self._registered_at or valid_entity_id(source.person)
        person = reference if entity.domain == "person" else source.person if has_owner else ""
        return replace(source, area=entity.area, unit=unit, person=person)

    def _find_candidates(self) -> dict[Reference, Input]:
        candidates = {
            reference: self.input(reference)
            for reference, entity in self._entities.items()
            if entity.role != IGNORE and not self._states[reference].attributes.get(ATTR_RESTORED)
        }
        return dict(sorted(candidates.items(), key=lambda item: (item[1].area, item[1].name)))


@callback
def _entity_info(hass: HomeAssistant, state: State, owner: str) -> EntityInfo:
    entity = EntityInfo(
        entity_id=state.entity_id,
        name=state.name,
        device_class=str(state.attributes.get(ATTR_DEVICE_CLASS) or ""),
        unit=str(state.attributes.get(ATTR_UNIT_OF_MEASUREMENT) or ""),
        person=owner,
    )
    if state.domain == "person" and not state.attributes.get("device_trackers") and state.state == STATE_UNKNOWN:
        return entity._replace(role=IGNORE)  # every user has a person entity, even with no phone to track
    if (entry := er.async_get(hass).async_get(state.entity_id)) is None:
        return entity
    area = ar.async_get(hass).async_get_area(er.async_get_effective_area_id(hass, entry) or "")
    device = dr.async_get(hass).async_get(entry.device_id or "")
    return entity._replace(
        area=area.name if area else "",
        device=(device and (device.name_by_user or device.name)) or "",
        integration=entry.platform,
        model=model_of(hass, entry),
        translation_key=entry.translation_key or "",
        category=entry.entity_category or ("hidden" if entry.hidden_by is er.RegistryEntryHider.INTEGRATION else ""),
    )


@callback
def model_of(hass: HomeAssistant, entry: er.RegistryEntry) -> str:
    """The name and the id of the device's model, since integrations put the telling one in either."""
    if not isinstance(device := dr.async_get(hass).async_get(entry.device_id or ""), dr.DeviceEntry):
        return ""
    return " ".join(dict.fromkeys(str(part) for part in (device.model, device.model_id) if part))
