import pytest

from meanwhile.engine.core.errors import MeanwhileError
from meanwhile.trainer.simulator.household import simulate
from meanwhile.trainer.simulator.world import read_world


def test_a_world_reads_the_same_however_it_was_typed(file):
    clean = read_world(file("pets: 0.5\ndeeds:\n  knitting: {activity: hand_work, places: {living_room/sofa: 1}}"))
    typed = (
        "\ufeffPets:\xa00.5\r\nrobots:\r\nDEEDS:\r\n  Knitting: {Activity: Hand work, places: {Living room/Sofa: 1}}"
    )
    assert read_world(file(typed)) == clean
    assert (clean.pets, clean.deeds["knitting"].activity) == (0.5, "hand_work")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("petts: 1", "petts"),
        ("pets: many", "many"),
        ("pets: [", "not valid YAML"),
        ("pets: 0\nPets: 1", "line 2: 'Pets' is given twice"),
        ("faults:\n\tdies: 1", "line 2: .* not tabs"),
        ("faults: {dyes: 1}", "faults names 'dyes'"),
        ("pastimes: {knitting: 1}", "pastimes names 'knitting'"),
        ("pastimes: {}", "pastimes has nothing to choose"),
        ("rooms: {living_room: {}, bedroom: {onto: {hall: 1}}}", "bedroom must open onto an earlier room"),
        ("pets: .nan", "pets is nan"),
        ("deeds: {cooking: {places: {kitchen: 1}, minutes: [0, 5]}}", "deeds/cooking/minutes is 0"),
        ("deeds: {cooking: {places: {galley: 1}, minutes: [1, 5]}}", "names 'cooking', .* a place that every home has"),
        ("deeds: {waiting: {places: {office: 1}, minutes: [1, 5]}}", "cooking names 'waiting', .* every home has"),
        ("deeds: {music: {places: {office: 1}}}", "cooking names 'music', .* every home has"),
        ("deeds: {music: {places: {office: 1, kitchen: 0}}}", "cooking names 'music', .* every home has"),
        ("sensors: [{name: a, role: bed, ways: {magic: 1}}]", "'magic' is not a way"),
        ("sensors: []", "fewer than 6 sensors"),
        ("pets: &again [*again]", "aliases written out"),
        pytest.param("pets: " + "[" * 5000, "nested too deeply", id="deep"),
    ],
)
def test_a_mistake_in_a_world_is_named(file, text, cause):
    with pytest.raises(MeanwhileError, match=cause):
        simulate(read_world(file(text)), 0, 1, 0)


def test_an_object_that_would_start_an_action_may_be_used_less_than_once(file):
    uses = "{fridge: {times: [0.001, 0.001], first: 1}}"
    world = read_world(file(f"deeds: {{sleeping: {{places: {{bedroom/bed: 1}}, minutes: [400, 500], uses: {uses}}}}}"))
    assert simulate(world, 0, 1, 0).labels.stretches["cooking"]
