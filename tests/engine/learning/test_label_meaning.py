"""What labels mean and what edits write, against an oracle that goes second by second."""

from hypothesis import example, given
from hypothesis import strategies as st

from meanwhile.engine.core.periods import Periods
from meanwhile.engine.decoding.states import ActivityState
from meanwhile.engine.decoding.timeline import Span
from meanwhile.engine.learning import editing
from meanwhile.engine.learning.corrected import corrected
from meanwhile.engine.learning.editing import BarKind, Stretch
from meanwhile.engine.learning.labels import GroundTruth, Label, Source
from meanwhile.engine.learning.scoring import score_of

A, TIMES = "cooking", range(0, 400, 10)
periods = st.lists(st.sampled_from(TIMES), min_size=2, max_size=2, unique=True).map(sorted)
labels = st.lists(
    st.builds(lambda one, happened: Label(A, *one, happened), periods, st.booleans())
    | st.builds(lambda one: Label(A, *one, source=Source.SURE_SIGN), periods)
    | st.builds(lambda one, covers: Label("reviewed", *one, covers=covers), periods, st.sampled_from([None, (), (A,)])),
    max_size=6,
)


def guessed(*stretches, episode="one"):
    return [Span(A, ActivityState.ACTIVE, *stretch, episode) for stretch in stretches]


def word_at(said, time):
    here = [one for one in said if one.start <= time < one.end]
    own = [one for one in here if one.activity == A]
    if by_people := [one.happened for one in own if one.source is not Source.SURE_SIGN]:
        return any(by_people)
    if own:
        return True
    return False if any(one.covers != () for one in here) else None


def lane(said, guesses):
    return [(bar.kind, bar.start, bar.end) for bar in editing.bars_of(said, guesses, [A])]


def moved(said, guesses, start, to):
    bar = next(bar for bar in editing.bars_of(said, guesses, [A]) if bar.start == start)
    return editing.reshape(said, bar, [Stretch(A, *to)] if to else [])


@given(labels, periods)
def test_the_label_with_precedence_holds_and_nothing_is_known_in_a_gap(said, gap):
    truth = GroundTruth(said, Periods([gap]))
    words = [None if gap[0] <= time < gap[1] else word_at(said, time) for time in TIMES]
    assert truth.happened(A).contains(TIMES).tolist() == [word is True for word in words]
    assert truth.known(A).contains(TIMES).tolist() == [word is not None for word in words]


@given(labels, periods)
def test_the_panel_and_the_timeline_show_the_labels_and_else_the_guess(said, guess):
    expected = [guess[0] <= time < guess[1] if (word := word_at(said, time)) is None else word for time in TIMES]
    episodes = corrected(guessed(guess), GroundTruth(said), {A: 30}, (0, 999))
    bars = [bar[1:] for bar in lane(said, guessed(guess)) if bar[0] is not BarKind.DENIAL]
    assert Periods(one for episode in episodes for one in episode.stretches).contains(TIMES).tolist() == expected
    assert Periods(bars).contains(TIMES).tolist() == expected
    assert all(end - start <= 30 for episode in episodes for start, end in episode.pauses)


@given(labels, periods, st.booleans())
@example(said=[Label(A, 0, 10, happened=False), Label(A, 0, 10)], period=[0, 10], happened=False)
def test_the_latest_label_holds_and_changes_nothing_else(said, period, happened):
    after = editing.add_label(said, Label(A, *period, happened))
    assert [word_at(after, time) for time in TIMES] == [
        happened if period[0] <= time < period[1] else word_at(said, time) for time in TIMES
    ]
    assert len({one.id for one in after}) == len(after)


@given(st.lists(periods, min_size=1, max_size=5), periods)
def test_a_drawn_stretch_denies_nothing_wherever_it_is_moved(places, guess):
    said = editing.reshape([], None, [Stretch(A, *places[0])])
    for place in [*places[1:], None]:
        (bar,) = (bar for bar in editing.bars_of(said, guessed(guess), [A]) if bar.kind is BarKind.LABEL)
        said = editing.reshape(said, bar, [Stretch(A, *place)] if place else [])
    assert said == []


def test_a_guess_is_denied_where_it_is_given_up_and_one_that_is_crossed_is_not():
    guesses = guessed((100, 200), (300, 350))
    said = moved(moved([], guesses, 100, (100, 180)), guesses, 100, (100, 150))
    assert lane(said, guesses) == [("label", 100, 150), ("denial", 150, 180), ("denial", 180, 200), ("guess", 300, 350)]
    assert lane(moved(moved(said, guesses, 100, (290, 360)), guesses, 290, (100, 150)), guesses) == lane(said, guesses)


def test_a_denial_that_is_crossed_stays():
    guesses = guessed((100, 200))
    said = [Label(A, 0, 50), *moved([], guesses, 100, None)]
    assert lane(moved(moved(said, guesses, 0, (90, 140)), guesses, 90, (0, 50)), guesses) == lane(said, guesses)


def test_a_guess_that_is_nudged_and_put_back_leaves_no_denial():
    guesses = guessed((100, 200))
    (label,) = moved(moved([], guesses, 100, (110, 210)), guesses, 110, (100, 200))
    assert (label.period, label.happened) == ((100, 200), True)


def test_deleting_one_part_of_a_label_leaves_the_other():
    said = [Label(A, 0, 300, source=Source.SURE_SIGN), Label(A, 100, 200, False)]
    assert [*GroundTruth(moved(said, [], 0, None)).happened(A)] == [(200, 300)]


def test_a_night_that_two_reviews_accept_is_one_label():
    guesses = guessed((50, 150))
    said = editing.review(editing.review([], guesses, (0, 100), [A]), guesses, (100, 200), [A])
    assert lane(said, guesses) == [("label", 50, 150)]


def test_deleting_an_accepted_guess_does_not_bring_the_guess_back():
    guesses = guessed((100, 200))
    assert lane(moved(editing.confirm([], Stretch(A, 100, 200)), guesses, 100, None), guesses) == [("denial", 100, 200)]


def test_guessed_episodes_stay_apart_across_a_short_gap():
    guesses = guessed((0, 100)) + guessed((500, 600), (700, 800), episode="two")
    assert [one.pauses for one in corrected(guesses, GroundTruth([]), {A: 900}, (0, 999))] == [[], [(600, 700)]]


def test_a_score_counts_false_starts_in_denied_time_and_tells_what_was_accepted():
    said = [
        Label("reviewed", 0, 100),
        Label(A, 0, 30),
        Label(A, 50, 60, source=Source.GUESS),
        Label(A, 200, 300, False),
    ]
    guess = Periods([(0, 30), (80, 90), (195, 290), (400, 500)])
    score = score_of(GroundTruth(said), A, guess, Periods([(0, 999)]))
    assert (score.stretches, score.found, score.false_starts, score.accepted) == (2, 1, 2, 25)
