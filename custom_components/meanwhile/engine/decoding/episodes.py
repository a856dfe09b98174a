"""Turns transitions between states into the events of episodes: started, paused, resumed and ended."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from enum import StrEnum
from typing import NamedTuple

from mashumaro import DataClassDictMixin

from .states import ActivityState, Transition

# An activity that starts up to this long before a pause is named as its cause, because pauses are noticed late.
_INTERRUPTION_LEAD_S = 90


class EventType(StrEnum):
    STARTED = "started"
    PAUSED = "paused"
    RESUMED = "resumed"
    ENDED = "ended"


@dataclass(frozen=True)
class Episode(DataClassDictMixin):
    """One occurrence of an activity. `since` is the start of its last stretch while it is active, and else the end."""

    id: str
    activity: str
    state: ActivityState
    start: float
    since: float
    area: str | None = None
    interrupted_by: tuple[str, ...] = ()

    def without(self, activities: Collection[str]) -> Episode:
        return replace(self, interrupted_by=tuple(one for one in self.interrupted_by if one not in activities))


class EpisodeEvent(NamedTuple):
    """`episode` is as it stands after the event."""

    time: float
    type: EventType
    episode: Episode

    @property
    def duration(self) -> float:
        """How long the episode has lasted. A pause that was never resumed does not count."""
        return self.episode.since - self.episode.start


def episode_id(activity: str, start: float) -> str:
    return f"{activity}-{datetime.fromtimestamp(start, UTC):%Y%m%dT%H%M%SZ}"


class Episodes:
    """`current` has the episodes under way, by activity. `area_of` gives the area of an activity that starts now."""

    def __init__(self, area_of: Callable[[str], str | None] = lambda _activity: None) -> None:
        self._area_of = area_of
        self._events: list[EpisodeEvent] = []
        self.current: dict[str, Episode] = {}

    def apply(self, transitions: Iterable[Transition]) -> None:
        for time, activity, state in transitions:
            if state is ActivityState.ACTIVE:
                self._activate(activity, time)
            elif state is ActivityState.PAUSED:
                self._pause(self.current[activity], time)
            else:
                self._end(self.current.pop(activity), time)

    def take_events(self) -> list[EpisodeEvent]:
        events, self._events = self._events, []
        return events

    def _activate(self, activity: str, time: float) -> None:
        if episode := self.current.get(activity):
            self._record(time, EventType.RESUMED, replace(episode, state=ActivityState.ACTIVE, since=time))
        else:
            new = Episode(
                episode_id(activity, time), activity, ActivityState.ACTIVE, time, time, self._area_of(activity)
            )
            self._record(time, EventType.STARTED, new)
        for other in self.current.values():
            if other.state is ActivityState.PAUSED and activity not in other.interrupted_by:
                self.current[other.activity] = replace(other, interrupted_by=(*other.interrupted_by, activity))

    def _pause(self, episode: Episode, time: float) -> None:
        causes = tuple(
            other.activity
            for other in self.current.values()
            if other.state is ActivityState.ACTIVE and other.since > max(episode.since, time - _INTERRUPTION_LEAD_S)
        )
        paused = replace(episode, state=ActivityState.PAUSED, since=time, interrupted_by=causes)
        self._record(time, EventType.PAUSED, paused)

    def _end(self, episode: Episode, time: float) -> None:
        since = time if episode.state is ActivityState.ACTIVE else episode.since
        self._events.append(
            EpisodeEvent(time, EventType.ENDED, replace(episode, state=ActivityState.IDLE, since=since))
        )

    def _record(self, time: float, event_type: EventType, episode: Episode) -> None:
        self.current[episode.activity] = episode
        self._events.append(EpisodeEvent(time, event_type, episode))


def by_episode(events: Sequence[EpisodeEvent]) -> list[list[EpisodeEvent]]:
    groups: dict[str, list[EpisodeEvent]] = {}
    for event in events:
        groups.setdefault(event.episode.id, []).append(event)
    return list(groups.values())


def events_without(events: Sequence[EpisodeEvent], activities: Collection[str]) -> list[EpisodeEvent]:
    """Remove these activities' events, and every mention of them as an interruption."""
    kept = (event for event in events if event.episode.activity not in activities)
    return [event._replace(episode=event.episode.without(activities)) for event in kept]


def net_events(events: Sequence[EpisodeEvent]) -> list[EpisodeEvent]:
    """Reduce missed events to the fewest that bring a listener up to date."""
    kept = []
    for group in by_episode(events):
        first, last = group[0], group[-1]
        if first.type is EventType.STARTED:
            if last.type is not EventType.ENDED:
                kept += [first, last] if last.type is EventType.PAUSED else [first]
        elif last.type in (EventType.ENDED, first.type):
            kept.append(last)
    return sorted(kept, key=lambda event: event.time)
