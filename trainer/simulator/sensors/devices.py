"""Models of sensors with other states than on and off: meters, climate sensors, media players and locks."""

from collections.abc import Callable

import numpy as np

from meanwhile.engine.core.arrays import Floats
from meanwhile.engine.core.csv_text import iso
from meanwhile.engine.core.periods import Periods
from meanwhile.engine.core.times import DAY, HOUR

from ..resident import MINUTE
from ..rng import Rng
from .sensor import Sensor, SensorOutput, rows_of

# By object, the watts that the whole house's meter sees.
_WATTS = {"kettle": 2000, "cooker": 1100, "tv": 100, "computer": 90, "vacuum": 800, "fan": 60}
_CYCLING_WATTS = {"hob": 1700, "oven": 2200, "washer": 1500, "dishwasher": 1600}


def plug(sensor: Sensor) -> SensorOutput:
    return _power_output(sensor, sensor.uses())


def cycling_plug(sensor: Sensor) -> SensorOutput:
    """An induction hob or a heater, which draws power in bursts."""
    return _power_output(sensor, _cycling(sensor.uses(), sensor.object_name, sensor.rng))


def mains(sensor: Sensor) -> SensorOutput:
    """The sum of the appliances, of loads that run by themselves, and in some homes of solar panels."""
    rng, used = sensor.rng, sensor.events.uses_anywhere
    loads: list[tuple[Floats, int]] = [(used(name).array, watts) for name, watts in _WATTS.items()]
    for name, watts in _CYCLING_WATTS.items():
        if name != "hob" or rng.bernoulli(0.7):  # the other hobs burn gas
            loads.append((_cycling(used(name).array, name, rng), watts))
    loads.append((used("shower").array, 7000 * rng.bernoulli(0.1)))
    # A fridge, a heat pump or boiler, and a car: the probability, the time between runs, their length, and watts.
    for chance, every, length, watts in (1, HOUR, 900, 90), (0.4, 3 * HOUR, 1500, 1400), (0.15, DAY, 3 * HOUR, 5000):
        if rng.bernoulli(chance):
            loads.append((rng.periods_from(rng.poisson_times(sensor.whole_time, every), length), watts))
    edges = [on.ravel() + 0.1 for on, _ in loads]
    times = np.unique(np.concatenate([[0], rng.poisson_times(sensor.whole_time, 5 * MINUTE), *edges]))
    values = rng.log_uniform((80, 500)) * rng.numpy.lognormal(0, 0.12, len(times))
    for on, watts in loads:
        values += Periods(on).contains(times) * rng.log_normal(watts, 0.25)
    if rng.bernoulli(0.25):
        sun = np.maximum(-np.cos(2 * np.pi * times / DAY) - 0.1, 0)
        values -= rng.uniform(500, 4000) * sun * rng.numpy.uniform(rng.uniform(0.3, 1), 1, len(times))
    times += rng.log_uniform((1, 30))
    return SensorOutput("sensor", list(zip(times.tolist(), map(str, values.round().tolist()), strict=True)), "W")


def flow(sensor: Sensor) -> SensorOutput:
    return SensorOutput("sensor", rows_of(sensor.uses() + sensor.rng.log_uniform((1, 15)), "8.5", "0"), "L/min")


def water_meter(sensor: Sensor) -> SensorOutput:
    uses = sensor.events.uses_anywhere("shower", "flush", "tap").array
    return SensorOutput("sensor", rows_of(uses + sensor.rng.log_uniform((1, 20)), "7", "0"), "L/min")


def humidity(sensor: Sensor) -> SensorOutput:
    rise = sensor.rng.log_uniform((10, 48) if sensor.object_name == "steam" else (3, 18))
    return _ambient_output(sensor, sensor.rng.uniform(35, 62), rise, "%")


def particles(sensor: Sensor) -> SensorOutput:
    return _ambient_output(sensor, sensor.rng.uniform(3, 15), sensor.rng.log_uniform((10, 200)), "µg/m³")


