"""Models of binary sensors. Each model returns the periods [periods, 2] in which the sensor is on."""

from collections import defaultdict
from collections.abc import Callable

import numpy as np

from meanwhile.engine.core.arrays import Floats
from meanwhile.engine.core.periods import Periods
from meanwhile.engine.core.times import DAY, HOUR

from ..events import Visit
from .sensor import Sensor, periods_of

_HIDDEN_SPOTS = {"bed": 0.4, "showering": 0.2, "sofa": 0.15, "chair": 0.2, "floor": 0.4}


def steady(sensor: Sensor) -> Floats:
    """On for the whole of each use."""
    rng = sensor.rng
    return sensor.uses() + _offsets(rng.log_uniform((0.1, 4)), rng.log_uniform((0.5, 12)))


def chatter(sensor: Sensor) -> Floats:
    """A pressure mat that turns off whenever somebody shifts, sometimes for long."""
    rng, uses = sensor.rng, sensor.uses()
    shifts = _bursts(rng.poisson_times(uses, rng.log_uniform((60, 1500))), sensor)
    gaps = rng.periods_from(np.concatenate([shifts, _bursts(uses.ravel(), sensor)]), rng.log_uniform((1, 20)), 1.2)
    lapses = rng.periods_from(rng.poisson_times(uses, rng.log_uniform((1500, 40000))), rng.log_uniform((100, 3000)), 1)
    return (Periods(uses) - Periods(np.concatenate([gaps, lapses]))).array


def pulses(sensor: Sensor) -> Floats:
    """A vibration sensor, which detects only movement of its object."""
    rng, uses = sensor.rng, sensor.uses()
    every = rng.log_uniform((120, 1200) if sensor.object_name in ("bed", "sofa", "tv") else (10, 120))
    return rng.periods_from(
        _bursts(np.concatenate([uses.ravel(), rng.poisson_times(uses, every)]), sensor), rng.log_uniform((1, 4))
    )


def ends(sensor: Sensor) -> Floats:
    """Detects only the start and the end of a use, as a contact on the object's door does."""
    rng = sensor.rng
    seconds = rng.log_uniform(
        (8, 90) if sensor.object_name == "shower" and rng.bernoulli(0.4 * sensor.variety) else (1, 8)
    )
    return _left_open(rng.periods_from(_bursts(sensor.uses().ravel() - 2, sensor, 0.4), seconds), sensor)


def contact(sensor: Sensor) -> Floats:
    rng, uses = sensor.rng, sensor.uses()
    if rng.bernoulli(0.2 * sensor.variety):
        uses = rng.periods_from(uses[:, 0], 1.5)  # a tilt switch
    return _left_open(uses, sensor)


def heat(sensor: Sensor) -> Floats:
    """A thermometer over a hob: late to rise, later to fall, and noisy at both ends."""
    rng = sensor.rng
    warm = sensor.uses() + _offsets(rng.log_uniform((20, 240)), rng.log_uniform((60, 900)))
    return np.concatenate([warm, rng.periods_from(_bursts(_bursts(warm.ravel(), sensor), sensor), 1.5)])


def door(sensor: Sensor) -> Floats:
    rng, periods, opened = sensor.rng, [], None
    left_open = {(False, False): rng.betavariate(0.5, 0.6), (True, False): rng.betavariate(0.8, 0.5)}
    left_open[True, True] = rng.betavariate(0.4, 0.9)
    swing = rng.log_uniform((1.5, 6))
    for time, entering, private in sorted(sensor.events.crossings[sensor.room] if sensor.room else []):
        opened = time - swing / 2 if opened is None else opened
        if not rng.bernoulli(left_open[entering, private]):
            periods.append((opened, time + rng.log_normal(swing / 2, 0.6)))
            opened = None
    if opened is not None:
        periods.append((opened, sensor.end))
    if rng.bernoulli(0.12 * sensor.variety):  # the contact is inverted
        return (Periods(sensor.whole_time) - Periods(periods)).array
    return np.array(periods).reshape(-1, 2)


def pir(sensor: Sensor) -> Floats:
    """PIR: covers some spots well and others not at all, hardly detects a person at rest, and has a hold time."""
    rng, visits = sensor.rng, _visible_visits(sensor, 0.25)
    sensitivity, blindness = rng.log_normal(1, 0.6 * sensor.variety), sensor.variety * (1.8 if sensor.number else 0.7)
    doorway = rng.bernoulli(0.07 * sensor.variety)
    gains: dict[str, float] = {}
    for spot in sorted({visit.spot for visit in visits}):
        hidden = doorway or rng.bernoulli(_HIDDEN_SPOTS.get(spot, 0.08) * blindness)
        gains[spot] = rng.log_normal(sensitivity, 0.6 * sensor.variety) * (0.02 if hidden else 1)
    staying = [visit for visit in visits if visit.movement_interval]
    movements = rng.poisson_times(
        periods_of(staying), np.array([visit.movement_interval / gains[visit.spot] for visit in staying])
    )
    walks = periods_of([visit for visit in visits if not visit.movement_interval])
    walks = walks[rng.numpy.random(len(walks)) < rng.uniform(0.4 if sensor.number else 0.85, 1)]
    seen = np.concatenate([movements, walks[:, 0] + rng.numpy.random(len(walks)) * (walks[:, 1] - walks[:, 0])])
    hold = sensor.hold if rng.bernoulli(0.8) else rng.log_normal(sensor.hold, 0.7)
    return rng.periods_from(_bursts(seen, sensor, 0.5), hold, 0.6 if hold < 6 else 0.02)


