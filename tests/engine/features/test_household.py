from datetime import UTC

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from meanwhile.engine.core.times import HOUR
from meanwhile.engine.features.channel_state import DOUBT, LEVEL
from meanwhile.engine.features.formulas import HOUSEHOLD_FEATURES, KNOWN_FEATURE
from meanwhile.engine.features.settings import FeatureSettings
from meanwhile.engine.features.steps import Stepper
from meanwhile.engine.features.windows import Window
from meanwhile.engine.inputs.input import MAX_DROPOUT_S, Input, Kind, Reading

SETTINGS = FeatureSettings(extended=True)
ROLES = {
    "door": "front_door",
    "hall": "motion",
    "garden": "motion",
    "robot": "robot",
    "one": "person",
    "two": "person",
    "bed": "bed",
    "spare_bed": "bed",
    "tv": "tv",
    "charger": "charging",
}
KEYS = [*ROLES]
INPUTS = [Input(key, key, "Garden" if key == "garden" else "Hall", role, Kind.SWITCH) for key, role in ROLES.items()]


def run(until, *changes):
    """The last step's context and window, and the stepper. A change is (time, key, state)."""
    stepper = Stepper(INPUTS, SETTINGS, UTC)
    readings = [Reading(0, number, "off") for number in range(len(KEYS))]
    readings += [Reading(time, KEYS.index(key), state) for time, key, state in sorted(changes, key=lambda one: one[0])]
    *_, context = stepper.run(readings, until)
    return context, Window(stepper.channel_states[None], np.array([context])), stepper


def blip(time, key, seconds=10):
    return (time, key, "on"), (time + seconds, key, "off")


def test_movements_count_from_when_the_door_closed_but_not_a_sensor_that_only_turns_off():
    leaving = *blip(100, "hall", 180), *blip(120, "door")
    assert run(600, *leaving)[0].movements == 0
    assert run(600, *leaving, *blip(400, "hall"), *blip(450, "hall"))[0].movements == 2


def test_neither_a_running_robot_nor_the_garden_is_somebody_at_home():
    left = *blip(100, "door"), *blip(200, "garden"), *blip(300, "robot", 200), *blip(400, "hall")
    assert run(600, *left)[0].movements == 0
    assert run(600, *left, *blip(550, "hall"))[0].movements == 1


def test_the_quiet_before_the_door_tells_an_arrival_from_a_departure():
    passage = (5000, "door", "on"), *blip(5003, "hall"), (5020, "door", "off")
    assert run(5100, *blip(1000, "hall"), *passage)[0].quiet_before_door == 4000
    assert run(5100, *blip(4970, "hall"), *passage)[0].quiet_before_door == 30


def test_people_and_beds_are_counted_but_not_a_bed_that_nobody_has_lain_in():
    context, *_ = run(600, (10, "one", "on"), *blip(100, "bed"))
    assert (context.people, context.people_home, context.beds, context.beds_occupied) == (2, 1, 1, 0)


def test_a_sensor_that_fires_in_an_empty_home_comes_into_doubt():
    firings = [change for minute in range(1, 21) for change in blip(60 * minute, "hall")]
    doubts = [run(HOUR, *firings, *more)[1].states[0, 1, DOUBT] for more in ([], [(1, "one", "on")])]
    assert doubts == [pytest.approx(1 - 0.9**20), pytest.approx(0.1 * 0.9**19)]


def test_a_charger_is_not_the_homes_last_change():
    assert run(600, *blip(100, "hall"), *blip(300, "charger"))[0].last_change == 110


def test_an_unavailable_tv_is_off_and_known_for_good():
    _, window, _ = run(3 * HOUR, (100, "tv", "on"), (200, "tv", "unavailable"), *blip(2 * HOUR, "hall"))
    tv = KEYS.index("tv")
    assert (window.states[0, tv, LEVEL], window.features(SETTINGS).channels[KNOWN_FEATURE, 0, tv]) == (0, 1)


def test_an_unavailable_tv_hides_no_gap_and_the_door_is_forgotten_in_one():
    down = *blip(100, "door"), *((200, key, "unavailable") for key in KEYS)
    assert run(1000, *down)[2].silent_from == 200 + MAX_DROPOUT_S
    context, window, _ = run(3 * HOUR, *down, (2 * HOUR, "hall", "off"))
    assert context.since_door > 3 * HOUR
    assert window.features(SETTINGS).channels[KNOWN_FEATURE, 0].nonzero()[0].tolist() == [1, KEYS.index("tv")]


@given(
    st.lists(
        st.tuples(st.floats(1, 9000), st.sampled_from(KEYS), st.sampled_from(["on", "off", "unavailable"])), max_size=40
    )
)
def test_the_counts_are_those_of_the_channels_and_the_features_are_bounded(changes):
    context, window, _ = run(9001, *changes)
    on = dict(zip(KEYS, window.states[0, :, LEVEL], strict=True))
    assert (context.people_home, context.beds_occupied) == (on["one"] + on["two"], on["bed"] + on["spare_bed"])
    features = window.features(SETTINGS)
    assert (features.household.shape, len(features.channels)) == ((1, HOUSEHOLD_FEATURES), SETTINGS.width)
    assert np.abs(features.household).max() <= 1
