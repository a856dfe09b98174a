import json
from collections import Counter
from dataclasses import replace
from datetime import UTC
from itertools import product

import numpy as np
import pytest

from meanwhile.engine.core.arrays import sigmoid
from meanwhile.engine.core.periods import Periods
from meanwhile.engine.decoding.bilstm_crf import BiLstmCrf
from meanwhile.engine.decoding.decoder_state import DecoderState
from meanwhile.engine.decoding.offline import live_states, live_stretches
from meanwhile.engine.decoding.smoother import Smoother
from meanwhile.engine.decoding.timeline import spans_of
from meanwhile.engine.features.windows import past_window
from meanwhile.engine.learning.scoring import periods_of, score
from meanwhile.engine.model.decoder_settings import DecoderSettings
from meanwhile.engine.model.model_file import parse_model
from meanwhile.engine.networks.crf import ACTIVE
from meanwhile.engine.networks.sync_lstm import run_sync_lstm
from meanwhile.engine.recognizer import Recognizer, RecognizerState
from meanwhile.engine.replay import Replayer
from meanwhile.engine.tflite.executor import Executor
from meanwhile.engine.tflite.runtime import LiteRT
from meanwhile.trainer.data.dataset import step_log_of
from meanwhile.trainer.data.recognition import recognize
from meanwhile.trainer.evaluation.cross_validation import clip_spans
from meanwhile.trainer.io.history import read_history
from meanwhile.trainer.simulator.demo import ACTIVITIES

UNMET = {
    ("showering", "live"): pytest.mark.xfail(
        strict=True, raises=AssertionError, reason="beside the day's only shower, one visit is taken for another"
    )
}


@pytest.fixture(scope="module")
def whole(model, last_day, household):
    return recognize(model, last_day, UTC, household.end)


def before(spans, time):
    return clip_spans(spans, Periods([(0, time)]))


@pytest.mark.parametrize(
    ("activity", "view"),
    [pytest.param(*case, marks=UNMET.get(case, ())) for case in product(ACTIVITIES, ["live", "settled"])],
)
def test_an_unseen_day_is_recognised(whole, household, view, activity):
    day, truth = Periods([(household.end - 86400, household.end)]), household.truth((0, 0)).stretches[activity]
    assert score(truth & day, periods_of(getattr(whole, view), activity) & day).f1 > 75


@pytest.mark.parametrize("view", ["live", "settled"])
def test_cooking_is_paused_at_the_door_while_the_tv_goes_on(whole, household, view):
    start, end = household.last_doorbell
    states = [(span.activity, span.state) for span in getattr(whole, view) if span.start < end - 20 < span.end]
    assert {("cooking", "paused"), ("watching_tv", "active")} <= set(states)
    cooking = [
        s for s in clip_spans(getattr(whole, view), Periods([(start - 90, end + 200)])) if s.activity == "cooking"
    ]
    assert [span.state for span in cooking] == ["active", "paused", "active"]
    assert len({span.episode for span in cooking}) == 1


def test_ended_does_not_wait_out_max_pause(whole, household):
    over = household.truth((0, 0)).stretches["cooking"].ends.clip(max=household.end)[-1]
    assert max(span.end for span in whole.live if span.activity == "cooking") < over + 240


@pytest.mark.parametrize("minutes", [-600, 1.51, 6, 65, 70.25, 95, 200])
def test_live_is_causal_and_settled_is_final_after_an_hour(model, last_day, household, whole, minutes):
    cut = household.last_dinner + 60 * minutes
    short = recognize(model, last_day.select(np.flatnonzero(last_day.times <= cut)), UTC, cut)
    assert short.live == before(whole.live, cut)
    assert before(short.settled, cut - 3600) == before(whole.settled, cut - 3600)


def test_both_runtimes_give_the_same_timelines(model, last_day, household):
    numpy, litert = (recognize(model, last_day, UTC, household.end, runtime=runtime) for runtime in (Executor, LiteRT))
    assert numpy == litert


