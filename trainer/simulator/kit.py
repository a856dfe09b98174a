"""Which sensors a home has, and what they report."""

from collections.abc import Iterator
from itertools import count

from meanwhile.engine.core.activities import id_for
from meanwhile.engine.core.errors import MeanwhileError
from meanwhile.engine.inputs.roles import EntityInfo

from . import devices, switches
from .dice import Dice
from .faults import faulty_periods, faulty_report
from .happenings import Happenings
from .plan import Room
from .resident import Habits
from .sensor import Report, Sensor
from .world import Kit, SensorKind, World

_DEED_OF_PLACE = {"laundry": "laundry", "desk": "working"}


def fit_out(world: World, kit: Kit, happenings: Happenings, habits: Habits, residents: int, dice: Dice) -> list[Sensor]:
    fitted = {"": 1.0} | {family: dice.within(limits) for family, limits in kit.fitted.items()}
    hold = dice.within((2, 120) if dice.chance(0.3 * world.variety) else kit.hold)
    sensors = []
    for kind in world.sensors:
        ways = kind.modern_ways if kit.modern and kind.modern_ways else kind.ways
        if unknown := ways.keys() - switches.WAYS.keys() - devices.WAYS.keys():
            known = ", ".join(sorted([*switches.WAYS, *devices.WAYS]))
            raise MeanwhileError(f"'{min(unknown)}' is not a way in which a sensor works; use {known}")
        for room in _rooms_for(kind, happenings, habits):
            mean = kind.chance * fitted.get(kind.family, 0)
            number = min(dice.count(dice.around(mean, 0.3 * world.variety)), kind.most)
            if number and kind.each:
                number = dice.randint(1, residents) if dice.chance(0.2 * world.variety) else residents
            number += bool(number) and dice.chance(kind.extra)
            sensors += [
                Sensor(kind, room, one, dice.pick(ways), hold, world.variety, happenings, dice) for one in range(number)
            ]
    return sensors


def record(world: World, kit: Kit, sensors: list[Sensor], dice: Dice) -> Iterator[tuple[EntityInfo, Report]]:
    neglect, taken = dice.within(kit.neglect), set[str]()
    for sensor in sensors:
        prone = dict.fromkeys(["phantoms", "storms"], sensor.kind.jumpy)
        faults = {
            fault
            for fault, chance in world.faults.items()
            if dice.chance(chance * neglect * prone.get(fault, sensor.kind.frail))
        }
        if sensor.way in switches.WAYS:
            on = faulty_periods(switches.WAYS[sensor.way](sensor), faults, sensor)
            report = Report("light" if sensor.way == "light" else "binary_sensor", devices.rows_of(on, "on", "off"))
        else:
            report = devices.WAYS[sensor.way](sensor)
        area = sensor.room.name if sensor.room and "has_no_area" not in faults else ""
        name = stem = sensor.kind.name.replace("{room}", area).strip()
        numbers = count(2)
        while (entity_id := f"{report.domain}.{id_for(name)}") in taken:
            name = f"{stem} {next(numbers)}"
        taken.add(entity_id)
        if "has_wrong_area" in faults:
            area = dice.choice(sensor.happenings.plan.rooms).name
        entity = EntityInfo(entity_id, name, area, sensor.kind.device_class, report.unit, sensor.kind.role)
        yield entity, faulty_report(report, faults, sensor)


def _rooms_for(kind: SensorKind, happenings: Happenings, habits: Habits) -> Iterator[Room | None]:
    plan = happenings.plan
    if not kind.rooms:
        yield from plan.rooms
    for place in kind.rooms:
        if place == "nowhere":
            yield None
        elif place in _DEED_OF_PLACE:
            (usual,) = habits.places[_DEED_OF_PLACE[place]]
            yield plan.of_kind(usual.partition("/")[0])[0]
        else:
            yield from plan.of_kind(place)
