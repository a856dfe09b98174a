"""Sensors that are on or off. Each way gives the periods [periods, 2] in which the sensor is on."""

from collections import defaultdict
from collections.abc import Callable

import numpy as np

from meanwhile.engine.core.arrays import Floats
from meanwhile.engine.core.periods import Periods
from meanwhile.engine.core.times import DAY

from .happenings import Visit
from .resident import HOUR
from .sensor import Sensor, periods_of

_HIDDEN_SPOTS = {"bed": 0.4, "showering": 0.2, "sofa": 0.15, "chair": 0.2, "floor": 0.4}


def steady(sensor: Sensor) -> Floats:
    dice = sensor.dice
    return sensor.uses() + _by(dice.within((0.1, 4)), dice.within((0.5, 12)))


def chatter(sensor: Sensor) -> Floats:
    """A pressure mat that lets go whenever somebody shifts, at times for long."""
    dice, uses = sensor.dice, sensor.uses()
    shifts = _bursts(dice.moments(uses, dice.within((60, 1500))), sensor)
    gaps = dice.lasting(np.concatenate([shifts, _bursts(uses.ravel(), sensor)]), dice.within((1, 20)), 1.2)
    lapses = dice.lasting(dice.moments(uses, dice.within((1500, 40000))), dice.within((100, 3000)), 1)
    return (Periods(uses) - Periods(np.concatenate([gaps, lapses]))).array


def pulses(sensor: Sensor) -> Floats:
    """It notices only movement of its thing."""
    dice, uses = sensor.dice, sensor.uses()
    every = dice.within((120, 1200) if sensor.kind.thing in ("bed", "sofa", "tv") else (10, 120))
    return dice.lasting(_bursts(np.concatenate([uses.ravel(), dice.moments(uses, every)]), sensor), dice.within((1, 4)))


def ends(sensor: Sensor) -> Floats:
    """It notices its thing being started and stopped, as a door on it does."""
    dice = sensor.dice
    seconds = dice.within((8, 90) if sensor.kind.thing == "shower" and dice.chance(0.4 * sensor.variety) else (1, 8))
    return _left_open(dice.lasting(_bursts(sensor.uses().ravel() - 2, sensor, 0.4), seconds), sensor)


def contact(sensor: Sensor) -> Floats:
    dice, uses = sensor.dice, sensor.uses()
    if dice.chance(0.2 * sensor.variety):
        uses = dice.lasting(uses[:, 0], 1.5)  # a tilt switch
    return _left_open(uses, sensor)


def heat(sensor: Sensor) -> Floats:
    """A thermometer over a hob: late to rise, later to fall, and unsure at both ends."""
    dice = sensor.dice
    warm = sensor.uses() + _by(dice.within((20, 240)), dice.within((60, 900)))
    return np.concatenate([warm, dice.lasting(_bursts(_bursts(warm.ravel(), sensor), sensor), 1.5)])


def door(sensor: Sensor) -> Floats:
    dice, periods, opened = sensor.dice, [], None
    left_open = {(False, False): dice.betavariate(0.5, 0.6), (True, False): dice.betavariate(0.8, 0.5)}
    left_open[True, True] = dice.betavariate(0.4, 0.9)
    swing = dice.within((1.5, 6))
    for time, entering, private in sorted(sensor.happenings.crossings[sensor.room] if sensor.room else []):
        opened = time - swing / 2 if opened is None else opened
        if not dice.chance(left_open[entering, private]):
            periods.append((opened, time + dice.around(swing / 2, 0.6)))
            opened = None
    if opened is not None:
        periods.append((opened, sensor.happenings.end))
    if dice.chance(0.12 * sensor.variety):  # its magnet is the other way round
        return (Periods(sensor.whole_time) - Periods(periods)).array
    return np.array(periods).reshape(-1, 2)


def pir(sensor: Sensor) -> Floats:
    """It sees some spots well and others not at all, hardly sees a person at rest, and holds for a while."""
    dice, visits = sensor.dice, _in_sight(sensor, 0.25)
    keenness, blindness = dice.around(1, 0.6 * sensor.variety), sensor.variety * (1.8 if sensor.number else 0.7)
    doorway = dice.chance(0.07 * sensor.variety)
    gains: dict[str, float] = {}
    for spot in sorted({visit.spot for visit in visits}):
        hidden = doorway or dice.chance(_HIDDEN_SPOTS.get(spot, 0.08) * blindness)
        gains[spot] = dice.around(keenness, 0.6 * sensor.variety) * (0.02 if hidden else 1)
    staying = [visit for visit in visits if visit.stirs]
    stirs = dice.moments(periods_of(staying), np.array([visit.stirs / gains[visit.spot] for visit in staying]))
    walks = periods_of([visit for visit in visits if not visit.stirs])
    walks = walks[dice.many.random(len(walks)) < dice.uniform(0.4 if sensor.number else 0.85, 1)]
    seen = np.concatenate([stirs, walks[:, 0] + dice.many.random(len(walks)) * (walks[:, 1] - walks[:, 0])])
    hold = sensor.hold if dice.chance(0.8) else dice.around(sensor.hold, 0.7)
    return dice.lasting(_bursts(seen, sensor, 0.5), hold, 0.6 if hold < 6 else 0.02)