def test_continuing_from_saved_states_changes_nothing(model, last_day, household, whole):
    readings = list(last_day.readings(model.manifest.keys, household.end))
    live, settled, stored, start = [], [], None, 0
    for until in [*(household.last_dinner + np.arange(0.5, 5000, 333)), household.end]:
        recognizer, smoother = Recognizer(model, UTC), Smoother(BiLstmCrf(model))
        if stored:
            saved, live_state, settled_state = json.loads(stored)
            recognizer.restore(RecognizerState.from_dict(saved))
            recognizer.restore_decoder(DecoderState.from_dict(live_state), start)
            smoother = Smoother(BiLstmCrf(model), DecoderState.from_dict(settled_state))
        live += recognizer.run([reading for reading in readings if start < reading.time <= until], until)
        settled += smoother.settle(recognizer.buffer.copy(), until)
        recognizer.buffer.trim(smoother.time)
        parts = recognizer.save(), recognizer.save_decoder(), smoother.state
        stored, start = json.dumps([part.to_dict() for part in parts]), until
    assert spans_of(live, household.end) == whole.live
    assert spans_of(settled + smoother.preview(recognizer.buffer, household.end), household.end) == whole.settled


def test_a_users_start_reaches_the_settled_view(model, last_day, household):
    readings, night = list(last_day.readings(model.manifest.keys, household.end)), household.end - 21 * 3600
    replayer = Replayer(model, UTC)
    replayer.feed([reading for reading in readings if reading.time <= night], night)
    replayer.recognizer.force_start("showering", night, 600)
    replayer.feed([reading for reading in readings if reading.time > night], household.end)
    shower = next(span for span in replayer.timelines().settled if span.activity == "showering")
    assert (shower.start, shower.end) == pytest.approx((night, night + 600), abs=2)


def test_a_step_runs_the_bilstm_just_when_it_says_so_and_most_do_not(model, last_day, household):
    ran = []

    def runtime(content):
        graph, is_bilstm = Executor(content), content in model.settled.graphs.values()
        return lambda **inputs: ran.append(is_bilstm) or graph(**inputs)

    recognizer, outcomes = Recognizer(model, UTC, runtime), Counter()
    for prediction in recognizer.predict(last_day.readings(model.manifest.keys, household.end), household.end):
        announced = recognizer.needs_bilstm(prediction)
        recognizer.decode(prediction)
        outcomes[announced, any(ran)] += 1
        ran.clear()
    assert {*outcomes} == {(False, False), (True, True)}
    assert outcomes[False, False] > outcomes.total() / 2


def test_the_decoders_settings_come_from_the_model_file(model, last_day, household, whole):
    settings = DecoderSettings(under_way_threshold=0.999999, stretch_edge=0.01)
    changed = parse_model(replace(model, manifest=replace(model.manifest, decoder=settings)).content)
    live, settled = recognize(changed, last_day, UTC, household.end)
    assert [any(span.state == "paused" for span in spans) for spans in (whole.live, live)] == [True, False]
    assert periods_of(settled, "cooking").seconds > periods_of(whole.settled, "cooking").seconds


def test_decoding_logged_logits_gives_what_the_recognizer_gives(model, last_day, household, whole):
    manifest, network = model.manifest, model.live.load(LiteRT)
    log = step_log_of(last_day, manifest.inputs, manifest.features, UTC, household.end)
    index, steps = log.indexed(), np.arange(len(log))
    logits = manifest.by_activity(run_sync_lstm(network, manifest.streams, index, steps))
    logits = model.load_adapters().run(past_window(index, steps).features(manifest.features), logits)
    states = live_states(manifest, log.times, logits)
    for number, activity in enumerate(manifest.activities):
        stretches = live_stretches(activity, manifest.decoder, log.times, sigmoid(logits[:, 0, number]), household.end)
        assert [*stretches] == [*periods_of(whole.live, activity.id)]
        assert (states[:, number] == ACTIVE).tolist() == stretches.contains(log.times).tolist()


def test_a_month_without_a_restart_is_as_good_as_its_first_day(model, home, household, whole):
    """The history twice over, so that the last day comes after 31 others."""
    history, length = read_history(home.history, UTC), household.end - household.start
    readings = list(history.readings(model.manifest.keys, household.end))
    replayer = Replayer(model, UTC)
    replayer.feed((reading._replace(time=reading.time - length) for reading in readings), household.start)
    replayer.feed(readings, household.end)
    spans = replayer.timelines().live
    day = Periods([(household.end - 80000, household.end)])
    for activity in ("cooking", "watching_tv", "sleeping"):
        assert score(periods_of(whole.live, activity) & day, periods_of(spans, activity) & day).f1 > 98
    saved = replayer.recognizer.save()
    assert max(np.abs(values).max() for values in saved.network.values()) <= 8
    assert len(saved.buffer.logits) < 66_000
