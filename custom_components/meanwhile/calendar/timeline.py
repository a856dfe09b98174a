"""The settled episodes as a calendar, corrected by the labels."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from datetime import datetime

from homeassistant.components.calendar import CalendarEntityDescription, CalendarEvent
from homeassistant.core import HomeAssistant

from ..config.privacy import hidden_activities
from ..config.translator import Translate, async_get_translator
from ..engine.core.activities import name_for
from ..engine.decoding.episodes import EpisodeEvent, EventType, episode_id
from ..engine.learning.corrected import CorrectedEpisode
from ..runtime.corrected_timeline import CorrectedTimeline
from ..runtime.live_state import LiveState
from .base import MeanwhileCalendar, local_time, timed_event


class TimelineCalendar(MeanwhileCalendar):
    def __init__(
        self,
        live: LiveState,
        description: CalendarEntityDescription,
        read_timeline: Callable[[float, float], Awaitable[CorrectedTimeline]],
    ) -> None:
        super().__init__(live, description)
        self._read_timeline = read_timeline

    async def async_get_events(
        self, hass: HomeAssistant, start_date: datetime, end_date: datetime
    ) -> list[CalendarEvent]:
        timeline = await self._read_timeline(start_date.timestamp(), end_date.timestamp())
        hidden, translate = hidden_activities(hass), await async_get_translator(hass)
        return await hass.async_add_executor_job(_calendar_events, timeline, self._live.names, hidden, translate)


class _GuessDetails:
    """Looks up what a corrected episode lacks, in the settled events: its area, and the causes of its pauses."""

    def __init__(self, events: Sequence[EpisodeEvent]) -> None:
        self._episode_ends = {event.episode.id: event.time for event in events if event.type is EventType.ENDED}
        self._stretch_starts = defaultdict[str, list[EpisodeEvent]](list)  # by activity, in order of time
        self._interruptions: dict[tuple[str, float], Sequence[str]] = {}  # by activity and the pause's end
        for event in sorted(events, key=lambda event: event.time):
            episode = event.episode
            if event.type in (EventType.STARTED, EventType.RESUMED):
                self._stretch_starts[episode.activity].append(event)
            if event.type is EventType.RESUMED and episode.interrupted_by:
                self._interruptions[episode.activity, event.time] = episode.interrupted_by

    def area(self, episode: CorrectedEpisode) -> str | None:
        """The area of the last guessed episode that overlaps this episode."""
        starts = self._stretch_starts[episode.activity]
        if not (index := bisect_left(starts, episode.end, key=lambda event: event.time)):
            return None
        guess = starts[index - 1].episode
        return guess.area if self._episode_ends.get(guess.id, episode.end) > episode.start else None

    def interrupted_by(self, activity: str, pause_end: float) -> Sequence[str]:
        return self._interruptions.get((activity, pause_end), ())


def _calendar_events(
    timeline: CorrectedTimeline, names: Mapping[str, str], hidden: Collection[str], translate: Translate
) -> list[CalendarEvent]:
    details = _GuessDetails(timeline.events)

    def name(activity: str) -> str:
        return names.get(activity) or name_for(activity)

    def describe_pause(activity: str, start: float, end: float) -> str:
        causes = [name(other) for other in details.interrupted_by(activity, end) if other not in hidden]
        times = {"start": f"{local_time(start):%H:%M}", "end": f"{local_time(end):%H:%M}"}
        return (
            translate("paused_for", **times, activities=", ".join(causes)) if causes else translate("paused", **times)
        )

    events = []
    for episode in timeline.episodes:
        activity = episode.activity
        event = timed_event(episode.start, episode.end, name(activity), episode_id(activity, episode.start))
        event.description = "\n".join(describe_pause(activity, start, end) for start, end in episode.pauses) or None
        event.location = details.area(episode)
        events.append(event)
    return events
