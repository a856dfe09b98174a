"""Where the integration keeps its files. HACS replaces the integration's own folder on every update."""

import hashlib
import shutil
from pathlib import Path
from typing import Any

from homeassistant.core import HomeAssistant
from homeassistant.helpers.storage import Store
from homeassistant.util.file import write_utf8_file_atomic

from .const import DOMAIN
from .engine.model_file import Model


def folder(hass: HomeAssistant) -> Path:
    return Path(hass.config.path(DOMAIN))


def bookmark_store(hass: HomeAssistant) -> Store[dict[str, Any]]:
    """Where recognition had got to, for after a restart."""
    return Store(hass, 1, f"{DOMAIN}.bookmark", private=True, serialize_in_event_loop=False)


def timeline_path(hass: HomeAssistant) -> Path:
    return folder(hass) / "timeline.db"


def journal_path(hass: HomeAssistant) -> Path:
    return folder(hass) / "journal.db"


def model_path(hass: HomeAssistant, name: str) -> Path:
    return folder(hass) / "models" / name


def keep_model(hass: HomeAssistant, model: Model) -> str:
    """Named after its content, so that a model in use is never overwritten by another."""
    path = model_path(hass, f"{hashlib.sha256(model.content).hexdigest()[:16]}.meanwhile")
    path.parent.mkdir(parents=True, exist_ok=True)
    write_utf8_file_atomic(str(path), model.content, private=True, mode="wb")
    return path.name


def newest_model(hass: HomeAssistant) -> Path | None:
    return max(model_path(hass, "").glob("*.meanwhile"), key=lambda path: path.stat().st_mtime, default=None)


async def async_erase(hass: HomeAssistant) -> None:
    await bookmark_store(hass).async_remove()
    if await hass.async_add_executor_job(folder(hass).exists):
        await hass.async_add_executor_job(shutil.rmtree, folder(hass))
