"""Which of Home Assistant's entities tell about people."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Self

from homeassistant.const import ATTR_DEVICE_CLASS, ATTR_RESTORED, ATTR_UNIT_OF_MEASUREMENT, STATE_UNKNOWN
from homeassistant.core import HomeAssistant, State, callback
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er

from ..const import DOMAIN
from ..engine.inputs.input import Input
from ..engine.inputs.input_kind import input_for
from ..engine.inputs.roles import IGNORE, EntityInfo, describe
from ..engine.model.starter import usable
from ..storage.rows import converts


@callback
def reference_to(hass: HomeAssistant, entity_id: str) -> str:
    entry = er.async_get(hass).async_get(entity_id)
    return entry.id if entry else entity_id


@callback
def entity_id_of(hass: HomeAssistant, reference: str) -> str | None:
    return er.async_resolve_entity_id(er.async_get(hass), reference)


@callback
def own_entity_ids(hass: HomeAssistant) -> list[str]:
    return [entry.entity_id for entry in er.async_get(hass).entities.values() if entry.platform == DOMAIN]


class EntityCatalog:
    """Every entity as an input, whose id is its reference. `suggested` are those that the starter would gain from."""

    def __init__(
        self, states: Sequence[State], entities: Sequence[EntityInfo], references: Sequence[str], areas: list[str]
    ):
        self._areas = Counter(area.lower() for area in areas)
        self._states = dict(zip(references, states, strict=True))
        self._entities = dict(zip(references, describe(entities), strict=True))
        telling = (
            reference
            for reference, entity in self._entities.items()
            if entity.role != IGNORE and not self._states[reference].attributes.get(ATTR_RESTORED)
        )
        self.suggested = sorted(usable([self.input(one) for one in telling]), key=lambda one: (one.area, one.name))

    @classmethod
    async def async_take(cls, hass: HomeAssistant) -> Self:
        states = hass.states.async_all()
        entities = [_entity(hass, one) for one in states]
        references = [reference_to(hass, one.entity_id) for one in states]
        areas = [area.name for area in ar.async_get(hass).async_list_areas()]
        return await hass.async_add_executor_job(cls, states, entities, references, areas)

    def __contains__(self, reference: str) -> bool:
        return reference in self._entities

    def input(self, reference: str, role: str = "") -> Input:
        entity, state = self._entities[reference], self._states[reference]
        entity = entity._replace(role=role or ("other" if entity.role == IGNORE else entity.role))
        source = input_for(entity, Counter([state.state.lower()]))
        if "room" in (source.role, entity.role):
            source = input_for(entity._replace(role="room"), self._areas)
        return replace(source, entity_id=reference)

    def chosen(self, references: Iterable[str], before: Mapping[str, Input]) -> list[Input]:
        """Those that were inputs before keep their roles."""
        return [before.get(one) or self.input(one) for one in dict.fromkeys(references) if one in before or one in self]

    def moved(self, source: Input) -> Input:
        """In the area that its entity is in now, and in its present unit if the old one does not convert to that."""
        if (entity := self._entities.get(source.entity_id)) is None:
            return source
        unit = source.unit if not entity.unit or converts(entity.unit, source.unit) else entity.unit
        return replace(source, area=entity.area, unit=unit)


@callback
def _entity(hass: HomeAssistant, state: State) -> EntityInfo:
    device_class, unit = (str(state.attributes.get(key) or "") for key in (ATTR_DEVICE_CLASS, ATTR_UNIT_OF_MEASUREMENT))
    entity = EntityInfo(state.entity_id, state.name, "", device_class, unit)
    if state.domain == "person" and not state.attributes.get("device_trackers") and state.state == STATE_UNKNOWN:
        return entity._replace(role=IGNORE)  # every user is a person, with or without a phone
    if (entry := er.async_get(hass).async_get(state.entity_id)) is None:
        return entity
    area = ar.async_get(hass).async_get_area(er.async_get_effective_area_id(hass, entry) or "")
    device = dr.async_get(hass).async_get(entry.device_id or "")
    return entity._replace(
        area=area.name if area else "",
        device=(device and (device.name_by_user or device.name)) or "",
        integration=entry.platform,
        category=entry.entity_category or ("hidden" if entry.hidden_by is er.RegistryEntryHider.INTEGRATION else ""),
    )
