from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from meanwhile.engine.inputs import Gauge, Input, Kind
from meanwhile.engine.roles import IGNORE, guess_area, guess_role


def source(kind, **fields):
    return Input("sensor.x", "X", "", "other", kind, **fields)


def levels(source, *states):
    gauge = Gauge()
    return [gauge.read(source, 60 * number, state) for number, state in enumerate(states)]


@pytest.mark.parametrize(
    ("kind", "states", "expected"),
    [
        (Kind.SWITCH, ["on", "OFF", "open", "closed", "unlocked", "locked"], [[1], [0], [1], [0], [1], [0]]),
        (Kind.SWITCH, ["playing", "paused", "standby", "jammed"], [[1], [0.5], [0], None]),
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


def test_standby_is_rest_in_any_unit():
    watts = source(Kind.LOAD, unit="W", normal=12, span=100)
    assert levels(watts, "12", "13.5", "112", "nan", "11") == [[0], [0], [1], None, [0]]
    assert levels(watts.in_unit("kW"), "0.012", "0.0135", "0.112") == [[0], [0], [1]]


def test_humidity_is_judged_against_its_own_drifting_normal():
    humidity = source(Kind.AMBIENT, normal=50, span=20)
    assert levels(humidity, "50", "70")[-1] == levels(humidity, "65", "85")[-1] == [1]


@given(st.sampled_from(Kind), st.lists(st.text(max_size=5) | st.floats().map(str), max_size=12))
def test_any_state_gives_a_bounded_level(kind, states):
    for level in levels(replace(source(kind), span=1e-3, states=("0",)), *states):
        assert level is None or -1 <= level[0] <= 1


@pytest.mark.parametrize(
    ("entity_id", "device_class", "role"),
    [
        ("sensor.hob_power", "power", "hob"),
        ("binary_sensor.front_door", "door", "front_door"),
        ("binary_sensor.bed_room_motion", "", "motion"),
        ("light.sofa", "", "light"),
        ("sensor.shower_humidity", "humidity", "humidity"),
        ("sensor.fridge_battery", "", IGNORE),
        ("sensor.meanwhile_cooking", "", IGNORE),
    ],
)
def test_roles(entity_id, device_class, role):
    assert guess_role(entity_id, device_class=device_class) == role


def test_areas_are_guessed_from_ids():
    assert [guess_area(name) for name in ("light.living_room_lamp", "switch.kettle")] == ["Living room", ""]