def radar(sensor: Sensor) -> Floats:
    """mmWave: detects a person at rest, but sometimes loses a sleeper, and sees through walls."""
    rng = sensor.rng
    hidden: dict[str, bool] = defaultdict(lambda: rng.bernoulli(0.4 if sensor.number else 0.04))
    visits = [visit for visit in _visible_visits(sensor, 0.1) if not hidden[visit.spot]]
    still = periods_of([visit for visit in visits if visit.movement_interval > 90])
    lost = rng.periods_from(rng.poisson_times(still, rng.log_uniform((900, 90000))), rng.log_uniform((10, 250)), 0.8)
    return (Periods(periods_of(visits) + _offsets(0.5, rng.log_uniform((3, 90)))) - Periods(lost)).array


def light(sensor: Sensor) -> Floats:
    """A light that is switched by hand, by a motion sensor, or by a timer."""
    rng, midnights = sensor.rng, np.arange(-DAY, sensor.end, DAY)[:, None]
    dusk, dawn = rng.uniform(16.5, 21) * HOUR, rng.uniform(29.5, 32.5) * HOUR
    control = rng.weighted_choice({"hand": 6, "motion": 2.5 * sensor.variety, "clock": 1.2 * sensor.variety})
    if control == "clock":
        return midnights + _offsets(dusk, rng.uniform(22, 25) * HOUR)
    awake = periods_of([visit for visit in sensor.visits if visit.person is not None and not visit.dark])
    windowless = rng.bernoulli(0.6 if sensor.room and sensor.room.kind in ("bathroom", "toilet") else 0.2)
    wanted = Periods(awake, bridge=rng.log_uniform((5, 600)))
    lit = (wanted if windowless else wanted & Periods(midnights + _offsets(dusk, dawn))).array
    if control == "motion":
        return lit + _offsets(0, rng.log_uniform((30, 600)))
    lit = lit[rng.numpy.random(len(lit)) < rng.uniform(0.3 if sensor.number else 0.7, 1)]
    lit = lit[lit[:, 1] - lit[:, 0] > 12]
    forgotten = lit[rng.numpy.random(len(lit)) < rng.log_uniform((0.01, 0.4)), 1]
    return np.concatenate([lit, rng.periods_from(forgotten, rng.log_uniform((200, 5000)), 1)])


def delayed(sensor: Sensor) -> Floats:
    """A sleep tracker that reports through its maker's servers."""
    rng, uses = sensor.rng, Periods(sensor.uses(), bridge=sensor.rng.log_uniform((10, 300))).array
    return uses + rng.log_uniform((20, 300)) * rng.numpy.lognormal(0, 0.5, uses.shape)


def _offsets(start: float, end: float) -> Floats:
    """Offsets to add to the starts and the ends of periods [periods, 2]."""
    return np.array([start, end])


def _visible_visits(sensor: Sensor, probability: float) -> list[Visit]:
    """The visits to the sensor's room and, with that probability, some of the visits next door."""
    rng, room, visits = sensor.rng, sensor.room, sensor.events.visits
    neighbours = [other for other in sensor.plan.rooms if other.onto is room]
    neighbours += [room.onto] if room and room.onto else []
    closed_off = room is not None and room.kind in ("bathroom", "toilet")
    if not neighbours or not rng.bernoulli(probability * sensor.variety / (3 if closed_off else 1)):
        return sensor.visits
    share = rng.log_uniform((0.05, 0.6))
    return sensor.visits + [visit for visit in visits[rng.choice(neighbours)] if rng.bernoulli(share)]


def _bursts(times: Floats, sensor: Sensor, mean_repeats: float = 1.0) -> Floats:
    """Add repeats shortly after the times, because movements come in bursts."""
    generator = sensor.rng.numpy
    repeats = np.repeat(times, generator.geometric(1 / (1 + sensor.rng.log_normal(mean_repeats, 0.6)), len(times)) - 1)
    return np.concatenate([times, repeats + generator.exponential(8, len(repeats))])


def _left_open(uses: Floats, sensor: Sensor) -> Floats:
    """Extend some uses until the next use, as when a door is left open."""
    rng = sensor.rng
    probability = {"fridge": 0.03, "front_door": 0.06}.get(sensor.object_name, 0.35) * sensor.variety
    uses = Periods(uses).array
    left = rng.numpy.random(len(uses)) < (rng.log_uniform((0.03, 0.6)) if rng.bernoulli(probability) else 0)
    uses[left, 1] = np.append(uses[1:, 0], sensor.end)[: len(uses)][left]
    return uses


# A function's name is its key in a sensor's `ways`.
MODELS: dict[str, Callable[[Sensor], Floats]] = {
    model.__name__: model for model in (steady, chatter, pulses, ends, contact, heat, door, pir, radar, light, delayed)
}
