"""Simulated homes as training data."""

from collections import deque
from collections.abc import Iterator, Sequence
from datetime import UTC
from typing import NamedTuple

import numpy as np

from meanwhile.engine.core.activities import Activity
from meanwhile.engine.core.arrays import Floats, Indices
from meanwhile.engine.core.known_activities import traits_of
from meanwhile.engine.core.periods import NO_TIME, Periods
from meanwhile.engine.core.times import HOUR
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
from ..simulator.household import Household, simulate
from ..simulator.world import World
from .hparams import PretrainingStage
from .stream_targets import StreamTargets

MAX_STREAMS = 32

_DAYS, _MOST_ROWS, _SHORTEST_S = 2, 3000, 20 * HOUR
_INITIAL_POOL, _MAX_POOL = 120, 600
_TRAINING_SEEDS = 2**32, 2**62  # the lower seeds are left for validation homes


class SimulatedHome(NamedTuple):
    inputs: list[Input]
    household: Household
    log: StepLog

    def dataset(self, activities: Sequence[Activity]) -> Dataset:
        labels = self.household.labels
        return Dataset(self.log.indexed(), labels, activities, Periods(labels.days))


def simulate_home(world: World, settings: FeatureSettings, seed: int) -> SimulatedHome:
    household = simulate(world, 0, _DAYS, seed)
    inputs, _ = detect_inputs(household.history, household.entities)
    inputs, (_, end) = usable(inputs), household.labels.days[-1]
    # A real history can begin at any hour. A busy home's is cut short, to leave time for more homes.
    start = max(np.random.default_rng(seed).uniform(0, end / 3), household.history.times[-_MOST_ROWS:][0])
    history = household.history.between(min(start, end - _SHORTEST_S), end)
    return SimulatedHome(inputs, household, step_log_of(history, inputs, settings, UTC, end))


class _HomeSampler(WindowSampler):
    """With `per_stream`, the loss weights of the home are followed by those of each stream."""

    def __init__(
        self,
        home: SimulatedHome,
        dataset: Dataset,
        manifest: Manifest,
        stage: PretrainingStage,
        shares: Floats,
        *,
        per_stream: bool,
    ) -> None:
        activities, coverage = manifest.activities, coverage_of(home.inputs)
        streams, times = Streams(home.inputs, manifest.area_kinds), dataset.index.times
        weights = [(coverage[one.id] is not Coverage.NOT) * traits_of(one.id).loss_weight for one in activities]
        near = np.array([home.household.near_misses.get(one.id, NO_TIME).contains(times) for one in activities]).T
        layout = layout_of(streams, per_channel=False)
        super().__init__(dataset, layout, stage, np.array(weights), shares, near_misses=near.astype(np.float32))
        self._streams = StreamTargets(home.household, streams, dataset, activities) if per_stream else None

    def _loss_weights(self, steps: Indices, weights: Floats) -> Floats:
        if not self._streams:
            return super()._loss_weights(steps, weights)
        targets = np.concatenate([self.dataset.targets[steps][None], self._streams.at(steps)])
        return self._by_target(targets, weights * np.append(np.float32(1), self._streams.weights)[:, None, None, None])


def sample_homes(
    world: World, manifest: Manifest, stage: PretrainingStage, rng: np.random.Generator, *, per_stream: bool
) -> Iterator[WindowSampler]:
    """Draw homes without end from a pool of some hundreds, in which new homes keep replacing the oldest."""

    def new_home() -> tuple[SimulatedHome, Dataset]:
        home = simulate_home(world, manifest.features, int(rng.integers(*_TRAINING_SEEDS)))
        return home, home.dataset(manifest.activities)

    initial = [new_home() for _ in range(min(_INITIAL_POOL, stage.updates))]
    # All homes are oversampled by the same shares, so that the networks can learn that a busy kitchen means cooking.
    shares = np.mean([dataset.shares for _, dataset in initial], axis=0)

    def sampler(home: SimulatedHome, dataset: Dataset) -> WindowSampler:
        return _HomeSampler(home, dataset, manifest, stage, shares, per_stream=per_stream)

    pool = deque((sampler(*home) for home in initial), _MAX_POOL)
    while True:
        for _ in range(stage.draws_per_home):
            yield pool[rng.integers(len(pool))]
        pool.append(sampler(*new_home()))