def player(sensor: Sensor) -> SensorOutput:
    """A TV, a streaming box or a speaker."""
    rng, uses = sensor.rng, sensor.uses() + sensor.rng.log_uniform((0.5, 10))
    if sensor.number:  # a streaming box serves only some of the watching
        uses = uses[rng.numpy.random(len(uses)) < rng.uniform(0.4, 1.3)]
    unwatched = [uses[:0]]
    if rng.bernoulli(0.15 * sensor.variety):  # it wakes by itself
        wakes = rng.poisson_times(sensor.whole_time, rng.log_uniform((0.3, 10)) * HOUR)
        unwatched.append(rng.periods_from(wakes, rng.log_uniform((20, 120)), 0.3))
    if rng.bernoulli(0.08 * sensor.variety):  # it shows art, or goes on playing to a dark screen
        unwatched.append(rng.periods_from(uses[rng.numpy.random(len(uses)) < rng.uniform(0.2, 1), 1], 9 * HOUR, 0.9))
    on = Periods(np.concatenate([uses, *unwatched]), bridge=30).array
    playing = rng.weighted_choice(
        {"playing": 3, "on": 3 * sensor.variety * (sensor.role == "tv" and not sensor.number)}
    )
    rest = "off"
    if rng.bernoulli((0.2 if playing == "playing" else 0) * sensor.variety):
        rest = rng.weighted_choice({"idle": 1.5, "paused": 0.7})
    rows = rows_of(on, playing, rest)
    if playing == "playing":
        pauses = rng.periods_from(rng.poisson_times(on, rng.log_uniform((900, 20000))), 40, 1.2)
        for start, end in Periods(pauses) & Periods(on - [0, 1]):
            rows += [(start, rng.weighted_choice({"paused": 3, "idle": 1})), (end, playing)]
    return SensorOutput("media_player", sorted(rows))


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


def _cycling(uses: Floats, object_name: str, rng: Rng) -> Floats:
    cycle = rng.log_uniform({"hob": (20, 150), "cooker": (20, 150), "oven": (60, 400)}.get(object_name, (200, 1500)))
    starts = [np.arange(start + cycle * rng.uniform(0, 3), end, cycle) for start, end in uses.tolist()]
    rests = rng.periods_from(np.concatenate([[], *starts]), cycle * rng.uniform(0.3, 0.8), 0.1)
    return (Periods(uses) - Periods(rests)).array


def _ambient_output(sensor: Sensor, normal: float, rise: float, unit: str) -> SensorOutput:
    """A value that rises during a use and decays slowly after it, on top of the weather."""
    rng = sensor.rng
    climbs, sinks, every = rng.log_uniform((70, 500)), rng.log_uniform((400, 4000)), rng.log_uniform((15, 330))
    times = np.arange(0, sensor.end, every)
    values = normal * (1 + rng.uniform(0, 0.12) * np.sin(times / rng.uniform(8000, 30000) + rng.uniform(0, 7)))
    # Fronts come within an hour or a few, and a window that is opened acts sooner.
    for start in rng.poisson_times(sensor.whole_time, 14 * HOUR / max(sensor.variety, 0.01)).tolist():
        ramp, stays = rng.log_uniform((900, 4 * HOUR)), rng.log_uniform((0.5, 12)) * HOUR
        shape = np.interp(times - start, [0, ramp, ramp + stays, 3 * ramp + stays], [0, 1, 1, 0])
        values += normal * rng.uniform(-0.2, 0.4) * min(ramp / 2500, 1) * shape
    for start, end in (sensor.uses() + rng.log_uniform((10, 80))).tolist():
        climbed = -np.expm1((start - times.clip(start, max(start, end))) / climbs)
        values += rng.log_normal(rise, 0.25) * climbed * np.exp((end - times).clip(-30 * sinks, 0) / sinks)
    values += rng.numpy.normal(0, rng.uniform(0, 0.4), len(times))
    values = values.clip(max=99) if unit == "%" else values
    rows, threshold = [(0.0, values[0])], rng.log_uniform((0.8, 6 if rng.bernoulli(0.3 * sensor.variety) else 1.5))
    for time, value in zip(times.tolist(), values.tolist(), strict=True):
        if abs(value - rows[-1][1]) >= threshold or time - rows[-1][0] > HOUR:
            rows.append((time, value))
    return SensorOutput("sensor", [(time, f"{value:.1f}") for time, value in rows], unit)


# A function's name is its key in a sensor's `ways`.
MODELS: dict[str, Callable[[Sensor], SensorOutput]] = {
    model.__name__: model
    for model in (plug, cycling_plug, mains, flow, water_meter, humidity, particles, player, lock, event)
}
