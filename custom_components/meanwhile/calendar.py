"""The settled episodes as a calendar, corrected by the labels."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Mapping
from datetime import datetime

from homeassistant.components.calendar import CalendarEntity, CalendarEvent
from homeassistant.const import Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .calendar_events import local, timed_event
from .engine.activities import name_for
from .engine.episodes import Change, Event, episode_id
from .entity import MeanwhileEntity
from .household import MeanwhileConfigEntry
from .labels import SIGNAL_LABELS
from .labels_calendar import LabelsCalendar
from .private import hidden
from .shown_timeline import ShownTimeline, async_shown_timeline

PARALLEL_UPDATES = 0


async def async_setup_entry(
    hass: HomeAssistant, entry: MeanwhileConfigEntry, async_add_entities: AddConfigEntryEntitiesCallback
) -> None:
    async_add_entities([TimelineCalendar(entry), LabelsCalendar(entry.runtime_data)])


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
        timeline = await async_shown_timeline(hass, self._entry, start_date.timestamp(), end_date.timestamp())
        return await hass.async_add_executor_job(_entries, timeline, self._household.names, hidden(hass))


def _entries(timeline: ShownTimeline, names: Mapping[str, str], left_out: Collection[str]) -> list[CalendarEvent]:
    """Areas, and the causes of pauses, are those of the guesses."""
    beginnings, causes = defaultdict[str, list[Event]](list), dict[tuple[str, float], str]()

    def name(activity: str) -> str:
        return names.get(activity) or name_for(activity)

    for event in sorted(timeline.events, key=lambda event: event.time):
        if event.change in (Change.STARTED, Change.RESUMED):
            beginnings[event.episode.activity].append(event)
        others = [name(other) for other in event.episode.interrupted_by if other not in left_out]
        if event.change is Change.RESUMED and others:
            causes[event.episode.activity, event.time] = f" for {', '.join(others)}"
    ends = {event.episode.id: event.time for event in timeline.events if event.change is Change.ENDED}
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
