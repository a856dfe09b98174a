"""Chooses a home's sensors, and generates their output."""

from collections.abc import Iterator
from itertools import count

from meanwhile.engine.core.activities import id_for
from meanwhile.engine.core.errors import MeanwhileError
from meanwhile.engine.core.times import HOUR
from meanwhile.engine.inputs.roles import EntityInfo

from ..events import HomeEvents, Use
from ..floor_plan import Room
from ..resident import Habits
from ..rng import Rng
from ..world import Lifestyle, SensorSetup, SensorType, World
from . import binary, devices, phones
from .faults import faulty_output, faulty_periods
from .sensor import Sensor, SensorOutput, rows_of

_ACTION_OF_PLACE = {"laundry": "laundry", "desk": "working"}
_MODELS = devices.MODELS | phones.MODELS


def install_sensors(
    world: World, setup: SensorSetup, events: HomeEvents, habits: Habits, lifestyles: list[Lifestyle], rng: Rng
) -> list[Sensor]:
    fitted = {"": 1.0} | {family: rng.log_uniform(limits) for family, limits in setup.fitted.items()}
    hold = rng.log_uniform((2, 120) if rng.bernoulli(0.2 * world.variety) else setup.hold)
    with_phones = [person for person, one in enumerate(lifestyles) if not person or rng.bernoulli(one.phone)]
    sensors = []
    for kind in world.sensors:
        models = kind.modern_ways if setup.modern and kind.modern_ways else kind.ways
        if unknown := models.keys() - binary.MODELS.keys() - _MODELS.keys():
            known = ", ".join(sorted([*binary.MODELS, *_MODELS]))
            raise MeanwhileError(f"'{min(unknown)}' is not a way in which a sensor works; use {known}")
        for room in _rooms_for(kind, events, habits):
            mean = kind.chance * fitted.get(kind.family, 0)
            number = min(rng.stochastic_round(rng.log_normal(mean, 0.3 * world.variety)), kind.most)
            owners: list[int | None] = [None] * (number + (bool(number) and rng.bernoulli(kind.extra)))
            if number and kind.each:
                users = _users(events.uses[room, kind.thing], with_phones) if room else with_phones
                share = 1 - (0.06 if kind.role == "person" else 0.3) * world.variety
                owners = [person for person in users if rng.bernoulli(share)]
            sensors += [
                Sensor(kind, room, index, owner, rng.weighted_choice(models), hold, world.variety, events, rng)
                for index, owner in enumerate(owners)
            ]
    return sensors


def sensor_outputs(
    world: World, setup: SensorSetup, sensors: list[Sensor], rng: Rng
) -> Iterator[tuple[EntityInfo, SensorOutput]]:
    """Yield each sensor's entity and its output, with faults."""
    neglect, taken, owned = rng.log_uniform(setup.neglect), set[str](), rng.bernoulli(world.owners)
    for sensor in sensors:
        susceptibility = dict.fromkeys(["phantoms", "storms"], sensor.kind.jumpy)
        faults = {
            fault
            for fault, probability in world.faults.items()
            if rng.bernoulli(probability * neglect * susceptibility.get(fault, sensor.kind.frail))
        }
        if sensor.model in binary.MODELS:
            on = faulty_periods(binary.MODELS[sensor.model](sensor), faults, sensor)
            output = SensorOutput("light" if sensor.model == "light" else "binary_sensor", rows_of(on, "on", "off"))
        else:
            output = _MODELS[sensor.model](sensor)
        area = sensor.room.name if sensor.room and "has_no_area" not in faults else ""
        name = stem = sensor.kind.name.replace("{room}", area).strip()
        numbers = count(2)
        while (entity_id := f"{output.domain}.{id_for(name)}") in taken:
            name = f"{stem} {next(numbers)}"
        taken.add(entity_id)
        if "has_wrong_area" in faults:
            area = rng.choice(sensor.plan.rooms).name
        entity = EntityInfo(entity_id, name, area, sensor.kind.device_class, output.unit, sensor.kind.role)
        if owned and sensor.person is not None:
            entity = entity._replace(person=f"person.resident_{sensor.person + 1}")
        yield entity, faulty_output(output, faults, sensor)


def _users(uses: list[Use], candidates: list[int]) -> list[int]:
    """Those of the candidates who use an object for more than a moment."""
    return [one for one in candidates if sum(use.end - use.start for use in uses if use.person == one) > HOUR / 2]


def _rooms_for(kind: SensorType, events: HomeEvents, habits: Habits) -> Iterator[Room | None]:
    plan = events.plan
    if not kind.rooms:
        yield from plan.rooms
    for place in kind.rooms:
        if place == "nowhere":
            yield None
        elif place in _ACTION_OF_PLACE:
            (usual,) = habits.places[_ACTION_OF_PLACE[place]]
            yield plan.of_kind(usual.partition("/")[0])[0]
        else:
            yield from plan.of_kind(place)
