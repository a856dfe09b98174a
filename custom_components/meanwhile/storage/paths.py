"""The paths of the stored files. They lie outside the integration's folder, which HACS replaces on every update."""

from pathlib import Path

from homeassistant.core import HomeAssistant

from ..const import DOMAIN


def storage_folder(hass: HomeAssistant) -> Path:
    return Path(hass.config.path(DOMAIN))


def timeline_path(hass: HomeAssistant) -> Path:
    return storage_folder(hass) / "timeline.db"


def journal_path(hass: HomeAssistant) -> Path:
    return storage_folder(hass) / "journal.db"


def labels_path(hass: HomeAssistant) -> Path:
    return storage_folder(hass) / "labels.db"


def overrides_path(hass: HomeAssistant) -> Path:
    return storage_folder(hass) / "wishes.json"


def learned_path(hass: HomeAssistant) -> Path:
    return storage_folder(hass) / "learned.json.gz"


def cache_folder(hass: HomeAssistant) -> Path:
    return Path(hass.config.cache_path(DOMAIN))


def models_folder(hass: HomeAssistant) -> Path:
    return storage_folder(hass) / "models"
