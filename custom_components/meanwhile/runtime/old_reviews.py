"""Migrates the reviews of release 0.1.0, which lack `covers`. Each gets the activities that its user can have seen."""

from collections.abc import Mapping, Sequence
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
from ..engine.model.manifest import Manifest
from ..storage.database import STORAGE_ERRORS
from .data import MeanwhileConfigEntry


async def async_complete_reviews(hass: HomeAssistant, entry: MeanwhileConfigEntry) -> None:
    data = entry.runtime_data
    store, shown_since = data.labels, _shown_since(entry, data.resolved.manifest)
    with suppress(HomeAssistantError, *STORAGE_ERRORS):  # the database logs the error, and the next start tries again
        if await hass.async_add_executor_job(store.has_old_reviews):
            await store.async_edit((-NEVER, NEVER), lambda labels: with_covers(labels, shown_since))


def _shown_since(entry: ConfigEntry, manifest: Manifest) -> dict[str, float]:
    """By activity, the time since which the panel has certainly had a lane for the activity."""
    since = dict.fromkeys((key for key in STARTER_ACTIVITIES if key in manifest.outputs), 0.0)
    for subentry in entry.subentries.values():
        activity, added = id_for(subentry.data[CONF_ACTIVITY]), _created_at(subentry.subentry_id)
        since[activity] = min(since.get(activity, added), added)
    return {activity: time for activity, time in since.items() if activity not in PRIVATE_ACTIVITIES}


def with_covers(labels: Sequence[Label], shown_since: Mapping[str, float]) -> list[Label]:
    """Fill in `covers` for each review that lacks it. `labels` are in the order in which they were written."""
    labelled_earlier, result = set[str](), []
    for label in labels:
        if label.activity == REVIEWED and label.covers is None:
            overlapping = (other for other in labels if other.start < label.end and other.end > label.start)
            labelled_within = {other.activity for other in overlapping if _was_shown(other)}
            with_lane = {activity for activity, time in shown_since.items() if time <= label.end}
            covers = labelled_earlier | labelled_within | with_lane
            # That release's calendar accepted reviews of the future. Cut those off at the time they were made.
            end = min(label.end, _created_at(label.id)) if label.source is Source.CALENDAR else label.end
            result.append(replace(label, end=end, covers=(*sorted(covers),)))
        else:
            result.append(label)
            if _was_shown(label):
                labelled_earlier.add(label.activity)
    return [label for label in result if label.end > label.start]


def _was_shown(label: Label) -> bool:
    """Whether the label proves that the panel showed its activity.

    For a private activity, only a label from the panel does: the other sources work without a lane.
    """
    return label.activity != REVIEWED and (label.source is Source.PANEL or label.activity not in PRIVATE_ACTIVITIES)


def _created_at(ulid: str) -> float:
    """A ULID begins with its creation time in milliseconds. Any other id gives NEVER."""
    with suppress(ValueError):
        return int.from_bytes(ulid_to_bytes(ulid)[:6]) / 1000
    return NEVER
