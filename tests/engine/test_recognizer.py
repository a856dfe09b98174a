import json
from datetime import UTC

import numpy as np
import pytest

from meanwhile.engine.episodes import Standing
from meanwhile.engine.executor import Executor
from meanwhile.engine.periods import Periods
from meanwhile.engine.recognizer import Memory, Recognizer
from meanwhile.engine.runtime import LiteRT
from meanwhile.engine.scoring import periods_of, score
from meanwhile.engine.timeline import spans_of
from meanwhile.trainer.evaluation import within
from meanwhile.trainer.files.history import read_history
from meanwhile.trainer.recognition import recognize


@pytest.fixture(scope="module")
def whole(model, last_day, household):
    return recognize(model, last_day, UTC, household.end)


def before(spans, time):
    return within(spans, Periods([(0, time)]))


@pytest.mark.parametrize("view", ["live", "settled"])
def test_an_unseen_day_is_recognised(whole, household, view):
    day = Periods([(household.end - 86400, household.end)])
    for activity, truth in household.truth((0, 0)).stretches.items():
        least = 40 if activity == "toileting" else 75  # until the flush, it looks like any visit to the bathroom
        assert score(truth & day, periods_of(getattr(whole, view), activity) & day).f1 > least, activity


@pytest.mark.parametrize("view", ["live", "settled"])
def test_cooking_is_paused_at_the_door_while_the_tv_goes_on(whole, household, view):
    start, end = household.last_doorbell
    states = [(span.activity, span.state) for span in getattr(whole, view) if span.start < end - 20 < span.end]
    assert {("cooking", "paused"), ("watching_tv", "active")} <= set(states)
    cooking = [s for s in within(getattr(whole, view), Periods([(start - 90, end + 200)])) if s.activity == "cooking"]
    assert [span.state for span in cooking] == ["active", "paused", "active"]
    assert len({span.episode for span in cooking}) == 1


def test_ended_does_not_wait_out_max_pause(whole, household):
    over = household.truth((0, 0)).stretches["cooking"].ends.clip(max=household.end)[-1]
    assert max(span.end for span in whole.live if span.activity == "cooking") < over + 240


@pytest.mark.parametrize("minutes", [-600, 1.51, 6, 65, 70.25, 95, 200])
def test_live_is_causal_and_settled_is_final_after_an_hour(model, last_day, household, whole, minutes):
    cut = household.last_dinner + 60 * minutes
    short = recognize(model, last_day.only(np.flatnonzero(last_day.times <= cut)), UTC, cut)
    assert short.live == before(whole.live, cut)
    assert before(short.settled, cut - 3600) == before(whole.settled, cut - 3600)


def test_both_runtimes_give_the_same_timelines(model, last_day, household):
    numpy, litert = (recognize(model, last_day, UTC, household.end, runtime=runtime) for runtime in (Executor, LiteRT))
    assert numpy == litert


def test_carrying_on_from_stored_memory_changes_nothing(model, last_day, household, whole):
    readings = list(last_day.readings(model.manifest.entity_ids, household.end))
    live, settled, stored, start = [], [], None, 0
    for until in [*(household.last_dinner + np.arange(0.5, 5000, 333)), household.end]:
        recognizer = Recognizer(model, UTC)
        if stored:
            memory, *standings = json.loads(stored)
            recognizer.recall(Memory.from_dict(memory))
            for episodes, standing in zip((recognizer.episodes, recognizer.settler.episodes), standings, strict=True):
                episodes.adopt(Standing.from_dict(standing), start)
        live += recognizer.run([reading for reading in readings if start < reading.time <= until], until)
        settled += recognizer.settler.episodes.take_events()
        parts = recognizer.remember(), recognizer.episodes.standing, recognizer.settler.episodes.standing
        stored, start = json.dumps([part.to_dict() for part in parts]), until
    assert spans_of(live, household.end) == whole.live
    assert spans_of(settled + recognizer.settler.preview(household.end), household.end) == whole.settled


def test_a_persons_word_reaches_the_settled_view(model, last_day, household):
    readings, night = list(last_day.readings(model.manifest.entity_ids, household.end)), household.end - 21 * 3600
    recognizer = Recognizer(model, UTC)
    recognizer.run([reading for reading in readings if reading.time <= night], night)
    recognizer.start("showering", night, 600)
    recognizer.run([reading for reading in readings if reading.time > night], household.end)
    shower = next(s for s in spans_of(recognizer.settler.episodes.take_events(), 0) if s.activity == "showering")
    assert (shower.start, shower.end) == pytest.approx((night, night + 600), abs=2)


def test_a_month_without_a_restart_is_as_good_as_its_first_day(model, home, household, whole):
    """The history twice over, so that the last day comes after 31 others."""
    history, length = read_history(home.history, UTC), household.end - household.start
    readings = list(history.readings(model.manifest.entity_ids, household.end))
    recognizer = Recognizer(model, UTC)
    recognizer.run((reading._replace(time=reading.time - length) for reading in readings), household.start)
    spans = spans_of(recognizer.run(readings, household.end), household.end)
    day = Periods([(household.end - 80000, household.end)])
    for activity in ("cooking", "watching_tv", "sleeping"):
        assert score(periods_of(whole.live, activity) & day, periods_of(spans, activity) & day).f1 > 98
    memory = recognizer.remember()
    assert max(np.abs(values).max() for values in memory.network.values()) <= 8
    assert len(memory.recent.notes) < 100_000
