"""The corrected timeline as every user may see it, in the timeline calendar and on the card."""

from collections.abc import Sequence
from typing import NamedTuple

from homeassistant.core import HomeAssistant
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers.recorder import DATA_INSTANCE, get_instance

from .const import CONF_CALENDAR_DAYS, DOMAIN, RECORDER_DAYS
from .database import FAILURES
from .engine.activities import REVIEWED, default_max_pause
from .engine.corrected import CorrectedEpisode, corrected
from .engine.episodes import Event
from .engine.features import DAY
from .engine.labels import Truth
from .engine.timeline import spans_of
from .household import MeanwhileConfigEntry
from .labels import label_range
from .listener import now
from .private import shown


class ShownTimeline(NamedTuple):
    """`events` are those of the guesses, which know areas and what interrupted what."""

    episodes: Sequence[CorrectedEpisode]
    events: Sequence[Event]


def recorder_days(hass: HomeAssistant) -> int:
    return get_instance(hass).keep_days if DATA_INSTANCE in hass.data else RECORDER_DAYS


async def async_shown_timeline(
    hass: HomeAssistant, entry: MeanwhileConfigEntry, start: float, end: float
) -> ShownTimeline:
    """The episodes that reach into this period."""
    household, present = entry.runtime_data, now()
    # Unless an administrator chose otherwise, no more than the recorder shows of the entities anyway.
    earliest = present - entry.options.get(CONF_CALENDAR_DAYS, recorder_days(hass)) * DAY
    if (start := max(start, earliest)) >= end:
        return ShownTimeline([], [])
    try:
        events = await household.async_settled(start - DAY, end + DAY)
    except FAILURES as error:
        raise HomeAssistantError(
            translation_domain=DOMAIN, translation_key="no_timeline", translation_placeholders={"cause": str(error)}
        ) from error
    guesses = await hass.async_add_executor_job(spans_of, events, present)
    labels, known = await household.labels.async_between(*label_range(guesses, (start, end))), household.activities
    activities = shown(hass, sorted({one.activity for one in guesses} | {one.activity for one in labels} - {REVIEWED}))
    max_pauses = {key: known[key].max_pause if key in known else default_max_pause(key) for key in activities}
    episodes = await hass.async_add_executor_job(
        lambda: corrected(guesses, Truth(labels), max_pauses, (earliest, present))
    )
    return ShownTimeline([one for one in episodes if one.start < end and one.end > start], events)
