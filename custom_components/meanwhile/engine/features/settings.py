"""The time scales of the features."""

from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np
from mashumaro import DataClassDictMixin

from ..core.arrays import Floats, Indices
from ..core.times import DAY, HOUR

TREND_SCALES = 120, 1200


@dataclass(frozen=True)
class FeatureSettings(DataClassDictMixin):
    """The scales of the exponential decays. They are in seconds, but `order` counts changes anywhere in the home.

    `extended` adds the household's features and five for each channel. Models of release 0.1.0 lack them.
    """

    recency: tuple[float, ...] = (5, 30, 180, 1200, 7200, DAY)
    sums: tuple[float, ...] = (15, 120, 900, 21600)
    lag: tuple[float, ...] = (20, 300)
    order: tuple[float, ...] = (0.5, 3, 15)
    extended: bool = False

    def __post_init__(self) -> None:
        for scales in (self.recency, self.sums, self.lag, self.order):
            if not (0 < len(scales) <= 16 and all(0.01 <= scale <= 1e7 for scale in scales)):
                raise ValueError("the feature scales are out of range")

    @property
    def scales(self) -> tuple[float, ...]:
        """The scale of each feature of a channel, in the order of `formulas.channel_features`."""
        extension = (*TREND_SCALES, DAY, DAY, DAY) if self.extended else ()
        return 0, 0, *self.recency * 2, *self.sums * 2, *self.lag, *self.order, *extension

    @property
    def width(self) -> int:
        return len(self.scales)

    @property
    def short_term(self) -> list[bool]:
        """For each feature, whether its scale is at most two hours."""
        return [scale <= 2 * HOUR for scale in self.scales]

    @property
    def present(self) -> list[int]:
        """The features that describe the last minutes: the level, and the recencies and sums of 10 s to 5 minutes."""
        first_sum, scales = 2 + 2 * len(self.recency), self.scales
        candidates = *range(2, 2 + len(self.recency)), *range(first_sum, first_sum + 2 * len(self.sums))
        return [0, *(feature for feature in candidates if 10 <= scales[feature] <= 300)]

    @cached_property
    def decay_table(self) -> tuple[Indices, Floats, list[slice]]:
        """For all scales in a row: whether each applies to age, lag or order; -1 / scale; and each field's slice."""
        fields = self.recency, self.sums, self.lag, self.order, TREND_SCALES
        sizes = [len(scales) for scales in fields]
        rates = -1 / np.concatenate(fields, dtype=np.float32)[:, None, None]
        groups = [slice(*ends) for ends in pairwise(accumulate(sizes, initial=0))]
        return np.repeat([0, 0, 1, 2, 0], sizes), rates, groups
