"""The reviews of release 0.1.0 do not say which activities were shown. This gives each those that it can have seen."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant
from homeassistant.exceptions import HomeAssistantError
from homeassistant.util.ulid import ulid_to_bytes

from ..const import CONF_ACTIVITY
from ..engine.core.activities import REVIEWED, id_for
from ..engine.core.known_activities import PRIVATE_ACTIVITIES, STARTER_ACTIVITIES
from ..engine.core.times import NEVER
from ..engine.learning.labels import Label, Source
from ..storage.database import FAILURES
from .data import MeanwhileConfigEntry


async def async_complete_reviews(hass: HomeAssistant, entry: MeanwhileConfigEntry) -> None:
    store, since = entry.runtime_data.labels, _existing_since(entry, entry.runtime_data.resolved.manifest.outputs)
    with suppress(HomeAssistantError, *FAILURES):  # the store tells of that, and the next start tries again
        if await hass.async_add_executor_job(store.has_old_reviews):
            await store.async_edit((-NEVER, NEVER), lambda labels: completed(labels, since))


def _existing_since(entry: ConfigEntry, outputs: Collection[str | None]) -> dict[str, float]:
    """By activity, the time from which the panel is known to have had a lane for it."""
    since = dict.fromkeys((key for key in STARTER_ACTIVITIES if key in outputs), 0.0)
    for subentry in entry.subentries.values():
        activity, added = id_for(subentry.data[CONF_ACTIVITY]), _made_at(subentry.subentry_id)
        since[activity] = min(since.get(activity, added), added)
    return {activity: time for activity, time in since.items() if activity not in PRIVATE_ACTIVITIES}


def completed(labels: Sequence[Label], since: Mapping[str, float]) -> list[Label]:
    """`labels` are in the order in which they were written."""
    seen, result = set[str](), []
    for label in labels:
        if label.activity == REVIEWED and label.covers is None:
            inside = (one for one in labels if _was_shown(one) and one.start < label.end and one.end > label.start)
            covers = seen | {one.activity for one in inside} | {key for key, time in since.items() if time <= label.end}
            # The calendar took reviews of the future, for which nobody could vouch.
            end = min(label.end, _made_at(label.id)) if label.source is Source.CALENDAR else label.end
            result.append(replace(label, end=end, covers=(*sorted(covers),)))
        else:
            result.append(label)
            if _was_shown(label):
                seen.add(label.activity)
    return [label for label in result if label.end > label.start]


def _was_shown(label: Label) -> bool:
    """Only the panel needs a lane to make a label in, so no other source tells that a private activity was shown."""
    return label.activity != REVIEWED and (label.source is Source.PANEL or label.activity not in PRIVATE_ACTIVITIES)


def _made_at(ulid: str) -> float:
    """A ULID begins with its time in milliseconds."""
    with suppress(ValueError):
        return int.from_bytes(ulid_to_bytes(ulid)[:6]) / 1000
    return NEVER
