"""Encodes an input's states as one level per channel. A level is 0 at rest, and at most 1."""

from dataclasses import dataclass, field

from mashumaro import DataClassDictMixin

from ..core.numbers import parse_number
from .baseline import Baseline, is_plausible
from .input import NO_INFORMATION, Input, Kind
from .state_words import LEVEL_OF_STATE, RUNNING_STATES
from .vocabulary import normalize_name


def is_off_when_unavailable(source: Input, state: str) -> bool:
    """Many TVs leave the network when they are switched off."""
    return source.role == "tv" and source.kind is Kind.SWITCH and state.lower() == "unavailable"


@dataclass
class StateEncoder(DataClassDictMixin):
    """Encodes the states of one input, in order of time."""

    last_pulse: str | None = None
    baseline: Baseline = field(default_factory=Baseline)
    # Each channel's level as last reported, and as people last set it since it was at rest.
    reported: list[float] = field(default_factory=list)
    manual: list[float] = field(default_factory=list)

    def read(self, source: Input, time: float, state: str, *, by_automation: bool = False) -> list[float] | None:
        """Return each channel's level, or None for no information. A pulse has the level 1 for this reading only.

        An automation can lower a level and restore it, but never raise it above what people set. Otherwise an
        automation that reacts to an activity would count as evidence for that activity.
        """
        if source.kind is Kind.PULSE:
            fired = self._pulse(state.lower())
            return [0.0] if fired and by_automation else fired
        if (levels := self._levels(source, time, state.lower())) is None:
            return None
        repeated, self.reported = levels == self.reported, levels
        if not (by_automation or repeated):
            self.manual = levels
            return levels
        ceilings = self.manual or [0.0] * len(levels)
        self.manual = [ceiling if level else 0.0 for level, ceiling in zip(levels, ceilings, strict=True)]
        return list(map(min, levels, ceilings, strict=True))

    def _levels(self, source: Input, time: float, state: str) -> list[float] | None:
        if state in NO_INFORMATION:
            return None
        if source.kind is Kind.SWITCH:
            return [LEVEL_OF_STATE[state]] if state in LEVEL_OF_STATE else None
        if source.kind is Kind.STATUS:
            return [float(state in RUNNING_STATES)]
        if source.kind is Kind.PLACE:
            return [float(state == "home")]
        if source.kind is Kind.CHOICE:
            chosen = normalize_name(state) if source.role == "room" else state
            return [float(chosen == choice) for choice in source.states]
        number, is_load = parse_number(state), source.kind is not Kind.AMBIENT
        if number is None or not is_plausible(number, source.role, is_load=is_load):
            return None
        if source.role == "sleep_confidence":
            return [self.baseline.percentage_level(number)]
        if source.role == "mains":
            return [self.baseline.mains_level(time, number, source.unit)]
        level_of = self.baseline.load_level if is_load else self.baseline.ambient_level
        return [level_of(time, number, source.unit, source.role)]

    def _pulse(self, state: str) -> list[float] | None:
        if state in ("unavailable", ""):
            return None
        # An event entity is `unknown` until it first fires, and repeats its last state after a restart.
        fired = state != "unknown" and self.last_pulse not in (None, state)
        if state != "unknown" or self.last_pulse is None:
            self.last_pulse = state
        return [float(fired)]
