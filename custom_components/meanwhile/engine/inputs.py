"""Inputs, and how their states become levels.

An input has one channel, or one for each state if it is enumerated. A level is 0 at rest and at most 1.
"""

import math
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from mashumaro import DataClassDictMixin

from .meter import Meter, is_possible
from .words import plain

NO_INFORMATION = frozenset({"unavailable", "unknown", ""})
LEVEL_OF_STATE = {
    **dict.fromkeys(["on", "open", "opening", "unlocked", "unlocking", "home", "playing", "buffering"], 1.0),
    **dict.fromkeys(["off", "closed", "closing", "locked", "locking", "not_home", "standby"], 0.0),
    "paused": 0.5,
    "idle": 0.25,
}
_AT_WORK = frozenset(
    {
        *("on", "open", "run", "running", "active", "in_use", "in_progress", "busy", "occupied", "detected", "playing"),
        *("offhook", "talking", "dialing", "in_call", "cleaning", "returning", "heating", "preheating", "cooking"),
        *("wash", "washing", "rinse", "rinsing", "spin", "spinning", "drying"),
    }
)


class Kind(StrEnum):
    """How an input's states are read."""

    SWITCH = "switch"  # on or off in Home Assistant's many words, and media players' states between
    STATUS = "status"  # an appliance's or a phone's own words, of which some mean that it is at work
    PLACE = "place"  # at home, or anywhere else
    LOAD = "load"  # a number that rests at its normal and jumps in use: power, flow
    AMBIENT = "ambient"  # a number whose normal drifts: humidity, temperature
    PULSE = "pulse"  # each new state is an event, with no level
    CHOICE = "choice"  # one of `states`


@dataclass(frozen=True)
class Input(DataClassDictMixin):
    """An entity that Meanwhile listens to."""

    entity_id: str
    name: str
    area: str
    role: str
    kind: Kind
    unit: str = ""
    states: tuple[str, ...] = ()

    @property
    def channels(self) -> int:
        return max(len(self.states), 1)


class Reading(NamedTuple):
    """A state of the input numbered `input`, from `time` on."""

    time: float
    input: int
    state: str
    by_automation: bool = False


def number_in(state: str) -> float | None:
    try:
        value = float(state)
    except ValueError:
        return None
    return value if math.isfinite(value) else None


@dataclass
class Gauge(DataClassDictMixin):
    """What has to be remembered of one input to read its next state."""

    state: str | None = None
    meter: Meter = field(default_factory=Meter)
    # Each channel's level as last reported, and as people left it since it was last at rest.
    reported: list[float] = field(default_factory=list)
    by_hand: list[float] = field(default_factory=list)

    def read(self, source: Input, time: float, state: str, *, by_automation: bool = False) -> list[float] | None:
        """The level of each channel, or None for no information. A pulse has the level 1 for this reading only.

        An automation can take away what people did, and put it back, but it can add nothing.
        """
        if source.kind is Kind.PULSE:
            fired = self._pulse(state.lower())
            return [0.0] if fired and by_automation else fired
        if (levels := self._levels(source, time, state.lower())) is None:
            return None
        repeated, self.reported = levels == self.reported, levels
        if not (by_automation or repeated):
            self.by_hand = levels
            return levels
        ceilings = self.by_hand or [0.0] * len(levels)
        self.by_hand = [ceiling if level else 0.0 for level, ceiling in zip(levels, ceilings, strict=True)]
        return list(map(min, levels, ceilings))

    def _levels(self, source: Input, time: float, state: str) -> list[float] | None:
        if state in NO_INFORMATION:
            return None
        if source.kind is Kind.SWITCH:
            return [LEVEL_OF_STATE[state]] if state in LEVEL_OF_STATE else None
        if source.kind is Kind.STATUS:
            return [float(state in _AT_WORK)]
        if source.kind is Kind.PLACE:
            return [float(state == "home")]
        if source.kind is Kind.CHOICE:
            chosen = plain(state) if source.role == "room" else state
            return [float(chosen == choice) for choice in source.states]
        number, load = number_in(state), source.kind is not Kind.AMBIENT
        if number is None or not is_possible(number, source.role, load=load):
            return None
        read = self.meter.load if load else self.meter.ambient
        return [read(time, number, source.unit, source.role)]

    def _pulse(self, state: str) -> list[float] | None:
        if state in ("unavailable", ""):
            return None
        # An event entity is `unknown` until it first fires, and repeats its last state after a restart.
        fired = state != "unknown" and self.state not in (None, state)
        if state != "unknown" or self.state is None:
            self.state = state
        return [float(fired)]
