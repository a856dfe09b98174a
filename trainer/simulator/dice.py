"""Chance, seeded."""

import math
import random
from collections.abc import Mapping

import numpy as np

from meanwhile.engine.core.arrays import Floats

from .world import Range


class Dice(random.Random):
    """`many` draws whole arrays."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.many = np.random.default_rng(seed)

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def within(self, limits: Range) -> float:
        """Evenly on a logarithmic scale."""
        return math.exp(self.uniform(math.log(limits[0]), math.log(limits[1])))

    def around(self, usual: float, spread: float) -> float:
        return usual * math.exp(self.gauss(0, spread))

    def count(self, mean: float) -> int:
        return int(mean + self.random())

    def pick[Key](self, weights: Mapping[Key, float]) -> Key:
        return self.choices(list(weights), list(weights.values()))[0]

    def habit(self, probability: float, spread: float) -> float:
        """One home's version of a chance."""
        odds = self.around(probability, spread)
        return odds / (odds + 1 - probability)

    def moments(self, periods: Floats, every: Floats | float) -> Floats:
        """Times at random in periods [periods, 2], on average `every` seconds apart."""
        lengths = np.maximum(periods[:, 1] - periods[:, 0], 0)
        within = np.repeat(np.arange(len(periods)), self.many.poisson(lengths / every))
        times: Floats = periods[within, 0] + lengths[within] * self.many.random(len(within))
        return times

    def lasting(self, starts: Floats, seconds: float, spread: float = 0.5) -> Floats:
        """Periods [starts, 2] of about that length."""
        return np.column_stack([starts, starts + seconds * self.many.lognormal(0, spread, len(starts))])
