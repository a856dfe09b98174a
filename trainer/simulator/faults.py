"""How sensors go wrong."""

from collections.abc import Set

import numpy as np

from meanwhile.engine.core.arrays import Floats
from meanwhile.engine.core.periods import Periods

from .resident import HOUR
from .sensor import Report, Sensor


def faulty_periods(on: Floats, faults: Set[str], sensor: Sensor) -> Floats:
    """For a sensor that is on or off."""
    dice, whole_time = sensor.dice, sensor.whole_time
    on = Periods(on).array
    if "misses" in faults:
        on = on[dice.many.random(len(on)) > dice.uniform(0.1, 0.6)]
    if "phantoms" in faults:
        on = np.concatenate([on, dice.lasting(dice.moments(whole_time, dice.within((0.2, 8)) * HOUR), 2, 1)])
    if "storms" in faults:
        storms = dice.lasting(dice.moments(whole_time, dice.within((8, 60)) * HOUR), dice.within((300, 9000)), 1)
        on = np.concatenate([on, dice.lasting(dice.moments(storms, dice.within((15, 400))), dice.within((1, 8)), 1)])
    if "bounces" in faults:
        edges = np.repeat(on.ravel(), dice.many.poisson(dice.within((0.2, 2)), on.size))[:1500]
        flips = Periods(dice.lasting(edges + dice.many.exponential(4, len(edges)), 1.2, 0.3))
        on = np.concatenate([(Periods(on) - flips).array, (flips - Periods(on)).array])
    if "flutters" in faults:  # in a busy spell it stays on, and only blinks off
        blinks = Periods(on)
        settled = Periods(blinks.array, bridge=dice.within((60, 3000)))
        on = (settled - Periods(dice.lasting(blinks.starts + 1, 1.2, 0.3))).array
    if "loses_offs" in faults:
        on = Periods(on).array
        lost = dice.many.random(len(on)) < dice.within((0.03, 0.7))
        on[lost, 1] = np.append(on[1:, 0] - 1, whole_time[0, 1])[: len(on)][lost]
    if "sticks" in faults and len(on):
        starts = dice.many.choice(on[:, 0], dice.randint(1, 3))
        on = np.concatenate([on, dice.lasting(starts, dice.within((1, 20)) * HOUR, 0.8)])
    if "inverts" in faults:
        on = (Periods(whole_time) - Periods(on)).array
    return on


def faulty_report(report: Report, faults: Set[str], sensor: Sensor) -> Report:
    """For any sensor."""
    dice, rows = sensor.dice, report.rows
    if "dies" in faults:
        death = dice.uniform(-1, 1) * sensor.happenings.end
        rows = rows[:1] + [row for row in rows[1:] if row[0] < death]
    for fault, said in ("freezes", []), ("drops_out", ["unavailable"]):
        if fault in faults:
            start = dice.choice(rows)[0] + 1
            end = start + dice.within((0.3, 14)) * HOUR
            before, missed = ([row for row in rows if row[0] < time] for time in (start, end))
            rows = before + [(start, state) for state in said] + [(end, missed[-1][1])] + rows[len(missed) :]
    return report._replace(rows=rows)
