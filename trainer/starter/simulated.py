"""Simulated homes as lessons."""

from collections import deque
from collections.abc import Iterator, Sequence
from datetime import UTC
from typing import NamedTuple

import numpy as np

from meanwhile.engine.activities import Activity
from meanwhile.engine.features import FeatureSettings
from meanwhile.engine.inputs import Input
from meanwhile.engine.periods import Periods
from meanwhile.engine.senses import Sense, senses
from meanwhile.engine.starter import usable
from meanwhile.engine.streams import Streams
from meanwhile.engine.trail import Trail

from ..files.labels import Labels
from ..learning.batches import Home
from ..learning.layout import layout_of
from ..learning.lessons import Lessons, trail_of
from ..simulator.household import simulate
from ..simulator.world import World
from ..survey import survey
from .recipes import Course

MOST_AREAS = 24

# The short activities that most automations hang on would drown among the long ones.
_EMPHASIS, _LESSER = (
    {"cooking": 1.5, "showering": 1.5, "toileting": 2, "away": 1, "sleeping": 0.7, "watching_tv": 0.8},
    0.35,
)
_DAYS = 2
_FIRST_HOMES, _KEPT_HOMES = 100, 500


class Simulated(NamedTuple):
    inputs: list[Input]
    labels: Labels
    trail: Trail

    def lessons(self, activities: Sequence[Activity]) -> Lessons:
        return Lessons(self.trail.replay(), self.labels, activities, Periods(self.labels.days))


def simulated(world: World, seed: int) -> Simulated:
    household = simulate(world, 0, _DAYS, seed)
    inputs = usable(survey(household.history, household.entities)[0])
    # A history can begin at any hour.
    end = household.labels.days[-1][1]
    history = household.history.between(np.random.default_rng(seed).uniform(0, end / 3), end)
    return Simulated(inputs, household.labels, trail_of(history, inputs, FeatureSettings(), UTC, end))


def street(world: World, activities: Sequence[Activity], recipe: Course, dice: np.random.Generator) -> Iterator[Home]:
    """Homes drawn at random from some hundreds, of which the oldest keeps giving way to a new one."""

    def new_lessons() -> tuple[Lessons, list[Input]]:
        # The seeds below 2**32 are left for homes that are not learned from.
        home = simulated(world, int(dice.integers(2**32, 2**62)))
        return home.lessons(activities), home.inputs

    first = [new_lessons() for _ in range(min(_FIRST_HOMES, recipe.updates))]
    # The same for every home, so that the networks can learn that a busy kitchen means more cooking.
    usual = np.mean([lessons.shares for lessons, _ in first], axis=0)

    def ready(lessons: Lessons, inputs: list[Input]) -> Home:
        sensed, layout = senses(inputs), layout_of(Streams(inputs), own_terms=False)
        emphasis = [(sensed[one.id] is not Sense.NOT) * _EMPHASIS.get(one.id, _LESSER) for one in activities]
        return Home(lessons, layout, recipe, np.array(emphasis), usual)

    homes = deque((ready(*home) for home in first), _KEPT_HOMES)
    while True:
        for _ in range(recipe.draws_per_home):
            yield homes[dice.integers(len(homes))]
        homes.append(ready(*new_lessons()))
