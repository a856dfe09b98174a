"""Each activity's state, and the transitions that a decoder makes."""

from collections.abc import Collection, Iterable
from enum import StrEnum
from typing import NamedTuple

from ..core.activities import Activity
from ..core.times import NEVER


class ActivityState(StrEnum):
    IDLE = "idle"
    ACTIVE = "active"
    PAUSED = "paused"


class Transition(NamedTuple):
    time: float
    activity: str
    state: ActivityState


class StateTracker:
    """Records the transitions. `current` has the last one of each activity that is not idle."""

    def __init__(self, activities: Iterable[Activity]) -> None:
        self._max_pauses = {activity.id: activity.max_pause for activity in activities}
        self._transitions: list[Transition] = []
        self.current: dict[str, Transition] = {}

    def restore(self, current: Iterable[Transition], now: float) -> None:
        """Continue from saved states. An activity that this model does not have ends `now`."""
        self.current = {one.activity: one for one in current}
        self.end_all(now, but=self._max_pauses)

    def state_of(self, activity: str) -> ActivityState:
        return self.current[activity].state if activity in self.current else ActivityState.IDLE

    def set(self, time: float, activity: str, state: ActivityState) -> None:
        if state is self.state_of(activity):
            return
        self.current[activity] = transition = Transition(time, activity, state)
        self._transitions.append(transition)
        if state is ActivityState.IDLE:
            del self.current[activity]

    def end_all(self, time: float, but: Collection[str] = ()) -> None:
        """`time` may be in the past, but no activity ends before its last transition."""
        for since, activity, _ in [*self.current.values()]:
            if activity not in but:
                self.set(max(time, since), activity, ActivityState.IDLE)

    def next_timeout(self) -> tuple[float, str]:
        """When the first pause reaches its `max_pause`, and whose it is."""
        first = NEVER, ""
        for since, activity, state in self.current.values():
            if state is ActivityState.PAUSED:
                first = min(first, (since + self._max_pauses[activity], activity))
        return first

    def take_transitions(self) -> list[Transition]:
        transitions, self._transitions = self._transitions, []
        return transitions
