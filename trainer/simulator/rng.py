"""A seeded random number generator, with the simulator's distributions."""

import math
import random
from collections.abc import Mapping

import numpy as np

from meanwhile.engine.core.arrays import Floats

from .world import Range


class Rng(random.Random):
    """Draws single values. `numpy` draws arrays."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.numpy = np.random.default_rng(seed)

    def bernoulli(self, probability: float) -> bool:
        return self.random() < probability

    def log_uniform(self, limits: Range) -> float:
        low, high = limits
        return math.exp(self.uniform(math.log(low), math.log(high)))

    def log_normal(self, median: float, sigma: float) -> float:
        return median * math.exp(self.gauss(0, sigma))

    def stochastic_round(self, mean: float) -> int:
        """Round up or down at random, so that the results average `mean`."""
        return int(mean + self.random())

    def weighted_choice[Key](self, weights: Mapping[Key, float]) -> Key:
        return self.choices(list(weights), list(weights.values()))[0]

    def logit_normal(self, probability: float, sigma: float) -> float:
        """A probability near the given one: Gaussian noise is added to its logit."""
        odds = self.log_normal(probability, sigma)
        return odds / (odds + 1 - probability)

    def poisson_times(self, periods: Floats, mean_interval: Floats | float) -> Floats:
        """The times of a Poisson process in periods [periods, 2]."""
        lengths = np.maximum(periods[:, 1] - periods[:, 0], 0)
        rows = np.repeat(np.arange(len(periods)), self.numpy.poisson(lengths / mean_interval))
        times: Floats = periods[rows, 0] + lengths[rows] * self.numpy.random(len(rows))
        return times

    def periods_from(self, starts: Floats, median_length: float, sigma: float = 0.5) -> Floats:
        """Periods [starts, 2] with log-normal lengths."""
        return np.column_stack([starts, starts + median_length * self.numpy.lognormal(0, sigma, len(starts))])
