"""Turns a numeric reading into a level, relative to a baseline that is estimated from the earlier readings."""

import math
from dataclasses import dataclass

from mashumaro import DataClassDictMixin

from ..core.times import DAY, HOUR
from ..core.units import is_power, to_standard

# Levels are quantised to quarters, with a deadband so that jitter changes no level.
_QUANTUM = 0.25
_DEADBAND = 0.18
# Faulty devices report such numbers as -9999 and 2**32, and one of them would upset the baseline for days.
_LARGEST = 1e9
_PLAUSIBLE = {"humidity": (-10.0, 150.0), "temperature": (-100.0, 1000.0)}
_LEAST_LOAD = -100.0

# By role, how far above standby an appliance is in use: in watts, and as a share of its peak.
_IN_USE = {
    "tv": (15.0, 0.2),
    "computer": (12.0, 0.1),
    "hob": (40.0, 0.03),
    "oven": (40.0, 0.03),
    "cooker": (40.0, 0.03),
    "kettle": (60.0, 0.1),
}
_IN_USE_DEFAULT = (5.0, 0.02)
# These roles are not one appliance, so their level is graded and not just on or off.
_GRADED = {"power", "mains", "illuminance", "other"}

_AMBIENT_DRIFT_S = 3 * HOUR
# By role, the rise above the baseline that is the level 1.
_AMBIENT_SPANS = {"humidity": 28.0, "temperature": 4.0}
# A trend is the rise above an average over this time. This share of the span is the trend 1.
_TREND_S, _TREND_SHARE = 120, 0.3
_MAINS_SPAN_W = 4000


def is_plausible(number: float, role: str, *, is_load: bool) -> bool:
    """An appliance's power cannot be far below zero, but that of a home with solar panels can."""
    least, most = _PLAUSIBLE.get(role, (_LEAST_LOAD if is_load and role not in _GRADED else -_LARGEST, _LARGEST))
    return least <= number <= most


@dataclass
class Baseline(DataClassDictMixin):
    """`normal` is a load's standby or an ambient value's moving average, and `peak` the largest rise above it.

    `trend` is from -1 to 1: how fast an ambient value rises above `recent`, or the jump that changed the mains' level.
    """

    level: float = 0.0
    value: float | None = None
    value_at: float = 0.0
    normal: float = 0.0
    peak: float = 0.0
    recent: float = 0.0
    trend: float = 0.0

    def load_level(self, time: float, number: float, unit: str, role: str) -> float:
        value = self._update(time, to_standard(number, unit), DAY)
        self.normal = min(self.normal, value)
        self.peak = max(self.peak, value - self.normal)
        watts, share = _IN_USE.get(role, _IN_USE_DEFAULT)
        if is_power(unit):  # capped, so that one outlier cannot raise the threshold out of reach
            threshold = max(min(share * self.peak, 4 * watts), watts, 0.3 * self.normal)
        else:
            threshold = max(share * self.peak, abs(self.normal))
        if value - self.normal <= threshold * (0.7 if self.level else 1):
            self.level = 0.0
        elif role in _GRADED:  # the square root lets a small load show too
            self.level = _quantised(math.sqrt((value - self.normal) / self.peak), self.level)
        else:
            self.level = 1.0
        return self.level

    def mains_level(self, time: float, number: float, unit: str) -> float:
        """On a fixed scale, because a hob draws the same in any home."""
        before, value = self.value, self._update(time, to_standard(number, unit), _AMBIENT_DRIFT_S)
        self.normal = min(self.normal, value)
        level = _quantised(math.sqrt((value - self.normal) / _MAINS_SPAN_W), self.level)
        if level != self.level and before is not None:
            self.level, self.trend = level, min(max((value - before) / _MAINS_SPAN_W, -1.0), 1.0)
        return level

    def ambient_level(self, time: float, number: float, unit: str, role: str) -> float:
        value = self._update(time, to_standard(number, unit), _AMBIENT_DRIFT_S)
        self.peak = max(self.peak, value - self.normal)
        span = _AMBIENT_SPANS.get(role) or max(self.peak, abs(self.normal), 20.0)
        self.level = _quantised((value - self.normal) / span, self.level)
        self.trend = _quantised((value - self.recent) / (_TREND_SHARE * span), self.trend)
        return self.level

    def percentage_level(self, number: float) -> float:
        self.level = _quantised(number / 100, self.level)
        return self.level

    def _update(self, time: float, value: float, drift: float) -> float:
        """Move the averages towards the previous value, and decay `peak` over a week. `drift` is `normal`'s time."""
        if self.value is None:
            self.normal = self.recent = value
        elif value != self.value:
            self.normal += (self.value - self.normal) * -math.expm1((self.value_at - time) / drift)
            self.recent += (self.value - self.recent) * -math.expm1((self.value_at - time) / _TREND_S)
            self.peak *= math.exp((self.value_at - time) / (7 * DAY))
        if value != self.value:
            self.value, self.value_at = value, time
        return value


def _quantised(exact: float, before: float) -> float:
    exact = min(max(exact, -1.0), 1.0)
    return round(exact / _QUANTUM) * _QUANTUM if abs(exact - before) > _DEADBAND else before
