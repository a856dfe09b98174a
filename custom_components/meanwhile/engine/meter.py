"""Judges a numeric input against its own normal, which it learns from the readings so far."""

import math
from dataclasses import dataclass

from mashumaro import DataClassDictMixin

from .features import DAY

# A number moves between quarter levels, and only when well past halfway, so that jitter is no change.
_GRAIN = 0.25
_DEADBAND = 0.18
# Faulty devices report such numbers as -9999 and 2**32, and one of them would upset the normal for days.
_LARGEST = 1e9
_POSSIBLE = {"humidity": (-10.0, 150.0), "temperature": (-100.0, 1000.0)}
_LEAST_LOAD = -100.0

WATTS = {"W": 1.0, "kW": 1e3, "mW": 1e-3, "A": 230.0, "mA": 0.23}
# An appliance is in use this far above standby: in watts, and as a share of the most that it has drawn.
_IN_USE = {
    "tv": (15.0, 0.2),
    "computer": (12.0, 0.1),
    "hob": (40.0, 0.03),
    "cooker": (40.0, 0.03),
    "kettle": (60.0, 0.1),
}
_IN_USE_OTHERWISE = (5.0, 0.02)
# These are no one appliance, so how much they show matters.
_GRADED = {"power", "illuminance", "other"}

_AMBIENT_DRIFT_S = 3 * 3600
_AMBIENT_SPANS = {"humidity": 28.0, "temperature": 4.0}


def is_possible(number: float, role: str, *, load: bool) -> bool:
    """One appliance gives no power back, but a home may."""
    least, most = _POSSIBLE.get(role, (_LEAST_LOAD if load and role not in _GRADED else -_LARGEST, _LARGEST))
    return least <= number <= most


@dataclass
class Meter(DataClassDictMixin):
    """`normal` is a load's standby or an ambient value's baseline. Power is in watts, if the unit is known."""

    level: float = 0.0
    value: float | None = None
    value_at: float = 0.0
    normal: float = 0.0
    peak: float = 0.0

    def load(self, time: float, number: float, unit: str, role: str) -> float:
        value = self._note(time, number * WATTS.get(unit, 1.0), DAY)
        self.normal = min(self.normal, value)
        self.peak = max(self.peak, value - self.normal)
        watts, share = _IN_USE.get(role, _IN_USE_OTHERWISE)
        if unit in WATTS:  # the upper bound is against one wild reading
            enough = max(min(share * self.peak, 4 * watts), watts, 0.3 * self.normal)
        else:
            enough = max(share * self.peak, abs(self.normal))
        if value - self.normal <= enough * (0.7 if self.level else 1):
            self.level = 0.0
        elif role in _GRADED:  # the root, because a small load is in use too
            self._move_to(math.sqrt((value - self.normal) / self.peak))
        else:
            self.level = 1.0
        return self.level

    def ambient(self, time: float, number: float, unit: str, role: str) -> float:
        rise = self._note(time, (number - 32) / 1.8 if unit == "°F" else number, _AMBIENT_DRIFT_S) - self.normal
        self.peak = max(self.peak, rise)
        self._move_to(rise / (_AMBIENT_SPANS.get(role) or max(self.peak, abs(self.normal), 20.0)))
        return self.level

    def _note(self, time: float, value: float, drift: float) -> float:
        """The normal follows the value slowly, and the peak fades over a week."""
        if self.value is None:
            self.normal = value
        elif value != self.value:
            self.normal += (self.value - self.normal) * -math.expm1((self.value_at - time) / drift)
            self.peak *= math.exp((self.value_at - time) / (7 * DAY))
        if value != self.value:
            self.value, self.value_at = value, time
        return value

    def _move_to(self, exact: float) -> None:
        exact = min(max(exact, -1.0), 1.0)
        if abs(exact - self.level) > _DEADBAND:
            self.level = round(exact / _GRAIN) * _GRAIN
