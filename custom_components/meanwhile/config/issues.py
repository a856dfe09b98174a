"""Tells the household, under Repairs, of trouble: once for each cause, and while it lasts."""

from collections.abc import Mapping
from typing import Any

from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import issue_registry as ir

from ..const import DOMAIN
from ..engine.core.limits import MIB
from ..storage.pruning import KEPT_BYTES, KEPT_DAYS, Excess

CANNOT_WRITE, NEWER_FILES, DAMAGED_FILES = "cannot_write", "newer_files", "damaged_files"
JOURNAL_FULL, JOURNAL_BUSY = "journal_full", "journal_busy"
STOPPED = "recognition_stopped"


@callback
def async_set_issue(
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
def async_update_journal_issues(hass: HomeAssistant, excess: Excess | None) -> None:
    """Labelled days go only with an administrator's consent, so the journal is past its limits until then."""
    words = excess and {
        "days": str(excess.days),
        "size": f"{excess.bytes / MIB:.0f}",
        "labelled": str(excess.labelled),
        "most_days": str(KEPT_DAYS),
        "most_size": f"{KEPT_BYTES / MIB:.0f}",
    }
    async_set_issue(hass, JOURNAL_FULL, words if excess and excess.labelled else None, fixable=True)
    async_set_issue(hass, JOURNAL_BUSY, words if excess and not excess.labelled else None)
