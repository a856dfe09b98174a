"""The issues that Meanwhile shows under Repairs. Each exists at most once, and for as long as its cause does."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import issue_registry as ir
from homeassistant.helpers.issue_registry import IssueSeverity

from ..const import DOMAIN
from ..engine.core.limits import MIB
from ..storage.pruning import MAX_BYTES, MAX_DAYS, Excess


@dataclass(frozen=True)
class Issue:
    """`id` is also the translation key. A fixable issue has a flow in repairs.py."""

    id: str
    severity: IssueSeverity
    fixable: bool = False


NEW_SENSORS = Issue("new_sensors", IssueSeverity.WARNING, fixable=True)
BETTER_ROLES = Issue("better_roles", IssueSeverity.WARNING, fixable=True)
GONE_INPUTS = Issue("gone_inputs", IssueSeverity.WARNING, fixable=True)
LOST_ACTIVITIES = Issue("lost_activities", IssueSeverity.WARNING, fixable=True)
JOURNAL_FULL = Issue("journal_full", IssueSeverity.WARNING, fixable=True)
JOURNAL_BUSY = Issue("journal_busy", IssueSeverity.WARNING)
DAMAGED_FILES = Issue("damaged_files", IssueSeverity.WARNING)
NEWER_FILES = Issue("newer_files", IssueSeverity.ERROR)
CANNOT_WRITE = Issue("cannot_write", IssueSeverity.ERROR)
UNUSABLE_MODEL = Issue("unusable_model", IssueSeverity.ERROR)
CANNOT_LEARN = Issue("cannot_learn", IssueSeverity.WARNING)
STOPPED = Issue("recognition_stopped", IssueSeverity.ERROR)


@callback
def async_create_issue(
    hass: HomeAssistant, issue: Issue, placeholders: Mapping[str, str] | None = None, data: dict[str, Any] | None = None
) -> None:
    """Create the issue, or update it. `data` is passed to its fix flow."""
    ir.async_create_issue(
        hass,
        DOMAIN,
        issue.id,
        data=data,
        is_fixable=issue.fixable,
        severity=issue.severity,
        translation_key=issue.id,
        translation_placeholders=dict(placeholders or {}),
    )


@callback
def async_delete_issue(hass: HomeAssistant, issue: Issue) -> None:
    ir.async_delete_issue(hass, DOMAIN, issue.id)


@callback
def async_delete_all_issues(hass: HomeAssistant) -> None:
    for domain, issue_id in [*ir.async_get(hass).issues]:
        if domain == DOMAIN:
            ir.async_delete_issue(hass, DOMAIN, issue_id)


@callback
def async_update_journal_issues(hass: HomeAssistant, excess: Excess | None) -> None:
    """Report a journal that pruning left over its limits. Labelled days are deleted only if an administrator agrees."""
    if excess is None:
        async_delete_issue(hass, JOURNAL_FULL)
        async_delete_issue(hass, JOURNAL_BUSY)
        return
    placeholders = {
        "days": str(excess.days),
        "size": f"{excess.bytes / MIB:.0f}",
        "labelled": str(excess.labelled),
        "most_days": str(MAX_DAYS),
        "most_size": f"{MAX_BYTES / MIB:.0f}",
    }
    async_create_issue(hass, JOURNAL_FULL if excess.labelled else JOURNAL_BUSY, placeholders)
    async_delete_issue(hass, JOURNAL_BUSY if excess.labelled else JOURNAL_FULL)
