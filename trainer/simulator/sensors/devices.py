"""Models of sensors with other states than on and off: plugs, climate sensors, media players and phones."""

from collections.abc import Callable, Iterable

import numpy as np

from meanwhile.engine.core.arrays import Floats
from meanwhile.engine.core.csv_text import iso
from meanwhile.engine.core.periods import Period, Periods
from meanwhile.engine.core.times import DAY, HOUR

from ..resident import MINUTE
from .sensor import Sensor, SensorOutput, periods_of

_WATER_OBJECTS = {"shower", "flush", "tap"}


def rows_of(periods: Iterable[Period] | Floats, on: str, off: str) -> list[tuple[float, str]]:
    """Rows that are `on` during the periods, after an initial `off`."""
    edges = Periods(periods).array.ravel().tolist()
    return [(-2 * DAY, off), *zip(edges, [on, off] * (len(edges) // 2), strict=True)]


def plug(sensor: Sensor) -> SensorOutput:
    return _power_output(sensor, sensor.uses())


def cycling_plug(sensor: Sensor) -> SensorOutput:
    """An induction hob or a heater, which draws power in bursts."""
    rng, uses = sensor.rng, sensor.uses()
    cycle = rng.log_uniform((20, 150) if sensor.object_name in ("hob", "cooker") else (200, 1500))
    starts = [np.arange(start + cycle * rng.uniform(0, 3), end, cycle) for start, end in uses.tolist()]
    rests = rng.periods_from(np.concatenate([[], *starts]), cycle * rng.uniform(0.3, 0.8), 0.1)
    return _power_output(sensor, (Periods(uses) - Periods(rests)).array)


def flow(sensor: Sensor) -> SensorOutput:
    return SensorOutput("sensor", rows_of(sensor.uses() + sensor.rng.log_uniform((1, 15)), "8.5", "0"), "L/min")


def water_meter(sensor: Sensor) -> SensorOutput:
    uses = [
        (use.start, use.end)
        for (_, name), of_object in sensor.events.uses.items()
        if name in _WATER_OBJECTS
        for use in of_object
    ]
    return SensorOutput(
        "sensor", rows_of(np.array(uses).reshape(-1, 2) + sensor.rng.log_uniform((1, 20)), "7", "0"), "L/min"
    )


def humidity(sensor: Sensor) -> SensorOutput:
    rise = sensor.rng.log_uniform((14, 48) if sensor.object_name == "steam" else (3, 18))
    return _ambient_output(sensor, sensor.rng.uniform(35, 62), rise, "%")


def particles(sensor: Sensor) -> SensorOutput:
    return _ambient_output(sensor, sensor.rng.uniform(3, 15), sensor.rng.log_uniform((10, 200)), "µg/m³")


def player(sensor: Sensor) -> SensorOutput:
    rng, uses = sensor.rng, Periods(sensor.uses() + sensor.rng.log_uniform((0.5, 12)), bridge=30).array
    playing = rng.weighted_choice({"playing": 3, "on": sensor.variety})
    rest = (
        rng.weighted_choice({"standby": 1, "idle": 1.5, "paused": 0.7})
        if rng.bernoulli(0.35 * sensor.variety)
        else "off"
    )
    rows = rows_of(uses, playing, rest)
    if playing == "playing":
        pauses = rng.periods_from(rng.poisson_times(uses, rng.log_uniform((900, 20000))), 40, 1.2)
        for start, end in Periods(pauses) & Periods(uses - [0, 1]):
            rows += [(start, rng.weighted_choice({"paused": 3, "idle": 1})), (end, playing)]
    return SensorOutput("media_player", sorted(rows))


def tracker(sensor: Sensor) -> SensorOutput:
    """A phone reports late, may be left at home, and may drop off the network while it lies still."""
    rng, visits = sensor.rng, sensor.events.visits[sensor.plan.out]
    out = periods_of([visit for visit in visits if visit.person == sensor.number and visit.movement_interval])
    out = out[rng.numpy.random(len(out)) > 0.04 * sensor.variety]
    out += rng.numpy.lognormal(0, 0.6, out.shape) * [rng.log_uniform((20, 400)), rng.uniform(-90, 60)]
    if rng.bernoulli(0.15 * sensor.variety):
        out = np.concatenate(
            [out, rng.periods_from(rng.poisson_times(sensor.whole_time, rng.log_uniform((2, 20)) * HOUR), 500, 1)]
        )
    return SensorOutput("device_tracker", rows_of(out, "not_home", "home"))


def beacon(sensor: Sensor) -> SensorOutput:
    """The room that a phone or a watch is in. The state lags, and flips between neighbouring rooms."""
    rng, plan, rows = sensor.rng, sensor.plan, [(-2.0 * DAY, "not_home")]
    lag, flips, carried = rng.log_uniform((3, 30)), rng.log_uniform((400, 20000)), rng.uniform(0.7, 1.2)
    for room in [*plan.rooms, plan.out]:
        here, beside = room.name or "not_home", (room.onto or plan.rooms[1]).name
        for visit in sensor.events.visits[room]:
            if visit.person == sensor.number and visit.end - visit.start > lag and rng.bernoulli(carried):
                rows.append((visit.start + lag, here))
                for start in rng.poisson_times(periods_of([visit] if room.name else []), flips).tolist():
                    times = start + rng.numpy.uniform(2, 12, 2 * round(rng.log_uniform((1, 25)))).cumsum()
                    rows += [(time, (beside, here)[n % 2]) for n, time in enumerate(times.tolist()) if time < visit.end]
    return SensorOutput("sensor", sorted(rows))


def lock(sensor: Sensor) -> SensorOutput:
    rng = sensor.rng
    opened = rng.periods_from(sensor.uses()[:, 0] - 4, rng.log_uniform((15, 600)), rng.uniform(0, 2))
    return SensorOutput("lock", rows_of(opened, "unlocked", "locked"))


def event(sensor: Sensor) -> SensorOutput:
    times = np.sort(sensor.uses()[:, 0]).tolist()
    return SensorOutput("event", [(-2 * DAY, "unknown"), *((time, iso(max(time, 0))) for time in times)])


def _power_output(sensor: Sensor, drawing: Floats) -> SensorOutput:
    rng = sensor.rng
    watts, standby = rng.log_uniform(sensor.kind.watts), rng.log_uniform((0.3, 12))
    unit, scale = ("kW", 1e-3) if rng.bernoulli(0.2 * sensor.variety) else ("W", 1.0)
    in_use = Periods(drawing + rng.log_uniform((0.5, 12)))
    times = np.sort(np.concatenate([[-2 * DAY], in_use.array.ravel(), rng.poisson_times(in_use.array, 5 * MINUTE)]))
    values = np.where(in_use.contains(times), watts, standby) * rng.numpy.lognormal(0, 0.08, len(times)) * scale
    return SensorOutput(
        "sensor", [(time, f"{value:.4g}") for time, value in zip(times.tolist(), values, strict=True)], unit
    )


def _ambient_output(sensor: Sensor, normal: float, rise: float, unit: str) -> SensorOutput:
    """A value that rises during a use and decays slowly after it, on top of a drift with the weather."""
    rng = sensor.rng
    climbs, sinks, every = rng.log_uniform((70, 500)), rng.log_uniform((500, 4000)), rng.log_uniform((20, 240))
    times = np.arange(0, sensor.end, every)
    values = normal * (1 + rng.uniform(0, 0.12) * np.sin(times / rng.uniform(8000, 30000) + rng.uniform(0, 7)))
    for start, end in (sensor.uses() + rng.log_uniform((10, 80))).tolist():
        climbed = -np.expm1((start - times.clip(start, max(start, end))) / climbs)
        values += rng.log_normal(rise, 0.2) * climbed * np.exp((end - times).clip(-30 * sinks, 0) / sinks)
    values = np.round(values.clip(max=99) if unit == "%" else values)
    changed = np.diff(values, prepend=-1) != 0
    return SensorOutput(
        "sensor", list(zip(times[changed].tolist(), map(str, values[changed].tolist()), strict=True)), unit
    )


# A function's name is its key in a sensor's `ways`.
MODELS: dict[str, Callable[[Sensor], SensorOutput]] = {
    model.__name__: model
    for model in (plug, cycling_plug, flow, water_meter, humidity, particles, player, tracker, beacon, lock, event)
}
