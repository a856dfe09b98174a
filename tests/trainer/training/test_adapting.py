"""Denials remove an activity's false positives, and leave the rest of the starter's predictions alone."""

from dataclasses import replace
from datetime import UTC
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from meanwhile.engine.core.csv_text import iso
from meanwhile.engine.core.periods import Periods
from meanwhile.engine.core.times import DAY
from meanwhile.engine.learning.labels import Label
from meanwhile.engine.learning.scoring import periods_of, score
from meanwhile.engine.model.model_file import parse_model, read_model
from meanwhile.engine.model.starter import STARTER, for_home
from meanwhile.trainer.cli import main
from meanwhile.trainer.cli.training_data import read_training_data
from meanwhile.trainer.data.recognition import recognize
from meanwhile.trainer.evaluation.comparison import days_to_compare, relearned, score_models
from meanwhile.trainer.io.labels import no_labels
from meanwhile.trainer.training.adapting import adapted, fit_adapter
from meanwhile.trainer.training.train import Options

HEADER = "activity,start,end,happened,source,covers\n"


def quietly(*_):
    pass


@pytest.fixture(scope="module")
def corrected(household, home, tmp_path_factory):
    """A model that learned from five days that have negative labels only. Three further days are left unseen.

    Three reviewed days say that the TV is only used as a radio. Two nights had no shower. Two real meals are
    denied, which is the worst case, because nothing distinguishes them from the other meals.
    """
    folder, start, truth = tmp_path_factory.mktemp("corrected"), household.start, household.truth((0, 0)).stretches
    denied = Periods(truth["cooking"].array[[0, 3]])
    rows = [f"reviewed,{iso(start)},{iso(start + 3 * DAY)},,,watching_tv"]
    rows += [f"reviewed,{iso(start + n * DAY + 7200)},{iso(start + n * DAY + 14400)},,,showering" for n in (1, 2)]
    rows += [f"cooking,{iso(first)},{iso(end)},false" for first, end in denied]
    (folder / "labels").write_text(HEADER + "\n".join(rows))
    header, *lines = home.history.read_text().splitlines()
    (folder / "history").write_text("\n".join([header, *(one for one in lines if one[-24:] < iso(start + 5 * DAY))]))
    arguments = *home.arguments, "--history", folder / "history", "--labels", folder / "labels"
    result = CliRunner().invoke(
        main, [*map(str, ("learn", *arguments, "--out", folder / "model"))], catch_exceptions=False
    )
    history, labels, inputs = read_training_data(home.history, folder / "labels", home.entities, UTC)
    starter, model = for_home(read_model(STARTER), inputs), read_model(folder / "model")
    return SimpleNamespace(
        arguments=arguments, stdout=result.stdout, history=history, labels=labels, starter=starter, model=model
    )


def test_a_false_activity_is_corrected_away_and_the_rest_stays(corrected, household):
    assert "Cooking: learned from 2 denials." in corrected.stdout
    assert "Watching TV: learned from 3 reviewed days." in corrected.stdout
    start, truth = household.start + 5 * DAY, household.truth((0, 0)).stretches
    unseen, history = Periods([(start, start + 3 * DAY)]), corrected.history.since(start - DAY / 2)
    timelines = [recognize(one, history, UTC, start + 3 * DAY) for one in (corrected.starter, corrected.model)]
    for views in zip(*timelines, strict=True):
        for activity, stretches in truth.items():
            before, after = (periods_of(spans, activity) & unseen for spans in views)
            if activity == "watching_tv":
                assert before.seconds > 6 * 3600 > 600 > after.seconds
            else:
                kept = score(stretches & unseen, after).f1 / score(stretches & unseen, before).f1
                assert kept > (0.8 if activity == "cooking" else 0.95), activity


def test_an_activity_that_was_denied_throughout_three_days_stays_off_on_the_others(corrected, household):
    start, history, starter = (
        household.start,
        corrected.history.between(0, household.start + 6 * DAY),
        corrected.starter,
    )

    def shown(model):
        return periods_of(recognize(model, history, UTC, start + 6 * DAY, settling=False).live, "watching_tv")

    before, denied_days = shown(starter), Periods([(start, start + 3 * DAY)])
    labels = replace(no_labels(history, UTC), rows=[Label("watching_tv", *one, False) for one in before & denied_days])
    after = shown(adapted(starter, fit_adapter(starter, history, labels, UTC, quietly)))
    assert (after - denied_days).seconds < 0.1 * (before - denied_days).seconds


def test_the_comparison_counts_false_starts_in_denied_time_and_with_no_true_stretch(corrected):
    labels, models = corrected.labels, (corrected.starter, corrected.model)
    comparison = score_models(corrected.history, labels, *models, labels.days[:1], Options(UTC))
    before, after = (
        [metrics.activities[key].false_starts for key in ("watching_tv", "cooking", "showering")]
        for metrics in (comparison.running, comparison.new)
    )
    assert (before[0] > after[0], before[1] > after[1], before[2]) == (True, True, 0)
    assert (comparison.new_is_better, "toileting" in comparison.new.activities) == (True, False)
    assert not comparison._replace(running=comparison.new, new=comparison.running).new_is_better


def test_the_devices_learning_is_done_again_without_the_compared_days(corrected, household):
    """The base has adapters of its own, which stay. Only the compared day says that there was no sleep."""
    days = [(household.start + day * DAY, household.start + (day + 1) * DAY) for day in range(3, 6)]
    history, base = corrected.history.between(days[0][0], days[2][1] - 1), corrected.model
    rows = [Label("reviewed", *days[0], covers=("cooking",)), Label("reviewed", *days[2], covers=("sleeping",))]
    labels = replace(no_labels(history, UTC), rows=rows, days=days)
    running = parse_model(fit_adapter(base, history, labels, UTC, quietly).applied_to(base).content)
    assert days_to_compare(labels, running) == days[2:]

    def corrected_by_the_device(model):
        assert model.adapters[: len(base.adapters)] == base.adapters
        return {key for adapter in model.adapters[len(base.adapters) :] for key in adapter.base_weights}

    assert corrected_by_the_device(running) == {"cooking", "sleeping"}
    others = labels.restricted_to(days[:2])
    assert corrected_by_the_device(relearned(running, history, others, Options(UTC))) == {"cooking"}
    assert corrected_by_the_device(relearned(base, history, others, Options(UTC))) == set()


def test_train_leaves_denials_to_the_adapter(meanwhile, corrected, tmp_path):
    result = meanwhile("train", *corrected.arguments, "--out", tmp_path / "model")
    assert "learned by the adapter alone: Cooking, Watching TV.\n" in result.stderr
    model = read_model(tmp_path / "model")
    assert {key for adapter in model.adapters for key in adapter.base_weights} == {"cooking", "watching_tv"}
    assert (model.live.units, model.manifest.scores) == (corrected.starter.live.units, {})


@pytest.mark.parametrize(("command", "status"), [("learn", 0), ("train", 1)])
def test_labels_that_agree_with_the_starter_leave_nothing_to_learn(
    meanwhile, corrected, household, file, tmp_path, command, status
):
    night = file(f"{HEADER}reviewed,{iso(household.start + 7200)},{iso(household.start + 14400)},,,showering cooking")
    result = meanwhile(command, *corrected.arguments, "--labels", night, "--out", tmp_path / "model")
    assert (result.exit_code, "nothing to learn" in result.stderr) == (status, True)
