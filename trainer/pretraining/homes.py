"""Simulated homes as training data."""

from collections import deque
from collections.abc import Iterator, Sequence
from datetime import UTC
from typing import NamedTuple

import numpy as np

from meanwhile.engine.core.activities import Activity
from meanwhile.engine.core.known_activities import traits_of
from meanwhile.engine.core.periods import Periods
from meanwhile.engine.features.settings import FeatureSettings
from meanwhile.engine.features.step_log import StepLog
from meanwhile.engine.features.streams import Streams
from meanwhile.engine.inputs.input import Input
from meanwhile.engine.model.coverage import Coverage, coverage_of
from meanwhile.engine.model.manifest import Manifest
from meanwhile.engine.model.starter import usable

from ..data.dataset import Dataset, step_log_of
from ..data.input_detection import detect_inputs
from ..data.layout import layout_of
from ..data.sampler import WindowSampler
from ..io.labels import Labels
from ..simulator.household import simulate
from ..simulator.world import World
from .hparams import PretrainingStage

MAX_AREAS = 24

_DAYS = 2
_INITIAL_POOL, _MAX_POOL = 100, 500
_TRAINING_SEEDS = 2**32, 2**62  # the lower seeds are left for validation homes


class SimulatedHome(NamedTuple):
    inputs: list[Input]
    labels: Labels
    log: StepLog

    def dataset(self, activities: Sequence[Activity]) -> Dataset:
        return Dataset(self.log.indexed(), self.labels, activities, Periods(self.labels.days))


def simulate_home(world: World, settings: FeatureSettings, seed: int) -> SimulatedHome:
    household = simulate(world, 0, _DAYS, seed)
    inputs, _ = detect_inputs(household.history, household.entities)
    inputs, (_, end) = usable(inputs), household.labels.days[-1]
    # A real history can begin at any hour.
    history = household.history.between(np.random.default_rng(seed).uniform(0, end / 3), end)
    return SimulatedHome(inputs, household.labels, step_log_of(history, inputs, settings, UTC, end))


def sample_homes(
    world: World, manifest: Manifest, stage: PretrainingStage, rng: np.random.Generator
) -> Iterator[WindowSampler]:
    """Draw homes without end from a pool of some hundreds, in which new homes keep replacing the oldest."""

    def new_home() -> tuple[Dataset, list[Input]]:
        home = simulate_home(world, manifest.features, int(rng.integers(*_TRAINING_SEEDS)))
        return home.dataset(manifest.activities), home.inputs

    initial = [new_home() for _ in range(min(_INITIAL_POOL, stage.updates))]
    # All homes are oversampled by the same shares, so that the networks can learn that a busy kitchen means cooking.
    shares = np.mean([dataset.shares for dataset, _ in initial], axis=0)

    def sampler(dataset: Dataset, inputs: list[Input]) -> WindowSampler:
        coverage, layout = coverage_of(inputs), layout_of(Streams(inputs, manifest.area_kinds), per_channel=False)
        weights = [
            (coverage[one.id] is not Coverage.NOT) * traits_of(one.id).loss_weight for one in manifest.activities
        ]
        return WindowSampler(dataset, layout, stage, np.array(weights), shares)

    pool = deque((sampler(*home) for home in initial), _MAX_POOL)
    while True:
        for _ in range(stage.draws_per_home):
            yield pool[rng.integers(len(pool))]
        pool.append(sampler(*new_home()))
