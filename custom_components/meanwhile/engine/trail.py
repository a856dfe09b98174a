"""Steps that were taken, kept so that any of them can be looked at again, and looked ahead from."""

from array import array
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from .features import (
    CHANGED_AT,
    LEVEL,
    MOMENT_COLUMNS,
    NEVER,
    SERIAL,
    SILENT_FROM,
    TIME,
    FeatureSettings,
    Floats,
    blank_traces,
    changed_trace,
)
from .inputs import Reading
from .steps import Moment, Stepper

Steps = NDArray[np.int64]

_STEP_BITS = 32


def _column() -> array[float]:
    return array("d")


@dataclass
class Trail:
    """Holds a trace only where it was rewritten, so it grows with the changes and not with steps times inputs."""

    settings: FeatureSettings
    moments: array[float] = field(default_factory=_column)
    # Rows of a step's number, a channel's number, and the channel's trace from that step on.
    rewrites: array[float] = field(default_factory=_column)
    _found: tuple[float, float] = field(default=(NEVER, NEVER), init=False, compare=False)

    @classmethod
    def of(cls, stepper: Stepper, readings: Iterable[Reading], until: float) -> "Trail":
        trail = cls(stepper.settings)
        for moment in stepper.run(readings, until):
            trail.add(moment, stepper)
        return trail

    def __len__(self) -> int:
        return len(self.moments) // MOMENT_COLUMNS

    @property
    def times(self) -> Floats:
        return np.array(self.moments[TIME::MOMENT_COLUMNS])

    def first_after(self, time: float) -> float | None:
        """It is asked the same at every step, so the answer is kept."""
        if time != self._found[0]:
            times = range(TIME, len(self.moments), MOMENT_COLUMNS)
            if (step := bisect_right(times, time, key=self.moments.__getitem__)) == len(times):
                return None
            self._found = time, self.moments[times[step]]
        return self._found[1]

    def add(self, moment: Moment, stepper: Stepper) -> None:
        step = len(self)
        for channel in stepper.touched if step else range(len(stepper.traces)):
            self.rewrites.fromlist([step, channel, *stepper.traces[channel].tolist()])
        stepper.touched.clear()
        self.moments.fromlist([*moment])

    def part(self, first: int, end: int) -> "Trail":
        """The steps from `first` up to `end`, of which there must be one."""
        rows = self._rows()
        before, during = np.split(rows, np.searchsorted(rows[:, 0], [first, end - 1], "right"))[:2]
        _, latest = np.unique(before[::-1, 1], return_index=True)
        kept = np.concatenate([before[::-1][latest], during])
        kept[:, 0] = np.maximum(kept[:, 0] - first, 0)
        moments = self.moments[first * MOMENT_COLUMNS : end * MOMENT_COLUMNS]
        return Trail(self.settings, moments, array("d", kept.tobytes()))

    def replay(self) -> "Replay":
        rows = self._rows()
        places = rows[:, 1].astype(np.int64) << _STEP_BITS | rows[:, 0].astype(np.int64)
        order = np.argsort(places)
        return Replay(self.settings, np.array(self.moments).reshape(-1, MOMENT_COLUMNS), places[order], rows[order, 2:])

    def _rows(self) -> Floats:
        return np.array(self.rewrites).reshape(-1, 2 + self.settings.trace_width)


class Replay:
    """A trail, sorted for looking up."""

    def __init__(self, settings: FeatureSettings, moments: Floats, places: Steps, traces: Floats) -> None:
        self.settings = settings
        self.moments = moments
        self.times: Floats = moments[:, TIME].copy()
        self._places = places
        self._traces = traces
        self._channels = np.unique(places >> _STEP_BITS)[:, None] << _STEP_BITS

    def traces(self, steps: Steps) -> Floats:
        """[steps, channels, trace]"""
        return self._traces.take(self._rows(steps), axis=0)

    def traces_ahead(self, steps: Steps) -> Floats:
        """The traces that these steps would have if time ran backwards from the end. Times and serials are negated."""
        return self._mirrored.take(self._rows(steps), axis=0)

    def wakings(self, rest: float) -> Floats:
        """The times, in order, at which a channel changed that had not for `rest` seconds."""
        changed_at = self._traces[:, CHANGED_AT]
        return np.sort(changed_at[1:][(np.diff(changed_at) > rest) & (np.diff(self._places >> _STEP_BITS) == 0)])

    def _rows(self, steps: Steps) -> Steps:
        return np.searchsorted(self._places, self._channels | steps, "right").T - 1

    @cached_property
    def _mirrored(self) -> Floats:
        blank = blank_traces(1, self.settings)[0].tolist()
        blank[SILENT_FROM] = NEVER
        mirrored, trace, later, later_channel = array("d"), blank, blank, -1
        channels = (self._places >> _STEP_BITS).tolist()
        for channel, row in zip(channels[::-1], self._traces[::-1, :SILENT_FROM].tolist(), strict=True):
            if channel != later_channel or later[CHANGED_AT] < row[CHANGED_AT]:  # traces begin anew after a gap
                trace = [row[LEVEL], *blank[1:]]
            elif later[CHANGED_AT] != row[CHANGED_AT]:
                trace = changed_trace(trace, row[LEVEL], -later[CHANGED_AT], -later[SERIAL], self.settings)
            mirrored.extend(trace)
            later, later_channel = row, channel
        return np.asarray(mirrored).reshape(self._traces.shape)[::-1].copy()
