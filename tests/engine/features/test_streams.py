from meanwhile.engine.features.streams import Streams
from meanwhile.engine.inputs.input import Input, Kind
from meanwhile.engine.inputs.roles import AREA_KINDS

INPUTS = [
    Input(key, key, area, role, Kind.SWITCH, person=person)
    for key, area, role, person in (
        ("person.a", "", "person", "person.a"),
        ("charger", "Bedroom", "charging", "person.a"),
        ("second_charger", "", "charging", "person.a"),
        ("bed", "Bedroom", "bed", "person.a"),
        ("tracker", "", "person", ""),
        ("robot", "Kitchen", "robot", ""),
        ("hob", "Kitchen", "hob", ""),
    )
]


def members(streams):
    rows = zip([*streams.areas, *streams.people], streams.members, strict=True)
    return {name: [source.key for source, member in zip(INPUTS, row, strict=True) if member] for name, row in rows}


def test_a_person_has_a_stream_and_their_bed_is_in_its_rooms_too():
    assert members(Streams(INPUTS)) == {
        "": ["robot"],
        "Bedroom": ["bed"],
        "Kitchen": ["hob"],
        "person.a": ["person.a", "charger", "second_charger", "bed"],
        "tracker": ["tracker"],
    }


def test_a_model_that_knows_no_people_has_a_stream_for_each_area_alone():
    assert members(Streams(INPUTS, AREA_KINDS)) == {
        "": ["person.a", "second_charger", "tracker"],
        "Bedroom": ["charger", "bed"],
        "Kitchen": ["robot", "hob"],
    }


def test_two_phones_count_as_one():
    streams = Streams(INPUTS)
    assert streams.stream_shares.tolist() == [1, 0.5, 0.5, 1, 1, 1, 1]
    assert streams.home_shares.tolist() == [0.5, 0.5, 0.5, 1, 0.5, 1, 1]
