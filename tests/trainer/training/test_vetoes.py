"""A veto suppresses an activity's false positives, and leaves the rest of the starter's predictions alone."""

from datetime import UTC
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from meanwhile.engine.core.csv_text import iso
from meanwhile.engine.core.periods import Periods
from meanwhile.engine.core.times import DAY
from meanwhile.engine.learning.labels import Label
from meanwhile.engine.learning.scoring import periods_of, score
from meanwhile.engine.model.model_file import read_model
from meanwhile.engine.model.starter import STARTER, for_home
from meanwhile.trainer.cli import main
from meanwhile.trainer.cli.training_data import read_training_data
from meanwhile.trainer.data.recognition import recognize
from meanwhile.trainer.evaluation.comparison import score_models
from meanwhile.trainer.io.labels import Labels
from meanwhile.trainer.training.checkpoint import load_checkpoint
from meanwhile.trainer.training.train import NothingToLearnError, Options, train
from meanwhile.trainer.training.vetoes import veto_for

HEADER = "activity,start,end,happened,source,covers\n"


@pytest.fixture(scope="module")
def corrected(household, home, tmp_path_factory):
    """A model trained on five days that have negative labels only. Three further days are left unseen.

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
    files = "--history", folder / "history", "--labels", folder / "labels", "--checkpoint", folder
    arguments = "train", *home.arguments, *files, "--effort", 0.3, "--out", folder / "model"
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    history, labels, inputs = read_training_data(home.history, folder / "labels", home.entities, UTC)
    starter, model = for_home(read_model(STARTER), inputs), read_model(folder / "model")
    return SimpleNamespace(
        folder=folder, stderr=result.stderr, history=history, labels=labels, inputs=inputs, starter=starter, model=model
    )


def test_a_false_activity_is_corrected_away_and_the_rest_stays(corrected, household):
    assert "taught to stay off where it was wrong: Cooking, Watching TV.\n" in corrected.stderr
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


def test_a_checkpoint_keeps_its_vetoes(corrected):
    loaded = load_checkpoint(corrected.folder)
    assert (loaded.outputs, loaded.vetoes, loaded.manifest) == (0, 2, corrected.model.manifest)


def test_labels_that_agree_with_the_starter_leave_nothing_to_learn(corrected, household):
    night = household.start + 7200, household.start + 14400
    labels = Labels([Label("reviewed", *night, covers=("showering", "cooking"))], {}, [night])
    with pytest.raises(NothingToLearnError):
        train(corrected.history.between(household.start, night[1]), labels, corrected.inputs, Options(UTC), print)


@pytest.mark.parametrize(
    ("reviewed", "denied", "trusted"),
    [
        ([], [0, 1, 2, 3], True),  # all of two days
        ([], [0, 1, 2, 3, 4, 5], False),  # all of three days
        ([], [0, 2, 4, 6, 8], True),  # the shorter of each day's two
        ([0], [], True),
        ([0, 1], [], False),
    ],
)
def test_undenied_stretches_count_as_correct_until_the_activity_is_mostly_false(reviewed, denied, trusted):
    predicted = [(day * DAY + hour * 3600, day * DAY + hour * 3700) for day in range(8) for hour in (9, 18)]
    days = [(day * DAY, (day + 1) * DAY) for day in reviewed]
    rows = [Label("reviewed", *day) for day in days] + [Label("cooking", *predicted[n], False) for n in denied]
    veto = veto_for("cooking", Periods(predicted), Labels(rows, {}, days), UTC)
    middles = [sum(period) / 2 for period in predicted]
    assert veto.active.contains(middles).tolist() == [n in denied or n // 2 in reviewed for n in range(16)]
    assert veto.known.contains(middles[-1]) == trusted
