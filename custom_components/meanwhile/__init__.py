"""Meanwhile: what people are doing, from the home's sensors."""

from functools import partial

from homeassistant.const import Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.typing import ConfigType

from . import api
from .config import removal
from .config.entry import async_resolve_entry
from .const import DOMAIN
from .engine.core.migrations import migrated
from .runtime.coordinator import Coordinator
from .runtime.data import MeanwhileConfigEntry, MeanwhileData
from .runtime.input_monitor import InputMonitor
from .runtime.learning.learner import Learner
from .runtime.live_state import SIGNAL_ACTIVITIES, LiveState
from .runtime.lost_activities import async_update_lost_issue
from .runtime.old_reviews import async_complete_reviews
from .runtime.recording.journal_writer import JournalWriter
from .runtime.recording.listener import AutomationContexts
from .runtime.replays import Replays
from .runtime.storage_monitor import StorageMonitor
from .services import async_setup_services
from .storage import migrations
from .storage.journal import Journal
from .storage.labels import LabelStore
from .storage.paths import journal_path, timeline_path
from .storage.timeline import Timeline

PLATFORMS = [Platform.BINARY_SENSOR, Platform.CALENDAR, Platform.EVENT, Platform.SENSOR]
CONFIG_SCHEMA = cv.config_entry_only_config_schema(DOMAIN)


async def async_setup(hass: HomeAssistant, config: ConfigType) -> bool:
    async_setup_services(hass)
    await api.async_setup_api(hass)
    return True


async def async_setup_entry(hass: HomeAssistant, entry: MeanwhileConfigEntry) -> bool:
    live = LiveState(hass, await async_resolve_entry(hass, entry))
    journal, timeline = Journal(journal_path(hass)), Timeline(timeline_path(hass))
    labels = LabelStore(hass, lambda: live.names)
    journal_writer = JournalWriter(hass, journal, labels, AutomationContexts(hass, entry))
    learner = Learner(hass, entry, live.resolved, journal, journal_writer, labels)
    coordinator = Coordinator(hass, entry, live, journal_writer, timeline, learner)
    replays = Replays(hass, journal, journal_writer)
    entry.runtime_data = MeanwhileData(journal, labels, timeline, journal_writer, replays, live, learner, coordinator)
    StorageMonitor(hass, entry, [journal.database, timeline.database], labels.databases).async_watch()
    await coordinator.async_restore()
    await async_complete_reviews(hass, entry)
    await hass.config_entries.async_forward_entry_setups(entry, PLATFORMS)
    # Connected after the platforms, so that a deleted activity's entities are gone when the issue is updated.
    entry.async_on_unload(
        async_dispatcher_connect(hass, SIGNAL_ACTIVITIES, partial(async_update_lost_issue, hass, entry))
    )
    async_update_lost_issue(hass, entry)
    coordinator.async_start()
    InputMonitor(hass, entry).async_watch()
    await api.async_register_frontend(hass)
    entry.async_on_unload(entry.add_update_listener(_async_entry_changed))
    return True


async def async_migrate_entry(hass: HomeAssistant, entry: MeanwhileConfigEntry) -> bool:
    """Migrate minor versions. Home Assistant itself refuses an entry of a later major version."""
    if entry.minor_version < (version := 1 + len(migrations.ENTRY)):
        stored = migrated(
            {"data": dict(entry.data), "options": dict(entry.options)}, entry.minor_version, migrations.ENTRY
        )
        hass.config_entries.async_update_entry(
            entry, data=stored["data"], options=stored["options"], minor_version=version
        )
    return True


async def _async_entry_changed(hass: HomeAssistant, entry: MeanwhileConfigEntry) -> None:
    # No reload: that would make the event entities unavailable for a moment, which triggers automations.
    await entry.runtime_data.coordinator.async_apply_entry()


async def async_unload_entry(hass: HomeAssistant, entry: MeanwhileConfigEntry) -> bool:
    if entry.disabled_by:
        api.async_remove_frontend(hass)
    await entry.runtime_data.coordinator.async_stop()
    return await hass.config_entries.async_unload_platforms(entry, PLATFORMS)


async def async_remove_entry(hass: HomeAssistant, entry: MeanwhileConfigEntry) -> None:
    api.async_remove_frontend(hass)
    await removal.async_remove(hass, entry)
