"""Builds the starter from a simulated world: pre-training, conversion, thresholds and the CRF."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from meanwhile.converter.convert import in_keras, quantise
from meanwhile.converter.parity import check_parity
from meanwhile.engine.core.activities import Activity
from meanwhile.engine.core.arrays import sigmoid
from meanwhile.engine.core.blas import single_threaded_blas
from meanwhile.engine.core.periods import Periods
from meanwhile.engine.learning.scoring import score
from meanwhile.engine.model.coverage import Coverage, coverage_of
from meanwhile.engine.model.decoder_settings import DecoderSettings
from meanwhile.engine.model.manifest import Score
from meanwhile.engine.model.model_file import Model, parse_model
from meanwhile.engine.model.starter import cue_rows, for_home
from meanwhile.engine.networks.crf import CrfWeights
from meanwhile.engine.networks.sync_lstm import run_sync_lstm
from meanwhile.engine.tflite.runtime import LiteRT

from ..models.networks import Networks
from ..simulator.world import World
from ..training.adapting import Progress
from ..training.crf_fitting import Example, fit_crf, prior_weights, trained_prior_weights
from ..training.held_out import HeldOutPredictions
from .homes import SimulatedHome, simulate_home
from .thresholds import ValidationSeries, tune_thresholds, with_sleep_consistent
from .train import Pretraining, read_pretrained

# The networks never train on the validation homes. The thresholds are tuned on all of them, the CRF is fitted on every
# twelfth, and the parity check runs on a few.
_VALIDATION_HOMES, _MIN_VALIDATION_HOMES = 200, 12
_CRF_ONE_IN, _PARITY_ONE_IN = 12, 48
_PARITY_STEPS = 2000
# An activity is usual in a kind of area if it happens there over this share as often as in its commonest kind.
_USUAL_SHARE = 0.12
_HOME_SPACING_S = 1e6  # longer than any simulated history


class BuiltStarter(NamedTuple):
    """`crf_prior` is the prior for a trained model's CRF. `differing` is the parity check's result."""

    model: Model
    networks: Networks
    crf_prior: CrfWeights
    differing: float


@single_threaded_blas()
def build_starter(run: Pretraining, progress: Progress) -> BuiltStarter:
    """The run's networks must have been trained."""
    progress("Converting, and trying unseen homes", 1)
    world, manifest, networks = run.world, run.manifest, read_pretrained(run)
    count = max(round(_VALIDATION_HOMES * min(run.effort, 1)), _MIN_VALIDATION_HOMES)
    simulated = (simulate_home(world, manifest.features, run.seed * _VALIDATION_HOMES + one) for one in range(count))
    homes = [home for home in simulated if {*coverage_of(home.inputs).values()} != {Coverage.NOT}]
    activities = tuple(_with_habits(activity, world, homes) for activity in manifest.activities)
    manifest = replace(manifest, activities=activities)
    model = parse_model(Model(manifest, quantise(networks.live), quantise(networks.settled), prior_weights()).content)
    differing = max(_check_parity(model, networks, home) for home in homes[: count // _PARITY_ONE_IN + 1])
    series: dict[str, list[ValidationSeries]] = {key: [] for key in world.activities}
    for home in homes:
        for key, one in _validation_series(model, home):
            series[key].append(one)

    progress("Choosing the thresholds, and fitting the CRF", 1)
    decoder = manifest.decoder
    # A good sensor is to be believed within seconds, while a guess from motion alone has to sit out doubt.
    well, rough = (
        with_sleep_consistent(
            [
                tune_thresholds(one, decoder, [home for home in series[one.id] if home.coverage is coverage])
                for one in activities
            ]
        )
        for coverage in (Coverage.WELL, Coverage.ROUGHLY)
    )
    scores = {one.id: _score(one, other, decoder, series[one.id]) for one, other in zip(well, rough, strict=True)}
    examples = [example for home in homes[::_CRF_ONE_IN] for example in _crf_examples(model, home)]
    manifest = replace(manifest, activities=well, rough_activities=rough, scores=scores)
    model = replace(model, manifest=manifest, crf=fit_crf(examples))
    return BuiltStarter(model, networks, fit_crf(examples, trained_prior_weights()), differing)


def _with_habits(activity: Activity, world: World, homes: list[SimulatedHome]) -> Activity:
    """The activity with its usual kinds of area and its median stretch."""
    by_kind: dict[str, float] = defaultdict(float)
    for deed in (deed for deed in world.deeds.values() if deed.activity == activity.id):
        for place, weight in deed.places.items():
            by_kind[place.partition("/")[0]] += weight / sum(deed.places.values())
    kinds = tuple(kind for kind, weight in by_kind.items() if weight > _USUAL_SHARE * max(by_kind.values()))
    lengths = np.concatenate([np.diff(home.household.labels.stretches[activity.id].array).ravel() for home in homes])
    usual = float(np.median(lengths)) if len(lengths) else Activity.usual_stretch
    return replace(activity, areas=kinds, usual_stretch=round(usual))


def _check_parity(starter: Model, networks: Networks, home: SimulatedHome) -> float:
    rows, sample = cue_rows(starter, home.inputs), home.log.part(0, min(_PARITY_STEPS, len(home.log)))
    model = for_home(starter, home.inputs)
    streams = model.manifest.streams
    live, settled = (
        network._replace(embedding=network.embedding[rows] * shares[:, None, None])
        for network, shares in (
            (in_keras(networks.live), streams.stream_shares),
            (in_keras(networks.settled), streams.home_shares),
        )
    )
    return check_parity(model, live, settled, sample)


def _validation_series(starter: Model, home: SimulatedHome) -> Iterator[tuple[str, ValidationSeries]]:
    """By id, each activity that this home can sense and that happens in it."""
    index, model = home.log.indexed(), for_home(starter, home.inputs)
    manifest, coverage = model.manifest, coverage_of(home.inputs)
    logits = run_sync_lstm(model.live.load(LiteRT), manifest.streams, index, np.arange(len(index.times)))
    for activity, probabilities in zip(manifest.activities, sigmoid(manifest.by_activity(logits)[:, 0]).T, strict=True):
        if truth := home.household.labels.stretches[activity.id] & Periods(index.times[[0, -1]]):
            yield activity.id, ValidationSeries(index.times, probabilities, truth, coverage[activity.id])


def _crf_examples(starter: Model, home: SimulatedHome) -> list[Example]:
    model = for_home(starter, home.inputs)
    dataset = home.dataset(model.manifest.activities)
    return HeldOutPredictions(
        dataset, model.manifest, model.live.load(LiteRT), model.settled.load(LiteRT)
    ).crf_examples()


def _score(well: Activity, rough: Activity, settings: DecoderSettings, homes: list[ValidationSeries]) -> Score:
    """One score for all homes, whose times are laid end to end."""
    truth, predicted = [np.zeros((0, 2))], [np.zeros((0, 2))]
    for number, series in enumerate(homes):
        truth.append(series.truth.array + number * _HOME_SPACING_S)
        activity = well if series.coverage is Coverage.WELL else rough
        predicted.append(series.decode(activity, settings).array + number * _HOME_SPACING_S)
    return score(Periods(np.concatenate(truth)), Periods(np.concatenate(predicted)))
