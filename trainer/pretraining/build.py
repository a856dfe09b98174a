"""From a simulated world to the starter."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from meanwhile.converter.convert import in_keras, quantise
from meanwhile.converter.parity import check_parity
from meanwhile.engine.core.activities import Activity, default_max_pause, name_for
from meanwhile.engine.core.arrays import sigmoid
from meanwhile.engine.core.periods import Periods
from meanwhile.engine.features.streams import Streams
from meanwhile.engine.learning.scoring import score
from meanwhile.engine.model.coverage import Coverage, coverage_of
from meanwhile.engine.model.manifest import Manifest, Score
from meanwhile.engine.model.model_file import Model, parse_model
from meanwhile.engine.model.starter import CUE_INPUTS, cue_rows, for_home
from meanwhile.engine.networks.crf import CrfWeights
from meanwhile.engine.networks.sync_lstm import run_sync_lstm
from meanwhile.engine.tflite.runtime import LiteRT

from ..models.networks import Networks
from ..simulator.world import World
from ..training.crf_fitting import Example, fit_crf, prior_weights, taught_prior
from ..training.held_out import Readout
from ..training.train import Progress
from .homes import Simulated, simulated
from .thresholds import Trial, shown, tuned
from .train import taught

# Homes that the networks have not learned from: for the thresholds, and of those for the CRF and for the parity check.
_HOMES, _FEWEST_HOMES, _ONE_IN = 200, 12, 12
_PARITY_STEPS = 2000
_USUAL_SHARE = 0.12


class Made(NamedTuple):
    """`taught_crf` is where a taught model's CRF starts. On `differing` of the steps, quantising changed a decision."""

    model: Model
    networks: Networks
    taught_crf: CrfWeights
    differing: float


def make_starter(world: World, seed: int, effort: float, folder: Path, progress: Progress) -> Made:
    count = max(round(_HOMES * min(effort, 1)), _FEWEST_HOMES)
    homes = (simulated(world, seed * _HOMES + number) for number in range(count))
    unseen = [home for home in homes if {*coverage_of(home.inputs).values()} != {Coverage.NOT}]
    activities = tuple(_activity(world, key, unseen) for key in world.activities)
    manifest = Manifest(activities, CUE_INPUTS, tuple(world.activities))
    networks = taught(world, manifest, seed, effort, folder, progress)

    progress("Converting, and trying unseen homes", 1)
    model = parse_model(Model(manifest, quantise(networks.live), quantise(networks.settled), prior_weights()).content)
    differing = max(_parity(model, networks, home) for home in unseen[: count // _ONE_IN // 4 + 1])
    trials: dict[str, list[Trial]] = {key: [] for key in world.activities}
    for home in unseen:
        for key, trial in _trials(model, home):
            trials[key].append(trial)
    progress("Choosing the thresholds, and fitting the CRF", 1)
    activities = tuple(tuned(one, trials[one.id]) if trials[one.id] else one for one in activities)
    manifest = replace(
        manifest, activities=activities, scores={one.id: _score(one, trials[one.id]) for one in activities}
    )
    examples = [example for home in unseen[::_ONE_IN] for example in _examples(model, home)]
    crf, taught_crf = fit_crf(examples), fit_crf(examples, taught_prior())
    return Made(replace(model, manifest=manifest, crf=crf), networks, taught_crf, differing)


def _activity(world: World, key: str, homes: list[Simulated]) -> Activity:
    places: dict[str, float] = defaultdict(float)
    for deed in (deed for deed in world.deeds.values() if deed.activity == key):
        for place, weight in deed.places.items():
            places[place.partition("/")[0]] += weight / sum(deed.places.values())
    kinds = tuple(kind for kind, weight in places.items() if weight > _USUAL_SHARE * max(places.values()))
    lengths = np.concatenate([np.diff(home.labels.stretches[key].array).ravel() for home in homes])
    usual = float(np.median(lengths)) if len(lengths) else Activity.usual_stretch
    return Activity(key, name_for(key), default_max_pause(key), areas=kinds, usual_stretch=round(usual))


def _parity(starter: Model, networks: Networks, home: Simulated) -> float:
    rows, sample = cue_rows(starter, home.inputs), home.trail.part(0, min(_PARITY_STEPS, len(home.trail)))
    live, settled = (
        one._replace(embedding=one.embedding[rows]) for one in (in_keras(networks.live), in_keras(networks.settled))
    )
    return check_parity(for_home(starter, home.inputs), live, settled, sample)


def _trials(starter: Model, home: Simulated) -> Iterator[tuple[str, Trial]]:
    """For the activities that this home can sense, and that happen in it."""
    replay, model = home.trail.indexed(), for_home(starter, home.inputs)
    logits = run_sync_lstm(model.live.load(LiteRT), Streams(home.inputs), replay, np.arange(len(replay.times)))
    for activity, chances in zip(
        model.manifest.activities, sigmoid(model.manifest.by_activity(logits)[:, 0]).T, strict=True
    ):
        if truth := home.labels.stretches[activity.id] & Periods(replay.times[[0, -1]]):
            yield activity.id, Trial(replay.times, chances, truth)


def _examples(starter: Model, home: Simulated) -> list[Example]:
    model = for_home(starter, home.inputs)
    lessons = home.lessons(model.manifest.activities)
    return Readout(lessons, model.manifest, model.live.load(LiteRT), model.settled.load(LiteRT)).examples()


def _score(activity: Activity, trials: list[Trial]) -> Score:
    """With the homes laid end to end."""
    truth, guess = [np.zeros((0, 2))], [np.zeros((0, 2))]
    for number, trial in enumerate(trials):
        truth.append(trial.truth.array + number * 1e6)
        guess.append(shown(activity, trial.times, trial.chances).array + number * 1e6)
    return score(Periods(np.concatenate(truth)), Periods(np.concatenate(guess)))
