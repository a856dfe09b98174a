"""What the networks see.

Each channel keeps a trace: one row that is rewritten only when the channel changes. Its features at any later
time follow from that row in closed form, so the cost of a step does not grow with history, and the same lines
serve one live step and a batch of training windows.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, tzinfo
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any

import numpy as np
from mashumaro import DataClassDictMixin
from numpy.typing import NDArray

from .plan import Plan

Floats = NDArray[np.floating[Any]]

# Finite, so that traces survive JSON, and far enough away that every decay has run out.
LONG_AGO = -1e12
NEVER = 1e12

# The columns of a trace. Decayed counts and then duty cycles, as of CHANGED_AT, follow from SUMS on.
LEVEL, CHANGED_AT, SERIAL, SILENT_FROM, SUMS = range(5)
# The columns of a moment: a step's time, the seconds since the step before, the time and serial number of the
# home's last change, and the local time of day in seconds.
MOMENT_COLUMNS = 5
TIME, GAP, LAST_CHANGE, LAST_SERIAL, CLOCK = range(MOMENT_COLUMNS)

DAY = 86400
MOMENT_FEATURES = 9
CLOCK_FEATURES = 4
KNOWN_FEATURE = 1

_HALF, _ONE = np.array(0.5, np.float32), np.array(1, np.float32)
_FLOOR = np.array(-20, np.float32)  # it keeps clear of subnormal numbers, which are slow on many processors
# For each of a moment's features: four waves of the time of day, the logs of the gap and the quiet, and three decays
# of the quiet.
_CEILINGS = np.array([*[np.inf] * CLOCK_FEATURES, 3600, DAY, DAY, DAY, DAY])[:, None]
_RATES = np.array([*2 * np.pi / DAY * np.array([1, 1, 2, 2]), 1, 1, -1 / 30, -1 / 300, -1 / 3600])[:, None]
_PHASES = np.array([0, np.pi / 2, 0, np.pi / 2])[:, None]
_LOG_SPANS = np.array([4.0, 5.0])[:, None]


@dataclass(frozen=True)
class FeatureSettings(DataClassDictMixin):
    """The scales of the decays: in seconds, but `order` in changes anywhere in the home."""

    recency: tuple[float, ...] = (5, 30, 180, 1200, 7200, DAY)
    sums: tuple[float, ...] = (15, 120, 900, 21600)
    lag: tuple[float, ...] = (20, 300)
    order: tuple[float, ...] = (0.5, 3, 15)

    def __post_init__(self) -> None:
        for scales in (self.recency, self.sums, self.lag, self.order):
            if not (0 < len(scales) <= 16 and all(0.01 <= scale <= 1e7 for scale in scales)):
                raise ValueError("the feature scales are out of range")

    @property
    def width(self) -> int:
        return 2 + 2 * len(self.recency) + 2 * len(self.sums) + len(self.lag) + len(self.order)

    @property
    def quick(self) -> list[bool]:
        """For each feature, whether it follows the last two hours alone."""
        return [scale <= 7200 for scale in (0, 0, *self.recency * 2, *self.sums * 2, *self.lag, *self.order)]

    @cached_property
    def rates(self) -> Floats:
        """[scales, 3]: what takes a channel's age, lag and order to the logs of its decays."""
        kinds = [(*self.recency, *self.sums), self.lag, self.order]
        one_hot = np.eye(3, dtype=np.float32).repeat([len(scales) for scales in kinds], axis=0)
        rates: Floats = one_hot / -np.concatenate(kinds, dtype=np.float32)[:, None]
        return rates

    @property
    def trace_width(self) -> int:
        return SUMS + 2 * len(self.sums)


def blank_traces(channels: int, settings: FeatureSettings) -> Floats:
    """[channels, trace], for channels that have not reported yet."""
    traces = np.zeros((channels, settings.trace_width))
    traces[:, [CHANGED_AT, SERIAL, SILENT_FROM]] = LONG_AGO
    return traces


def changed_trace(
    trace: list[float], level: float, time: float, serial: float, settings: FeatureSettings
) -> list[float]:
    """A channel's trace after it changed to `level`."""
    kept = [math.exp((trace[CHANGED_AT] - time) / scale) for scale in settings.sums]
    counts = [count * keep + 1 for count, keep in zip(trace[SUMS:], kept, strict=False)]
    duties = [trace[LEVEL] + (duty - trace[LEVEL]) * keep for duty, keep in zip(trace[-len(kept) :], kept, strict=True)]
    return [level, time, serial, NEVER, *counts, *duties]


def shifted(time: float, seconds: float) -> float:
    """What was long ago, or will never be, stays so."""
    return time + seconds if LONG_AGO / 4 < time < NEVER / 4 else time


