"""The settled view, by fixed-lag smoothing: each half hour is decided for good once the next one is known too."""

from collections.abc import Sequence

import numpy as np

from ..core.activities import Activity
from ..core.arrays import Floats, runs_of
from ..core.blas import single_threaded_blas
from ..features.channel_state import CHANGED_AT
from ..model.decoder_settings import DecoderSettings
from ..model.model_file import Model
from ..networks.crf import ACTIVE
from .bilstm_crf import BiLstmCrf
from .context_buffer import ContextBuffer
from .decoder_state import DecoderState
from .episodes import EpisodeEvent, Episodes
from .localization import area_of
from .states import ActivityState, StateTracker

BLOCK = 1800
FINAL_AFTER = 2 * BLOCK
_SHARE_WITHOUT_FUTURE = 0.12


def next_block(time: float) -> float:
    """The next time at which `Smoother.settle` can have work to do."""
    return (time // BLOCK + 1) * BLOCK


def training_lookaheads(uniform: Floats) -> Floats:
    """Numbers from 0 to 1, to the seconds of future that a training example sees.

    They vary, because pauses and the timeline's last hour are decided before the future is known.
    """
    seconds: Floats = FINAL_AFTER * np.sqrt((uniform - _SHARE_WITHOUT_FUTURE).clip(0))
    return seconds


class Smoother:
    """It shares nothing with the live view but the buffer that it is handed, so it can run in another thread.

    `time` is that of the last step that is settled. In each method, `buffer` must have every step before `now`.
    """

    def __init__(self, model: BiLstmCrf, state: DecoderState | None = None) -> None:
        state = state or DecoderState()
        self._model, self._manifest = model, model.manifest
        self._changed_at: Floats = np.zeros(self._manifest.channels)
        self._episodes = Episodes(lambda activity: area_of(activity, self._changed_at, self._manifest))
        self._states = StateTracker(self._manifest.activities)
        self.time, self._episodes.current = state.time, dict(state.episodes)
        self._states.restore(state.last_transitions, state.time)

    @property
    def state(self) -> DecoderState:
        return DecoderState(self.time, dict(self._episodes.current))

    def use_adapters(self, model: Model) -> None:
        """See `Recognizer.use_adapters`. They apply to every step that is not settled yet."""
        self._model.use_adapters(model)
        self._manifest = model.manifest

    def settle(self, buffer: ContextBuffer, now: float) -> list[EpisodeEvent]:
        """Decide every block that is old enough, and everything before a gap."""
        times = buffer.log.times
        for start, noticed in buffer.gaps:
            if (resume := noticed - 0.5) > self.time:  # the step that noticed the gap stays undecided
                self._decide_blocks(buffer, times[times < noticed].max(initial=self.time))
                self._decide(buffer, start, start)
                self._states.end_all(max(start, self.time))
                self.time = resume
        self._decide_blocks(buffer, now)
        return self._take_events()

    def finish(self, buffer: ContextBuffer, now: float) -> list[EpisodeEvent]:
        """Decide every step before `now` without waiting for the future, as when another model takes over."""
        events = self.settle(buffer, now)
        self._decide(buffer, now, now)
        return events + self._take_events()

    def preview(self, buffer: ContextBuffer, now: float) -> list[EpisodeEvent]:
        """The events after `time` as they look now. They may still change, and nothing is settled."""
        draft = Smoother(self._model, self.state)
        events = draft.finish(buffer, now)
        draft._time_out_pauses(now)
        return events + draft._take_events()

    def set_clock(self, buffer: ContextBuffer, was: float, now: float) -> list[EpisodeEvent]:
        """The clock jumped. End every episode at the old time, and continue from the new one."""
        events = self.finish(buffer, was)
        self._states.end_all(was)
        self.time = now
        return events + self._take_events()

    def _decide_blocks(self, buffer: ContextBuffer, now: float) -> None:
        times = buffer.log.times
        while len(undecided := times[times > self.time]) and (horizon := next_block(undecided[0]) + BLOCK) <= now:
            self._decide(buffer, horizon - BLOCK, horizon)

    def _decide(self, buffer: ContextBuffer, until: float, horizon: float) -> None:
        """Decide the open steps before `until`, from the steps before `horizon`."""
        times, activities = buffer.log.times, self._manifest.activities
        opened, closed = int(times.searchsorted(self.time, "right")), int(times.searchsorted(until))
        if opened >= closed:
            return
        first, end = buffer.context_start(times[opened]), int(times.searchsorted(horizon))
        index, known = buffer.log.part(first, end).indexed(), buffer.known(first, end)
        if opened:  # clamp the last settled step, so that the new ones continue from it
            was_active = [self._states.state_of(one.id) is ActivityState.ACTIVE for one in activities]
            known[opened - 1 - first] = np.where(was_active, 1, -1)
        with single_threaded_blas():
            marginals = self._model.marginals(index, buffer.logits(first, end), known, horizon)
        active, under_way = decode(index.times, marginals[..., ACTIVE], activities, self._manifest.decoder)
        steps = np.arange(opened, closed) - first
        changing = np.diff(np.hstack([active, under_way]), axis=0, prepend=False).sum(1) > 0
        changing[steps[[0, -1]]] = True
        for step in steps[changing[steps]]:
            self._changed_at = index.channel_states(step[None])[0, :, CHANGED_AT]
            self._step(float(index.times[step]), active[step].tolist(), under_way[step].tolist())

    def _step(self, time: float, active: Sequence[bool], under_way: Sequence[bool]) -> None:
        self._time_out_pauses(time)
        self.time, states = time, self._states
        rows = [*zip(self._manifest.activities, active, under_way, strict=True)]
        for activity, is_active, _ in rows:
            if is_active:
                states.set(time, activity.id, ActivityState.ACTIVE)
        # Stops come after the starts, so that a pause can name an activity that started in the same step.
        for activity, is_active, is_under_way in rows:
            if not is_active and activity.id in states.current:
                states.set(time, activity.id, ActivityState.PAUSED if is_under_way else ActivityState.IDLE)
        self._episodes.apply(states.take_transitions())

    def _time_out_pauses(self, before: float) -> None:
        while (timeout := self._states.next_timeout())[0] < before:
            self._states.set(*timeout, ActivityState.IDLE)

    def _take_events(self) -> list[EpisodeEvent]:
        self._episodes.apply(self._states.take_transitions())
        return self._episodes.take_events()


def decode(
    times: Floats, probabilities: Floats, activities: Sequence[Activity], settings: DecoderSettings
) -> tuple[np.typing.NDArray[np.bool_], np.typing.NDArray[np.bool_]]:
    """P(active) [steps, activities] to two masks of that shape: active, and under way.

    Hysteresis gives the stretches. With the future known, a pause is simply a gap between two of at most `max_pause`.
    """
    active, under_way = np.zeros((2, *probabilities.shape), bool)
    for chain, activity in enumerate(activities):
        previous_end = None
        for start, end in runs_of(probabilities[:, chain] > settings.stretch_edge).tolist():
            if probabilities[start:end, chain].max() >= settings.stretch_peak:
                resumed = previous_end is not None and times[start] - times[previous_end] <= activity.max_pause
                active[start:end, chain] = under_way[previous_end if resumed else start : end, chain] = True
                previous_end = end
    return active, under_way
