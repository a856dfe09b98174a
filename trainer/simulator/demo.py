"""The demo's household. On its last evening the doorbell rings, with dinner on the hob and the TV on."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import NamedTuple

from meanwhile.engine.core.csv_text import iso
from meanwhile.engine.core.periods import Period, Periods, union
from meanwhile.engine.core.times import DAY, HOUR
from meanwhile.engine.inputs.roles import EntityInfo

from ..io import history, label_rows
from ..io.entities import write_entities
from ..io.labels import Labels
from ..io.output import write_csv
from .household import Household, draw_lives, simulate
from .resident import MINUTE, Action
from .rng import Rng
from .world import read_world

ACTIVITIES = ("away", "cooking", "eating", "everyone_asleep", "showering", "sleeping", "toileting", "watching_tv")


class Row(NamedTuple):
    time: float
    entity_id: str
    state: str


class Doorbell(NamedTuple):
    """The period in which the cook is at the door."""

    start: float
    end: float


@dataclass(frozen=True)
class Demo:
    """`last_dinner` is the start of the cooking that `last_doorbell` interrupts."""

    household: Household
    last_dinner: float
    last_doorbell: Doorbell

    @property
    def _labels(self) -> Labels:
        return self.household.labels

    @property
    def start(self) -> float:
        return self._labels.days[0][0]

    @property
    def end(self) -> float:
        return self._labels.days[-1][1]

    @property
    def entities(self) -> dict[str, EntityInfo]:
        return self.household.entities

    @cached_property
    def rows(self) -> list[Row]:
        recorded = self.household.history
        readings = recorded.readings(recorded.entity_ids, self.end)
        return [Row(reading.time, recorded.entity_ids[reading.input], reading.state) for reading in readings]

    def states_at(self, time: float) -> list[Row]:
        """Each entity's last row up to that time."""
        return list({row.entity_id: row for row in self.rows if row.time <= time}.values())

    def truth(self, period: Period) -> Labels:
        """The true labels of the demo's activities, with `period` as the only day."""
        labels = self.household.labels
        return replace(labels, names={key: labels.names[key] for key in ACTIVITIES}, days=[period])

    def write(self, folder: Path) -> None:
        """Write the three CSV files. The last day has no labels, so no model trains on it."""
        labelled = self.start, self.end - DAY
        rows = [("reviewed", *labelled)]
        rows += [
            (key, *period)
            for key, periods in self.truth(labelled).stretches.items()
            for period in periods & Periods([labelled])
        ]
        write_csv(
            folder / "labels.csv", label_rows.COLUMNS, ((name, iso(start), iso(end)) for name, start, end in rows)
        )
        write_csv(
            folder / "history.csv", history.COLUMNS, ((row.entity_id, row.state, iso(row.time)) for row in self.rows)
        )
        write_entities(folder / "entities.csv", self.entities.values())


def demo_household(midnight: float, days: int, seed: int) -> Demo:
    """Simulate households until one has every activity on its last day, and the interrupted dinner."""
    world = read_world(Path(__file__).with_name("demo.yaml"))
    attempts = count(seed << 20)
    while True:
        attempt = next(attempts)
        # Sensors take most of the time, so they are simulated only for a promising evening.
        if not any(_may_be_the_dinner(action, days) for action in draw_lives(world, days, Rng(attempt)).actions):
            continue
        household = simulate(world, midnight, days, attempt)
        labels, last_day = household.labels, Periods(household.labels.days[-1:])
        complete = all(labels.stretches[activity] & last_day for activity in ACTIVITIES)
        if complete and (found := _interrupted_dinner(labels, labels.days[-1][0])):
            return Demo(household, *found)


def _may_be_the_dinner(action: Action, days: int) -> bool:
    first = action.stays[0]
    on_the_last_evening = 15 * HOUR < first.start - (days - 1) * DAY < 21 * HOUR
    return (
        action.name == "cooking"
        and on_the_last_evening
        and len(action.stays) == 2
        and first.end - first.start < 7 * MINUTE
    )


def _interrupted_dinner(truth: Labels, midnight: float) -> tuple[float, Doorbell] | None:
    evening = list(truth.stretches["cooking"] & Periods([(midnight + 15 * HOUR, midnight + 21 * HOUR)]))
    if len(evening) != 2:
        return None
    (start, leaves), (returns, end) = evening
    watched = not Periods([(start - 2 * MINUTE, end)]) - truth.stretches["watching_tv"]
    soon = 3 * MINUTE < leaves - start < 7 * MINUTE and 2 * MINUTE < returns - leaves < 5 * MINUTE
    others = union(truth.stretches[key] for key in ACTIVITIES if key not in ("cooking", "watching_tv"))
    plain = watched and not others & Periods([(start - 2 * MINUTE, returns + 5 * MINUTE)])
    return (start, Doorbell(leaves, returns)) if plain and soon and end - returns > 8 * MINUTE else None
