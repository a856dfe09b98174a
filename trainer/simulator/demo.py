"""The demo's household. On its last evening the doorbell rings, with dinner on the hob and the TV on."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import NamedTuple

from meanwhile.engine.core.csv_text import iso
from meanwhile.engine.core.periods import Period, Periods
from meanwhile.engine.core.times import DAY
from meanwhile.engine.inputs.roles import EntityInfo

from ..io import history, label_rows
from ..io.entities import write_entities
from ..io.labels import Labels
from ..io.output import write_csv
from .household import Household, simulate
from .resident import HOUR, MINUTE
from .world import read_world

ACTIVITIES = ("away", "cooking", "eating", "showering", "sleeping", "toileting", "watching_tv")


class Row(NamedTuple):
    time: float
    entity_id: str
    state: str


class Doorbell(NamedTuple):
    """While the cook is at the door."""

    start: float
    end: float


@dataclass(frozen=True)
class Demo:
    """`last_dinner` is when the cooking began that `last_doorbell` interrupts."""

    household: Household
    last_dinner: float
    last_doorbell: Doorbell

    @property
    def start(self) -> float:
        return self.household.labels.days[0][0]

    @property
    def end(self) -> float:
        return self.household.labels.days[-1][1]

    @property
    def entities(self) -> dict[str, EntityInfo]:
        return self.household.entities

    @cached_property
    def rows(self) -> list[Row]:
        entity_ids = self.household.history.entity_ids
        readings = self.household.history.readings(entity_ids, self.end)
        return [Row(reading.time, entity_ids[reading.input], reading.state) for reading in readings]

    def states_at(self, time: float) -> list[Row]:
        """Each entity's last row up to then."""
        return list({row.entity_id: row for row in self.rows if row.time <= time}.values())

    def truth(self, period: Period) -> Labels:
        """What truly happened, to be looked at in a period."""
        everything = self.household.labels
        return replace(everything, names={key: everything.names[key] for key in ACTIVITIES}, days=[period])

    def write(self, folder: Path) -> None:
        """`history.csv`, `entities.csv` and `labels.csv`. The last day has no labels, so no model trains on it."""
        taught = self.start, self.end - DAY
        rows = [("reviewed", *taught)]
        rows += [
            (key, *period) for key, its in self.truth(taught).stretches.items() for period in its & Periods([taught])
        ]
        write_csv(
            folder / "labels.csv", label_rows.COLUMNS, ((what, iso(start), iso(end)) for what, start, end in rows)
        )
        write_csv(folder / "history.csv", history.COLUMNS, ((r.entity_id, r.state, iso(r.time)) for r in self.rows))
        write_entities(folder / "entities.csv", self.entities.values())


def demo_household(midnight: float, days: int, seed: int) -> Demo:
    """The first that has such an evening."""
    world = read_world(Path(__file__).with_name("demo.yaml"))
    attempts = count(seed << 20)
    while True:
        household = simulate(world, midnight, days, next(attempts))
        if found := _interrupted_dinner(household.labels, household.labels.days[-1][0]):
            return Demo(household, *found)


def _interrupted_dinner(truth: Labels, midnight: float) -> tuple[float, Doorbell] | None:
    evening = list(truth.stretches["cooking"] & Periods([(midnight + 15 * HOUR, midnight + 21 * HOUR)]))
    if len(evening) != 2:
        return None
    (start, leaves), (returns, end) = evening
    watched = not Periods([(start - 2 * MINUTE, end)]) - truth.stretches["watching_tv"]
    soon = 3 * MINUTE < leaves - start < 7 * MINUTE and 2 * MINUTE < returns - leaves < 5 * MINUTE
    return (start, Doorbell(leaves, returns)) if watched and soon and end - returns > 8 * MINUTE else None
