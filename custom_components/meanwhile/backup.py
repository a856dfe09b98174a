"""Keeps the database files consistent while a backup copies them. Writing continues during the backup."""

import sqlite3
from contextlib import suppress

from homeassistant.core import HomeAssistant
from homeassistant.util.hass_dict import HassKey

from .const import DOMAIN
from .storage.database import block_checkpoints
from .storage.paths import storage_folder

_CONNECTIONS: HassKey[list[sqlite3.Connection]] = HassKey(f"{DOMAIN}_backup")


async def async_pre_backup(hass: HomeAssistant) -> None:
    for entry in hass.config_entries.async_loaded_entries(DOMAIN):
        await entry.runtime_data.journal_writer.async_flush()
    connections = hass.data.setdefault(_CONNECTIONS, [])

    def block_all_checkpoints() -> None:
        for path in storage_folder(hass).glob("*.db"):
            with suppress(sqlite3.Error):  # a damaged file is copied as it is
                connections.append(block_checkpoints(path))

    await hass.async_add_executor_job(block_all_checkpoints)


async def async_post_backup(hass: HomeAssistant) -> None:
    for connection in hass.data.pop(_CONNECTIONS, []):
        await hass.async_add_executor_job(connection.close)
