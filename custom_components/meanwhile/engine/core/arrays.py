"""Array types, and small NumPy functions."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Floats = NDArray[np.floating[Any]]
Indices = NDArray[np.int64]


def sigmoid(logits: Floats) -> Floats:
    """Written with tanh, which unlike exp cannot overflow."""
    probabilities: Floats = np.tanh(logits / 2) / 2 + 0.5
    return probabilities


def runs_of(mask: NDArray[np.bool_]) -> Indices:
    """[runs, 2]: the start and the exclusive end of each run of true values."""
    return np.flatnonzero(np.diff(mask, prepend=False, append=False)).reshape(-1, 2)
