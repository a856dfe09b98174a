"""Finds the areas in which each activity usually happens."""

import numpy as np

from meanwhile.engine.features.channel_state import CHANGED_AT, LEVEL
from meanwhile.engine.features.streams import Streams

from ..data.dataset import Dataset

_MAX_STEPS = 5000
_RECENT_S = 120
_MIN_CORRELATION = 0.1


def usual_areas(dataset: Dataset, streams: Streams) -> list[tuple[str, ...]]:
    """For each output, the areas that correlate with it at least half as well as the best area does.

    An area's correlation is that of its best channel, either of the channel's level or of a recent change.
    """
    labelled, index = np.flatnonzero(dataset.weights), dataset.index
    steps = labelled[:: len(labelled) // _MAX_STEPS + 1]
    states = index.channel_states(steps)
    signals = np.stack([states[..., LEVEL], index.times[steps, None] - states[..., CHANGED_AT] < _RECENT_S])
    # An unknown target is replaced by the mean, which correlates with nothing.
    active, known = dataset.targets[steps, 0], dataset.known[steps] > 0.5
    active = np.where(known, active, (active * known).sum(0) / known.sum(0).clip(1))
    signals, active = (
        (values - values.mean(-2, keepdims=True)) / (values.std(-2, keepdims=True) + 1e-6)
        for values in (signals, active)
    )
    by_channel = (active.T @ signals).max(0) / len(steps)
    by_area = (by_channel[:, None] * streams.members[: len(streams.areas)]).max(2) * np.array(streams.areas).astype(
        bool
    )
    return [
        tuple(
            area
            for area, correlation in zip(streams.areas, correlations, strict=True)
            if correlation >= max(correlations.max() / 2, _MIN_CORRELATION)
        )
        for correlations in by_area
    ]
