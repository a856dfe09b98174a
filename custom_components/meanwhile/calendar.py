"""The settled episodes as a calendar."""

from collections.abc import Sequence
from datetime import datetime
from itertools import pairwise

from homeassistant.components.calendar import CalendarEntity, CalendarEvent
from homeassistant.const import Platform
from homeassistant.core import HomeAssistant
from homeassistant.exceptions import HomeAssistantError
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback
from homeassistant.util import dt as dt_util

from .const import DOMAIN
from .database import FAILURES
from .engine.activities import name_for
from .engine.episodes import Change, Event, by_episode
from .entity import MeanwhileEntity, shown
from .household import Household, MeanwhileConfigEntry
from .labels_calendar import LabelsCalendar
from .listener import now

PARALLEL_UPDATES = 0


async def async_setup_entry(
    hass: HomeAssistant, entry: MeanwhileConfigEntry, async_add_entities: AddConfigEntryEntitiesCallback
) -> None:
    async_add_entities([TimelineCalendar(entry.runtime_data), LabelsCalendar(entry.runtime_data)])


class TimelineCalendar(MeanwhileEntity, CalendarEntity):
    _attr_translation_key = "timeline"

    def __init__(self, household: Household) -> None:
        super().__init__(household, Platform.CALENDAR, "timeline")

    @property
    def event(self) -> None:
        """It holds only the past."""

    async def async_get_events(
        self, hass: HomeAssistant, start_date: datetime, end_date: datetime
    ) -> list[CalendarEvent]:
        try:
            events = await self._household.async_settled(start_date.timestamp(), end_date.timestamp())
        except FAILURES as error:
            raise HomeAssistantError(
                translation_domain=DOMAIN, translation_key="no_timeline", translation_placeholders={"cause": str(error)}
            ) from error
        activities = {event.episode.activity for event in events}
        activities |= {cause for event in events for cause in event.episode.interrupted_by}
        names = {key: self._household.names.get(key) or name_for(key) for key in shown(hass, activities)}
        entries = await hass.async_add_executor_job(_entries, events, names, now())
        return [entry for entry in entries if entry.start < end_date and entry.end > start_date]


def _entries(events: Sequence[Event], names: dict[str, str], present: float) -> list[CalendarEvent]:
    entries = []
    for story in by_episode(events):
        episode, last = story[0].episode, story[-1]
        end = present if last.change in (Change.STARTED, Change.RESUMED) else last.episode.since
        if episode.activity in names and end > episode.start:
            pauses = [_pause(one, after, names) for one, after in pairwise(story) if after.change is Change.RESUMED]
            times = _local(episode.start), _local(end)
            entries.append(
                CalendarEvent(*times, names[episode.activity], "\n".join(pauses) or None, episode.area, episode.id)
            )
    return sorted(entries, key=lambda entry: entry.start)


def _pause(paused: Event, resumed: Event, names: dict[str, str]) -> str:
    causes = ", ".join(names[cause] for cause in resumed.episode.interrupted_by if cause in names)
    return f"Paused from {_local(paused.time):%H:%M} to {_local(resumed.time):%H:%M}" + (causes and f" for {causes}")


def _local(time: float) -> datetime:
    return dt_util.as_local(dt_util.utc_from_timestamp(time))
