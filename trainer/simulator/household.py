"""Some days in the simulated household, as the files that a user would bring."""

import random
from dataclasses import dataclass
from pathlib import Path

from ..files import entities, history, labels
from ..files.output import write_csv
from ..files.times import iso
from .routine import Deed, live
from .sensors import ENTITIES, Flat, Row

ACTIVITIES = ("away", "cooking", "eating", "showering", "sleeping", "toileting", "watching_tv")
DAY = 86400


@dataclass(frozen=True)
class Household:
    start: float
    end: float
    deeds: list[Deed]
    rows: list[Row]

    @property
    def last_evening(self) -> tuple[float, float]:
        """From shortly before the residents come home on the last day, to its end."""
        return max(deed.end for deed in self.deeds if deed.what == "away") - 600, self.end

    def write(self, folder: Path) -> None:
        """`history.csv`, `entities.csv` and `labels.csv`. The last day has no labels, so no model trains on it."""
        unseen = self.end - DAY
        taught = [deed for deed in self.deeds if deed.what in ACTIVITIES and deed.start < unseen]
        rows = [("reviewed", self.start, unseen)]
        rows += [(what, start, min(end, unseen)) for what, start, end in taught]
        write_csv(folder / "labels.csv", labels.COLUMNS, ((what, iso(start), iso(end)) for what, start, end in rows))
        write_csv(folder / "history.csv", history.COLUMNS, ((r.entity_id, r.state, iso(r.time)) for r in self.rows))
        write_csv(folder / "entities.csv", entities.COLUMNS, (entity[: len(entities.COLUMNS)] for entity in ENTITIES))


def simulate(midnight: float, days: int, seed: int) -> Household:
    dice, end = random.Random(seed), midnight + days * DAY
    deeds = list(live(midnight, days, dice))
    return Household(midnight, end, deeds, Flat(dice).record(deeds, midnight, end))
