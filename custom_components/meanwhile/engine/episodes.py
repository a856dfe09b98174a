"""From each step's chances to episodes: started, paused, resumed, ended."""

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from enum import StrEnum
from typing import Any, NamedTuple

from mashumaro import DataClassDictMixin

from .activities import Activity
from .features import LONG_AGO, NEVER, shifted
from .leaning import Leaning, leaning_after

# A stretch gives way to a pause only while its episode is at least this likely to be under way. It is low because the
# CRF, which has not seen the end of the pause yet, is too sure of an end.
PAUSE_CHANCE = 0.05
# What interrupts an activity is often noticed a little before the activity is missed.
_INTERRUPTION_LEAD = 90
_LONGEST_STOP = 3600


class State(StrEnum):
    IDLE = "idle"
    ACTIVE = "active"
    PAUSED = "paused"


class Change(StrEnum):
    STARTED = "started"
    PAUSED = "paused"
    RESUMED = "resumed"
    ENDED = "ended"


@dataclass(frozen=True)
class Episode(DataClassDictMixin):
    """One occurrence of an activity. `since` is when its last stretch began if it is active, else when that ended."""

    id: str
    activity: str
    state: State
    start: float
    since: float
    area: str | None = None
    interrupted_by: tuple[str, ...] = ()

    def without(self, activities: Collection[str]) -> "Episode":
        return replace(self, interrupted_by=tuple(one for one in self.interrupted_by if one not in activities))


class Event(NamedTuple):
    """`episode` is as it stands after the change."""

    time: float
    change: Change
    episode: Episode

    @property
    def duration(self) -> float:
        """How long the episode has lasted. A pause that was never resumed does not count."""
        return self.episode.since - self.episode.start


@dataclass(frozen=True)
class Hold(DataClassDictMixin):
    """A person's word that an activity is, or is not, going on. It outranks the model until `until`."""

    active: bool
    since: float
    until: float


@dataclass
class Standing(DataClassDictMixin):
    """Episodes under way, holds and leanings, by activity, as of `time`."""

    time: float = LONG_AGO
    episodes: dict[str, Episode] = field(default_factory=dict)
    holds: dict[str, Hold] = field(default_factory=dict)
    leanings: dict[str, Leaning] = field(default_factory=dict)

    def without(self, activities: Collection[str]) -> "Standing":
        return Standing(
            self.time,
            {key: one.without(activities) for key, one in self.episodes.items() if key not in activities},
            {key: one for key, one in self.holds.items() if key not in activities},
            {key: one for key, one in self.leanings.items() if key not in activities},
        )

    def shifted(self, seconds: int) -> "Standing":
        """The same, by a clock that is this much further on."""

        def moved[Timed: (Episode, Hold, Leaning)](one: Timed, *names: str) -> Timed:
            times: dict[str, Any] = {name: shifted(getattr(one, name), seconds) for name in names}
            return replace(one, **times)

        return Standing(
            shifted(self.time, seconds),
            {key: moved(one, "start", "since") for key, one in self.episodes.items()},
            {key: moved(one, "since", "until") for key, one in self.holds.items()},
            {key: moved(one, "time", "due") for key, one in self.leanings.items()},
        )


def episode_id(activity: str, start: float) -> str:
    return f"{activity}-{datetime.fromtimestamp(start, UTC):%Y%m%dT%H%M%SZ}"


