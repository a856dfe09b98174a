"""Keeps the databases consistent while Home Assistant copies them. Writing goes on meanwhile."""

import sqlite3
from contextlib import suppress

from homeassistant.core import HomeAssistant
from homeassistant.util.hass_dict import HassKey

from .const import DOMAIN
from .storage.database import hold_still
from .storage.paths import folder

_HELD: HassKey[list[sqlite3.Connection]] = HassKey(f"{DOMAIN}_backup")


async def async_pre_backup(hass: HomeAssistant) -> None:
    for entry in hass.config_entries.async_loaded_entries(DOMAIN):
        await entry.runtime_data.journal_writer.async_write()
    held = hass.data.setdefault(_HELD, [])

    def hold() -> None:
        for path in folder(hass).glob("*.db"):
            with suppress(sqlite3.Error):  # a damaged file is copied as it is
                held.append(hold_still(path))

    await hass.async_add_executor_job(hold)


async def async_post_backup(hass: HomeAssistant) -> None:
    for connection in hass.data.pop(_HELD, []):
        await hass.async_add_executor_job(connection.close)
