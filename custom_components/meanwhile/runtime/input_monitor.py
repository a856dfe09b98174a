"""Keeps the inputs in step with the home: offers a new sensor, follows one that is moved, misses one that is gone."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.debounce import Debouncer
from homeassistant.helpers.event import async_track_time_interval
from homeassistant.helpers.start import async_at_started

from ..config.discovery import EntityCatalog
from ..config.entry import inputs_of
from ..config.input_replacement import gone
from ..config.input_selection import async_keep_inputs
from ..config.issues import async_set_issue
from ..const import CONF_DECLINED, LOGGER
from ..engine.inputs.input import Input

NEW_SENSORS, GONE_INPUTS = "new_sensors", "gone_inputs"
PATIENT = "patient"  # in a repair's data: whether entities that are not registered were left out of it
_SETTLING_S = 60  # a new device is named and given its area in its first minute
_PATIENCE = timedelta(hours=1)  # for an entity that is not registered, whose integration may only be slow to start
_REGISTRIES: Any = er.EVENT_ENTITY_REGISTRY_UPDATED, dr.EVENT_DEVICE_REGISTRY_UPDATED, ar.EVENT_AREA_REGISTRY_UPDATED
# What a role and an area are told from. Firmware versions and the like change far more often.
_TELLING = {
    *("area_id", "device_id", "parent_device_id", "entity_id", "name", "name_by_user", "original_name"),
    *("device_class", "original_device_class", "unit_of_measurement", "disabled_by", "hidden_by", "entity_category"),
}


def new_inputs(entry: ConfigEntry, suggested: Sequence[Input]) -> list[Input]:
    known = {*inputs_of(entry), *entry.data.get(CONF_DECLINED, ())}
    return [source for source in suggested if source.entity_id not in known]


class InputMonitor:
    def __init__(self, hass: HomeAssistant, entry: ConfigEntry) -> None:
        self._hass = hass
        self._entry = entry
        self._suggested: Sequence[Input] | None = None
        self._patient = True
        self._debouncer = Debouncer(
            hass, LOGGER, cooldown=_SETTLING_S, immediate=False, function=self._survey, background=True
        )

    @callback
    def async_watch(self) -> None:
        hass, entry = self._hass, self._entry
        for event in _REGISTRIES:
            entry.async_on_unload(hass.bus.async_listen(event, self._survey_soon, _is_telling))
        entry.async_on_unload(entry.add_update_listener(self._entry_changed))
        entry.async_on_unload(async_at_started(hass, self._survey_soon))
        entry.async_on_unload(async_track_time_interval(hass, self._lose_patience, _PATIENCE))
        entry.async_on_unload(self._debouncer.async_shutdown)

    @callback
    def _survey_soon(self, _cause: Any) -> None:
        self._debouncer.async_schedule_call()

    async def _entry_changed(self, _hass: HomeAssistant, _entry: ConfigEntry) -> None:
        self._tell()

    @callback
    def _lose_patience(self, _now: datetime) -> None:
        self._patient = False
        self._tell()

    async def _survey(self) -> None:
        survey = await EntityCatalog.async_take(self._hass)
        self._suggested = survey.suggested
        self._tell()
        before = [*inputs_of(self._entry).values()]
        if (moved := [survey.moved(source) for source in before]) != before:
            await async_keep_inputs(self._hass, self._entry, moved)

    def _tell(self) -> None:
        if self._suggested is None:
            return
        new = new_inputs(self._entry, self._suggested)
        async_set_issue(self._hass, NEW_SENSORS, {"count": str(len(new))} if new else None, fixable=True)
        missed = gone(self._hass, self._entry, only_registered=self._patient)
        words = {"count": str(len(missed))} if missed else None
        async_set_issue(self._hass, GONE_INPUTS, words, fixable=True, data={PATIENT: self._patient})


@callback
def _is_telling(data: Mapping[str, Any]) -> bool:
    return "changes" not in data or not _TELLING.isdisjoint(data["changes"])
