"""The actions `start`, `stop` and `erase`."""

from datetime import timedelta

import probatio
from homeassistant.auth.permissions.const import POLICY_CONTROL
from homeassistant.config_entries import ConfigEntryState
from homeassistant.const import Platform
from homeassistant.core import HomeAssistant, ServiceCall, callback
from homeassistant.exceptions import HomeAssistantError, ServiceValidationError, Unauthorized
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.service import async_register_admin_service

from .config.model_selection import data_without_models
from .config.removal import async_erase
from .const import CONF_ERASED, DOMAIN
from .engine.core.activities import id_for
from .engine.learning.editing import ACTION_LABEL_S, add_action_label
from .engine.learning.labels import Label, Source
from .runtime.clock import now
from .runtime.data import MeanwhileData
from .storage.paths import folder

ACTIVITY = "activity"
DURATION = "duration"
_HELD_S = 3600  # how long `start` with no duration is shown

STOP_SCHEMA = probatio.Schema({probatio.Required(ACTIVITY): cv.string})
START_SCHEMA = STOP_SCHEMA.extend(
    {
        probatio.Optional(DURATION): probatio.All(
            cv.time_period, probatio.Range(min=timedelta(seconds=1), max=timedelta(days=365))
        )
    }
)


@callback
def async_setup_services(hass: HomeAssistant) -> None:
    hass.services.async_register(DOMAIN, "start", _start, START_SCHEMA)
    hass.services.async_register(DOMAIN, "stop", _stop, STOP_SCHEMA)
    async_register_admin_service(hass, DOMAIN, "erase", _erase)


async def _start(call: ServiceCall) -> None:
    data, activity = await _addressed(call)
    duration = call.data[DURATION].total_seconds() if DURATION in call.data else None
    await _label(data, activity, duration or ACTION_LABEL_S, happened=True)
    await data.coordinator.async_force_start(activity, duration or _HELD_S)


async def _stop(call: ServiceCall) -> None:
    data, activity = await _addressed(call)
    await _label(data, activity, ACTION_LABEL_S, happened=False)
    await data.coordinator.async_force_stop(activity)


async def _label(data: MeanwhileData, activity: str, duration: float, *, happened: bool) -> None:
    time, held_since = now(), data.coordinator.forced_since(activity)
    label = Label(activity, time, time + duration, happened, Source.ACTION)
    period = min(held_since or time, time), label.end
    await data.labels.async_edit(period, lambda labels: add_action_label(labels, label, held_since))


async def _erase(call: ServiceCall) -> None:
    config_entries = call.hass.config_entries
    running = config_entries.async_loaded_entries(DOMAIN)
    for entry in running:
        await config_entries.async_unload(entry.entry_id)
    try:
        await async_erase(call.hass)
    except OSError as error:
        words = {"folder": str(folder(call.hass)), "cause": str(error)}
        raise HomeAssistantError(
            translation_domain=DOMAIN, translation_key="not_erased", translation_placeholders=words
        ) from error
    finally:
        for entry in config_entries.async_entries(DOMAIN):
            config_entries.async_update_entry(entry, data=data_without_models(entry.data) | {CONF_ERASED: now()})
            if entry in running and entry.state is ConfigEntryState.NOT_LOADED:
                await config_entries.async_setup(entry.entry_id)


def unknown_activity(data: MeanwhileData, given: str) -> ServiceValidationError:
    return ServiceValidationError(
        translation_domain=DOMAIN,
        translation_key="unknown_activity",
        translation_placeholders={"activity": given, "activities": ", ".join(data.activities)},
    )


async def _addressed(call: ServiceCall) -> tuple[MeanwhileData, str]:
    """The activity may be given by its id, its name or one of its entities."""
    entries = call.hass.config_entries.async_loaded_entries(DOMAIN)
    if not entries:
        raise ServiceValidationError(translation_domain=DOMAIN, translation_key="not_running")
    data: MeanwhileData = entries[0].runtime_data
    registry, given = er.async_get(call.hass), call.data[ACTIVITY]
    entity = registry.entities.get(given)
    activity = entity.unique_id if entity and entity.platform == DOMAIN else id_for(given)
    if activity not in data.activities:
        raise unknown_activity(data, given)
    if call.context.user_id:
        user = await call.hass.auth.async_get_user(call.context.user_id)
        entity_id = registry.async_get_entity_id(Platform.SENSOR, DOMAIN, activity) or ""
        if not (user and user.permissions.check_entity(entity_id, POLICY_CONTROL)):
            raise Unauthorized(context=call.context, entity_id=entity_id, permission=POLICY_CONTROL)
    return data, activity
