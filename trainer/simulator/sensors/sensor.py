"""One sensor in a simulated home, and the events that it can detect."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from meanwhile.engine.core.arrays import Floats
from meanwhile.engine.core.periods import Period, Periods
from meanwhile.engine.core.times import DAY

from ..events import HomeEvents, Visit
from ..floor_plan import FloorPlan, Room
from ..rng import Rng
from ..world import SensorType


class SensorOutput(NamedTuple):
    """`rows` are (time, state), in order of time. `unit` is that of numeric states."""

    domain: str
    rows: list[tuple[float, str]]
    unit: str = ""


@dataclass(frozen=True)
class Sensor:
    """`number` tells apart the sensors of one type in a room. `person` is the resident whose own sensor it is.

    `model` is a key of `binary.MODELS` or `devices.MODELS`. `hold` is the hold time of the home's motion sensors.
    """

    kind: SensorType
    room: Room | None
    number: int
    person: int | None
    model: str
    hold: float
    variety: float
    events: HomeEvents
    rng: Rng

    @property
    def role(self) -> str:
        return self.kind.role

    @property
    def object_name(self) -> str:
        return self.kind.thing

    @property
    def plan(self) -> FloorPlan:
        return self.events.plan

    @property
    def end(self) -> float:
        return self.events.end

    @property
    def whole_time(self) -> Floats:
        return np.array([[0, self.end]])

    @property
    def visits(self) -> list[Visit]:
        return self.events.visits[self.room] if self.room else []

    def uses(self) -> Floats:
        """[uses, 2]: the periods in which the sensor's object, or its share of such objects, is used."""
        uses = self.events.uses[self.room, self.object_name]
        starts, ends, instances = (
            np.array([use[:3] for use in uses if self.person in (None, use.person)]).reshape(-1, 3).T
        )
        detected = (instances + self.rng.random()) % 1 < self.rng.log_uniform(self.kind.share)
        periods: Floats = np.column_stack([starts, ends])[detected]
        return periods


def rows_of(periods: Iterable[Period] | Floats, on: str, off: str) -> list[tuple[float, str]]:
    """Rows that are `on` during the periods, after an initial `off`."""
    edges = Periods(periods).array.ravel().tolist()
    return [(-2 * DAY, off), *zip(edges, [on, off] * (len(edges) // 2), strict=True)]


def periods_of(visits: list[Visit]) -> Floats:
    return np.array([(visit.start, visit.end) for visit in visits]).reshape(-1, 2)
