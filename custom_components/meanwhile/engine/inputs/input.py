"""Inputs, and their readings."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from mashumaro import DataClassDictMixin, field_options
from mashumaro.config import BaseConfig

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
    """An entity that Meanwhile listens to. It has one channel, or one for each of its `states`.

    `key` identifies the input, and the engine never interprets it. The command uses entity ids as keys, and the
    integration's are described in its `config/ids.py`. `person` identifies the input's owner in the same way.
    """

    key: str = field(metadata=field_options(alias="entity_id"))
    name: str
    area: str
    role: str
    kind: Kind
    unit: str = ""
    states: tuple[str, ...] = ()
    person: str = ""

    class Config(BaseConfig):
        serialize_by_alias = True

    @property
    def channels(self) -> int:
        return max(len(self.states), 1)


class Reading(NamedTuple):
    """A state that holds from `time` on. `input` is an index into the manifest's `keys`."""

    time: float
    input: int
    state: str
    by_automation: bool = False
