"""Models of what a resident's phone reports."""

from collections.abc import Callable

import numpy as np

from meanwhile.engine.core.arrays import Floats
from meanwhile.engine.core.periods import Periods
from meanwhile.engine.core.times import DAY, HOUR

from ..resident import MINUTE
from .sensor import Sensor, SensorOutput, periods_of, rows_of


def tracker(sensor: Sensor) -> SensorOutput:
    """A phone reports late, may be left at home, and may drop off the network while it lies still."""
    rng, visits = sensor.rng, sensor.events.visits[sensor.plan.out]
    out = periods_of([visit for visit in visits if visit.person == sensor.person and visit.movement_interval])
    out = out[rng.numpy.random(len(out)) > 0.025 * sensor.variety]
    out += rng.numpy.lognormal(0, 0.6, out.shape) * [rng.log_uniform((20, 400)), rng.uniform(-90, 60)]
    if rng.bernoulli(0.1 * sensor.variety):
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
            if visit.person == sensor.person and visit.end - visit.start > lag and rng.bernoulli(carried):
                rows.append((visit.start + lag, here))
                for start in rng.poisson_times(periods_of([visit] if room.name else []), flips).tolist():
                    times = start + rng.numpy.uniform(2, 12, 2 * round(rng.log_uniform((1, 25)))).cumsum()
                    rows += [(time, (beside, here)[n % 2]) for n, time in enumerate(times.tolist()) if time < visit.end]
    return SensorOutput("sensor", sorted(rows))


def call(sensor: Sensor) -> SensorOutput:
    """A phone may report late, and may never report the end. It also reports the calls that are made elsewhere."""
    rng, calls = sensor.rng, sensor.uses()
    if sensor.person is not None and not sensor.room:
        elsewhere = rng.poisson_times(sensor.events.doing(sensor.person, "away").array, rng.log_uniform((1, 9)) * HOUR)
        calls = np.concatenate([calls, rng.periods_from(elsewhere, 6 * MINUTE, 1)])
    calls = calls + rng.log_uniform((0.3, 6)) * rng.numpy.lognormal(0, 0.6, calls.shape)
    unended = rng.periods_from(calls[rng.numpy.random(len(calls)) < 0.012, 1], 4 * HOUR, 1)
    return _switch(np.concatenate([calls, unended]))


def charger(sensor: Sensor) -> SensorOutput:
    """Most phones charge overnight, from some time before sleep, and now and then by day."""
    rng, nights = sensor.rng, _nights(sensor)
    nights = nights[rng.numpy.random(len(nights)) < rng.betavariate(2.5, 0.7)]
    nights += rng.numpy.lognormal(0, 0.9, nights.shape) * [-rng.log_uniform((30, 1500)), rng.log_uniform((20, 400))]
    by_day = rng.periods_from(rng.poisson_times(sensor.whole_time, rng.log_uniform((10, 100)) * HOUR), HOUR, 0.7)
    return _switch(np.concatenate([nights, by_day]))


def focus(sensor: Sensor) -> SensorOutput:
    """Focus follows a timetable or is set at bedtime. Some people also set it for work."""
    rng, nights = sensor.rng, _nights(sensor)
    if len(nights) and rng.bernoulli(0.55):
        nights = nights[-1] + rng.numpy.normal([-1500, 0], 2000) + np.arange(-sensor.end, 2 * DAY, DAY)[:, None]
    else:
        nights = nights[rng.numpy.random(len(nights)) < rng.uniform(0.6, 1)]
        nights += rng.numpy.lognormal(0, 0.8, nights.shape) * [-rng.log_uniform((30, 1500)), 120]
    work = sensor.events.doing(sensor.person or 0, "working", "away").array
    return _switch(np.concatenate([nights, work[rng.numpy.random(len(work)) < rng.choice([0, 0, 0.15, 0.6])]]))


def sleep_confidence(sensor: Sensor) -> SensorOutput:
    """A guess every few minutes, from a phone that lies still in the dark. It lags, and a quiet evening fools it."""
    rng, events, person = sensor.rng, sensor.events, sensor.person or 0
    times, lag = np.arange(-HOUR, sensor.end, rng.uniform(5, 12) * MINUTE), rng.log_uniform((600, 3600))
    asleep, still = (
        Periods(events.doing(person, *actions).array, bridge=120).seconds_between(times - lag, times) / lag
        for actions in (("sleeping", "napping"), ("watching_tv", "sitting", "resting", "lounging", "dozing"))
    )
    values = 5 + rng.uniform(70, 90) * asleep + rng.log_uniform((5, 55)) * still
    values = (values + rng.numpy.normal(0, rng.uniform(3, 14), len(times))).clip(1, 98).round()
    return SensorOutput("sensor", list(zip(times.tolist(), map(str, values.tolist()), strict=True)), "%")


def _nights(sensor: Sensor) -> Floats:
    return Periods(sensor.events.doing(sensor.person or 0, "sleeping").array, bridge=HOUR).array


def _switch(on: Floats) -> SensorOutput:
    return SensorOutput("binary_sensor", rows_of(on, "on", "off"))


# A function's name is its key in a sensor's `ways`.
MODELS: dict[str, Callable[[Sensor], SensorOutput]] = {
    model.__name__: model for model in (tracker, beacon, call, charger, focus, sleep_confidence)
}
