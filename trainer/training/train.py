"""Trains both networks and the CRF for one home."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import tzinfo
from functools import partial
from itertools import repeat

import keras
import numpy as np

from meanwhile.converter.convert import in_keras
from meanwhile.engine.core import limits
from meanwhile.engine.core.activities import Activity, default_max_pause
from meanwhile.engine.core.errors import MeanwhileError
from meanwhile.engine.core.known_activities import STARTER_ACTIVITIES
from meanwhile.engine.core.periods import Periods
from meanwhile.engine.features.streams import Streams
from meanwhile.engine.inputs.input import Input
from meanwhile.engine.model.manifest import Manifest, Score
from meanwhile.engine.model.starter import covered_activities

from ..data.batches import Batch, Batches, WindowSampler
from ..data.dataset import Dataset, step_log_of
from ..data.hparams import BEFORE_HELD_OUT, LIVE, LIVE_GLANCE, SETTLED, SETTLED_GLANCE, Hyperparameters
from ..data.layout import layout_of
from ..io.history import History
from ..io.labels import Labels
from ..models.ensemble import TrainedModel
from ..models.networks import TrainableModels, from_starter, read_starter, taught_crf, trainable_models
from ..models.sync_lstm import Carried
from .area_priors import usual_areas
from .crf_fitting import fit_crf
from .fitting import Fitting
from .held_out import Readout, hold_out
from .thresholds import paced
from .vetoes import vetoes_for

_SAMPLE_STEPS = 2000

# Told what is being done, and what share of the whole training is done.
Progress = Callable[[str, float], None]
_Draw = Callable[[Batches], Iterator[Batch]]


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
    """`losses` has each network's loss at each update."""

    taught: TrainedModel
    held_out: Periods
    losses: dict[str, list[float]]


class NothingToLearnError(MeanwhileError):
    """The labels give no reason to change the starter."""


def activities_of(labels: Labels, options: Options) -> list[Activity]:
    """Those that are taught. Only a review tells when an activity does not happen, so each needs one that covers it.

    One of the starter's is not taught until such a review has a label of it.
    """
    truth, occurring = labels.truth, {key: labels.stretches[key] for key in labels.occurring}
    own = {key: truth.happened(key) for key in labels.names if key not in STARTER_ACTIVITIES and truth.reviewed(key)}
    return [
        paced(Activity(key, labels.names[key], options.max_pause(key)), float(np.median(its.ends - its.starts)))
        for key, its in sorted((own | occurring).items())
        if its
    ]


def train(history: History, labels: Labels, inputs: Sequence[Input], options: Options, progress: Progress) -> Outcome:
    """The networks learn from most days, are tried on the others, and then go on learning from all."""
    progress("Replaying the history", 0)
    activities, days = activities_of(labels, options), Periods(labels.days)
    kept = _kept(activities, inputs, options)
    limits.check_count("activities, with those kept from the starter,", len(activities + kept), limits.ACTIVITIES)
    vetoes = vetoes_for(kept, history, labels, inputs, options.zone)
    if not (activities or vetoes):
        raise NothingToLearnError(
            "there is nothing to learn: no reviewed day has a label, and the starter shows nothing that the labels deny"
        )
    kept.sort(key=lambda one: one.id not in vetoes)
    # A veto's output is no activity's, so it has no id.
    manifest = replace(
        _manifest(activities or kept, inputs), outputs=(*(one.id for one in activities), *[None] * len(vetoes))
    )
    until = max([labels.end, *(veto.known.ends[-1] for veto in vetoes.values())])
    trail = step_log_of(history, inputs, manifest.features, options.zone, until)
    replay, streams = trail.indexed(), Streams(inputs)
    lessons_of = partial(Dataset, replay, labels, activities, remarks=True, vetoes=[*vetoes.values()])
    if not len(trail) or not (everything := lessons_of(days)).targets.any():
        raise MeanwhileError("no input had reported yet at the times of the labels")
    taught_first, held_out = hold_out(labels.days if activities else [])

    keras.utils.set_random_seed(options.seed)
    networks = trainable_models(manifest, from_starter(manifest))
    course = _Course(networks, streams, options, progress)
    course.take(lessons_of(taught_first), BEFORE_HELD_OUT)
    scores, crf = dict[str, Score](), read_starter().crf
    if activities:
        progress("Trying unseen days, and fitting the CRF", course.done)
        readout = Readout(Dataset(replay, labels, activities, held_out), manifest, *map(in_keras, networks.joined()))
        scores, crf = readout.scores(labels), fit_crf(readout.examples(), taught_crf())
    course.take(everything, 1 - BEFORE_HELD_OUT)

    placed = [
        replace(one, areas=areas) for one, areas in zip(activities, usual_areas(everything, streams), strict=False)
    ]
    manifest = replace(_manifest(placed + kept, inputs), scores=scores, taught=tuple(days))
    sample = trail.part(max(len(trail) - _SAMPLE_STEPS, 0), len(trail))
    return Outcome(TrainedModel(manifest, networks, crf, sample, len(vetoes)), held_out, course.losses)


def _kept(taught: Sequence[Activity], inputs: Sequence[Input], options: Options) -> list[Activity]:
    """The starter's activities that the home can sense, and that are not taught."""
    sensed, ids = covered_activities(read_starter(), inputs), {one.id for one in taught}
    return [replace(one, max_pause=options.max_pause(one.id)) for one in sensed if one.id not in ids]


def _manifest(activities: Sequence[Activity], inputs: Sequence[Input]) -> Manifest:
    return Manifest(tuple(activities), tuple(inputs), tuple(activity.id for activity in activities))


class _Course:
    def __init__(self, networks: TrainableModels, streams: Streams, options: Options, progress: Progress) -> None:
        self._layout, areas = layout_of(streams, own_terms=True), len(streams.areas)
        self._dice, self._progress = np.random.default_rng(options.seed), progress
        self._subjects: dict[str, tuple[Fitting, Hyperparameters, _Draw]] = {}
        live = partial(Batches.live, most_areas=areas)
        subjects: list[tuple[str, keras.Model, Hyperparameters, _Draw]] = [
            ("sync-LSTM", Carried(networks.live, areas, LIVE.windows), LIVE, live),
            ("BiLSTM", networks.settled, SETTLED, Batches.settled),
        ]
        if networks.glances:
            subjects += [
                ("sync-LSTM's glance", networks.glances.live, LIVE_GLANCE, live),
                ("BiLSTM's glance", networks.glances.settled, SETTLED_GLANCE, Batches.settled),
            ]
        for name, network, recipe, draw in subjects:
            scaled = replace(recipe, updates=round(recipe.updates * options.effort))
            self._subjects[name] = Fitting(network, scaled), scaled, draw
        self.losses: dict[str, list[float]] = {name: [] for name in self._subjects}

    @property
    def done(self) -> float:
        return sum(map(len, self.losses.values())) / sum(recipe.updates for _, recipe, _ in self._subjects.values())

    def take(self, lessons: Dataset, share: float) -> None:
        if not lessons.weights.any():
            return
        for name, (fitting, recipe, draw) in self._subjects.items():
            home = WindowSampler(lessons, self._layout, recipe, np.ones(lessons.targets.shape[2]))
            for loss in fitting.run(draw(Batches(repeat(home), recipe, self._dice)), round(share * recipe.updates)):
                self.losses[name].append(loss)
                self._progress(f"Training the {name}", self.done)
