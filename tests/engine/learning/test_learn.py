"""What labels teach, in the week of `learning_scenes`. Home Assistant's tests have the same scenes, live."""

from collections import Counter
from copy import copy
from dataclasses import replace
from datetime import UTC
from functools import cache

import numpy as np
import pytest

from meanwhile.engine.core.periods import Periods
from meanwhile.engine.inputs.input import Input, Kind, Reading
from meanwhile.engine.inputs.input_kind import input_for
from meanwhile.engine.inputs.roles import EntityInfo, describe
from meanwhile.engine.learning.adaptation import Adaptation
from meanwhile.engine.learning.explain import input_attributions
from meanwhile.engine.learning.fitting import descent, reviews
from meanwhile.engine.learning.fitting.pool import MOST_CHANNELS
from meanwhile.engine.learning.labels import Label, Source
from meanwhile.engine.learning.learn import learn
from meanwhile.engine.learning.replayed_days import MOST_DAYS, ReplayedDay, days_to_learn_from, replay_day
from meanwhile.engine.learning.scoring import periods_of
from meanwhile.engine.model.manifest import UserOverrides
from meanwhile.engine.model.model_file import parse_model, read_model
from meanwhile.engine.model.starter import STARTER, for_home
from meanwhile.engine.recognizer import Recognizer
from meanwhile.engine.replay import Replayer
from tests.learning_scenes import (
    DAY,
    END,
    ENTITIES,
    HOUR,
    LAST_DAY,
    SCENES,
    SPEAKER,
    START,
    TREADMILL,
    WEEK,
    Check,
    Week,
)

ADDED = {scene.mended.activity: scene.added for scene in SCENES.values() if scene.added}


