import random
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from meanwhile.engine.inputs.input import Input, Kind
from meanwhile.engine.inputs.jitter import JitterFilter
from meanwhile.engine.inputs.state_encoding import StateEncoder

HOB = Input("sensor.hob", "Hob", "Kitchen", "hob", Kind.LOAD, "W")


def thinned(rows):
    jitter = JitterFilter(HOB)
    return [row for row in rows if jitter.keeps(*row)]


def switchings(rows):
    encoder = StateEncoder()
    levels = [(time, encoder.read(HOB, time, state)) for time, state in rows]
    return [after for before, after in pairwise(levels) if before[1] != after[1]]


@given(st.lists(st.sampled_from([0.6, 300, 900, 1800]), min_size=2, max_size=8), st.floats(0.002, 0.04), st.integers())
def test_each_real_step_is_kept_and_little_else(plateaus, noise, seed):
    rng = random.Random(seed)
    rows = [(n, f"{plateaus[n // 600] * rng.gauss(1, noise):.3f}") for n in range(600 * len(plateaus))]
    kept = thinned(rows)
    steps = {600 * n for n in range(1, len(plateaus)) if plateaus[n] != plateaus[n - 1]}
    assert steps <= {time for time, _ in kept}
    assert len(kept) < 30 + 25 * len(plateaus)
    assert {time for time, _ in switchings(rows)} <= {time for time, _ in kept}
    if plateaus[0] < 1:  # or the meter takes the load for standby, and the jitter itself crosses its threshold
        assert switchings(kept) == switchings(rows)


@given(st.lists(st.sampled_from(["80", "80.1", "81", "unavailable", "nan"]), max_size=100))
def test_a_quiet_sensor_loses_nothing(states):
    rows = [(300 * number, state) for number, state in enumerate(states)]
    assert thinned(rows) == rows


@pytest.mark.parametrize("values", [(0, 0, 0, 0.1, 0.3), (0, 0.4, 0.9, 1.5, 2), (97, 99, 100, 103)])
def test_a_meter_at_rest_writes_a_few_rows_an_hour(values):
    rng = random.Random(0)
    assert len(thinned([(second, str(rng.choice(values))) for second in range(6 * 3600)])) < 150