class Episodes:
    """Follows every activity. `locate` says where one that starts now takes place."""

    def __init__(self, activities: Sequence[Activity], locate: Callable[[Activity], str | None]) -> None:
        self.activities = {activity.id: activity for activity in activities}
        self.numbers = {key: number for number, key in enumerate(self.activities)}
        self.standing = Standing()
        self.locate = locate
        self._events: list[Event] = []

    def adopt(self, standing: Standing, now: float) -> None:
        """Carry on from what was under way before a restart, or under another model."""
        self.standing = Standing(
            standing.time,
            dict(standing.episodes),
            {activity: hold for activity, hold in standing.holds.items() if activity in self.activities},
            {activity: one for activity, one in standing.leanings.items() if activity in self.activities},
        )
        for activity in standing.episodes.keys() - self.activities.keys():
            self._end(activity, now)

    def start_over(self, end: float, start: float) -> None:
        """End what is under way at `end`, and take steps after `start`."""
        self.break_off(end)
        self.standing = Standing(start)

    def break_off(self, end: float, but: Collection[str] = ()) -> None:
        """End what is under way, as of a time that may be past."""
        for activity, episode in [*self.standing.episodes.items()]:
            if activity not in but:
                self.standing.leanings.pop(activity, None)
                self._end(activity, max(end, episode.since))

    def take_events(self) -> list[Event]:
        events, self._events = self._events, []
        return events

    @property
    def next_deadline(self) -> float:
        """When the evidence for a start is enough, or a pause or a hold runs out, which need not be on a step."""
        return self._first_deadline()[0]

    def observe(self, time: float, active: Sequence[float], under_way: Sequence[float]) -> None:
        """Take a step's chances, in the order of `activities`."""
        if time <= self.standing.time:
            return  # replayed only to warm the network
        self.expire(time)
        self.standing.time = time
        episodes, holds = self.standing.episodes, self.standing.holds
        stopping, stirring = [], {*episodes, *holds, *self.standing.leanings}
        for activity, chance, going_on in zip(self.activities.values(), active, under_way, strict=True):
            if chance <= activity.on and activity.id not in stirring:
                continue  # as most are, at most steps
            episode = episodes.get(activity.id)
            if hold := holds.get(activity.id):
                if not hold.active and chance < activity.off:
                    del holds[activity.id]
            elif not self._goes_on(activity, episode, chance, time) and episode:
                stopping.append((episode, activity.max_pause > 0 and going_on >= PAUSE_CHANCE))
        # After the starts, so that a pause can name what began in the same step.
        for episode, may_resume in stopping:
            if not may_resume:
                self._end(episode.activity, time)
            elif episode.state is State.ACTIVE:
                self._pause(episode, time)

    def stops(self, activity: Activity, chance: float, time: float) -> bool:
        """Whether a step with this chance would stop the activity's stretch."""
        leaning = leaning_after(self.standing.leanings.get(activity.id), activity, True, chance, time)
        return leaning is not None and leaning.due <= time and activity.id not in self.standing.holds

    def expire(self, before: float) -> None:
        while (due := self._first_deadline())[0] < before:
            deadline, activity = due
            if (leaning := self.standing.leanings.get(activity)) and leaning.due == deadline:
                self._activate(self.activities[activity], deadline)
            elif self.standing.holds.pop(activity, None) is None:
                self._end(activity, deadline)

    def start(self, activity: str, time: float, duration: float) -> None:
        self.standing.holds[activity] = Hold(active=True, since=time, until=math.ceil(time + duration))
        self._activate(self.activities[activity], time)

    def stop(self, activity: str, time: float) -> None:
        self.standing.holds[activity] = Hold(active=False, since=time, until=math.ceil(time + _LONGEST_STOP))
        self.standing.leanings.pop(activity, None)
        if activity in self.standing.episodes:
            self._end(activity, time)

    def said(self, time: float) -> list[int]:
        """For each activity, a person's word at that time: 1 for going on, -1 for not, 0 for none."""
        if not self.standing.holds:
            return [0] * len(self.activities)
        holds = (self.standing.holds.get(activity) for activity in self.activities)
        return [2 * hold.active - 1 if hold and hold.since <= time <= hold.until else 0 for hold in holds]

    def _goes_on(self, activity: Activity, episode: Episode | None, chance: float, time: float) -> bool:
        """Whether the activity is active after this step, or about to be. Starts it if it is time."""
        active, leanings = episode is not None and episode.state is State.ACTIVE, self.standing.leanings
        leaning = leaning_after(leanings.pop(activity.id, None), activity, active, chance, time)
        if leaning is None:
            return active
        if leaning.due > time:
            leanings[activity.id] = leaning
            return active or chance > activity.on
        if not active:
            self._activate(activity, time)
        return not active

    def _first_deadline(self) -> tuple[float, str]:
        standing, first = self.standing, (NEVER, "")
        for activity, hold in standing.holds.items():
            first = min(first, (hold.until, activity))
        for activity, leaning in standing.leanings.items():
            first = min(first, (leaning.due, activity))
        for activity, episode in standing.episodes.items():
            if episode.state is State.PAUSED:
                first = min(first, (episode.since + self.activities[activity].max_pause, activity))
        return first

    def _activate(self, activity: Activity, time: float) -> None:
        self.standing.leanings.pop(activity.id, None)
        episodes = self.standing.episodes
        episode = episodes.get(activity.id)
        if episode is None:
            new = Episode(episode_id(activity.id, time), activity.id, State.ACTIVE, time, time, self.locate(activity))
            self._record(time, Change.STARTED, new)
        elif episode.state is State.PAUSED:
            self._record(time, Change.RESUMED, replace(episode, state=State.ACTIVE, since=time))
        else:
            return
        for other in episodes.values():
            if other.state is State.PAUSED and activity.id not in other.interrupted_by:
                episodes[other.activity] = replace(other, interrupted_by=(*other.interrupted_by, activity.id))

    def _pause(self, episode: Episode, time: float) -> None:
        causes = tuple(
            other.activity
            for other in self.standing.episodes.values()
            if other.state is State.ACTIVE and other.since > max(episode.since, time - _INTERRUPTION_LEAD)
        )
        self._record(time, Change.PAUSED, replace(episode, state=State.PAUSED, since=time, interrupted_by=causes))

    def _end(self, activity: str, time: float) -> None:
        episode = self.standing.episodes.pop(activity)
        since = time if episode.state is State.ACTIVE else episode.since
        self._events.append(Event(time, Change.ENDED, replace(episode, state=State.IDLE, since=since)))

    def _record(self, time: float, change: Change, episode: Episode) -> None:
        self.standing.episodes[episode.activity] = episode
        self._events.append(Event(time, change, episode))


def by_episode(events: Sequence[Event]) -> list[list[Event]]:
    stories: dict[str, list[Event]] = {}
    for event in events:
        stories.setdefault(event.episode.id, []).append(event)
    return list(stories.values())


def without(events: Sequence[Event], activities: Collection[str]) -> list[Event]:
    """With no trace of these activities."""
    kept = (event for event in events if event.episode.activity not in activities)
    return [event._replace(episode=event.episode.without(activities)) for event in kept]


def still_news(events: Sequence[Event]) -> list[Event]:
    """Of events that nobody saw as they happened, those needed to bring a listener up to date."""
    news = []
    for story in by_episode(events):
        first, last = story[0], story[-1]
        if first.change is Change.STARTED:
            if last.change is not Change.ENDED:
                news += [first, last] if last.change is Change.PAUSED else [first]
        elif last.change in (Change.ENDED, first.change):
            news.append(last)
    return sorted(news, key=lambda event: event.time)
