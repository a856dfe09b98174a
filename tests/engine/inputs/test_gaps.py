from datetime import UTC
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from meanwhile.engine.inputs.gaps import gaps_in
from meanwhile.engine.inputs.input import Reading
from meanwhile.engine.model.model_file import parse_model
from meanwhile.engine.replay import Replayer
from tests.stored.make import model_for

rows = st.lists(st.tuples(st.integers(0, 20), st.integers(0, 1), st.sampled_from(["on", "unavailable", "Unknown"])))


@given(rows)
def test_a_gap_is_over_five_minutes_in_which_no_input_has_a_state(rows):
    readings = [Reading(100 * time + number, *rest) for number, (time, *rest) in enumerate(sorted(rows))]

    def silent(time):
        return "on" not in {one.input: one.state for one in readings if one.time <= time}.values()

    edges = [-999, *(one.time for one in readings), 3000]
    runs = "".join(" x"[silent(start)] * (end - start) for start, end in pairwise(edges))
    assert gaps_in(readings, -999, 3000).seconds == sum(len(run) for run in runs.split() if len(run) > 300)


@pytest.mark.parametrize("length", [400, 8 * 3600])
def test_both_views_end_at_a_gap_and_what_changed_in_it_starts_nothing(household, length):
    model = parse_model(model_for(household.entities.values()).content)
    numbers, down = {key: n for n, key in enumerate(model.manifest.keys)}, household.last_doorbell.start // 1 - 40
    before = [row for row in household.rows if down - 86400 < row.time < down]
    after = [row._replace(time=down + length) for row in household.states_at(household.last_dinner + 3 * 3600)]
    silence = [row._replace(time=down, state="unavailable") for row in after]
    replayer = Replayer(model, UTC)
    rows = (row for row in [*before, *silence, *after] if row.entity_id in numbers)
    replayer.feed((Reading(time, numbers[key], state) for time, key, state in rows), down + length + 4000)
    for view in replayer.timelines():
        assert max(span.end for span in view if span.activity == "cooking") == down
        assert not [span for span in view if span.end > down and span.start < down + length]
