"""Some days in the simulated household, as the files that a user would bring."""

import random
from dataclasses import dataclass
from pathlib import Path

from meanwhile.engine.activities import name_for
from meanwhile.engine.features import DAY

from ..files import entities, history, labels
from ..files.labels import Labels
from ..files.output import write_csv
from ..files.times import iso
from ..periods import Period, Periods
from .routine import Deed, live
from .sensors import ENTITIES, Flat, Row

ACTIVITIES = ("away", "cooking", "eating", "showering", "sleeping", "toileting", "watching_tv")


@dataclass(frozen=True)
class Household:
    start: float
    end: float
    deeds: list[Deed]
    rows: list[Row]

    @property
    def last_doorbell(self) -> Deed:
        return max((deed for deed in self.deeds if deed.what == "answering_door"), key=lambda deed: deed.start)

    @property
    def last_dinner(self) -> float:
        """When the cooking began that the last doorbell interrupts."""
        return max(d.start for d in self.deeds if d.what == "cooking" and d.start < self.last_doorbell.start)

    def truth(self, period: Period) -> Labels:
        """What truly happened, to be looked at in a period."""
        stretches = {what: Periods(deed[1:] for deed in self.deeds if deed.what == what) for what in ACTIVITIES}
        return Labels(stretches, {what: name_for(what) for what in ACTIVITIES}, [period])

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
