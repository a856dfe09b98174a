"""Turns readings into steps: one at the end of each second in which an input changed, and one on each tick."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import tzinfo
from itertools import accumulate

from mashumaro import DataClassDictMixin

from ..core.times import DAY, HOUR, LONG_AGO, NEVER, seconds_of_day, shifted
from ..inputs.input import MAX_DROPOUT_S, NO_INFORMATION, Input, Kind, Reading
from ..inputs.roles import AMBIENT_ROLES
from ..inputs.state_encoding import StateEncoder, is_off_when_unavailable
from .channel_state import CHANGED_AT, DOUBT, LEVEL, SILENT_FROM, TREND, blank_states, changed_state
from .household import Household, HouseholdState
from .settings import FeatureSettings
from .step_context import StepContext

TICK = 30
# Phones often fail to report the end of a call.
_LONGEST_CALL = 2 * HOUR
# After a longer gap the channels' states are reset, because the last changes before it say nothing about the present.
_RESET_AFTER_GAP = HOUR
# These change by themselves, or long after what somebody did. So they do not count as the home's last change.
_PASSIVE_ROLES = {*AMBIENT_ROLES, "charging", "focus", "sleep_confidence", "mains", "laundry", "dishwasher", "robot"}
_DOUBT_RATE = 0.1  # for each movement


def tick_after(time: float, last_update: float) -> float:
    """The time of the next tick: after 30 s, or a tenth of the time that the home has been quiet. None after a day."""
    quiet = time - last_update
    return time + TICK * max(quiet // (10 * TICK), 1) if quiet < DAY else NEVER


@dataclass
class StepperState(DataClassDictMixin):
    """An update is a change, or an input's first state after it was unavailable.

    `offline` has the channels that are read as off because they are unavailable, and when each would have gone silent.
    """

    encoders: list[StateEncoder]
    last_step: float = LONG_AGO
    next_step: float = NEVER
    last_update: float = LONG_AGO
    last_change: float = LONG_AGO / 2  # not LONG_AGO, or every blank channel would seem to have changed last
    serial: int = 0
    scheduled: list[float] = field(default_factory=list)
    gap_end: float = LONG_AGO
    household: HouseholdState = field(default_factory=HouseholdState)
    offline: dict[int, float] = field(default_factory=dict)


class Stepper:
    """Keeps each channel's state, and decides when the steps are.

    Only adapters read the `extra_inputs`, whose channels come last. So that the networks see the home as they would
    without them, their changes are not the home's last change, and make steps only while `steps_on_extras` is set.
    """

    def __init__(
        self, inputs: Sequence[Input], settings: FeatureSettings, zone: tzinfo, extra_inputs: Sequence[Input] = ()
    ) -> None:
        self.inputs = [*inputs, *extra_inputs]
        self.settings = settings
        self.zone = zone
        self.steps_on_extras = True
        self._first_channel = [0, *accumulate(source.channels for source in self.inputs)]
        self._first_extra = self._first_channel[len(inputs)]
        self._household = Household([source for source in inputs for _ in range(source.channels)])
        self.channel_states = blank_states(self._first_channel[-1], settings)
        self.state = StepperState([StateEncoder() for _ in self.inputs])
        # The channels whose states were rewritten since `take_dirty`.
        self.dirty: set[int] = set()
        # By input, the first state that could not be encoded.
        self.unreadable: dict[int, str] = {}

    @property
    def silent_from(self) -> float:
        """The time from which no channel is known: MAX_DROPOUT_S after the last input became unavailable."""
        times: list[float] = self.channel_states[: self._first_extra, SILENT_FROM].tolist()
        for channel, time in self.state.offline.items():
            times[channel] = time
        return max(times)

    def run(self, readings: Iterable[Reading], until: float) -> Iterator[StepContext]:
        """Yield each step before `until`. While the caller handles a step, `channel_states` are those of that step."""
        for reading in readings:
            while self.state.next_step < reading.time:
                yield self._step()
            self._read(*reading)
        while self.state.next_step < until:
            yield self._step()

    def take_dirty(self) -> set[int]:
        dirty, self.dirty = self.dirty, set()
        return dirty

    def step_at(self, time: float) -> None:
        """Schedule a step at the end of this second, even if nothing changes."""
        state = self.state
        state.scheduled.append(max(math.ceil(time), state.last_step + 1))
        state.next_step = min(state.next_step, state.scheduled[-1])

    def shift(self, seconds: int) -> None:
        """Move every past and scheduled time, after the clock has jumped."""
        state = self.state
        for name in ("last_step", "next_step", "last_update", "last_change", "gap_end"):
            setattr(state, name, shifted(getattr(state, name), seconds))
        state.scheduled = [time + seconds for time in state.scheduled]
        state.offline = {channel: shifted(time, seconds) for channel, time in state.offline.items()}
        state.household.shift(seconds)
        for encoder in state.encoders:
            encoder.baseline.value_at += seconds
        for column in (CHANGED_AT, SILENT_FROM):
            self.channel_states[:, column] = [
                shifted(time, seconds) for time in self.channel_states[:, column].tolist()
            ]

    def _step(self) -> StepContext:
        state = self.state
        time, interval = state.next_step, state.next_step - state.last_step
        state.last_step, state.next_step = time, tick_after(time, state.last_update)
        if state.scheduled:
            state.scheduled = [later for later in state.scheduled if later > time]
            state.next_step = min([state.next_step, *state.scheduled])
        clock = seconds_of_day(time, self.zone)
        return StepContext(time, interval, state.last_change, state.serial, clock, *state.household.columns(time))

    def _read(self, time: float, number: int, text: str, by_automation: bool) -> None:
        source, state, first = self.inputs[number], self.state, self._first_channel[number]
        extra = first >= self._first_extra
        # A reading that comes late joins the next step.
        second = max(math.ceil(time), state.last_step + 1, state.last_update)
        # Buttons and scenes switch TVs on for people to watch, and no automation does so because of the watching.
        by_automation &= source.role != "tv"
        levels = state.encoders[number].read(source, second, text, by_automation=by_automation)
        missing, silent = levels is None, state.offline.get(first, self.channel_states.item(first, SILENT_FROM))
        if missing and text.lower() not in NO_INFORMATION:
            self.unreadable.setdefault(number, text)
        elif missing and not extra and is_off_when_unavailable(source, text):
            state.offline[first], levels = min(silent, second + MAX_DROPOUT_S), [0.0]
        elif not (missing or extra):
            if silent <= second:
                self._end_any_gap(second)
            state.offline.pop(first, None)
        for channel in range(first, first + source.channels):
            before = self.channel_states[channel].tolist()
            if levels is None:
                after = before.copy()
                after[SILENT_FROM] = min(before[SILENT_FROM], second + MAX_DROPOUT_S)
            else:
                after = self._updated(number, channel, before, levels[channel - first], second, by_automation)
                if source.role == "call" and after[LEVEL]:
                    after[SILENT_FROM] = after[CHANGED_AT] + _LONGEST_CALL
            if after != before:
                self.channel_states[channel] = after
                self.dirty.add(channel)
                self._household.recount(state.household, channel, self.channel_states)
        # A gap must be noticed on time, though ticks may be far apart by then.
        if missing and not extra and second < (silent := self.silent_from) < NEVER:
            self.step_at(silent)

    def _end_any_gap(self, second: float) -> None:
        if not LONG_AGO < (silent := self.silent_from) <= second:
            return
        state = self.state
        state.gap_end = second
        # Somebody may have come or gone unseen.
        state.household = HouseholdState(counts=state.household.counts)
        if second - silent > _RESET_AFTER_GAP:
            self.channel_states[: self._first_extra] = blank_states(self._first_extra, self.settings)
            self.channel_states[[*state.offline], SILENT_FROM] = NEVER
            self.dirty.update(range(self._first_extra))
            state.last_change, state.household = StepperState.last_change, HouseholdState()

    def _updated(
        self, number: int, channel: int, row: list[float], level: float, second: float, by_automation: bool
    ) -> list[float]:
        """A channel's state after its input, which has that `number`, reported this level."""
        source, state, extended = self.inputs[number], self.state, self.settings.extended
        extra, pulse = channel >= self._first_extra, source.kind is Kind.PULSE
        trend = state.encoders[number].baseline.trend if extended else 0.0
        first = row[SILENT_FROM] == row[CHANGED_AT] == LONG_AGO
        # A level that differs after a gap changed at an unknown time, so it does not count as a change now.
        differs = level != row[LEVEL] or trend != row[TREND]
        changed = differs and not first and (pulse or row[SILENT_FROM] > state.gap_end)
        if (changed or second >= row[SILENT_FROM]) and (self.steps_on_extras or not extra):
            state.last_update = state.next_step = second
        rose, row = level > row[LEVEL], row.copy()
        row[TREND] = trend
        if not changed or by_automation:
            row[LEVEL], row[SILENT_FROM] = level, NEVER
            return row
        if not extra:
            if not (extended and source.role in _PASSIVE_ROLES):
                state.serial += second != state.last_change
                state.last_change = second
            if (suspect := self._household.is_suspect(state.household, channel, second, rose=rose)) is not None:
                row[DOUBT] += _DOUBT_RATE * (suspect - row[DOUBT])
            self._household.note_change(state.household, channel, second, rose=rose)
        return changed_state(row, 0.0 if pulse else level, second, state.serial, self.settings)
