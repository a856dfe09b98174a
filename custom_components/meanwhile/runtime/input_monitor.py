"""Keeps the inputs in step with the home: offers new sensors, follows moved inputs, and reports those that are gone."""

from collections.abc import Mapping
from contextlib import suppress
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
from ..config.errors import ConfigError
from ..config.ids import Reference
from ..config.input_replacement import gone_references
from ..config.input_selection import async_save_inputs
from ..config.issues import GONE_INPUTS, NEW_SENSORS, async_create_issue, async_delete_issue
from ..const import CONF_DECLINED, LOGGER
from ..engine.inputs.input import Input

ONLY_REGISTERED = "only_registered"  # in the data of GONE_INPUTS: whether unregistered entities were left out
_DEBOUNCE_S = 60  # a new device gets its name and area in its first minute
# An unregistered entity is not reported before this, because its integration may only be slow to start.
_GRACE_PERIOD = timedelta(hours=1)
_REGISTRY_EVENTS: Any = (
    er.EVENT_ENTITY_REGISTRY_UPDATED,
    dr.EVENT_DEVICE_REGISTRY_UPDATED,
    ar.EVENT_AREA_REGISTRY_UPDATED,
)
# The registry fields that decide a role or an area. Others, such as firmware versions, change far more often.
_RELEVANT_FIELDS = {
    *("area_id", "device_id", "parent_device_id", "entity_id", "name", "name_by_user", "original_name"),
    *("device_class", "original_device_class", "unit_of_measurement", "disabled_by", "hidden_by", "entity_category"),
}


def new_inputs(entry: ConfigEntry, suggested: Mapping[Reference, Input]) -> dict[Reference, Input]:
    """The suggested inputs that the household has neither taken nor declined."""
    known = {*inputs_of(entry), *entry.data.get(CONF_DECLINED, ())}
    return {reference: source for reference, source in suggested.items() if reference not in known}


class InputMonitor:
    def __init__(self, hass: HomeAssistant, entry: ConfigEntry) -> None:
        self._hass = hass
        self._entry = entry
        self._suggested: Mapping[Reference, Input] | None = None  # None until the first scan
        self._in_grace_period = True
        self._debouncer = Debouncer(
            hass, LOGGER, cooldown=_DEBOUNCE_S, immediate=False, function=self._async_scan, background=True
        )

    @callback
    def async_watch(self) -> None:
        hass, entry = self._hass, self._entry
        for event in _REGISTRY_EVENTS:
            entry.async_on_unload(hass.bus.async_listen(event, self._schedule_scan, _is_relevant))
        entry.async_on_unload(entry.add_update_listener(self._async_entry_changed))
        entry.async_on_unload(async_at_started(hass, self._schedule_scan))
        entry.async_on_unload(async_track_time_interval(hass, self._end_grace_period, _GRACE_PERIOD))
        entry.async_on_unload(self._debouncer.async_shutdown)

    @callback
    def _schedule_scan(self, _cause: Any) -> None:
        self._debouncer.async_schedule_call()

    async def _async_entry_changed(self, _hass: HomeAssistant, _entry: ConfigEntry) -> None:
        self._update_issues()

    @callback
    def _end_grace_period(self, _now: datetime) -> None:
        """Runs every hour, because no registry event says that an unregistered entity has gone."""
        self._in_grace_period = False
        self._update_issues()

    async def _async_scan(self) -> None:
        catalog = await EntityCatalog.async_scan(self._hass)
        self._suggested = catalog.offered_since(self._entry.created_at)
        self._update_issues()
        before = inputs_of(self._entry)
        refreshed = {reference: catalog.refreshed(reference, source) for reference, source in before.items()}
        if refreshed != before:
            with suppress(ConfigError):  # if the starter cannot run on the moved inputs, they keep their old areas
                await async_save_inputs(self._hass, self._entry, refreshed)

    def _update_issues(self) -> None:
        if self._suggested is None:
            return
        if new := new_inputs(self._entry, self._suggested):
            async_create_issue(self._hass, NEW_SENSORS, {"count": str(len(new))})
        else:
            async_delete_issue(self._hass, NEW_SENSORS)
        if gone := gone_references(self._hass, self._entry, only_registered=self._in_grace_period):
            data = {ONLY_REGISTERED: self._in_grace_period}
            async_create_issue(self._hass, GONE_INPUTS, {"count": str(len(gone))}, data)
        else:
            async_delete_issue(self._hass, GONE_INPUTS)


@callback
def _is_relevant(event_data: Mapping[str, Any]) -> bool:
    return "changes" not in event_data or not _RELEVANT_FIELDS.isdisjoint(event_data["changes"])
