"""Raises repairs for files that are damaged, newer or cannot be written."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from pathlib import Path

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.event import async_track_time_interval
from homeassistant.util import dt as dt_util

from ..config.issues import CANNOT_WRITE, DAMAGED_FILES, NEWER_FILES, async_set_issue
from ..storage.database import Database
from ..storage.paths import folder
from ..storage.quarantine import DAMAGED, quarantined_files
from ..storage.schema import NewerError

_TOLD_FOR = timedelta(days=7)


class StorageMonitor:
    """`recording` are the databases that are written unasked. Whoever writes to `others` is told of a failure."""

    def __init__(
        self, hass: HomeAssistant, entry: ConfigEntry, recording: Sequence[Database], others: Sequence[Database]
    ) -> None:
        self._hass = hass
        self._entry = entry
        self._recording = recording
        self._databases = [*recording, *others]
        self._watching = False

    @callback
    def async_watch(self) -> None:
        self._watching = True
        for database in self._databases:
            database.watcher = lambda: self._hass.add_job(self._review_soon)
        self._entry.async_on_unload(async_track_time_interval(self._hass, self._review_soon, timedelta(hours=1)))
        self._entry.async_on_unload(self._stop)
        self._review_soon()

    @callback
    def _stop(self) -> None:
        self._watching = False

    @callback
    def _review_soon(self, _now: datetime | None = None) -> None:
        if self._watching:
            self._entry.async_create_background_task(self._hass, self._review(), "review the files")

    async def _review(self) -> None:
        hass, home = self._hass, folder(self._hass)
        # What was set aside is told from the disk, which outlasts a crash. The registry of repairs may not.
        damaged = await hass.async_add_executor_job(_lately_set_aside, home)
        async_set_issue(
            hass, DAMAGED_FILES, {"files": _listed(damaged), "folder": str(home / DAMAGED)} if damaged else None
        )
        newer = [database.path for database in self._databases if isinstance(database.failure, NewerError)]
        async_set_issue(hass, NEWER_FILES, {"files": _listed(newer), "folder": str(home)} if newer else None)
        failures = (database.failure for database in self._recording if database.path not in newer)
        failure = next(filter(None, failures), None)
        async_set_issue(hass, CANNOT_WRITE, {"cause": str(failure), "folder": str(home)} if failure else None)


def _lately_set_aside(home: Path) -> list[Path]:
    """Their folders' names begin with the date."""
    since = f"{dt_util.now() - _TOLD_FOR:%Y-%m-%d}"
    return [path for path in quarantined_files(home, "*.db") if path.parent.name[: len(since)] > since]


def _listed(paths: Sequence[Path]) -> str:
    return ", ".join(sorted({path.name for path in paths}))
