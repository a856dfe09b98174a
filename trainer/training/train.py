"""Fine-tunes both networks, and fits the CRF, for one home."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import tzinfo
from functools import partial

import keras

from meanwhile.converter.convert import in_keras
from meanwhile.engine.core import limits
from meanwhile.engine.core.activities import Activity, default_max_pause
from meanwhile.engine.core.errors import MeanwhileError
from meanwhile.engine.core.known_activities import STARTER_ACTIVITIES
from meanwhile.engine.core.periods import NO_TIME, Periods
from meanwhile.engine.features.step_log import StepLog
from meanwhile.engine.inputs.input import Input
from meanwhile.engine.learning.thresholds import with_thresholds
from meanwhile.engine.model.manifest import Manifest, UserOverrides
from meanwhile.engine.model.starter import covered_activities

from ..data.dataset import Dataset, step_log_of
from ..data.hparams import BEFORE_HELD_OUT
from ..io.history import History
from ..io.labels import Labels
from ..models.ensemble import TrainedModel
from ..models.starter import from_starter, read_crf_prior, read_starter
from .adapting import Progress
from .area_priors import usual_areas
from .crf_fitting import fit_crf
from .held_out import HeldOutPredictions, hold_out
from .stages import StagedTraining

_SAMPLE_STEPS = 2000
_NO_READINGS = "no input had reported yet at the times of the labels"


@dataclass(frozen=True)
class Options:
    """`effort` scales the number of updates."""

    zone: tzinfo
    seed: int = 0
    effort: float = 1.0
    max_pauses: Mapping[str, float] = field(default_factory=dict)

    def max_pause(self, activity: str) -> float:
        return self.max_pauses.get(activity, default_max_pause(activity))


@dataclass(frozen=True)
class Outcome:
    """The trained model, the time that its scores were measured on, and each network's loss at each update."""

    model: TrainedModel
    held_out: Periods
    losses: dict[str, list[float]]


class NothingToLearnError(MeanwhileError):
    """The labels give no reason to change the starter."""

    def __init__(self) -> None:
        super().__init__(
            "there is nothing to learn: no reviewed day has a label, and the starter shows nothing that the labels deny"
        )


def activities_of(labels: Labels, options: Options) -> list[Activity]:
    """The activities to train. Each needs a reviewed period that covers it, because only that gives negatives.

    One of the starter's activities also needs a label within such a period.
    """
    truth, occurring = labels.truth, {key: labels.stretches[key] for key in labels.occurring}
    added = {key: truth.happened(key) for key in labels.names if key not in STARTER_ACTIVITIES and truth.reviewed(key)}
    return [
        with_thresholds(Activity(key, labels.names[key], options.max_pause(key)), stretches.usual_length)
        for key, stretches in sorted((added | occurring).items())
        if stretches
    ]


def train(history: History, labels: Labels, inputs: Sequence[Input], options: Options, progress: Progress) -> Outcome:
    """Train on most days, score the networks and fit the CRF on the others, and then continue training on all.

    With no activity to train, the networks stay the starter's, and all learning is left to the adapter.
    """
    progress("Replaying the history", 0)
    activities, days = activities_of(labels, options), Periods(labels.days)
    kept = _kept_from_starter(activities, inputs, options)
    if not (activities or kept):
        raise NothingToLearnError
    # An activity that is labelled but never reviewed gets no output. The adapter alone learns it.
    with_labelled = UserOverrides(labels.names_with_examples, (), options.max_pauses).activities
    count = len(with_labelled(activities + kept))
    limits.check_count("activities, with those kept from the starter,", count, limits.ACTIVITIES)
    manifest = _manifest(activities or kept, inputs)
    log = step_log_of(history, inputs, manifest.features, options.zone, labels.end)
    if not len(log):
        raise MeanwhileError(_NO_READINGS)
    keras.utils.set_random_seed(options.seed)
    networks = from_starter(manifest)
    if not activities:
        manifest = replace(manifest, activities=with_labelled(kept))
        return Outcome(TrainedModel(manifest, networks, read_starter().crf, _sample(log)), NO_TIME, {})

    index = log.indexed()
    dataset_of = partial(Dataset, index, labels, activities, outside_reviews=True)
    if not (all_days := dataset_of(days)).targets.any():
        raise MeanwhileError(_NO_READINGS)
    training_days, held_out = hold_out(labels.days)
    training = StagedTraining(networks, manifest.streams, options.seed, options.effort)
    training.run_stage(dataset_of(training_days), BEFORE_HELD_OUT, progress)
    progress("Trying unseen days, and fitting the CRF", training.done)
    unseen = Dataset(index, labels, activities, held_out)
    predictions = HeldOutPredictions(unseen, manifest, in_keras(networks.live), in_keras(networks.settled))
    # All activities share the CRF, so it starts from the weights that suit most of them.
    prior = read_starter().crf if len(kept) > len(activities) else read_crf_prior()
    scores, crf = predictions.scores(labels), fit_crf(predictions.crf_examples(), prior)
    training.run_stage(all_days, 1 - BEFORE_HELD_OUT, progress)

    areas = usual_areas(all_days, manifest.streams)
    with_outputs = [*(replace(activity, areas=areas[output]) for output, activity in enumerate(activities)), *kept]
    manifest = replace(
        _manifest(with_outputs, inputs), activities=with_labelled(with_outputs), scores=scores, taught=tuple(days)
    )
    return Outcome(TrainedModel(manifest, networks, crf, _sample(log)), held_out, training.losses)


def _sample(log: StepLog) -> StepLog:
    return log.part(max(len(log) - _SAMPLE_STEPS, 0), len(log))


def _kept_from_starter(trained: Sequence[Activity], inputs: Sequence[Input], options: Options) -> list[Activity]:
    """The starter's activities that the home can sense, and that are not trained."""
    covered, ids = covered_activities(read_starter(), inputs), {activity.id for activity in trained}
    return [replace(one, max_pause=options.max_pause(one.id)) for one in covered if one.id not in ids]


def _manifest(activities: Sequence[Activity], inputs: Sequence[Input]) -> Manifest:
    """A trained model starts from the starter's weights, so it inherits the settings that those were made for."""
    starter = read_starter().manifest
    return Manifest(
        activities=tuple(activities),
        inputs=tuple(inputs),
        outputs=tuple(activity.id for activity in activities),
        features=starter.features,
        area_kinds=starter.area_kinds,
        decoder=starter.decoder,
    )
