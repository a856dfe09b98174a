"""Sensors that say more than on and off: plugs, climate sensors, media players and phones."""

from collections.abc import Callable, Iterable

import numpy as np

from meanwhile.engine.core.arrays import Floats
from meanwhile.engine.core.csv_text import iso
from meanwhile.engine.core.periods import Period, Periods
from meanwhile.engine.core.times import DAY

from .resident import HOUR, MINUTE
from .sensor import Report, Sensor, periods_of

_WET = {"shower", "flush", "tap"}


def rows_of(periods: Iterable[Period] | Floats, on: str, off: str) -> list[tuple[float, str]]:
    edges = Periods(periods).array.ravel().tolist()
    return [(-2 * DAY, off), *zip(edges, [on, off] * (len(edges) // 2), strict=True)]


def plug(sensor: Sensor) -> Report:
    return _metered(sensor, sensor.uses())


def cycling_plug(sensor: Sensor) -> Report:
    """An induction hob or a heater, which draws in bursts."""
    dice, uses = sensor.dice, sensor.uses()
    cycle = dice.within((20, 150) if sensor.kind.thing in ("hob", "cooker") else (200, 1500))
    starts = [np.arange(start + cycle * dice.uniform(0, 3), end, cycle) for start, end in uses.tolist()]
    rests = dice.lasting(np.concatenate([[], *starts]), cycle * dice.uniform(0.3, 0.8), 0.1)
    return _metered(sensor, (Periods(uses) - Periods(rests)).array)


def flow(sensor: Sensor) -> Report:
    return Report("sensor", rows_of(sensor.uses() + sensor.dice.within((1, 15)), "8.5", "0"), "L/min")


def water_meter(sensor: Sensor) -> Report:
    uses = [use[:2] for (_, thing), some in sensor.happenings.uses.items() if thing in _WET for use in some]
    return Report("sensor", rows_of(np.array(uses).reshape(-1, 2) + sensor.dice.within((1, 20)), "7", "0"), "L/min")


def humidity(sensor: Sensor) -> Report:
    rise = sensor.dice.within((14, 48) if sensor.kind.thing == "steam" else (3, 18))
    return _lagging(sensor, sensor.dice.uniform(35, 62), rise, "%")


def particles(sensor: Sensor) -> Report:
    return _lagging(sensor, sensor.dice.uniform(3, 15), sensor.dice.within((10, 200)), "µg/m³")


def player(sensor: Sensor) -> Report:
    dice, uses = sensor.dice, Periods(sensor.uses() + sensor.dice.within((0.5, 12)), bridge=30).array
    playing = dice.pick({"playing": 3, "on": sensor.variety})
    rest = dice.pick({"standby": 1, "idle": 1.5, "paused": 0.7}) if dice.chance(0.35 * sensor.variety) else "off"
    rows = rows_of(uses, playing, rest)
    if playing == "playing":
        pauses = dice.lasting(dice.moments(uses, dice.within((900, 20000))), 40, 1.2)
        for start, end in Periods(pauses) & Periods(uses - [0, 1]):
            rows += [(start, dice.pick({"paused": 3, "idle": 1})), (end, playing)]
    return Report("media_player", sorted(rows))


def tracker(sensor: Sensor) -> Report:
    """A phone is late to report, may be left at home, and may drop off the network while it lies still."""
    dice, visits = sensor.dice, sensor.happenings.visits[sensor.happenings.plan.out]
    out = periods_of([visit for visit in visits if visit.who == sensor.number and visit.stirs])
    out = out[dice.many.random(len(out)) > 0.04 * sensor.variety]
    out += dice.many.lognormal(0, 0.6, out.shape) * [dice.within((20, 400)), dice.uniform(-90, 60)]
    if dice.chance(0.15 * sensor.variety):
        out = np.concatenate([out, dice.lasting(dice.moments(sensor.whole_time, dice.within((2, 20)) * HOUR), 500, 1)])
    return Report("device_tracker", rows_of(out, "not_home", "home"))


def beacon(sensor: Sensor) -> Report:
    """Which room a phone or a watch is in. It lags, and flips between rooms."""
    dice, plan, rows = sensor.dice, sensor.happenings.plan, [(-2.0 * DAY, "not_home")]
    lag, flips, carried = dice.within((3, 30)), dice.within((400, 20000)), dice.uniform(0.7, 1.2)
    for room in [*plan.rooms, plan.out]:
        here, beside = room.name or "not_home", (room.onto or plan.rooms[1]).name
        for visit in sensor.happenings.visits[room]:
            if visit.who == sensor.number and visit.end - visit.start > lag and dice.chance(carried):
                rows.append((visit.start + lag, here))
                for start in dice.moments(periods_of([visit] if room.name else []), flips).tolist():
                    times = start + dice.many.uniform(2, 12, 2 * round(dice.within((1, 25)))).cumsum()
                    rows += [(time, (beside, here)[n % 2]) for n, time in enumerate(times.tolist()) if time < visit.end]
    return Report("sensor", sorted(rows))


def lock(sensor: Sensor) -> Report:
    dice = sensor.dice
    opened = dice.lasting(sensor.uses()[:, 0] - 4, dice.within((15, 600)), dice.uniform(0, 2))
    return Report("lock", rows_of(opened, "unlocked", "locked"))


def event(sensor: Sensor) -> Report:
    times = np.sort(sensor.uses()[:, 0]).tolist()
    return Report("event", [(-2 * DAY, "unknown"), *((time, iso(max(time, 0))) for time in times)])


def _metered(sensor: Sensor, drawing: Floats) -> Report:
    dice = sensor.dice
    watts, standby = dice.within(sensor.kind.watts), dice.within((0.3, 12))
    unit, scale = ("kW", 1e-3) if dice.chance(0.2 * sensor.variety) else ("W", 1.0)
    in_use = Periods(drawing + dice.within((0.5, 12)))
    times = np.sort(np.concatenate([[-2 * DAY], in_use.array.ravel(), dice.moments(in_use.array, 5 * MINUTE)]))
    values = np.where(in_use.contains(times), watts, standby) * dice.many.lognormal(0, 0.08, len(times)) * scale
    return Report("sensor", [(time, f"{value:.4g}") for time, value in zip(times.tolist(), values, strict=True)], unit)


def _lagging(sensor: Sensor, normal: float, rise: float, unit: str) -> Report:
    """It climbs during a use and sinks long after, over a drift with the weather."""
    dice = sensor.dice
    climbs, sinks, every = dice.within((70, 500)), dice.within((500, 4000)), dice.within((20, 240))
    times = np.arange(0, sensor.happenings.end, every)
    values = normal * (1 + dice.uniform(0, 0.12) * np.sin(times / dice.uniform(8000, 30000) + dice.uniform(0, 7)))
    for start, end in (sensor.uses() + dice.within((10, 80))).tolist():
        climbed = -np.expm1((start - times.clip(start, max(start, end))) / climbs)
        values += dice.around(rise, 0.2) * climbed * np.exp((end - times).clip(-30 * sinks, 0) / sinks)
    values = np.round(values.clip(max=99) if unit == "%" else values)
    changed = np.diff(values, prepend=-1) != 0
    return Report("sensor", list(zip(times[changed].tolist(), map(str, values[changed].tolist()), strict=True)), unit)


WAYS: dict[str, Callable[[Sensor], Report]] = {
    way.__name__: way
    for way in (plug, cycling_plug, flow, water_meter, humidity, particles, player, tracker, beacon, lock, event)
}
