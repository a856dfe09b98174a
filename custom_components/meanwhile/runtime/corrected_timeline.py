"""The settled timeline, corrected by the labels. Every user may see it, in the timeline calendar and on the card."""

from collections.abc import Sequence
from typing import NamedTuple

from homeassistant.core import HomeAssistant
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers.recorder import DATA_INSTANCE, get_instance

from ..config.privacy import visible_activities
from ..const import CONF_CALENDAR_DAYS, DOMAIN, RECORDER_DAYS
from ..engine.core.activities import REVIEWED, default_max_pause
from ..engine.core.times import DAY
from ..engine.decoding.episodes import EpisodeEvent
from ..engine.decoding.timeline import spans_of
from ..engine.learning.corrected import CorrectedEpisode, corrected
from ..engine.learning.labels import GroundTruth
from ..storage.database import STORAGE_ERRORS
from ..storage.labels import label_range
from .clock import now
from .data import MeanwhileConfigEntry


class CorrectedTimeline(NamedTuple):
    """`events` are the uncorrected settled events. Only they have the areas and the causes of pauses."""

    episodes: Sequence[CorrectedEpisode]
    events: Sequence[EpisodeEvent]


def recorder_days(hass: HomeAssistant) -> int:
    """How many days the recorder keeps."""
    return get_instance(hass).keep_days if DATA_INSTANCE in hass.data else RECORDER_DAYS


async def async_corrected_timeline(
    hass: HomeAssistant, entry: MeanwhileConfigEntry, start: float, end: float
) -> CorrectedTimeline:
    """The episodes that overlap this period, without those of hidden activities."""
    data, present = entry.runtime_data, now()
    # By default, go back only as far as the recorder, whose history of the entities every user can see anyway.
    earliest = present - entry.options.get(CONF_CALENDAR_DAYS, recorder_days(hass)) * DAY
    if (start := max(start, earliest)) >= end:
        return CorrectedTimeline([], [])
    try:
        events = await data.coordinator.async_settled_events(start - DAY, end + DAY)
    except STORAGE_ERRORS as error:
        raise HomeAssistantError(
            translation_domain=DOMAIN, translation_key="no_timeline", translation_placeholders={"cause": str(error)}
        ) from error
    guesses = await hass.async_add_executor_job(spans_of, events, present)
    labels = await data.labels.async_between(*label_range(guesses, (start, end)))
    activities = {guess.activity for guess in guesses} | ({label.activity for label in labels} - {REVIEWED})
    current = data.activities
    max_pauses = {
        activity: current[activity].max_pause if activity in current else default_max_pause(activity)
        for activity in visible_activities(hass, sorted(activities))
    }
    episodes = await hass.async_add_executor_job(
        lambda: corrected(guesses, GroundTruth(labels), max_pauses, (earliest, present))
    )
    return CorrectedTimeline([episode for episode in episodes if episode.start < end and episode.end > start], events)
