"""Trains both networks and the CRF for one home."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import tzinfo
from functools import partial
from itertools import repeat

import keras
import numpy as np

from meanwhile.converter.convert import in_keras
from meanwhile.engine import limits
from meanwhile.engine.activities import Activity, default_max_pause
from meanwhile.engine.errors import MeanwhileError
from meanwhile.engine.inputs import Input
from meanwhile.engine.manifest import Manifest
from meanwhile.engine.periods import Periods
from meanwhile.engine.senses import STARTER_ACTIVITIES
from meanwhile.engine.starter import sensed_activities
from meanwhile.engine.streams import Streams

from ..files.history import History
from ..files.labels import Labels
from .batches import Batch, Batches, Home
from .crf_fitting import fit_crf
from .fitting import Fitting
from .haunts import usual_areas
from .held_out import Readout, hold_out
from .keeping import Taught
from .layout import layout_of
from .lessons import Lessons, trail_of
from .networks import Pupils, from_starter, pupils_of, read_starter, taught_crf
from .pace import paced
from .recipe import BEFORE_HELD_OUT, LIVE, LIVE_GLANCE, SETTLED, SETTLED_GLANCE, Recipe
from .sync_lstm import Carried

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

    taught: Taught
    held_out: Periods
    losses: dict[str, list[float]]


def activities_of(labels: Labels, options: Options) -> list[Activity]:
    """Those that are taught. One of the starter's is not until a reviewed period has a label of it."""
    own = {key: its for key, its in labels.affirmed.items() if key not in STARTER_ACTIVITIES}
    return [
        paced(Activity(key, labels.names[key], options.max_pause(key)), float(np.median(its.ends - its.starts)))
        for key, its in sorted((own | labels.stretches).items())
    ]


def train(history: History, labels: Labels, inputs: Sequence[Input], options: Options, progress: Progress) -> Outcome:
    """The networks learn from most days, are tried on the others, and then go on learning from all."""
    progress("Replaying the history", 0)
    activities, days = activities_of(labels, options), Periods(labels.days)
    manifest = _manifest(activities, inputs)
    kept = _kept(manifest, options)
    limits.check_count("activities, with those kept from the starter,", len(activities + kept), limits.ACTIVITIES)
    trail = trail_of(history, inputs, manifest.features, options.zone, labels.end)
    replay, streams = trail.replay(), Streams(inputs)
    if not len(trail) or not (everything := Lessons(replay, labels, activities, days, remarks=True)).targets.any():
        raise MeanwhileError("no input had reported yet at the times of the labels")
    taught_first, held_out = hold_out(labels.days)

    keras.utils.set_random_seed(options.seed)
    networks = pupils_of(manifest, from_starter(manifest))
    course = _Course(networks, streams, options, progress)
    course.take(Lessons(replay, labels, activities, taught_first, remarks=True), BEFORE_HELD_OUT)
    progress("Trying unseen days, and fitting the CRF", course.done)
    unseen = Lessons(replay, labels, activities, held_out)
    readout = Readout(unseen, manifest, *map(in_keras, networks.joined()))
    scores, crf = readout.scores(labels), fit_crf(readout.examples(), taught_crf())
    course.take(everything, 1 - BEFORE_HELD_OUT)

    placed = [
        replace(one, areas=areas) for one, areas in zip(activities, usual_areas(everything, streams), strict=True)
    ]
    manifest = replace(_manifest(placed + kept, inputs), scores=scores, taught=tuple(days))
    sample = trail.part(max(len(trail) - _SAMPLE_STEPS, 0), len(trail))
    return Outcome(Taught(manifest, networks, crf, sample), held_out, course.losses)


def _kept(taught: Manifest, options: Options) -> list[Activity]:
    """The starter's activities that the home can sense, and that are not taught."""
    sensed = sensed_activities(read_starter(), taught.inputs)
    return [replace(one, max_pause=options.max_pause(one.id)) for one in sensed if one.id not in taught.outputs]


def _manifest(activities: Sequence[Activity], inputs: Sequence[Input]) -> Manifest:
    return Manifest(tuple(activities), tuple(inputs), tuple(activity.id for activity in activities))


class _Course:
    def __init__(self, networks: Pupils, streams: Streams, options: Options, progress: Progress) -> None:
        self._layout, areas = layout_of(streams, own_terms=True), len(streams.areas)
        self._dice, self._progress = np.random.default_rng(options.seed), progress
        self._subjects: dict[str, tuple[Fitting, Recipe, _Draw]] = {}
        live = partial(Batches.live, most_areas=areas)
        subjects: list[tuple[str, keras.Model, Recipe, _Draw]] = [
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

    def take(self, lessons: Lessons, share: float) -> None:
        if not lessons.weights.any():
            return
        for name, (fitting, recipe, draw) in self._subjects.items():
            home = Home(lessons, self._layout, recipe, np.ones(lessons.targets.shape[2]))
            for loss in fitting.run(draw(Batches(repeat(home), recipe, self._dice)), round(share * recipe.updates)):
                self.losses[name].append(loss)
                self._progress(f"Training the {name}", self.done)
