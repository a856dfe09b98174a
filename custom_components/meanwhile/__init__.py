"""Meanwhile: what people are doing, from the home's sensors."""

from homeassistant.components import persistent_notification
from homeassistant.const import Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers import issue_registry as ir
from homeassistant.helpers.typing import ConfigType

from . import panel
from .const import DOMAIN, LOGGER
from .database import FAILURES
from .household import Household, MeanwhileConfigEntry
from .journal import Journal
from .labels import LabelStore
from .listener import now
from .newcomers import NEW_SENSORS, async_watch_for_newcomers
from .services import async_setup_services
from .settings import async_load_setup
from .storage import bookmark_store, folder, journal_path, timeline_path

PLATFORMS = [Platform.BINARY_SENSOR, Platform.CALENDAR, Platform.EVENT, Platform.SENSOR]
CONFIG_SCHEMA = cv.config_entry_only_config_schema(DOMAIN)


async def async_setup(hass: HomeAssistant, config: ConfigType) -> bool:
    async_setup_services(hass)
    await panel.async_serve(hass)
    return True


async def async_setup_entry(hass: HomeAssistant, entry: MeanwhileConfigEntry) -> bool:
    entry.runtime_data = household = Household(hass, entry, await async_load_setup(hass, entry))
    await household.async_restore()
    await hass.config_entries.async_forward_entry_setups(entry, PLATFORMS)
    household.async_begin()
    async_watch_for_newcomers(hass, entry)
    await panel.async_show(hass, entry)
    entry.async_on_unload(entry.add_update_listener(_async_entry_changed))
    return True


async def _async_entry_changed(hass: HomeAssistant, entry: MeanwhileConfigEntry) -> None:
    # A reload would take the event entities through `unavailable`, which fires automations.
    await entry.runtime_data.async_follow_entry()


async def async_unload_entry(hass: HomeAssistant, entry: MeanwhileConfigEntry) -> bool:
    await entry.runtime_data.async_finish()
    return await hass.config_entries.async_unload_platforms(entry, PLATFORMS)


async def async_remove_entry(hass: HomeAssistant, entry: MeanwhileConfigEntry) -> None:
    ir.async_delete_issue(hass, DOMAIN, NEW_SENSORS)
    await bookmark_store(hass).async_remove()
    if await hass.async_add_executor_job(_keep_only_teaching, hass):
        message = (
            f"Your labels, the journal under them and your models are kept in `{folder(hass)}`, and Meanwhile finds "
            "them if you add it again. To be rid of them, delete that folder."
        )
        persistent_notification.async_create(hass, message, "Meanwhile was removed", f"{DOMAIN}_removed")


def _keep_only_teaching(hass: HomeAssistant) -> bool:
    """Gives whether anything is left."""
    timeline_path(hass).unlink(missing_ok=True)
    try:
        Journal(journal_path(hass)).keep_only(LabelStore(hass).periods(), now())
    except FAILURES as error:
        LOGGER.error("The journal is left whole, because what lies under labels cannot be told: %s", error)
    return any(folder(hass).glob("*"))
