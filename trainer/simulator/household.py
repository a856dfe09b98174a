"""Simulates some days in a home: what its sensors reported, and what really happened."""

from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

import numpy as np

from meanwhile.engine.core.errors import MeanwhileError
from meanwhile.engine.core.periods import Periods
from meanwhile.engine.core.times import DAY
from meanwhile.engine.inputs.roles import EntityInfo

from ..io.history import History
from ..io.labels import Labels
from .events import HomeEvents
from .floor_plan import FloorPlan
from .ground_truth import SensedTruth, Stretches
from .resident import Action, Habits
from .rng import Rng
from .routine import choose_lifestyles, simulate_actions
from .sensors.installation import install_sensors, sensor_outputs
from .sensors.sensor import Sensor, SensorOutput
from .world import Lifestyle, SensorSetup, World

_MIN_SENSORS = 6
_MAX_ATTEMPTS = 100


@dataclass(frozen=True)
class Household:
    """`by_area` and `by_person` have each stream's stretches by activity. A person goes by `streams.owner_of`.

    `near_misses` has, by activity, the times of actions that sensors could mistake for it.
    """

    entities: dict[str, EntityInfo]
    history: History
    labels: Labels
    by_area: dict[str, Stretches]
    by_person: dict[str, Stretches]
    near_misses: Stretches


class Lives(NamedTuple):
    """A home and what its people do, before any sensor is simulated."""

    setup: SensorSetup
    plan: FloorPlan
    habits: Habits
    lifestyles: list[Lifestyle]
    actions: list[Action]


def draw_lives(world: World, days: int, rng: Rng) -> Lives:
    setup = world.kits[rng.weighted_choice({name: setup.weight for name, setup in world.kits.items()})]
    residents = rng.weighted_choice(setup.residents)
    plan = FloorPlan(world, residents, rng)
    habits = Habits(world, plan, rng, rare_tv=rng.bernoulli(setup.rare_tv) if setup.rare_tv else False)
    lifestyles = choose_lifestyles(world, residents, rng)
    return Lives(setup, plan, habits, lifestyles, simulate_actions(world, plan, habits, lifestyles, days, rng))


def simulate(world: World, midnight: float, days: int, seed: int) -> Household:
    """Draw a home, and simulate `days` from `midnight`. The same seed gives the same home."""
    rng, end, sensors = Rng(seed), days * DAY, list[Sensor]()
    attempts = count()
    while len(sensors) < _MIN_SENSORS:
        if next(attempts) == _MAX_ATTEMPTS:
            raise MeanwhileError(f"the homes of this world have fewer than {_MIN_SENSORS} sensors")
        setup, plan, habits, lifestyles, actions = draw_lives(world, days, rng)
        events = HomeEvents(world, plan, actions, end, rng)
        sensors = install_sensors(world, setup, events, habits, lifestyles, rng)
    outputs = dict(sensor_outputs(world, setup, sensors, rng))
    changes = [np.array([time for time, _ in output.rows[1:]]) for output in outputs.values()]
    truth = SensedTruth(world, events, actions, list(zip(sensors, changes, strict=True)))
    owners = {
        entity.person or entity.entity_id: sensor.person
        for sensor, entity in zip(sensors, outputs, strict=True)
        if sensor.person is not None and (entity.person or entity.role == "person")
    }

    def dated(stretches: Stretches) -> Stretches:
        return {key: Periods(periods.array.clip(0, end) + midnight) for key, periods in stretches.items()}

    each_day = [(midnight + day * DAY, midnight + (day + 1) * DAY) for day in range(days)]
    return Household(
        {entity.entity_id: entity for entity in outputs},
        _history(outputs, midnight, end),
        Labels.complete(dated(truth.household), each_day),
        {room.name: dated(stretches) for room, stretches in truth.by_room.items()},
        {owner: dated(truth.of_person(person)) for owner, person in owners.items()},
        dated(truth.near_misses),
    )


def _history(outputs: dict[EntityInfo, SensorOutput], midnight: float, end: float) -> History:
    """As in a download, each entity's first row is its state at the start."""
    texts: dict[str, int] = {}
    rows = []
    for number, output in enumerate(outputs.values()):
        initial = [(time, state) for time, state in output.rows if time <= 0][-1:]
        for time, state in initial + [(time, state) for time, state in output.rows if 0 < time < end]:
            rows.append((midnight + max(time, 0), number, texts.setdefault(state.lower(), len(texts))))
    table = np.array(rows)
    times, entities, states = table[np.argsort(table[:, 0], kind="stable")].T
    ids = [entity.entity_id for entity in outputs]
    columns = times.round(3), entities.astype(np.int32), states.astype(np.int32), np.zeros(len(rows), bool)
    return History(ids, list(texts), *columns)
