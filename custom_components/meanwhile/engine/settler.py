"""The settled view: half an hour at a time is decided for good, once the half hour after it is known too."""

from collections.abc import Sequence

import numpy as np

from .activities import Activity
from .crf import ACTIVE
from .episodes import Episodes, Event, State
from .evidence import runs_of
from .features import NEVER, Floats
from .hindsight import WINDOW
from .places import place_of
from .recent import Recent
from .streams import Streams

BLOCK = 1800
FINAL_AFTER = 2 * BLOCK
_CONTEXT = 960

# A stretch is where the chance of being active stays above the one and somewhere passes the other.
_STRETCH_EDGE, _STRETCH_PEAK = 0.4, 0.9


class Settler:
    """If `deciding` is false it only lets go of old steps, for a caller that wants the live view alone."""

    def __init__(self, activities: Sequence[Activity], recent: Recent, streams: Streams, *, deciding: bool) -> None:
        self._activities, self._recent, self._deciding = activities, recent, deciding
        self._traces: Floats
        self.episodes = Episodes(activities, lambda activity: place_of(activity, self._traces, streams))

    @property
    def next_time(self) -> float:
        """When the earliest block that is still open can be settled."""
        waiting = self._recent.trail.first_after(self.episodes.standing.time)
        return NEVER if waiting is None else waiting // BLOCK * BLOCK + FINAL_AFTER

    def settle(self, known_until: float) -> None:
        """Decide for good all that can be, given every step before `known_until`."""
        while (horizon := self.next_time) <= known_until:
            self._decide(self.episodes, horizon - BLOCK, horizon)
            self._recent.forget(_context_start(self._recent.trail.times, horizon - BLOCK))

    def preview(self, now: float) -> list[Event]:
        """The rest of the timeline as it looks now. It may still change."""
        episodes = Episodes(self._activities, self.episodes.locate)
        episodes.adopt(self.episodes.standing, now)
        self._decide(episodes, now, now)
        episodes.expire(now)
        return episodes.take_events()

    def finish(self, now: float) -> None:
        """Decide the rest for good, because another model takes over."""
        self._decide(self.episodes, now, now)

    def _decide(self, episodes: Episodes, end: float, horizon: float) -> None:
        """Pass on the open steps before `end`, judged by the steps before `horizon`."""
        times, standing = self._recent.trail.times, episodes.standing
        opened, closed = int(times.searchsorted(standing.time, "right")), int(times.searchsorted(end))
        if opened >= closed:
            return
        if not self._deciding:
            standing.time = float(times[closed - 1])
            return
        first = _context_start(times, times[opened])
        going = {activity for activity, episode in standing.episodes.items() if episode.state is State.ACTIVE}
        decided = {opened - 1: [1 if one.id in going else -1 for one in self._activities]} if opened else {}
        replay, beliefs = self._recent.look_over(first, int(times.searchsorted(horizon)), horizon, decided)
        active, under_way = decode(replay.times, beliefs, self._activities)
        steps = np.arange(opened, closed) - first
        turning = np.abs(np.diff(active + under_way, axis=0, prepend=0)).sum(1) > 0
        turning[steps[[0, -1]]] = True
        for step in steps[turning[steps]]:
            self._traces = replay.traces(step[None])[0]
            episodes.observe(float(replay.times[step]), active[step].tolist(), under_way[step].tolist())


def decode(times: Floats, beliefs: Floats, activities: Sequence[Activity]) -> tuple[Floats, Floats]:
    """Beliefs [steps, activities, state] to 0 or 1 for being active, and for being under way.

    With hindsight a pause is what its definition says: a gap between two stretches, at most `max_pause` long.
    """
    active, under_way = np.zeros((2, *beliefs.shape[:2]))
    for chain, activity in enumerate(activities):
        chances, before = beliefs[:, chain, ACTIVE], None
        for start, end in runs_of(chances > _STRETCH_EDGE).tolist():
            if chances[start:end].max() >= _STRETCH_PEAK:
                resumed = before is not None and times[start] - times[before] <= activity.max_pause
                active[start:end, chain] = under_way[before if resumed else start : end, chain] = 1
                before = end
    return active, under_way


def _context_start(times: Floats, start: float) -> int:
    return max(int(min(times.searchsorted(start - _CONTEXT), times.searchsorted(start) - WINDOW // 2)), 0)
