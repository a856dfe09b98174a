"""Where the integration keeps its files. HACS replaces the integration's own folder on every update."""

import shutil
from pathlib import Path
from typing import Any

from homeassistant.core import HomeAssistant
from homeassistant.helpers.storage import Store

from . import migrations
from .const import DOMAIN
from .engine.migrations import migrated

BOOKMARK = f"{DOMAIN}.bookmark"


class _BookmarkStore(Store[dict[str, Any]]):
    async def _async_migrate_func(
        self, old_major_version: int, old_minor_version: int, old_data: Any
    ) -> dict[str, Any]:
        return migrated(dict(old_data), old_major_version, migrations.BOOKMARK)


def folder(hass: HomeAssistant) -> Path:
    return Path(hass.config.path(DOMAIN))


def bookmark_store(hass: HomeAssistant) -> Store[dict[str, Any]]:
    """Where recognition had got to, for after a restart."""
    return _BookmarkStore(hass, 1 + len(migrations.BOOKMARK), BOOKMARK, private=True, serialize_in_event_loop=False)


def timeline_path(hass: HomeAssistant) -> Path:
    return folder(hass) / "timeline.db"


def journal_path(hass: HomeAssistant) -> Path:
    return folder(hass) / "journal.db"


def labels_path(hass: HomeAssistant) -> Path:
    return folder(hass) / "labels.db"


def wishes_path(hass: HomeAssistant) -> Path:
    return folder(hass) / "wishes.json"


def models_folder(hass: HomeAssistant) -> Path:
    return folder(hass) / "models"


async def async_erase(hass: HomeAssistant) -> None:
    await bookmark_store(hass).async_remove()
    if await hass.async_add_executor_job(folder(hass).exists):
        await hass.async_add_executor_job(shutil.rmtree, folder(hass))
