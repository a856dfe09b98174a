import re
from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from meanwhile.engine.core.activities import Activity, id_for
from meanwhile.engine.core.errors import MeanwhileError
from meanwhile.engine.decoding.decoder import Decoder, Prediction
from meanwhile.engine.decoding.episodes import Episodes, by_episode, net_events
from meanwhile.engine.decoding.timeline import spans_of
from meanwhile.engine.learning.thresholds import with_thresholds
from meanwhile.engine.model.decoder_settings import DecoderSettings

ACTIVITIES = [Activity("cooking", "Cooking", on=0.7, off=0.25), Activity("away", "Away", max_pause=0)]
PROBABILITIES = {
    "A": (0.999, 0.99),
    "a": (0.8, 0.9),
    "?": (0.5, 0.9),
    ",": (0.1, 0.01),
    "p": (0.01, 0.95),
    ".": (0.01, 0.01),
}


class Live:
    """A decoder with its episodes."""

    def __init__(self, activities=ACTIVITIES, pause_model=None):
        self.decoder, self.episodes = Decoder(activities, DecoderSettings(), pause_model), Episodes(lambda _: "Kitchen")


def follow(cooking, away="", every=10, live=None, start=0):
    """A letter is a step."""
    live = live or Live()
    for step, letters in enumerate(zip(cooking, away.ljust(len(cooking), "."), strict=True)):
        active, under_way = zip(*(PROBABILITIES[letter] for letter in letters), strict=True)
        live.episodes.apply(live.decoder.step(Prediction(start + step * every, every, active, under_way)))
    return live.episodes.take_events()


def times_and_types(events, activity="cooking"):
    return [(event.time, event.type) for event in events if event.episode.activity == activity]


def test_an_episode_keeps_its_id_across_a_pause_and_names_the_interruption():
    events = follow(".AAppAA.", "...AA")
    assert times_and_types(events) == [(10, "started"), (30, "paused"), (50, "resumed"), (70, "ended")]
    group = by_episode(events)[0]
    assert len(group) == 4
    assert (group[1].episode.interrupted_by, group[-1].duration, group[0].episode.area) == (("away",), 60, "Kitchen")


def test_doubt_neither_starts_nor_stops():
    assert times_and_types(follow("??A??.")) == [(20, "started"), (50, "ended")]


def test_a_start_on_middling_evidence_waits_so_that_a_blink_is_none():
    assert times_and_types(follow(".aa..", every=1)) == []
    assert times_and_types(follow(".a.", every=30)) == [(37, "started"), (60, "ended")]


def test_a_stretch_lingers_unless_it_is_clearly_over():
    def lingering(letters):
        activities = [replace(ACTIVITIES[0], to_stop=30), ACTIVITIES[1]]
        return times_and_types(follow(letters, live=Live(activities)))[1:]

    assert (lingering("A,,??,,"), lingering("A,,,,"), lingering("A,.")) == ([], [(30, "ended")], [(20, "ended")])


@pytest.mark.parametrize("usual_stretch", [5, 300, 30_000])
def test_a_taught_activity_of_any_length_follows_clear_evidence_at_once(usual_stretch):
    live = Live([with_thresholds(ACTIVITIES[0], usual_stretch)])
    for time, probability in enumerate([0.001, 0.999, 0.999, 0.001]):
        live.episodes.apply(live.decoder.step(Prediction(time, 1, [probability], [0])))
    assert times_and_types(live.episodes.take_events()) == [(1, "started"), (3, "ended")]


def test_a_long_activity_sits_out_the_doubt_that_ends_a_short_one():
    def ends(usual_stretch):
        live = Live([with_thresholds(ACTIVITIES[0], usual_stretch), ACTIVITIES[1]])
        return times_and_types(follow("A,,,,,,A", live=live))[1:2]

    assert (ends(60), ends(3000)) == ([(10, "ended")], [])


def test_a_pause_ends_when_the_model_gives_up_on_it():
    events = follow("App.")
    assert times_and_types(events) == [(0, "started"), (10, "paused"), (30, "ended")]
    assert events[-1].duration == 10


def test_the_pause_model_is_asked_at_the_stop_and_whenever_the_pause_has_doubled():
    answers = iter([0.9, 0.9, 0.9, 0.01])
    events = follow("A" + "p" * 20, live=Live(pause_model=lambda: [next(answers), 0]))
    assert times_and_types(events) == [(0, "started"), (10, "paused"), (10 + 120, "ended")]


def test_a_pause_ends_at_max_pause_even_between_steps():
    assert times_and_types(follow("Appp", every=700)) == [(0, "started"), (700, "paused"), (1600, "ended")]


def test_an_activity_without_pauses_just_ends():
    assert times_and_types(follow("...", "ApA"), "away") == [(0, "started"), (10, "ended"), (20, "started")]


def test_start_holds_for_its_duration():
    live = Live()
    live.episodes.apply(live.decoder.force_start("cooking", 0, 25))
    assert times_and_types(follow(".....", live=live)) == [(0, "started"), (30, "ended")]


@pytest.mark.parametrize(("letters", "every", "again"), [("AA.A", 10, 40), ("AAAA", 1500, 4510)])
def test_stop_holds_until_the_model_agrees_or_for_an_hour(letters, every, again):
    live = Live()
    follow("A", live=live)
    live.episodes.apply(live.decoder.force_stop("cooking", 5))
    assert times_and_types(follow(letters, every=every, live=live, start=10)) == [(5, "ended"), (again, "started")]


def test_missed_events_are_reduced_to_their_net_effect():
    assert times_and_types(net_events(follow("A.ApAp"))) == [(20, "started"), (50, "paused")]


@given(st.text("Aa?,p.", max_size=40), st.integers(1, 1000))
def test_every_episode_is_well_formed(letters, every):
    events = follow(letters, letters[::-1], every)
    for group in by_episode(events):
        assert re.fullmatch("s(pr)*p?e?", "".join(event.type[0] for event in group))
    spans = [span for span in spans_of(events, len(letters) * every) if span.activity == "cooking"]
    assert all(before.end <= after.start for before, after in pairwise(spans))


@pytest.mark.parametrize("name", ["Reviewed", "timeline", "Concurrent activities", "cooking confidence", "!!!"])
def test_ids_that_would_collide_are_refused(name):
    with pytest.raises(MeanwhileError):
        Activity(id_for(name), name)


def test_names_in_any_script_give_ids_of_their_own():
    assert [id_for(name) for name in ("Watching TV", "Frühstück", "Сон")] == ["watching_tv", "fruhstuck", "son"]
