"""The live decoder: from each step's probabilities to idle, active and paused.

Hysteresis decides whether an activity is active. When it is not, the pause model decides between paused and idle.
Every parameter comes from the model file: the shared ones from `DecoderSettings`, and the rest from each `Activity`.
"""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

from ..core.activities import Activity
from ..core.times import HOUR, LONG_AGO, NEVER
from ..model.decoder_settings import DecoderSettings
from .decoder_state import DecoderState, Override
from .episodes import Episode
from .hysteresis import Evidence, evidence_to_start, evidence_to_stop
from .states import ActivityState, StateTracker, Transition

_LONGEST_STOP_S = HOUR  # how long a user's `stop` holds if the model never agrees

# Gives each activity's P(not idle) at the latest step.
PauseModel = Callable[[], Sequence[float]]


class Prediction(NamedTuple):
    """One step's input to the decoder. The probabilities are in the order of the activities."""

    time: float
    interval: float  # seconds since the previous step
    active: Sequence[float]
    under_way: Sequence[float]
    sure: Collection[str] = ()  # the activities whose sure sign matches
    dropout: bool = False  # every input is unavailable, but not for long enough to be a gap


class Decoder:
    """`step` is entered once per step. Each method that can change a state returns the transitions, in order.

    With no `pause_model`, the sync-LSTM alone decides on pauses. Stretches are the same either way.
    """

    def __init__(
        self, activities: Sequence[Activity], settings: DecoderSettings, pause_model: PauseModel | None = None
    ) -> None:
        self._activities = {activity.id: activity for activity in activities}
        self._numbers = {key: number for number, key in enumerate(self._activities)}
        self._settings, self._pause_model = settings, pause_model
        self._states = StateTracker(activities)
        self._overrides: dict[str, Override] = {}
        self._evidence: dict[str, Evidence] = {}
        self._time = LONG_AGO

    def step(self, prediction: Prediction) -> list[Transition]:
        time, states = prediction.time, self._states
        if time <= self._time:
            return []  # it is replayed only to warm up the network
        self._run_deadlines(time)
        reviewed = self._review_pauses(prediction)
        self._time = time
        inactive = [
            key for key in self._in_play(prediction) if not self._update(key, prediction) and key in states.current
        ]
        # Stops come after the starts, so that a pause can name an activity that started in the same step.
        for key in inactive:
            paused = reviewed[key] if key in reviewed else self._may_resume(key, prediction)
            states.set(time, key, ActivityState.PAUSED if paused else ActivityState.IDLE)
        return states.take_transitions()

    def advance(self, time: float) -> list[Transition]:
        """Make the transitions that fall due before `time` with no step."""
        self._run_deadlines(time)
        return self._states.take_transitions()

    @property
    def next_time(self) -> float:
        """When the next transition falls due with no step: enough evidence for a start, or a time limit."""
        return self._next_deadline()[0]

    @property
    def is_steady(self) -> bool:
        """Whether no evidence is accumulating, so that only a probability past a threshold can change anything."""
        return not self._evidence

    def needs_pause_model(self, prediction: Prediction) -> bool:
        """Whether `step` would run the pause model, which takes far longer than the rest. Call `advance` first."""
        return prediction.time > self._time and bool(self._due_for_review(prediction))

    def force_start(self, activity: str, time: float, duration: float) -> list[Transition]:
        self._overrides[activity] = Override(active=True, since=time, until=math.ceil(time + duration))
        self._set(time, activity, ActivityState.ACTIVE)
        return self._states.take_transitions()

    def force_stop(self, activity: str, time: float) -> list[Transition]:
        """The override lasts until the model agrees."""
        self._overrides[activity] = Override(active=False, since=time, until=math.ceil(time + _LONGEST_STOP_S))
        self._set(time, activity, ActivityState.IDLE)
        return self._states.take_transitions()

    def overrides_at(self, time: float) -> dict[str, bool]:
        """Whether each activity that is overridden at that time is forced on."""
        return {key: one.active for key, one in self._overrides.items() if one.since <= time <= one.until}

    def end_at_gap(self, start: float, noticed: float, sure: Collection[str]) -> list[Transition]:
        """End every activity at the start of a gap, unless a user or a sure sign says that it goes on."""
        if noticed > self._time:
            kept = {*sure, *(key for key, active in self.overrides_at(noticed).items() if active)}
            for key in self._states.current.keys() - kept:
                self._evidence.pop(key, None)
            self._states.end_all(start, but=kept)
        return self._states.take_transitions()

    def save(self, episodes: Mapping[str, Episode]) -> DecoderState:
        return DecoderState(self._time, dict(episodes), dict(self._overrides), dict(self._evidence))

    def restore(self, state: DecoderState, now: float) -> list[Transition]:
        """The state may be another model's. Activities that this one lacks end `now`."""
        self._time = state.time
        self._overrides = {key: one for key, one in state.overrides.items() if key in self._activities}
        self._evidence = {key: one for key, one in state.evidence.items() if key in self._activities}
        self._states.restore(state.last_transitions, now)
        return self._states.take_transitions()

    def _in_play(self, prediction: Prediction) -> list[str]:
        """The activities that this step can change. Most are idle and improbable at most steps."""
        busy = {*self._states.current, *self._overrides, *self._evidence}
        pairs = zip(self._activities.items(), prediction.active, strict=True)
        return [key for (key, activity), probability in pairs if probability > activity.on or key in busy]

    def _probability(self, key: str, prediction: Prediction) -> float:
        """P(active). During a dropout it lies between the thresholds, so that only a sure sign changes a state."""
        if prediction.dropout and key not in prediction.sure:
            return (self._activities[key].on + self._activities[key].off) / 2
        return prediction.active[self._numbers[key]]

    def _evidence_after(self, key: str, prediction: Prediction) -> Evidence | None:
        given = self._evidence.get(key), self._activities[key], self._probability(key, prediction), prediction.time
        if self._states.state_of(key) is ActivityState.ACTIVE:
            return evidence_to_stop(*given, self._settings.stop_lookahead_s)
        return evidence_to_start(*given)

    def _update(self, key: str, prediction: Prediction) -> bool:
        """Accumulate evidence, and start the activity if that is due. Return False if it is to be paused or idle."""
        activity, probability = self._activities[key], self._probability(key, prediction)
        if override := self._overrides.get(key):
            if not override.active and probability < activity.off:
                del self._overrides[key]
            return True
        was_active = self._states.state_of(key) is ActivityState.ACTIVE
        evidence = self._evidence_after(key, prediction)
        self._evidence.pop(key, None)
        if evidence is None:
            return was_active
        if evidence.due > prediction.time:
            self._evidence[key] = evidence
            return was_active or probability > activity.on  # a pause does not end just before it is resumed
        if not was_active:
            self._set(prediction.time, key, ActivityState.ACTIVE)
        return not was_active

    def _may_resume(self, key: str, prediction: Prediction) -> bool:
        """By the sync-LSTM alone."""
        under_way = prediction.under_way[self._numbers[key]] >= self._settings.under_way_threshold
        return self._activities[key].max_pause > 0 and (under_way or prediction.dropout)

    def _review_pauses(self, prediction: Prediction) -> dict[str, bool]:
        """For each activity that is due for a review, whether the pause model says that it may resume."""
        if not (self._pause_model and (due := self._due_for_review(prediction))):
            return {}
        not_idle = self._pause_model()
        return {key: not_idle[self._numbers[key]] >= self._settings.pause_threshold for key in due}

    def _due_for_review(self, prediction: Prediction) -> list[str]:
        """The activities whose stretch stops at this step, or whose pause has doubled in length."""

        def doublings(seconds: float) -> int:
            return int(max(seconds, 0) // self._settings.first_review_s).bit_length()

        def is_due(since: float, key: str, state: ActivityState) -> bool:
            if state is ActivityState.PAUSED:
                return doublings(prediction.time - since) > doublings(prediction.time - prediction.interval - since)
            if key in self._overrides or self._probability(key, prediction) >= self._activities[key].off:
                return False
            evidence = self._evidence_after(key, prediction)
            return evidence is not None and evidence.due <= prediction.time

        return [
            key for key, last in self._states.current.items() if is_due(*last) and self._may_resume(key, prediction)
        ]

    def _next_deadline(self) -> tuple[float, str]:
        first = self._states.next_timeout()
        for key, override in self._overrides.items():
            first = min(first, (override.until, key))
        for key, evidence in self._evidence.items():
            first = min(first, (evidence.due, key))
        return first

    def _run_deadlines(self, before: float) -> None:
        while (deadline := self._next_deadline())[0] < min(before, NEVER):
            time, key = deadline
            if key in self._evidence and self._evidence[key].due == time:
                self._set(time, key, ActivityState.ACTIVE)
            elif self._overrides.pop(key, None) is None:
                self._states.set(time, key, ActivityState.IDLE)

    def _set(self, time: float, key: str, state: ActivityState) -> None:
        """Change a state, and discard the evidence that was for or against the old one."""
        self._evidence.pop(key, None)
        self._states.set(time, key, state)
