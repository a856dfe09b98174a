"""The actions `start`, `stop` and `erase`."""

from collections.abc import Iterable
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
from .storage.paths import storage_folder

ACTIVITY = "activity"
DURATION = "duration"
_DEFAULT_DURATION_S = 3600  # how long `start` with no duration keeps the activity active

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
    data, activity = await _resolve_activity(call)
    duration = call.data[DURATION].total_seconds() if DURATION in call.data else None
    await _add_label(data, activity, duration or ACTION_LABEL_S, happened=True)
    await data.coordinator.async_force_start(activity, duration or _DEFAULT_DURATION_S)


async def _stop(call: ServiceCall) -> None:
    data, activity = await _resolve_activity(call)
    await _add_label(data, activity, ACTION_LABEL_S, happened=False)
    await data.coordinator.async_force_stop(activity)


async def _add_label(data: MeanwhileData, activity: str, duration: float, *, happened: bool) -> None:
    time, forced_since = now(), data.coordinator.forced_since(activity)
    label = Label(activity, time, time + duration, happened, Source.ACTION)
    period = min(forced_since or time, time), label.end  # includes the label of a `start` that is still in force
    await data.labels.async_edit(period, lambda labels: add_action_label(labels, label, forced_since))


async def _erase(call: ServiceCall) -> None:
    """Delete every stored file, and continue with the starter. The entry is set up again even if deleting fails."""
    config_entries = call.hass.config_entries
    loaded = config_entries.async_loaded_entries(DOMAIN)
    for entry in loaded:
        await config_entries.async_unload(entry.entry_id)
    try:
        await async_erase(call.hass)
    except OSError as error:
        placeholders = {"folder": str(storage_folder(call.hass)), "cause": str(error)}
        raise HomeAssistantError(
            translation_domain=DOMAIN, translation_key="not_erased", translation_placeholders=placeholders
        ) from error
    finally:
        for entry in config_entries.async_entries(DOMAIN):
            config_entries.async_update_entry(entry, data=data_without_models(entry.data) | {CONF_ERASED: now()})
            if entry in loaded and entry.state is ConfigEntryState.NOT_LOADED:
                await config_entries.async_setup(entry.entry_id)


def unknown_activity_error(given: str, activities: Iterable[str]) -> ServiceValidationError:
    return ServiceValidationError(
        translation_domain=DOMAIN,
        translation_key="unknown_activity",
        translation_placeholders={"activity": given, "activities": ", ".join(activities)},
    )


async def _resolve_activity(call: ServiceCall) -> tuple[MeanwhileData, str]:
    """Find the call's activity by its id, its name or one of its entities. Check the user's permission."""
    entries = call.hass.config_entries.async_loaded_entries(DOMAIN)
    if not entries:
        raise ServiceValidationError(translation_domain=DOMAIN, translation_key="not_running")
    data: MeanwhileData = entries[0].runtime_data
    given = call.data[ACTIVITY]
    entity = er.async_get(call.hass).entities.get(given)
    activity = entity.unique_id if entity and entity.platform == DOMAIN else id_for(given)
    if activity not in data.activities:
        raise unknown_activity_error(given, data.activities)
    await _check_permission(call, activity)
    return data, activity


async def _check_permission(call: ServiceCall, activity: str) -> None:
    """A user must be allowed to control the activity's sensor. A call with no user, as from an automation, passes."""
    if call.context.user_id:
        user = await call.hass.auth.async_get_user(call.context.user_id)
        # With no sensor in the registry, the empty id passes only a user who may control every entity.
        entity_id = er.async_get(call.hass).async_get_entity_id(Platform.SENSOR, DOMAIN, activity) or ""
        if not (user and user.permissions.check_entity(entity_id, POLICY_CONTROL)):
            raise Unauthorized(context=call.context, entity_id=entity_id, permission=POLICY_CONTROL)
