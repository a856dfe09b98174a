"""What stays when the integration is removed: all that the household taught it. Adding it again finds that."""

import json
from contextlib import suppress
from typing import Any

from homeassistant.components import persistent_notification
from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant
from homeassistant.helpers import issue_registry as ir
from homeassistant.helpers.translation import async_get_translations
from homeassistant.util.file import WriteError, write_utf8_file_atomic

from . import migrations, shelf
from .const import CONF_MODEL, DOMAIN, LOGGER
from .damaged import delete_set_aside, set_aside
from .database import FAILURES
from .engine.migrations import migrated
from .journal import Journal
from .labels import LabelStore
from .storage import BOOKMARK, bookmark_store, folder, journal_path, timeline_path, wishes_path


async def async_remove(hass: HomeAssistant, entry: ConfigEntry) -> None:
    for domain, issue in [*ir.async_get(hass).issues]:
        if domain == DOMAIN:
            ir.async_delete_issue(hass, DOMAIN, issue)
    await bookmark_store(hass).async_remove()
    if await hass.async_add_executor_job(_keep_only_teaching, hass, entry):
        texts = await async_get_translations(hass, hass.config.language, "exceptions", [DOMAIN])
        message = texts[f"component.{DOMAIN}.exceptions.removed.message"].format(folder=folder(hass))
        persistent_notification.async_create(hass, message, "Meanwhile", f"{DOMAIN}_removed")


def keep_wishes(hass: HomeAssistant, entry: ConfigEntry) -> None:
    """Its pauses, sure signs and added activities. Blocks."""
    if entry.options or entry.subentries:
        subentries = [_subentry(one.as_dict()) for one in entry.subentries.values()]
        kept = {"version": 1 + len(migrations.WISHES), "options": dict(entry.options), "subentries": subentries}
        folder(hass).mkdir(exist_ok=True)
        write_utf8_file_atomic(str(wishes_path(hass)), json.dumps(kept, indent=1), private=True)
    elif kept_wishes(hass):
        wishes_path(hass).unlink()


def kept_wishes(hass: HomeAssistant) -> dict[str, Any]:
    """The `options` and `subentries` of the entry that was removed. Blocks."""
    path = wishes_path(hass)
    try:
        kept = json.loads(path.read_bytes())
        if kept["version"] <= 1 + len(migrations.WISHES):
            kept = migrated(kept, kept["version"], migrations.WISHES)
            return {"options": dict(kept["options"]), "subentries": [_subentry(one) for one in kept["subentries"]]}
        LOGGER.warning("%s was written by a newer release of Meanwhile, and is not used", path)
    except FileNotFoundError:
        pass
    except (OSError, ValueError, LookupError, TypeError) as error:
        with suppress(OSError):
            set_aside(path, folder(hass), error)
    return {}


def _subentry(fields: Any) -> dict[str, Any]:
    return {key: fields[key] for key in ("subentry_type", "title", "data", "unique_id")}


def _keep_only_teaching(hass: HomeAssistant, entry: ConfigEntry) -> bool:
    """Gives whether anything is left."""
    for path in folder(hass).glob(f"{timeline_path(hass).name}*"):
        path.unlink()
    try:
        _keep_journal_under_labels(hass)
    except FAILURES as error:
        LOGGER.error("The journal is left whole, because what lies under labels cannot be told: %s", error)
    for name in (journal_path(hass).name, timeline_path(hass).name, BOOKMARK):
        delete_set_aside(folder(hass), name)
    if CONF_MODEL in entry.data:
        shelf.make_latest(hass, entry.data[CONF_MODEL])
    with suppress(WriteError):  # which is logged
        keep_wishes(hass, entry)
    return any(folder(hass).glob("*"))


def _keep_journal_under_labels(hass: HomeAssistant) -> None:
    labels = LabelStore(hass)
    labels.twins.check()
    Journal(journal_path(hass)).keep_only(labels.periods_by_people())
    labels.twins.spare.path.unlink(missing_ok=True)  # it is made again when it is needed
