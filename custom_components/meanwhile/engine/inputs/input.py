"""Inputs, and their readings."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from mashumaro import DataClassDictMixin

NO_INFORMATION = frozenset({"unavailable", "unknown", ""})
# An unavailable input keeps its last state for this long, which bridges dropouts and restarts.
MAX_DROPOUT_S = 300


class Kind(StrEnum):
    """How an input's states are encoded."""

    SWITCH = "switch"  # on or off in Home Assistant's many words, and media players' states in between
    STATUS = "status"  # an appliance's or a phone's own states, of which some mean that it is running
    PLACE = "place"  # at home, or anywhere else
    LOAD = "load"  # a number that rests at a baseline and jumps in use: power, flow
    AMBIENT = "ambient"  # a number whose baseline drifts: humidity, temperature
    PULSE = "pulse"  # each new state is an event, with no level
    CHOICE = "choice"  # one of `states`


@dataclass(frozen=True)
class Input(DataClassDictMixin):
    """An entity that Meanwhile listens to. It has one channel, or one for each of its `states`."""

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
    """A state that holds from `time` on. `input` is an index into the manifest's `entity_ids`."""

    time: float
    input: int
    state: str
    by_automation: bool = False
