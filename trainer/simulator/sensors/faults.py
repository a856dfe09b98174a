"""Sensor faults. Their names are the keys of a world's `faults`."""

from collections.abc import Set

import numpy as np

from meanwhile.engine.core.arrays import Floats
from meanwhile.engine.core.periods import Periods
from meanwhile.engine.core.times import HOUR

from .sensor import Sensor, SensorOutput


def faulty_periods(on: Floats, faults: Set[str], sensor: Sensor) -> Floats:
    """Apply a binary sensor's faults to the periods [periods, 2] in which it is on."""
    rng, whole_time = sensor.rng, sensor.whole_time
    on = Periods(on).array
    if "misses" in faults:
        on = on[rng.numpy.random(len(on)) > rng.uniform(0.1, 0.6)]
    if "phantoms" in faults:
        on = np.concatenate(
            [on, rng.periods_from(rng.poisson_times(whole_time, rng.log_uniform((0.2, 8)) * HOUR), 2, 1)]
        )
    if "storms" in faults:
        storms = rng.periods_from(
            rng.poisson_times(whole_time, rng.log_uniform((8, 60)) * HOUR), rng.log_uniform((300, 9000)), 1
        )
        on = np.concatenate(
            [on, rng.periods_from(rng.poisson_times(storms, rng.log_uniform((15, 400))), rng.log_uniform((1, 8)), 1)]
        )
    if "bounces" in faults:
        edges = np.repeat(on.ravel(), rng.numpy.poisson(rng.log_uniform((0.2, 2)), on.size))[:1500]
        flips = Periods(rng.periods_from(edges + rng.numpy.exponential(4, len(edges)), 1.2, 0.3))
        on = np.concatenate([(Periods(on) - flips).array, (flips - Periods(on)).array])
    if "flutters" in faults:  # stays on through a busy period, with brief offs
        blinks = Periods(on)
        held = Periods(blinks.array, bridge=rng.log_uniform((60, 3000)))
        on = (held - Periods(rng.periods_from(blinks.starts + 1, 1.2, 0.3))).array
    if "loses_offs" in faults:
        on = Periods(on).array
        lost = rng.numpy.random(len(on)) < rng.log_uniform((0.03, 0.7))
        on[lost, 1] = np.append(on[1:, 0] - 1, whole_time[0, 1])[: len(on)][lost]
    if "sticks" in faults and len(on):
        starts = rng.numpy.choice(on[:, 0], rng.randint(1, 3))
        on = np.concatenate([on, rng.periods_from(starts, rng.log_uniform((1, 20)) * HOUR, 0.8)])
    if "inverts" in faults:
        on = (Periods(whole_time) - Periods(on)).array
    return on


def faulty_output(output: SensorOutput, faults: Set[str], sensor: Sensor) -> SensorOutput:
    """Apply the faults that any sensor can have."""
    rng, rows = sensor.rng, output.rows
    if "dies" in faults:
        failure_time = rng.uniform(-1, 1) * sensor.end
        rows = rows[:1] + [(time, state) for time, state in rows[1:] if time < failure_time]
    for fault, states in ("freezes", []), ("drops_out", ["unavailable"]):
        if fault in faults:
            start = rng.choice(rows)[0] + 1
            end = start + rng.log_uniform((0.3, 14)) * HOUR
            before, missed = ([(time, state) for time, state in rows if time < limit] for limit in (start, end))
            _, last_state = missed[-1]
            rows = before + [(start, state) for state in states] + [(end, last_state)] + rows[len(missed) :]
    return output._replace(rows=rows)
