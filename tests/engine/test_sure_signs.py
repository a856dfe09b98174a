from hypothesis import given
from hypothesis import strategies as st

from meanwhile.engine.inputs import Reading
from meanwhile.engine.sure_signs import SignReader, SureSign, times_shown

SIGN = SureSign("sensor.phone", "OffHook", "phone_call", longest=1000)


def shown(*rows):
    return times_shown(SIGN, [Reading(time, 0, state) for time, state in rows])


def test_a_sign_shows_while_its_entity_has_the_state():
    assert shown((0, "idle"), (9.5, "offhook"), (20, "offhook"), (60, "idle")) == [(10, 60)]


def test_a_stuck_sign_times_out_and_a_dropout_does_not_renew_it():
    assert shown((0, "offhook"), (2000, "unavailable"), (2010, "offhook")) == [(0, 1000)]
    assert shown((0, "offhook"), (2000, "idle"), (2010, "offhook")) == [(0, 1000), (2010, 3010)]


def test_an_unavailable_sign_is_believed_for_a_while():
    assert shown((0, "offhook"), (10, "unavailable")) == [(0, 310)]


@given(st.lists(st.tuples(st.integers(0, 3000), st.sampled_from(["offhook", "idle", "unavailable"])), max_size=12))
def test_a_sign_changes_only_at_the_times_that_it_asks_a_step_for(rows):
    reader = SignReader([SIGN], ["sensor.phone"])
    steps = {time for row in sorted(rows) for time in reader.read(Reading(row[0], 0, row[1]))}
    sure = [bool(reader.sure_at(time)) for time in range(-1, 4100)]
    assert {time for time in range(4100) if sure[time + 1] != sure[time]} <= steps
    assert not sure[-1]
