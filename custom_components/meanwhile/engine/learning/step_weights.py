"""A step's weight in the loss, for the adapters and for the recurrent networks."""

import numpy as np

from ..core.arrays import Floats

_LINEAR_UP_TO_S, _POWER, _LONGEST_S = 15, 0.7, 1800


def step_weights(seconds: Floats) -> Floats:
    """The duration up to _LINEAR_UP_TO_S, growing more slowly from there.

    A long step at night must not outweigh a whole meal, but cooking that lingers through a silence must cost something.
    """
    duration = seconds.clip(max=_LONGEST_S) / _LINEAR_UP_TO_S
    weights: Floats = (_LINEAR_UP_TO_S * np.minimum(duration, duration**_POWER)).astype(np.float32)
    return weights