class Home:
    """`noise` is a number of further inputs that change at random."""

    def __init__(self, week, noise=0):
        infos = describe(EntityInfo(*entity) for entity in ENTITIES)
        inputs = [
            input_for(info, Counter(row.state for row in week.rows if row.entity_id == info.entity_id))
            for info in infos
        ]
        noisy = [Input(f"switch.number_{n}", "", "", "other", Kind.SWITCH) for n in range(noise)]
        self.base = for_home(read_model(STARTER), inputs, UserOverrides(ADDED, (), {})).with_extra_inputs(
            noisy + inputs
        )
        keys, rng = self.base.manifest.keys, np.random.default_rng(0)
        self.readings = [Reading(row.time, keys.index(row.entity_id), row.state) for row in week.rows]
        for source in noisy:
            times = np.sort(rng.uniform(START, END, 20)).tolist()
            self.readings += [Reading(t, keys.index(source.key), ("on", "off")[n % 2]) for n, t in enumerate(times)]
        self.readings.sort()
        self.days = {
            day: replay_day(self.base, self.until((day + 1) * DAY), UTC, (day * DAY, (day + 1) * DAY))
            for day in range(int(START // DAY), int(LAST_DAY // DAY))
        }

    def until(self, time):
        return [reading for reading in self.readings if reading.time < time]

    def learn(self, labels, **options):
        return learn(self.base, labels, [*self.days], self.days.get, **options)

    def last_day(self, labels, *, settling=False, in_sample=False):
        model = self.learn(labels, in_sample=in_sample).applied_to(self.base) if labels else self.base
        replayer, start = Replayer(model, UTC, settling=settling), LAST_DAY - 6 * HOUR
        before = {reading.input: reading._replace(time=start) for reading in self.until(start)}
        replayer.feed([*before.values(), *(one for one in self.readings if one.time >= start)], END)
        return replayer.timelines()


@cache
def home():
    return Home(WEEK)


def labels_of(scene):
    return [Label(*said) for said in SCENES[scene].labels]


def holds(check, spans):
    return check.holds(list(periods_of(spans, check.activity)))


@pytest.mark.parametrize("name", SCENES)
def test_a_correction_holds_in_both_views(name):
    scene = SCENES[name]
    for spans in home().last_day(labels_of(name), settling=True):
        assert [holds(check, spans) for check in (scene.mended, *scene.kept)] == [True] * (1 + len(scene.kept))


def test_two_denials_stop_a_mistake_that_is_made_five_times_a_day():
    week = Week(3, thirsty=True)
    thirsty, teas = Home(week), Periods(week.occasions["tea"])
    denials = [Label("cooking", *teas.array[number], happened=False) for number in (len(teas) // 2, len(teas) * 3 // 4)]
    before, after = (periods_of(thirsty.last_day(labels).live, "cooking") for labels in ([], denials))
    unseen = teas & Periods([(LAST_DAY, END)])
    assert len(unseen) >= 4
    assert before.seconds_between(unseen.starts, unseen.ends).all()
    assert not after & unseen
    assert all(Check("cooking", *week.occasions[meal][-1], True, 180).holds(after) for meal in ("lunch", "dinner"))


def reviewed_days():
    """The first three days, with their meals."""
    days, meals = (START, START + 3 * DAY), WEEK.occasions["lunch"][:3] + WEEK.occasions["dinner"][:3]
    return [Label("reviewed", *days, covers=("cooking",)), *(Label("cooking", *meal) for meal in meals)]


@pytest.mark.parametrize(
    ("wrong", "others"),
    [
        (Label("cooking", *WEEK.occasions["dinner"][4], happened=False), list),
        (Label("cooking", *WEEK.occasions["film"][4]), list),
        (Label("cooking", *WEEK.occasions["film"][1]), reviewed_days),
        (Label("cooking", START + DAY, START + DAY + 6 * HOUR), reviewed_days),
    ],
    ids=["denial", "example", "film on a reviewed day", "night on a reviewed day"],
)
def test_one_wrong_label_does_not_spoil_an_activity(wrong, others):
    cooking = periods_of(home().last_day([*others(), wrong]).live, "cooking") & Periods([(LAST_DAY, END)])
    meals = Periods(WEEK.occasions[meal][-1] for meal in ("lunch", "dinner"))
    assert (cooking & meals).seconds > 0.85 * meals.seconds
    assert (cooking - meals).seconds < 0.5 * meals.seconds


def test_reviewed_days_teach_what_is_not_the_activity_and_say_so():
    (report,) = home().learn(reviewed_days()).reports.values()
    assert (report.examples, report.denials, report.reviewed_days, report.trust) == (6, 0, 3, 1)
    assert 4 * 60 < report.removed_s < 15 * 60  # the tea


@pytest.mark.parametrize(
    "period",
    [(LAST_DAY + 11 * HOUR, LAST_DAY + 11.5 * HOUR), WEEK.occasions["lunch"][-1]],
    ids=["in the morning", "while cooking"],
)
def test_a_new_activity_that_was_taught_at_one_hour_shows_at_another(period):
    """Every example of music is at about five in the afternoon."""
    other = copy(home())
    speaker = other.base.manifest.keys.index(SPEAKER.entity_id)
    other.readings = sorted(
        [*other.readings, Reading(period[0], speaker, "playing"), Reading(period[1], speaker, "off")]
    )
    assert holds(Check("listening_to_music", *period, True, 180), other.last_day(labels_of("new_activity")).live)


def test_a_denied_mistake_stays_corrected_when_its_day_is_reviewed():
    denials = [Label("cooking", *tea, happened=False) for tea in WEEK.occasions["tea"][:3]]
    scene, spans = SCENES["tea"], home().last_day(reviewed_days() + denials).live
    assert all(holds(check, spans) for check in (scene.mended, *scene.kept))


def test_an_adapter_that_does_worse_on_held_out_labels_is_not_used(monkeypatch):
    """The labels agree with the base model, and the fit is spoilt."""
    days = START, START + 6 * DAY
    times = [occasion for key in ("lunch", "tea", "dinner") for occasion in WEEK.occasions[key][:6]]
    labels = [Label("reviewed", *days, covers=("cooking",)), *(Label("cooking", *period) for period in times)]

    def spoilt(*arguments):
        (ensemble := descent.fit(*arguments)).layers[-1].bias[...] += 30
        return ensemble

    monkeypatch.setattr(reviews, "fit", spoilt)
    report = home().learn(labels).reports["cooking"]
    assert (report.trust, report.added_s, report.f1_after) == (0, 0, report.f1_before)
    assert list(periods_of(home().last_day(labels).live, "cooking")) == list(
        periods_of(home().last_day([]).live, "cooking")
    )


def test_only_the_labelled_activity_changes():
    plain, corrected = (home().last_day(labels).live for labels in ([], labels_of("missed")))
    assert periods_of(corrected, "sleeping").seconds > periods_of(plain, "sleeping").seconds
    assert list(periods_of(corrected, "watching_tv")) == list(periods_of(plain, "watching_tv"))


def test_the_report_and_why_name_an_input_with_no_cue():
    adaptation = home().learn(labels_of("no_cue"))
    model, (start, end) = adaptation.applied_to(home().base), WEEK.occasions["run"][-1]
    report = adaptation.reports["running"]
    assert (report.inputs[0], report.examples, report.removed_s) == (TREADMILL.entity_id, 4, 0)
    assert 15 * 60 < report.added_s < 40 * 60
    assert model.manifest.activities[-1].areas == (TREADMILL.area,)
    weights = input_attributions(model, home().until(end), UTC, "running", start, end)
    assert model.manifest.all_inputs[max(weights, key=weights.get)].key == TREADMILL.entity_id


@cache
def large_home():
    return Home(WEEK, noise=MOST_CHANNELS + 20)


def test_in_a_large_home_the_telling_input_is_among_those_chosen():
    (adapter,) = large_home().learn(labels_of("no_cue")).adapters
    chosen = {channel for _, channel in adapter.columns}
    assert len(chosen) <= MOST_CHANNELS
    assert large_home().base.manifest.keys.index(TREADMILL.entity_id) in chosen
    spans, scene = large_home().last_day(labels_of("no_cue")).live, SCENES["no_cue"]
    assert periods_of(spans, "running") & Periods([(scene.mended.start, scene.mended.end)])
    assert all(holds(check, spans) for check in scene.kept)


@pytest.mark.xfail(
    strict=True, raises=AssertionError, reason="among 90 noisy inputs, 20 of a run's 32 minutes are shown"
)
def test_in_a_large_home_a_new_activity_is_shown_for_its_whole_length():
    assert holds(SCENES["no_cue"].mended, large_home().last_day(labels_of("no_cue")).live)


def test_the_same_labels_give_the_same_result_through_every_file():
    labels, settings = labels_of("tea"), home().base.manifest.features
    adaptation = home().learn(labels)
    stored = {number: ReplayedDay.from_bytes(day.to_bytes(), settings) for number, day in home().days.items()}
    assert learn(home().base, labels[::-1], [*stored], stored.get) == adaptation
    assert Adaptation.from_dict(adaptation.to_dict()) == adaptation
    assert parse_model(adaptation.applied_to(home().base).content).adapters == adaptation.adapters


@pytest.mark.parametrize(
    "labels",
    [
        [],
        [Label("cooking", START - 3 * DAY, START - 2 * DAY)],
        [Label("knitting", START, START + HOUR)],
        [Label("running", START, START + HOUR, happened=False)],
    ],
    ids=["none", "outside the days", "of no activity", "denial of what is never shown"],
)
def test_with_nothing_to_learn_there_is_no_adapter(labels):
    assert home().learn(labels) is None


@pytest.mark.parametrize("seconds", [0.001, 1, 6 * DAY])
@pytest.mark.parametrize("happened", [True, False])
def test_a_label_of_any_length_gives_a_model_that_runs(seconds, happened):
    labels = [Label(key, START + 0.5, START + 0.5 + seconds, happened) for key in ("cooking", "running")]
    labels += [Label("reviewed", START, START + DAY, covers=("sleeping",)), replace(labels[0], activity="sleeping")]
    with np.errstate(divide="raise", invalid="raise", over="raise"):
        adaptation = home().learn(labels)
    assert parse_model(adaptation.applied_to(home().base).content).knows("running") is happened


def test_a_checkpoint_cancels_the_fit():
    calls = iter(range(200))
    with pytest.raises(StopIteration):
        home().learn(reviewed_days(), checkpoint=lambda: next(calls))


def test_adapters_are_swapped_in_without_a_warm_up_or_an_event():
    model, (start, end) = home().learn(labels_of("tea")).applied_to(home().base), WEEK.occasions["dinner"][0]
    events = []
    for first in (home().base, model):
        recognizer, middle = Recognizer(first, UTC), (start + end) / 2
        recognizer.run(home().until(middle), middle)
        episodes = recognizer.save_decoder().episodes
        recognizer.use_adapters(model)
        assert (recognizer.events_before(middle), recognizer.save_decoder().episodes) == ([], episodes)
        assert "cooking" in episodes
        later = [reading for reading in home().until(START + 2 * DAY) if reading.time >= middle]
        ran = recognizer.run(later, START + 2 * DAY)
        events.append([(one.episode.activity, one.episode.state) for one in ran if one.episode.activity == "cooking"])
    assert events[0] == events[1] != []


def test_extra_inputs_change_nothing_until_there_is_an_adapter():
    base, timelines = home().base, []
    for model in (base, replace(base, manifest=replace(base.manifest, extra_inputs=()))):
        replayer = Replayer(model, UTC)
        replayer.feed([one for one in home().until(START + DAY) if one.input < len(model.manifest.keys)], START + DAY)
        timelines.append(replayer.timelines())
    assert [source.key for source in base.manifest.extra_inputs] == [TREADMILL.entity_id]
    assert timelines[0] == timelines[1]
    assert all(timelines[0])


def test_days_that_people_labelled_come_before_those_of_sure_signs():
    signs = [Label("showering", day * DAY, day * DAY + 60, source=Source.SURE_SIGN) for day in range(365)]
    own = [Label("cooking", day * DAY, day * DAY + 60) for day in range(0, 200, 2)]
    assert days_to_learn_from(signs + own[:2], range(365)) == [0, 2, *range(345, 365)]
    assert days_to_learn_from(signs + own, range(365)) == [*range(200 - 2 * MOST_DAYS, 200, 2)]
    assert days_to_learn_from(own[50:51], range(365)) == [*range(96, 106)]
    assert days_to_learn_from(own, range(300, 365)) == []


def test_after_training_the_bilstm_gets_an_adapter_that_sees_ahead():
    """The minutes before the treadmill starts can be told only with hindsight."""
    warm_ups = [(start - 300, start) for start, _ in WEEK.occasions["run"]]
    labels = [Label("reviewed", START, LAST_DAY, covers=("running",)), *(Label("running", *one) for one in warm_ups)]
    views = home().last_day(labels, settling=True, in_sample=True)
    live, settled = (periods_of(spans, "running").seconds_between(*warm_ups[-1]) for spans in views)
    assert live < 60 < 200 < settled