def radar(sensor: Sensor) -> Floats:
    """mmWave: it sees a person at rest, but loses a sleeper now and then, and sees through walls."""
    dice = sensor.dice
    hidden: dict[str, bool] = defaultdict(lambda: dice.chance(0.4 if sensor.number else 0.04))
    visits = [visit for visit in _in_sight(sensor, 0.1) if not hidden[visit.spot]]
    still = periods_of([visit for visit in visits if visit.stirs > 90])
    lost = dice.lasting(dice.moments(still, dice.within((900, 90000))), dice.within((10, 250)), 0.8)
    return (Periods(periods_of(visits) + _by(0.5, dice.within((3, 90)))) - Periods(lost)).array


def light(sensor: Sensor) -> Floats:
    """Switched by hand, by a motion sensor, or by the clock whoever is at home."""
    dice, midnights = sensor.dice, np.arange(-DAY, sensor.happenings.end, DAY)[:, None]
    dusk, dawn = dice.uniform(16.5, 21) * HOUR, dice.uniform(29.5, 32.5) * HOUR
    way = dice.pick({"hand": 6, "motion": 2.5 * sensor.variety, "clock": 1.2 * sensor.variety})
    if way == "clock":
        return midnights + _by(dusk, dice.uniform(22, 25) * HOUR)
    awake = periods_of([visit for visit in sensor.visits if visit.who is not None and not visit.dark])
    windowless = dice.chance(0.6 if sensor.room and sensor.room.kind in ("bathroom", "toilet") else 0.2)
    wanted = Periods(awake, bridge=dice.within((5, 600)))
    lit = (wanted if windowless else wanted & Periods(midnights + _by(dusk, dawn))).array
    if way == "motion":
        return lit + _by(0, dice.within((30, 600)))
    lit = lit[dice.many.random(len(lit)) < dice.uniform(0.3 if sensor.number else 0.7, 1)]
    lit = lit[lit[:, 1] - lit[:, 0] > 12]
    forgotten = lit[dice.many.random(len(lit)) < dice.within((0.02, 0.5)), 1]
    return np.concatenate([lit, dice.lasting(forgotten, dice.within((200, 5000)), 1)])


def call(sensor: Sensor) -> Floats:
    """A phone may report late, and may never report the end."""
    dice, calls = sensor.dice, sensor.uses()
    calls = calls + dice.within((0.5, 15)) * dice.many.lognormal(0, 0.8, calls.shape)
    return np.concatenate([calls, dice.lasting(calls[dice.many.random(len(calls)) < 0.04, 1], 4 * HOUR, 1)])


def _by(start: float, end: float) -> Floats:
    """To move the starts and the ends of periods."""
    return np.array([start, end])


def _in_sight(sensor: Sensor, chance: float) -> list[Visit]:
    """What moves in its room, and with that chance some of what moves next door."""
    dice, room, visits = sensor.dice, sensor.room, sensor.happenings.visits
    neighbours = [other for other in sensor.happenings.plan.rooms if other.onto is room]
    neighbours += [room.onto] if room and room.onto else []
    closed_off = room is not None and room.kind in ("bathroom", "toilet")
    if not neighbours or not dice.chance(chance * sensor.variety / (3 if closed_off else 1)):
        return sensor.visits
    share = dice.within((0.05, 0.6))
    return sensor.visits + [visit for visit in visits[dice.choice(neighbours)] if dice.chance(share)]


def _bursts(times: Floats, sensor: Sensor, echoes: float = 1.0) -> Floats:
    """Movements come in runs."""
    many = sensor.dice.many
    again = np.repeat(times, many.geometric(1 / (1 + sensor.dice.around(echoes, 0.6)), len(times)) - 1)
    return np.concatenate([times, again + many.exponential(8, len(again))])


def _left_open(uses: Floats, sensor: Sensor) -> Floats:
    """Some are left open until they are next used."""
    dice = sensor.dice
    careless = {"fridge": 0.03, "front_door": 0.06}.get(sensor.kind.thing, 0.35) * sensor.variety
    uses = Periods(uses).array
    left = dice.many.random(len(uses)) < (dice.within((0.03, 0.6)) if dice.chance(careless) else 0)
    uses[left, 1] = np.append(uses[1:, 0], sensor.happenings.end)[: len(uses)][left]
    return uses


WAYS: dict[str, Callable[[Sensor], Floats]] = {
    way.__name__: way for way in (steady, chatter, pulses, ends, contact, heat, door, pir, radar, light, call)
}
