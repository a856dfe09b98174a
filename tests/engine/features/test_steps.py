import math
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from meanwhile.engine.core.times import DAY, LONG_AGO
from meanwhile.engine.features.channel_state import CHANGED_AT, SUMS
from meanwhile.engine.features.formulas import KNOWN_FEATURE, channel_features
from meanwhile.engine.features.settings import FeatureSettings
from meanwhile.engine.features.step_context import CLOCK, LAST_CHANGE, TIME
from meanwhile.engine.features.step_log import StepLog
from meanwhile.engine.features.steps import Stepper
from meanwhile.engine.features.windows import future_window, past_window
from meanwhile.engine.inputs.input import Input, Kind, Reading

SETTINGS = FeatureSettings()
INPUTS = [Input(f"binary_sensor.s{number}", "", "", "other", Kind.SWITCH) for number in range(3)]
OFF = [Reading(0, number, "off") for number in range(3)]
histories = st.lists(
    st.builds(Reading, st.floats(1, 2000), st.integers(0, 2), st.sampled_from(["on", "off", "unavailable"])),
    max_size=30,
).map(lambda readings: OFF + sorted(readings, key=lambda reading: reading.time))


def steps_of(readings, until, zone=UTC, stepper=None):
    stepper = stepper or Stepper(INPUTS, SETTINGS, zone)
    return [(context, stepper.channel_states.tolist()) for context in stepper.run(readings, until)]


def trail_of(readings, until):
    return StepLog.of(Stepper(INPUTS, SETTINGS, UTC), readings, until)


def features_at_the_end(readings, until):
    context, states = steps_of(readings, until)[-1]
    return channel_features(np.array([states]), np.array([context]), SETTINGS)[:, 0]


def test_a_step_ends_each_second_with_a_change_and_ticks_follow():
    readings = [*OFF, Reading(10.2, 0, "on"), Reading(10.7, 1, "on"), Reading(20, 0, "on")]
    assert [context[TIME] for context, _ in steps_of(readings, 100)] == [0, 11, 41, 71]


def test_ticks_thin_out_and_stop_after_a_day():
    times = [context[TIME] for context, _ in steps_of(OFF, 3650 * DAY)]
    assert len(times) < 100
    assert DAY <= times[-1] < 1.2 * DAY


def test_unavailable_is_never_a_change_and_never_off():
    steady = [*OFF, Reading(10, 0, "on")]
    assert (
        steps_of([*steady, Reading(50, 0, "unavailable"), Reading(55, 0, "on")], 900)[2:] == steps_of(steady, 900)[2:]
    )
    features = features_at_the_end([*steady, Reading(50, 0, "unavailable")], 900)[:, 0]
    assert not features.any()
    assert np.flatnonzero(features_at_the_end(OFF, 900)[:, 0] > 1e-6).tolist() == [KNOWN_FEATURE]


def test_counts_and_duty_cycles_are_the_sums_that_they_stand_for():
    _, states = steps_of([*OFF, Reading(10, 0, "on"), Reading(40, 0, "off")], 41)[-1]
    kept = [math.exp(-30 / scale) for scale in SETTINGS.sums]
    assert states[0][SUMS:] == pytest.approx([1 + keep for keep in kept] + [1 - keep for keep in kept])


def test_the_clock_is_local_when_the_clocks_go_back():
    start = datetime(2026, 10, 25, 0, 30, tzinfo=UTC).timestamp()
    readings = [Reading(start, 0, "off"), Reading(start + 3600, 0, "on")]
    clocks = {
        context[TIME]: context[CLOCK] for context, _ in steps_of(readings, start + 3601, ZoneInfo("Europe/Berlin"))
    }
    assert clocks[start] == clocks[start + 3600] == 2.5 * 3600


