import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from meanwhile.engine.inputs.input import Input, Kind
from meanwhile.engine.inputs.state_encoding import StateEncoder


def source(kind, role="other", **fields):
    return Input("sensor.x", "X", "", role, kind, **fields)


def levels(source, *states):
    encoder = StateEncoder()
    return [encoder.read(source, 60 * number, state) for number, state in enumerate(states)]


@pytest.mark.parametrize(
    ("kind", "states", "expected"),
    [
        (Kind.SWITCH, ["on", "OFF", "open", "closed", "unlocked", "locked"], [[1], [0], [1], [0], [1], [0]]),
        (Kind.SWITCH, ["playing", "paused", "standby", "jammed"], [[1], [0.5], [0], None]),
        (Kind.STATUS, ["idle", "ringing", "offhook"], [[0], [0], [1]]),
        (Kind.PLACE, ["home", "not_home", "Work"], [[1], [0], [0]]),
        (Kind.PULSE, ["unknown", "t1", "t2", "unavailable", "t2"], [[0], [1], [1], None, [0]]),
        (Kind.PULSE, ["t1", "t2"], [[0], [1]]),
    ],
)
def test_states_become_levels(kind, states, expected):
    assert levels(source(kind), *states) == expected


def test_an_enumerated_state_has_a_channel_for_each_choice():
    assert levels(source(Kind.CHOICE, states=("dry", "wash")), "wash", "spin") == [[0, 1], [0, 0]]


@pytest.mark.parametrize("kind", [kind for kind in Kind if kind is not Kind.PULSE])
def test_unavailable_is_no_information(kind):
    assert levels(source(kind), "unavailable", "unknown") == [None, None]


@pytest.mark.parametrize(("unit", "scale"), [("W", 1), ("kW", 1e-3), ("", 1), ("", 1e-3)])
def test_standby_is_rest_in_any_unit(unit, scale):
    states = (str(watts * scale) for watts in (12, 13.5, 112, 80, math.nan, 11, 0, 12))
    assert levels(source(Kind.LOAD, "tv", unit=unit), *states) == [[0], [0], [1], [1], None, [0], [0], [0]]


def test_one_wild_reading_does_not_hide_later_use():
    assert levels(source(Kind.LOAD, "hob", unit="W"), "1", "65535", "1", "300")[-1] == [1]


def test_humidity_is_judged_against_its_own_drifting_normal():
    humidity = source(Kind.AMBIENT, "humidity")
    assert levels(humidity, "40", "70")[-1] == levels(humidity, "65", "95")[-1] == [1]


def test_an_automation_can_take_away_and_put_back_but_adds_nothing():
    encoder, player = StateEncoder(), source(Kind.SWITCH)
    steps = [("playing", False), ("paused", True), ("playing", True), ("off", True), ("on", True), ("on", False)]
    read = [encoder.read(player, 0, state, by_automation=automated)[0] for state, automated in steps]
    assert read == [1, 0.5, 1, 0, 0, 0]


@given(st.sampled_from(Kind), st.lists(st.text(max_size=5) | st.floats().map(str), max_size=12))
def test_any_state_gives_a_bounded_level(kind, states):
    for level in levels(source(kind, states=("0",)), *states):
        assert level is None or -1 <= level[0] <= 1


@pytest.mark.parametrize("nonsense", ["nan", "inf", "-inf", "1e308", "4294967295", "-9999", "error"])
@pytest.mark.parametrize(("kind", "role", "unit"), [(Kind.LOAD, "hob", "W"), (Kind.AMBIENT, "humidity", "%")])
def test_nonsense_in_a_number_is_no_information_and_leaves_no_mark(kind, role, unit, nonsense):
    source, disturbed, calm = Input("sensor.s", "", "", role, kind, unit), StateEncoder(), StateEncoder()
    disturbed.read(source, 0, "40")
    calm.read(source, 0, "40")
    assert disturbed.read(source, 10, nonsense) is None
    assert disturbed == calm


@pytest.mark.parametrize(("seconds_per_point", "rising"), [(15, True), (300, False)])
def test_humidity_has_a_trend_in_a_shower_and_none_in_damp_weather(seconds_per_point, rising):
    encoder, humidity = StateEncoder(), source(Kind.AMBIENT, "humidity", unit="%")
    for point in range(16):
        level = encoder.read(humidity, seconds_per_point * point, str(50 + point))
    assert level[0] > 0
    assert encoder.baseline.trend >= 0.75 if rising else encoder.baseline.trend == 0


@pytest.mark.parametrize("idle", [150, 900, -2500])
def test_the_mains_show_a_hob_alike_in_any_home(idle):
    assert levels(source(Kind.LOAD, "mains", unit="W"), *map(str, [idle, idle + 60, idle + 2200, idle])) == [
        [0],
        [0],
        [0.75],
        [0],
    ]


def test_sleep_confidence_is_its_own_level():
    assert levels(source(Kind.LOAD, "sleep_confidence", unit="%"), "93", "88", "4") == [[1], [1], [0]]
