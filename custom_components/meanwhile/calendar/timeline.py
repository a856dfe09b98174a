"""The settled episodes as a calendar, corrected by the labels."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Mapping
from datetime import datetime

from homeassistant.components.calendar import CalendarEntity, CalendarEvent
from homeassistant.const import Platform
from homeassistant.core import HomeAssistant

from ..config.privacy import hidden
from ..engine.core.activities import name_for
from ..engine.decoding.episodes import EpisodeEvent, EventType, episode_id
from ..entity import MeanwhileEntity
from ..runtime.corrected_timeline import CorrectedTimeline, async_corrected_timeline
from ..runtime.data import MeanwhileConfigEntry
from ..storage.labels import SIGNAL_LABELS
from .events import local, timed_event


class TimelineCalendar(MeanwhileEntity, CalendarEntity):
    _attr_translation_key = "timeline"

    def __init__(self, entry: MeanwhileConfigEntry) -> None:
        super().__init__(entry.runtime_data, Platform.CALENDAR, "timeline")
        self._entry = entry

    @property
    def event(self) -> None:
        """It holds only the past."""

    async def async_added_to_hass(self) -> None:
        await super().async_added_to_hass()
        self._write_on(SIGNAL_LABELS)  # which has open calendars read again

    async def async_get_events(
        self, hass: HomeAssistant, start_date: datetime, end_date: datetime
    ) -> list[CalendarEvent]:
        timeline = await async_corrected_timeline(hass, self._entry, start_date.timestamp(), end_date.timestamp())
        return await hass.async_add_executor_job(_entries, timeline, self._data.names, hidden(hass))


def _entries(timeline: CorrectedTimeline, names: Mapping[str, str], left_out: Collection[str]) -> list[CalendarEvent]:
    """Areas, and the causes of pauses, are those of the guesses."""
    beginnings, causes = defaultdict[str, list[EpisodeEvent]](list), dict[tuple[str, float], str]()

    def name(activity: str) -> str:
        return names.get(activity) or name_for(activity)

    for event in sorted(timeline.events, key=lambda event: event.time):
        if event.type in (EventType.STARTED, EventType.RESUMED):
            beginnings[event.episode.activity].append(event)
        others = [name(other) for other in event.episode.interrupted_by if other not in left_out]
        if event.type is EventType.RESUMED and others:
            causes[event.episode.activity, event.time] = f" for {', '.join(others)}"
    ends = {event.episode.id: event.time for event in timeline.events if event.type is EventType.ENDED}
    entries = []
    for episode in timeline.episodes:
        activity, own = episode.activity, beginnings[episode.activity]
        entry = timed_event(episode.start, episode.end, name(activity), episode_id(activity, episode.start))
        pauses = (
            f"Paused from {local(start):%H:%M} to {local(end):%H:%M}{causes.get((activity, end), '')}"
            for start, end in episode.pauses
        )
        entry.description = "\n".join(pauses) or None
        if before := bisect_left(own, episode.end, key=lambda event: event.time):
            guess = own[before - 1].episode
            entry.location = guess.area if ends.get(guess.id, episode.end) > episode.start else None
        entries.append(entry)
    return entries