@pytest.mark.parametrize(("day", "hours"), [((2026, 10, 25), [1, 2, 2, 3]), ((2027, 3, 28), [0, 1, 3, 4])])
def test_the_repeated_and_the_missing_hour_leave_the_steps_as_they_are(day, hours):
    start = datetime(*day, tzinfo=UTC).timestamp() - 1800
    readings = [Reading(start + 900 * number, 0, ("on", "off")[number % 2]) for number in range(16)]
    local, utc = (steps_of(readings, start + 4 * 3600, zone) for zone in (ZoneInfo("Europe/Berlin"), UTC))
    assert [(context[:CLOCK], states) for context, states in local] == [(m[:CLOCK], states) for m, states in utc]
    assert [context[CLOCK] // 3600 for context, _ in local if (context[TIME] - start) % 3600 == 0] == hours


@given(histories, st.floats(0.5, 2000))
def test_feeding_in_pieces_changes_nothing(readings, cut):
    stepper = Stepper(INPUTS, SETTINGS, UTC)
    pieces = steps_of([r for r in readings if r.time <= cut], cut, stepper=stepper)
    pieces += steps_of([r for r in readings if r.time > cut], 3000, stepper=stepper)
    assert pieces == steps_of(readings, 3000)


@given(histories, st.data())
def test_a_step_log_and_its_parts_give_back_each_step(readings, data):
    steps, log = steps_of(readings, 3000), trail_of(readings, 3000)
    first = data.draw(st.integers(0, len(steps) - 1))
    end = data.draw(st.integers(first + 1, len(steps)))
    view = past_window(log.part(first, end).indexed(), np.arange(end - first))
    assert list(zip(map(tuple, view.contexts.tolist()), view.states.tolist(), strict=True)) == steps[first:end]


def test_looking_ahead_is_looking_back_in_a_mirror():
    forwards = [*OFF, Reading(100, 1, "on"), Reading(110, 0, "on"), Reading(130, 0, "off")]
    backwards = [
        OFF[0],
        Reading(0, 1, "on"),
        OFF[2],
        Reading(70, 0, "on"),
        Reading(90, 0, "off"),
        Reading(100, 2, "on"),
    ]
    replay = trail_of(forwards, 200).indexed()
    step = replay.times.searchsorted([100])
    ahead = future_window(replay, step, 200).features(SETTINGS).channels[:, 0, 0]
    same_scales = slice(0, SETTINGS.width - len(SETTINGS.lag) - len(SETTINGS.order))
    assert ahead[same_scales] == pytest.approx(features_at_the_end(backwards, 101)[same_scales, 0], abs=1e-6)
    assert future_window(replay, step, 105).features(SETTINGS).channels[KNOWN_FEATURE + 1 :, 0, 0].max() < 1e-6


@given(histories, st.data())
def test_a_thinned_index_has_the_same_states_at_the_steps_that_it_keeps(readings, data):
    index = trail_of(readings, 2100).indexed()
    kept = np.array(sorted(data.draw(st.sets(st.integers(0, len(index.times) - 1), min_size=1))))
    thinned = index.only(kept)
    assert (thinned.channel_states(np.arange(len(kept))) == index.channel_states(kept)).all()
    assert (thinned.contexts == index.contexts[kept]).all()


@given(histories)
def test_an_extra_input_that_makes_no_steps_leaves_the_others_as_they_were(readings):
    stepper = Stepper(INPUTS[:2], SETTINGS, UTC, INPUTS[2:])
    stepper.steps_on_extras = False
    alone = steps_of([one for one in readings if one.input < 2], 3000, stepper=Stepper(INPUTS[:2], SETTINGS, UTC))
    assert [(context, states[:2]) for context, states in steps_of(readings, 3000, stepper=stepper)] == alone


@given(histories)
def test_an_extra_input_has_finite_features_and_is_never_the_last_change(readings):
    index = StepLog.of(Stepper(INPUTS[:2], SETTINGS, UTC, INPUTS[2:]), readings, 3000).indexed()
    window = past_window(index, np.arange(len(index.times)))
    assert (np.abs(window.features(SETTINGS).channels) < 3).all()
    assert (window.contexts[:, LAST_CHANGE] <= window.states[:, :2, CHANGED_AT].max(1).clip(LONG_AGO / 2)).all()
