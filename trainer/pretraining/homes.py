"""Simulated homes as lessons."""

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
from meanwhile.engine.model.starter import usable

from ..data.batches import WindowSampler
from ..data.dataset import Dataset, step_log_of
from ..data.input_detection import detect_inputs
from ..data.layout import layout_of
from ..io.labels import Labels
from ..simulator.household import simulate
from ..simulator.world import World
from .hparams import Course

MOST_AREAS = 24

_DAYS = 2
_FIRST_HOMES, _KEPT_HOMES = 100, 500


class Simulated(NamedTuple):
    inputs: list[Input]
    labels: Labels
    trail: StepLog

    def lessons(self, activities: Sequence[Activity]) -> Dataset:
        return Dataset(self.trail.indexed(), self.labels, activities, Periods(self.labels.days))


def simulated(world: World, seed: int) -> Simulated:
    household = simulate(world, 0, _DAYS, seed)
    inputs = usable(detect_inputs(household.history, household.entities)[0])
    # A history can begin at any hour.
    end = household.labels.days[-1][1]
    history = household.history.between(np.random.default_rng(seed).uniform(0, end / 3), end)
    return Simulated(inputs, household.labels, step_log_of(history, inputs, FeatureSettings(), UTC, end))


def street(
    world: World, activities: Sequence[Activity], recipe: Course, dice: np.random.Generator
) -> Iterator[WindowSampler]:
    """Homes drawn at random from some hundreds, of which the oldest keeps giving way to a new one."""

    def new_lessons() -> tuple[Dataset, list[Input]]:
        # The seeds below 2**32 are left for homes that are not learned from.
        home = simulated(world, int(dice.integers(2**32, 2**62)))
        return home.lessons(activities), home.inputs

    first = [new_lessons() for _ in range(min(_FIRST_HOMES, recipe.updates))]
    # The same for every home, so that the networks can learn that a busy kitchen means more cooking.
    usual = np.mean([lessons.shares for lessons, _ in first], axis=0)

    def ready(lessons: Dataset, inputs: list[Input]) -> WindowSampler:
        sensed, layout = coverage_of(inputs), layout_of(Streams(inputs), own_terms=False)
        emphasis = [(sensed[one.id] is not Coverage.NOT) * traits_of(one.id).loss_weight for one in activities]
        return WindowSampler(lessons, layout, recipe, np.array(emphasis), usual)

    homes = deque((ready(*home) for home in first), _KEPT_HOMES)
    while True:
        for _ in range(recipe.draws_per_home):
            yield homes[dice.integers(len(homes))]
        homes.append(ready(*new_lessons()))
