"""Tells the household, under Repairs, of trouble: once for each cause, and while it lasts."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import issue_registry as ir
from homeassistant.helpers.event import async_track_time_interval
from homeassistant.util import dt as dt_util

from .const import DOMAIN
from .damaged import DAMAGED, files_set_aside
from .database import Database
from .engine.limits import MIB
from .pruning import KEPT_BYTES, KEPT_DAYS, Excess
from .schema import NewerError
from .storage import folder

CANNOT_WRITE, NEWER_FILES, DAMAGED_FILES = "cannot_write", "newer_files", "damaged_files"
JOURNAL_FULL, JOURNAL_BUSY = "journal_full", "journal_busy"
STOPPED = "recognition_stopped"
_TOLD_FOR = timedelta(days=7)


@callback
def async_tell(
    hass: HomeAssistant,
    issue: str,
    words: Mapping[str, str] | None,
    *,
    fixable: bool = False,
    data: dict[str, Any] | None = None,
) -> None:
    """Raises a repair with these placeholders, or with none clears it."""
    if words is None:
        ir.async_delete_issue(hass, DOMAIN, issue)
        return
    ir.async_create_issue(
        hass,
        DOMAIN,
        issue,
        data=data,
        is_fixable=fixable,
        severity=ir.IssueSeverity.WARNING
        if fixable or issue in (DAMAGED_FILES, JOURNAL_BUSY)
        else ir.IssueSeverity.ERROR,
        translation_key=issue,
        translation_placeholders=dict(words),
    )


@callback
def async_tell_of_excess(hass: HomeAssistant, excess: Excess | None) -> None:
    """Labelled days go only with an administrator's consent, so the journal is past its limits until then."""
    words = excess and {
        "days": str(excess.days),
        "size": f"{excess.bytes / MIB:.0f}",
        "labelled": str(excess.labelled),
        "most_days": str(KEPT_DAYS),
        "most_size": f"{KEPT_BYTES / MIB:.0f}",
    }
    async_tell(hass, JOURNAL_FULL, words if excess and excess.labelled else None, fixable=True)
    async_tell(hass, JOURNAL_BUSY, words if excess and not excess.labelled else None)


class Health:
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
        async_tell(hass, DAMAGED_FILES, {"files": _listed(damaged), "folder": str(home / DAMAGED)} if damaged else None)
        newer = [database.path for database in self._databases if isinstance(database.failure, NewerError)]
        async_tell(hass, NEWER_FILES, {"files": _listed(newer), "folder": str(home)} if newer else None)
        failures = (database.failure for database in self._recording if database.path not in newer)
        failure = next(filter(None, failures), None)
        async_tell(hass, CANNOT_WRITE, {"cause": str(failure), "folder": str(home)} if failure else None)


def _lately_set_aside(home: Path) -> list[Path]:
    """Their folders' names begin with the date."""
    since = f"{dt_util.now() - _TOLD_FOR:%Y-%m-%d}"
    return [path for path in files_set_aside(home, "*.db") if path.parent.name[: len(since)] > since]


def _listed(paths: Sequence[Path]) -> str:
    return ", ".join(sorted({path.name for path in paths}))