def seconds_of_day(time: float, zone: tzinfo) -> int:
    local = datetime.fromtimestamp(time, zone)
    return local.hour * 3600 + local.minute * 60 + local.second


def channel_features(traces: Floats, moments: Floats, settings: FeatureSettings) -> Floats:
    """Traces [steps, channels, trace] at moments [steps, moment] to [features, steps, channels].

    Features come first so that NumPy's inner loops are long. A channel with no information is all zeros, and
    one at rest for long differs from that by KNOWN_FEATURE alone.
    """
    features = plan_channel_features(plan := Plan(), traces, moments, settings)
    plan.run()
    return features


def moment_features(moments: Floats) -> Floats:
    """[steps, moment] to [steps, MOMENT_FEATURES]: time of day first, then the gap and the quiet."""
    features = plan_moment_features(plan := Plan(), moments)
    plan.run()
    return features


def plan_channel_features(plan: Plan, traces: Floats, moments: Floats, settings: FeatureSettings) -> Floats:
    """Each run of the plan fills what this gives, from what `traces` and `moments` hold by then."""
    trace, moment = traces.transpose(2, 0, 1), moments.T[:, :, None]
    features = np.empty((settings.width, *trace.shape[1:]), np.float32)
    widths = 1, 1, *[len(settings.recency)] * 2, *[len(settings.sums)] * 2
    level, known, recency, recent_level, counts, duties, others = _parted(features, widths)
    recencies, kept, lags_and_orders = _parted(_plan_decays(plan, trace, moment, settings), widths[3:5])
    plan.copy(trace[LEVEL], level)
    plan.copy(_ONE, known)
    plan.copy(recencies, recency)
    plan.call(np.multiply, recency, level, recent_level)
    plan.copy(trace[SUMS : SUMS + len(counts)], counts)
    plan.call(np.multiply, counts, kept, counts)
    plan.call(np.log1p, counts, counts)
    plan.call(np.multiply, counts, _HALF, counts)
    plan.copy(trace[SUMS + len(counts) :], duties)  # they decay towards the level
    plan.call(np.subtract, duties, level, duties)
    plan.call(np.multiply, duties, kept, duties)
    plan.call(np.add, duties, level, duties)
    plan.copy(lags_and_orders, others)
    silent = np.empty(trace.shape[1:], bool)
    plan.call(np.greater_equal, moment[TIME], trace[SILENT_FROM], silent)
    plan.call(_blank, features, silent)
    return features


def plan_moment_features(plan: Plan, moments: Floats) -> Floats:
    """As `plan_channel_features`."""
    exact = np.empty((MOMENT_FEATURES, len(moments)))
    waves, logs, decays = _parted(exact, (CLOCK_FEATURES, 2))
    plan.copy(moments[:, CLOCK], waves)
    plan.copy(moments[:, GAP], logs[0])
    plan.call(np.subtract, moments[:, TIME], moments[:, LAST_CHANGE], logs[1])
    plan.copy(logs[1], decays)
    plan.call(np.minimum, exact, _CEILINGS, out=exact)
    plan.call(np.multiply, exact, _RATES, exact)
    plan.call(np.add, waves, _PHASES, waves)
    plan.call(np.sin, waves, waves)
    plan.call(np.log1p, logs, logs)
    plan.call(np.divide, logs, _LOG_SPANS, logs)
    plan.call(np.exp, decays, decays)
    features = np.empty(exact.T.shape, np.float32)
    plan.copy(exact.T, features)
    return features


def _plan_decays(plan: Plan, trace: Floats, moment: Floats, settings: FeatureSettings) -> Floats:
    """[scales, steps, channels]: by age for recency and the sums, then by lag, then by order."""
    exact = np.empty((3, *trace.shape[1:]))
    for row, (now, then) in zip(
        exact, [(TIME, CHANGED_AT), (LAST_CHANGE, CHANGED_AT), (LAST_SERIAL, SERIAL)], strict=True
    ):
        plan.call(np.subtract, moment[now], trace[then], row)
    elapsed, rates = np.empty((3, exact[0].size), np.float32), settings.rates
    decays = np.empty((len(rates), exact[0].size), np.float32)
    plan.copy(exact.reshape(elapsed.shape), elapsed)
    plan.call(rates.dot, elapsed, decays)
    plan.call(np.maximum, decays, _FLOOR, out=decays)
    plan.call(np.exp, decays, decays)
    return decays.reshape(len(rates), *trace.shape[1:])


def _blank(features: Floats, silent: NDArray[np.bool_]) -> None:
    if True in silent.tobytes():  # far quicker than `any`, for one step
        features *= ~silent


def _parted(values: Floats, widths: Sequence[int]) -> list[Floats]:
    """Rows of these widths, and then the rest."""
    return [values[start:end] for start, end in pairwise([0, *accumulate(widths), len(values)])]
