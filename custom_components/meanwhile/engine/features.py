"""What the networks see.

Each channel keeps a trace: one row that is rewritten only when the channel changes. Its features at any later
time follow from that row in closed form, so the cost of a step does not grow with history, and the same lines
serve one live step and a batch of training windows.
"""

import math
from dataclasses import dataclass
from datetime import datetime, tzinfo
from typing import Any

import numpy as np
from mashumaro import DataClassDictMixin
from numpy.typing import NDArray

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


def seconds_of_day(time: float, zone: tzinfo) -> int:
    local = datetime.fromtimestamp(time, zone)
    return local.hour * 3600 + local.minute * 60 + local.second


def channel_features(traces: Floats, moments: Floats, settings: FeatureSettings) -> Floats:
    """Traces [steps, channels, trace] at moments [steps, moment] to [features, steps, channels].

    Features come first so that NumPy's inner loops are long. A channel with no information is all zeros, and
    one at rest for long differs from that by KNOWN_FEATURE alone.
    """
    trace = traces.transpose(2, 0, 1)
    time, last_change, last_serial = moments.T[[TIME, LAST_CHANGE, LAST_SERIAL], :, None]
    level = trace[LEVEL].astype(np.float32)
    counts, duties = trace[SUMS:].astype(np.float32, order="C").reshape(2, -1, *level.shape)
    age = time - trace[CHANGED_AT]
    recency, kept = _decays(age, settings.recency), _decays(age, settings.sums)
    features: Floats = np.concatenate(
        [
            level[None],
            np.ones_like(level)[None],
            recency,
            recency * level,
            np.log1p(counts * kept) * 0.5,
            level + (duties - level) * kept,
            _decays(last_change - trace[CHANGED_AT], settings.lag),
            _decays(last_serial - trace[SERIAL], settings.order),
        ]
    )
    features *= time < trace[SILENT_FROM]
    return features


def moment_features(moments: Floats) -> Floats:
    """[steps, moment] to [steps, MOMENT_FEATURES]: time of day first, then the gap and the quiet."""
    angles = moments[:, CLOCK, None] * (2 * np.pi / DAY) * [1, 1, 2, 2] + [0, np.pi / 2, 0, np.pi / 2]
    quiet = np.minimum(moments[:, TIME, None] - moments[:, LAST_CHANGE, None], DAY)
    gap = np.minimum(moments[:, GAP, None], 3600)
    parts = [np.sin(angles), np.log1p(gap) / 4, np.log1p(quiet) / 5, np.exp(quiet / [-30, -300, -3600])]
    return np.concatenate(parts, axis=1, dtype=np.float32)


def _decays(elapsed: Floats, scales: tuple[float, ...]) -> Floats:
    rates = -1 / np.array(scales, np.float32)[:, None, None]
    # The floor keeps clear of subnormal numbers, which are slow on many processors.
    decays: Floats = np.exp(np.maximum(elapsed.astype(np.float32) * rates, -20))
    return decays
