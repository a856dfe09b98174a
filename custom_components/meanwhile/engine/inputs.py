"""Inputs, and how their states become levels.

An input has one channel, or one for each state if it is enumerated. A level is 0 at rest and at most 1.
"""

import math
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from mashumaro import DataClassDictMixin

NO_INFORMATION = frozenset({"unavailable", "unknown", ""})
LEVEL_OF_STATE = {
    **dict.fromkeys(["on", "open", "opening", "unlocked", "unlocking", "home", "playing", "buffering"], 1.0),
    **dict.fromkeys(["off", "closed", "closing", "locked", "locking", "not_home", "standby"], 0.0),
    "paused": 0.5,
    "idle": 0.25,
}

# A number moves between quarter levels, and only when well past halfway, so that jitter is no change.
_GRAIN = 0.25
_DEADBAND = 0.18
_AMBIENT_DRIFT_S = 3 * 3600
# unit: (base unit, factor, offset)
_UNITS = {
    "mW": ("W", 1e-3, 0.0),
    "kW": ("W", 1e3, 0.0),
    "mA": ("A", 1e-3, 0.0),
    "°F": ("°C", 5 / 9, -160 / 9),
    "K": ("°C", 1.0, -273.15),
    "m³/h": ("L/min", 1000 / 60, 0.0),
    "L/h": ("L/min", 1 / 60, 0.0),
    "gal/min": ("L/min", 3.785411784, 0.0),
}


class Kind(StrEnum):
    """How an input's states are read."""

    SWITCH = "switch"  # on or off in Home Assistant's many words, and media players' states between
    PLACE = "place"  # at home, or anywhere else
    LOAD = "load"  # a number that rests at its normal and jumps in use: power, flow
    AMBIENT = "ambient"  # a number whose normal drifts: humidity, temperature
    PULSE = "pulse"  # each new state is an event, with no level
    CHOICE = "choice"  # one of `states`


@dataclass(frozen=True)
class Input(DataClassDictMixin):
    """An entity that Meanwhile listens to. A number that is `span` above `normal` has the level 1."""

    entity_id: str
    name: str
    area: str
    role: str
    kind: Kind
    unit: str = ""
    normal: float = 0.0
    span: float = 1.0
    states: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if not (math.isfinite(self.normal) and 0 < self.span < math.inf):
            raise ValueError(f"{self.entity_id} has no usable range")

    @property
    def channels(self) -> int:
        return max(len(self.states), 1)

    def in_unit(self, unit: str) -> "Input":
        """The same input, for an entity that reports in `unit`."""
        base, factor, offset = _UNITS.get(self.unit, (self.unit, 1.0, 0.0))
        new_base, new_factor, new_offset = _UNITS.get(unit, (unit, 1.0, 0.0))
        if unit == self.unit or base != new_base:
            return self
        normal = (self.normal * factor + offset - new_offset) / new_factor
        return replace(self, unit=unit, normal=normal, span=self.span * factor / new_factor)


class Reading(NamedTuple):
    """A state of the input numbered `input`, from `time` on."""

    time: float
    input: int
    state: str


def number_in(state: str) -> float | None:
    try:
        value = float(state)
    except ValueError:
        return None
    return value if math.isfinite(value) else None


@dataclass
class Gauge(DataClassDictMixin):
    """What has to be remembered of one input to read its next state. Numbers are in spans above normal."""

    state: str | None = None
    level: float = 0.0
    value: float | None = None
    value_at: float = 0.0
    baseline: float = 0.0

    def read(self, source: Input, time: float, state: str) -> list[float] | None:
        """The level of each channel, or None for no information. A pulse has the level 1 for this reading only."""
        state = state.lower()
        if source.kind is Kind.PULSE:
            return self._pulse(state)
        if state in NO_INFORMATION:
            return None
        if source.kind is Kind.SWITCH:
            return [LEVEL_OF_STATE[state]] if state in LEVEL_OF_STATE else None
        if source.kind is Kind.PLACE:
            return [float(state == "home")]
        if source.kind is Kind.CHOICE:
            return [float(state == choice) for choice in source.states]
        number = number_in(state)
        if number is None:
            return None
        value = (number - source.normal) / source.span
        # The root, because a simmering hob is in use too.
        exact = self._above_baseline(time, value) if source.kind is Kind.AMBIENT else math.sqrt(max(value, 0.0))
        exact = min(max(exact, -1.0), 1.0)
        if abs(exact - self.level) > _DEADBAND:
            self.level = round(exact / _GRAIN) * _GRAIN
        return [self.level]

    def _pulse(self, state: str) -> list[float] | None:
        if state in ("unavailable", ""):
            return None
        # An event entity is `unknown` until it first fires, and repeats its last state after a restart.
        fired = state != "unknown" and self.state not in (None, state)
        if state != "unknown" or self.state is None:
            self.state = state
        return [float(fired)]

    def _above_baseline(self, time: float, value: float) -> float:
        value = min(max(value, -100.0), 100.0)  # one wild reading must not drag the baseline for days
        if self.value is None:
            self.baseline = value
        elif value != self.value:
            self.baseline += (self.value - self.baseline) * -math.expm1((self.value_at - time) / _AMBIENT_DRIFT_S)
        if value != self.value:
            self.value, self.value_at = value, time
        return value - self.baseline
