"""Meanwhile: what people are doing, from the home's sensors."""

from functools import partial

from homeassistant.const import Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.typing import ConfigType

from . import migrations, panel, removal
from .const import DOMAIN
from .engine.migrations import migrated
from .health import Health
from .household import SIGNAL_ACTIVITIES, Household, MeanwhileConfigEntry
from .lookout import Lookout
from .lost_activities import async_tell_of_lost
from .old_reviews import async_complete_reviews
from .services import async_setup_services
from .settings import async_load_setup

PLATFORMS = [Platform.BINARY_SENSOR, Platform.CALENDAR, Platform.EVENT, Platform.SENSOR]
CONFIG_SCHEMA = cv.config_entry_only_config_schema(DOMAIN)


async def async_setup(hass: HomeAssistant, config: ConfigType) -> bool:
    async_setup_services(hass)
    await panel.async_serve(hass)
    return True


async def async_setup_entry(hass: HomeAssistant, entry: MeanwhileConfigEntry) -> bool:
    entry.runtime_data = household = Household(hass, entry, await async_load_setup(hass, entry))
    recording, labels = [household.diary.journal.database, household.timeline.database], household.labels.twins
    Health(hass, entry, recording, [labels.main, labels.spare]).async_watch()
    await household.async_restore()
    await async_complete_reviews(hass, entry)
    await hass.config_entries.async_forward_entry_setups(entry, PLATFORMS)
    # After the platforms have connected, so that the entities of a deleted activity are gone by then.
    entry.async_on_unload(async_dispatcher_connect(hass, SIGNAL_ACTIVITIES, partial(async_tell_of_lost, hass, entry)))
    async_tell_of_lost(hass, entry)
    household.async_begin()
    Lookout(hass, entry).async_watch()
    await panel.async_show(hass, entry)
    entry.async_on_unload(entry.add_update_listener(_async_entry_changed))
    return True


async def async_migrate_entry(hass: HomeAssistant, entry: MeanwhileConfigEntry) -> bool:
    """Home Assistant itself refuses an entry of a later major version."""
    if entry.minor_version < (version := 1 + len(migrations.ENTRY)):
        stored = migrated(
            {"data": dict(entry.data), "options": dict(entry.options)}, entry.minor_version, migrations.ENTRY
        )
        hass.config_entries.async_update_entry(
            entry, data=stored["data"], options=stored["options"], minor_version=version
        )
    return True


async def _async_entry_changed(hass: HomeAssistant, entry: MeanwhileConfigEntry) -> None:
    # A reload would take the event entities through `unavailable`, which fires automations.
    await entry.runtime_data.async_follow_entry()


async def async_unload_entry(hass: HomeAssistant, entry: MeanwhileConfigEntry) -> bool:
    await entry.runtime_data.async_finish()
    return await hass.config_entries.async_unload_platforms(entry, PLATFORMS)


async def async_remove_entry(hass: HomeAssistant, entry: MeanwhileConfigEntry) -> None:
    await removal.async_remove(hass, entry)
