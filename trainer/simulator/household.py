"""Some days in a simulated home: what its sensors reported, and what truly happened."""

from dataclasses import dataclass
from itertools import count

import numpy as np

from meanwhile.engine.core.errors import MeanwhileError
from meanwhile.engine.core.periods import Periods
from meanwhile.engine.core.times import DAY
from meanwhile.engine.inputs.roles import EntityInfo

from ..io.history import History
from ..io.labels import Labels
from .dice import Dice
from .happenings import Happenings
from .kit import fit_out, record
from .plan import Plan
from .resident import Habits
from .routine import live
from .sensor import Report, Sensor
from .truth import true_stretches
from .world import World

_FEWEST_SENSORS = 6
_MOST_ATTEMPTS = 100


@dataclass(frozen=True)
class Household:
    entities: dict[str, EntityInfo]
    history: History
    labels: Labels


def simulate(world: World, midnight: float, days: int, seed: int) -> Household:
    dice, end, sensors = Dice(seed), days * DAY, list[Sensor]()
    attempts = count()
    while len(sensors) < _FEWEST_SENSORS:
        if next(attempts) == _MOST_ATTEMPTS:
            raise MeanwhileError(f"the homes of this world have fewer than {_FEWEST_SENSORS} sensors")
        kit = world.kits[dice.pick({name: kit.weight for name, kit in world.kits.items()})]
        residents = dice.pick(kit.residents)
        plan = Plan(world, residents, dice)
        habits = Habits(world, plan, dice)
        deeds = live(world, plan, habits, residents, days, dice)
        happenings = Happenings(world, plan, deeds, end, dice)
        sensors = fit_out(world, kit, happenings, habits, residents, dice)
    reports = dict(record(world, kit, sensors, dice))
    changes = [[time for time, _ in report.rows] for report in reports.values()]
    truth = {
        activity: Periods((periods & Periods([(0, end)])).array + midnight)
        for activity, periods in true_stretches(world, plan, deeds, list(zip(sensors, changes, strict=True))).items()
    }
    each_day = [(midnight + day * DAY, midnight + (day + 1) * DAY) for day in range(days)]
    return Household(
        {entity.entity_id: entity for entity in reports},
        _history(reports, midnight, end),
        Labels.complete(truth, each_day),
    )


def _history(reports: dict[EntityInfo, Report], midnight: float, end: float) -> History:
    """As in a download, each entity's first row is its state at the start."""
    texts: dict[str, int] = {}
    rows = []
    for number, report in enumerate(reports.values()):
        opening = [row for row in report.rows if row[0] <= 0][-1:]
        for time, state in opening + [row for row in report.rows if 0 < row[0] < end]:
            rows.append((midnight + max(time, 0), number, texts.setdefault(state.lower(), len(texts))))
    table = np.array(rows)
    times, entities, states = table[np.argsort(table[:, 0], kind="stable")].T
    ids = [entity.entity_id for entity in reports]
    columns = times.round(3), entities.astype(np.int32), states.astype(np.int32), np.zeros(len(rows), bool)
    return History(ids, list(texts), *columns)
