"""Raises repairs for databases that are damaged, come from a newer release, or cannot be written."""

import asyncio
from collections.abc import Sequence
from datetime import datetime, timedelta
from pathlib import Path

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.event import async_track_time_interval
from homeassistant.util import dt as dt_util

from ..config.issues import CANNOT_WRITE, DAMAGED_FILES, NEWER_FILES, Issue, async_create_issue, async_delete_issue
from ..storage.database import Database
from ..storage.paths import storage_folder
from ..storage.quarantine import quarantine_folder, quarantined_after
from ..storage.schema import NewerSchemaError

_CHECK_INTERVAL = timedelta(hours=1)
_DAMAGE_REPAIR_LASTS = timedelta(days=7)


class StorageMonitor:
    """Checks the databases every hour, and whenever the status of a database changes.

    A failed write raises a repair only for the `background` databases. A user who writes to the `interactive`
    databases gets the error directly.
    """

    def __init__(
        self, hass: HomeAssistant, entry: ConfigEntry, background: Sequence[Database], interactive: Sequence[Database]
    ) -> None:
        self._hass = hass
        self._entry = entry
        self._background = background
        self._databases = [*background, *interactive]
        self._watching = False
        self._lock = asyncio.Lock()  # or a slow check could undo what a later one found

    @callback
    def async_watch(self) -> None:
        self._watching = True
        for database in self._databases:
            database.on_status_change = lambda: self._hass.add_job(self._schedule_check)
        self._entry.async_on_unload(async_track_time_interval(self._hass, self._schedule_check, _CHECK_INTERVAL))
        self._entry.async_on_unload(self._stop)
        self._schedule_check()

    @callback
    def _stop(self) -> None:
        self._watching = False

    @callback
    def _schedule_check(self, _now: datetime | None = None) -> None:
        if self._watching:
            self._entry.async_create_background_task(self._hass, self._check(), "check the files")

    async def _check(self) -> None:
        hass, root = self._hass, storage_folder(self._hass)
        # Damage is read from the quarantine folder, which survives a crash. The issue registry may not.
        since = dt_util.now().date() - _DAMAGE_REPAIR_LASTS
        async with self._lock:
            damaged = await hass.async_add_executor_job(quarantined_after, root, "*.db", since)
        self._report_files(DAMAGED_FILES, damaged, quarantine_folder(root))
        newer = [database.path for database in self._databases if isinstance(database.failure, NewerSchemaError)]
        self._report_files(NEWER_FILES, newer, root)
        failures = (database.failure for database in self._background if database.path not in newer)
        if failure := next(filter(None, failures), None):
            async_create_issue(hass, CANNOT_WRITE, {"cause": str(failure), "folder": str(root)})
        else:
            async_delete_issue(hass, CANNOT_WRITE)

    def _report_files(self, issue: Issue, files: Sequence[Path], folder: Path) -> None:
        if files:
            names = ", ".join(sorted({path.name for path in files}))
            async_create_issue(self._hass, issue, {"files": names, "folder": str(folder)})
        else:
            async_delete_issue(self._hass, issue)
