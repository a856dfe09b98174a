from hypothesis import given
from hypothesis import strategies as st

from meanwhile.engine.inputs.input import Reading
from meanwhile.engine.inputs.sure_signs import SignMatcher, SureSign, matched_periods

SIGN = SureSign("sensor.phone", "OffHook", "phone_call", longest=1000)


def shown(*rows, until=9000):
    return matched_periods(SIGN, [Reading(time, 0, state) for time, state in rows], until)


def test_a_sign_shows_while_its_entity_has_the_state():
    assert shown((0, "idle"), (9.5, "offhook"), (20, "offhook"), (60, "idle")) == [(10, 60)]


def sure(*rows):
    reader = SignMatcher([SIGN], ["sensor.phone"])
    for time, state in rows:
        reader.read(Reading(time, 0, state))
    return reader.states[0].periods


def test_a_stuck_sign_times_out_and_a_dropout_does_not_renew_it():
    assert sure((0, "offhook"), (2000, "unavailable"), (2010, "offhook")) == [(0, 1000)]
    assert sure((0, "offhook"), (2000, "idle"), (2010, "offhook")) == [(0, 1000), (2010, 3010)]


def test_an_unavailable_sign_is_believed_for_a_while():
    assert sure((0, "offhook"), (10, "unavailable")) == [(0, 310)]


def test_a_stuck_sign_labels_nothing():
    assert shown((0, "offhook"), (500, "unavailable"), (510, "offhook"), (2000, "idle"), (2010, "offhook")) == []
    assert shown((0, "offhook"), (2000, "idle"), (2010, "offhook"), until=2500) == [(2010, 2500)]


def test_a_label_bridges_a_dropout_and_leaves_out_a_longer_silence():
    assert shown((0, "offhook"), (10, "unavailable"), (20, "offhook"), (30, "unknown"), (900, "idle")) == [(0, 30)]
    assert shown((0, "offhook"), (10, "unavailable"), (600, "offhook"), (700, "idle")) == [(0, 10), (600, 700)]


@given(st.lists(st.tuples(st.integers(0, 3000), st.sampled_from(["offhook", "idle", "unavailable"])), max_size=12))
def test_a_sign_changes_only_at_the_times_that_it_asks_a_step_for(rows):
    reader = SignMatcher([SIGN], ["sensor.phone"])
    steps = {time for row in sorted(rows) for time in reader.read(Reading(row[0], 0, row[1]))}
    sure = [bool(reader.sure_at(time)) for time in range(-1, 4100)]
    assert {time for time in range(4100) if sure[time + 1] != sure[time]} <= steps
    assert not sure[-1]
