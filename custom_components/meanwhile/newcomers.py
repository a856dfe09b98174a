"""Keeps the inputs in step with the home: offers a newly paired sensor, and follows one that is moved."""

from functools import partial
from typing import Any

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import issue_registry as ir
from homeassistant.helpers.debounce import Debouncer
from homeassistant.helpers.start import async_at_started

from .const import CONF_DECLINED, DOMAIN, LOGGER
from .discovery import Survey
from .engine.inputs import Input
from .flows.choosing import async_keep_inputs
from .settings import starter_inputs

NEW_SENSORS = "new_sensors"
_SETTLING_S = 60  # a new device is named and given its area in its first minute


def newcomers(entry: ConfigEntry, survey: Survey) -> list[Input]:
    known = {*starter_inputs(entry), *entry.data.get(CONF_DECLINED, ())}
    return [source for source in survey.suggested if source.entity_id not in known]


@callback
def async_watch_for_newcomers(hass: HomeAssistant, entry: ConfigEntry) -> None:
    debouncer = Debouncer(
        hass, LOGGER, cooldown=_SETTLING_S, immediate=False, function=partial(_look, hass, entry), background=True
    )

    @callback
    def look_soon(*_: Any) -> None:
        debouncer.async_schedule_call()

    async def entry_changed(*_: Any) -> None:
        look_soon()

    events: Any = er.EVENT_ENTITY_REGISTRY_UPDATED, dr.EVENT_DEVICE_REGISTRY_UPDATED, ar.EVENT_AREA_REGISTRY_UPDATED
    for event in events:
        entry.async_on_unload(hass.bus.async_listen(event, look_soon))
    entry.async_on_unload(entry.add_update_listener(entry_changed))
    entry.async_on_unload(async_at_started(hass, look_soon))
    entry.async_on_unload(debouncer.async_shutdown)


async def _look(hass: HomeAssistant, entry: ConfigEntry) -> None:
    survey = await Survey.async_take(hass)
    if new := newcomers(entry, survey):
        ir.async_create_issue(
            hass,
            DOMAIN,
            NEW_SENSORS,
            is_fixable=True,
            severity=ir.IssueSeverity.WARNING,
            translation_key=NEW_SENSORS,
            translation_placeholders={"count": str(len(new))},
        )
    else:
        ir.async_delete_issue(hass, DOMAIN, NEW_SENSORS)
    before = [*starter_inputs(entry).values()]
    if (moved := [survey.moved(source) for source in before]) != before:
        await async_keep_inputs(hass, entry, moved)
