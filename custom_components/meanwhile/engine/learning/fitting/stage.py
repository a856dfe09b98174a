"""What the two stages of fitting have in common."""

from typing import NamedTuple

import numpy as np

from ...core.arrays import Floats
from ...networks.adapter import Layer, clipped

# The logit from which an activity starts that the base model does not know.
NEW_ACTIVITY_LOGIT = -3


class Fitted(NamedTuple):
    """An adapter for the activities numbered in `outputs`. `learned` is its last layer's [pool rows, 2, outputs]."""

    outputs: list[int]
    base_weights: Floats
    layers: list[Layer]
    learned: Floats

    def applied_to(self, logits: Floats) -> Floats:
        """The pool's logits [rows, 2, activities] after this adapter."""
        result = logits.copy()
        result[..., self.outputs] = clipped(self.base_weights * logits[..., self.outputs] + self.learned)
        return result


def normalised(weights: Floats) -> Floats:
    """Scaled to a sum of 1, unless all are zero."""
    shares: Floats = weights / max(float(weights.sum(dtype=np.float64)), 1e-9)
    return shares
