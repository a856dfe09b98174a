"""When the models are updated: at the end of each second in which an input changed, and on ticks."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import tzinfo
from itertools import accumulate

from mashumaro import DataClassDictMixin

from .features import (
    CHANGED_AT,
    DAY,
    LEVEL,
    LONG_AGO,
    NEVER,
    SILENT_FROM,
    FeatureSettings,
    blank_traces,
    changed_trace,
    seconds_of_day,
    shifted,
)
from .inputs import NO_INFORMATION, Gauge, Input, Kind, Reading

TICK = 30
# An unavailable input is believed for this long, which covers dropouts and restarts. Then it says nothing.
GRACE = 300
# Phones often fail to report the end of a call.
_LONGEST_CALL = 2 * 3600
# After a longer gap, what changed last before it says nothing of the present, so the traces begin anew.
_FORGETTING_GAP = 3600

Moment = tuple[float, float, float, float, float]


def tick_after(time: float, last_update: float) -> float:
    """Ticks come every 30 s, or every tenth of the time that the home has been quiet, for a day."""
    quiet = time - last_update
    return time + TICK * max(quiet // (10 * TICK), 1) if quiet < DAY else NEVER


@dataclass
class Progress(DataClassDictMixin):
    """How far a stepper has come. An update is a change, or an input's first state after a silence."""

    gauges: list[Gauge]
    last_step: float = LONG_AGO
    next_step: float = NEVER
    last_update: float = LONG_AGO
    last_change: float = LONG_AGO / 2  # or every channel would look like the one that changed last
    serial: int = 0
    appointments: list[float] = field(default_factory=list)
    gap_end: float = LONG_AGO


class Stepper:
    """Turns readings into steps, keeping each channel's trace."""

    def __init__(self, inputs: Sequence[Input], settings: FeatureSettings, zone: tzinfo) -> None:
        self.inputs = list(inputs)
        self.settings = settings
        self.zone = zone
        self._first_channel = [0, *accumulate(source.channels for source in inputs)]
        self.traces = blank_traces(self._first_channel[-1], settings)
        self.progress = Progress([Gauge() for _ in inputs])
        # Channels whose traces were rewritten, for a caller that records them and clears this.
        self.touched: set[int] = set()
        # By input, the first state that claimed to say something and could not be read.
        self.unreadable: dict[int, str] = {}

    @property
    def silent_from(self) -> float:
        """When no input says anything any more. That is GRACE after the last one became unavailable."""
        return float(self.traces[:, SILENT_FROM].max())

    def run(self, readings: Iterable[Reading], until: float) -> Iterator[Moment]:
        """Each step before `until`. While a moment is being handled, `traces` are those of that step."""
        for reading in readings:
            while self.progress.next_step < reading.time:
                yield self._step()
            self._read(*reading)
        while self.progress.next_step < until:
            yield self._step()

    def step_at(self, time: float) -> None:
        """See that there is a step at the end of this second, though nothing changed."""
        progress = self.progress
        progress.appointments.append(max(math.ceil(time), progress.last_step + 1))
        progress.next_step = min(progress.next_step, progress.appointments[-1])

    def shift(self, seconds: int) -> None:
        """Move all that has happened, and all that is due, by this much."""
        progress = self.progress
        for name in ("last_step", "next_step", "last_update", "last_change", "gap_end"):
            setattr(progress, name, shifted(getattr(progress, name), seconds))
        progress.appointments = [time + seconds for time in progress.appointments]
        for gauge in progress.gauges:
            gauge.meter.value_at += seconds
        for column in (CHANGED_AT, SILENT_FROM):
            self.traces[:, column] = [shifted(time, seconds) for time in self.traces[:, column].tolist()]

    def _step(self) -> Moment:
        progress = self.progress
        time, gap = progress.next_step, progress.next_step - progress.last_step
        progress.last_step, progress.next_step = time, tick_after(time, progress.last_update)
        if progress.appointments:
            progress.appointments = [later for later in progress.appointments if later > time]
            progress.next_step = min([progress.next_step, *progress.appointments])
        return time, gap, progress.last_change, progress.serial, seconds_of_day(time, self.zone)

    def _read(self, time: float, number: int, state: str, by_automation: bool) -> None:
        source, progress = self.inputs[number], self.progress
        # A reading that comes late joins the next step.
        second = max(math.ceil(time), progress.last_step + 1, progress.last_update)
        levels = progress.gauges[number].read(source, second, state, by_automation=by_automation)
        if levels is None and state.lower() not in NO_INFORMATION:
            self.unreadable.setdefault(number, state)
        elif levels is not None and self.traces[self._first_channel[number], SILENT_FROM] <= second:
            self._end_any_gap(second)
        for offset in range(source.channels):
            channel = self._first_channel[number] + offset
            before = self.traces[channel].tolist()
            if levels is None:
                after = before.copy()
                after[SILENT_FROM] = min(before[SILENT_FROM], second + GRACE)
            else:
                after = self._heard(before, levels[offset], second, source.kind is Kind.PULSE, by_automation)
                if source.role == "call" and after[LEVEL]:
                    after[SILENT_FROM] = after[CHANGED_AT] + _LONGEST_CALL
            if after != before:
                self.traces[channel] = after
                self.touched.add(channel)
        # When the last input falls silent there must be a step to say so, though ticks may have thinned out.
        if levels is None and second < (silent := self.silent_from) < NEVER:
            self.step_at(silent)

    def _end_any_gap(self, second: float) -> None:
        if not LONG_AGO < (silent := self.silent_from) <= second:
            return
        self.progress.gap_end = second
        if second - silent > _FORGETTING_GAP:
            self.traces[:] = blank_traces(len(self.traces), self.settings)
            self.touched.update(range(len(self.traces)))
            self.progress.last_change = Progress.last_change

    def _heard(self, trace: list[float], level: float, second: float, pulse: bool, by_automation: bool) -> list[float]:
        progress = self.progress
        first = trace[SILENT_FROM] == trace[CHANGED_AT] == LONG_AGO
        # What is different after a gap changed at some unknown time in it, and not just now.
        changed = level != trace[LEVEL] and not first and (pulse or trace[SILENT_FROM] > progress.gap_end)
        if changed or second >= trace[SILENT_FROM]:
            progress.last_update = progress.next_step = second
        if changed and not by_automation:
            progress.serial += second != progress.last_change
            progress.last_change = second
            return changed_trace(trace, 0.0 if pulse else level, second, progress.serial, self.settings)
        trace = trace.copy()
        trace[LEVEL], trace[SILENT_FROM] = level, NEVER
        return trace
