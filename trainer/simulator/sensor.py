"""One sensor in a simulated home, and what there is for it to notice."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from meanwhile.engine.core.arrays import Floats

from .dice import Dice
from .happenings import Happenings, Visit
from .plan import Room
from .world import SensorKind


class Report(NamedTuple):
    """What a sensor says, in order of time. `unit` is that of its numbers."""

    domain: str
    rows: list[tuple[float, str]]
    unit: str = ""


@dataclass(frozen=True)
class Sensor:
    """`number` counts those of its kind in the room, or the residents. `hold` is that of the home's motion sensors."""

    kind: SensorKind
    room: Room | None
    number: int
    way: str
    hold: float
    variety: float
    happenings: Happenings
    dice: Dice

    @property
    def whole_time(self) -> Floats:
        return np.array([[0, self.happenings.end]])

    @property
    def visits(self) -> list[Visit]:
        return self.happenings.visits[self.room] if self.room else []

    def uses(self) -> Floats:
        """[uses, 2]: the periods in which its thing, or its share of such things, is used."""
        uses = np.array(self.happenings.uses[self.room, self.kind.thing]).reshape(-1, 3)
        periods: Floats = uses[(uses[:, 2] + self.dice.random()) % 1 < self.dice.within(self.kind.share), :2]
        return periods


def periods_of(visits: list[Visit]) -> Floats:
    return np.array([visit[:2] for visit in visits]).reshape(-1, 2)
