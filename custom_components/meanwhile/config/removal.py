"""Removing the integration. What the household taught is kept on disk, and a new entry picks it up."""

import json
import shutil
from contextlib import suppress
from typing import Any

from homeassistant.components import persistent_notification
from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant
from homeassistant.helpers.translation import async_get_translations
from homeassistant.util.file import WriteError, write_utf8_file_atomic

from ..const import CONF_MODEL, DOMAIN, LOGGER
from ..engine.core.migrations import migrated
from ..storage import migrations, model_store
from ..storage.database import STORAGE_ERRORS
from ..storage.day_cache import DayCache
from ..storage.journal import Journal
from ..storage.labels import LabelStore
from ..storage.learned import delete_learned
from ..storage.paths import journal_path, overrides_path, storage_folder, timeline_path
from ..storage.quarantine import delete_quarantined, quarantine
from ..storage.snapshot import SNAPSHOT_KEY, SnapshotStore
from .issues import async_delete_all_issues

_OVERRIDES_VERSION = 1 + len(migrations.OVERRIDES)


async def async_remove(hass: HomeAssistant, entry: ConfigEntry) -> None:
    """Delete all but the labels, the journal under them, the models and the overrides, and say where those are."""
    async_delete_all_issues(hass)
    await SnapshotStore(hass).async_remove()
    if await hass.async_add_executor_job(_prune_folder, hass, entry):
        texts = await async_get_translations(hass, hass.config.language, "exceptions", [DOMAIN])
        message = texts[f"component.{DOMAIN}.exceptions.removed.message"].format(folder=storage_folder(hass))
        persistent_notification.async_create(hass, message, "Meanwhile", f"{DOMAIN}_removed")


async def async_erase(hass: HomeAssistant) -> None:
    """Delete every file, including labels and models."""
    await SnapshotStore(hass).async_remove()
    await hass.async_add_executor_job(DayCache(hass).delete)
    if await hass.async_add_executor_job(storage_folder(hass).exists):
        await hass.async_add_executor_job(shutil.rmtree, storage_folder(hass))


def save_overrides(hass: HomeAssistant, entry: ConfigEntry) -> None:
    """Save the entry's options, sure signs and added activities for the next entry. Blocks."""
    if entry.options or entry.subentries:
        subentries = [_subentry_data(subentry.as_dict()) for subentry in entry.subentries.values()]
        stored = {"version": _OVERRIDES_VERSION, "options": dict(entry.options), "subentries": subentries}
        storage_folder(hass).mkdir(exist_ok=True)
        write_utf8_file_atomic(str(overrides_path(hass)), json.dumps(stored, indent=1), private=True)
    elif load_overrides(hass):
        overrides_path(hass).unlink()


def load_overrides(hass: HomeAssistant) -> dict[str, Any]:
    """Return the `options` and `subentries` of the entry that was removed, or an empty dict. Blocks."""
    path = overrides_path(hass)
    try:
        stored = json.loads(path.read_bytes())
        if stored["version"] <= _OVERRIDES_VERSION:
            stored = migrated(stored, stored["version"], migrations.OVERRIDES)
            return {"options": dict(stored["options"]), "subentries": [*map(_subentry_data, stored["subentries"])]}
        LOGGER.warning("%s was written by a newer release of Meanwhile, and is not used", path)
    except FileNotFoundError:
        pass
    except (OSError, ValueError, LookupError, TypeError) as error:
        with suppress(OSError):
            quarantine(path, storage_folder(hass), error)
    return {}


def _subentry_data(fields: Any) -> dict[str, Any]:
    return {key: fields[key] for key in ("subentry_type", "title", "data", "unique_id")}


def _prune_folder(hass: HomeAssistant, entry: ConfigEntry) -> bool:
    """Return whether any file is left. Blocks."""
    for path in storage_folder(hass).glob(f"{timeline_path(hass).name}*"):
        path.unlink()
    delete_learned(hass)
    DayCache(hass).delete()
    try:
        _keep_journal_under_labels(hass)
    except STORAGE_ERRORS as error:
        LOGGER.error("The journal is left whole, because what lies under labels cannot be told: %s", error)
    for name in (journal_path(hass).name, timeline_path(hass).name, SNAPSHOT_KEY):
        delete_quarantined(storage_folder(hass), name)
    if CONF_MODEL in entry.data:
        model_store.mark_latest(hass, entry.data[CONF_MODEL])
    with suppress(WriteError):  # Home Assistant has logged it
        save_overrides(hass, entry)
    return any(storage_folder(hass).glob("*"))


def _keep_journal_under_labels(hass: HomeAssistant) -> None:
    labels = LabelStore(hass)
    labels.check_files()
    Journal(journal_path(hass)).keep_only_labelled(labels.periods_labelled_by_users())
    labels.delete_spare()  # the mirror copies it anew when it is next needed
