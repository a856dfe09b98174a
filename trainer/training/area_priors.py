"""In which areas each activity usually happens."""

import numpy as np

from meanwhile.engine.features.channel_state import CHANGED_AT, LEVEL
from meanwhile.engine.features.streams import Streams

from ..data.dataset import Dataset

_MOST_STEPS = 5000
_RECENT_S = 120
_LEAST_CORRELATION = 0.1


def usual_areas(lessons: Dataset, streams: Streams) -> list[tuple[str, ...]]:
    """For each activity, the areas with an input that is on, or changes, about as tellingly as its best one."""
    taught = np.flatnonzero(lessons.weights)
    steps = taught[:: len(taught) // _MOST_STEPS + 1]
    traces = lessons.replay.channel_states(steps)
    signs = np.stack([traces[..., LEVEL], lessons.replay.times[steps, None] - traces[..., CHANGED_AT] < _RECENT_S])
    # Where nothing is known of an activity, it is given its mean, which correlates with nothing.
    active, known = lessons.targets[steps, 0], lessons.known[steps] > 0.5
    active = np.where(known, active, (active * known).sum(0) / known.sum(0).clip(1))
    signs, active = (
        (values - values.mean(-2, keepdims=True)) / (values.std(-2, keepdims=True) + 1e-6) for values in (signs, active)
    )
    by_channel = (active.T @ signs).max(0) / len(steps)
    by_area = (by_channel[:, None] * streams.members).max(2) * np.array(streams.areas).astype(bool)
    return [
        tuple(
            area
            for area, tie in zip(streams.areas, ties, strict=True)
            if tie >= max(ties.max() / 2, _LEAST_CORRELATION)
        )
        for ties in by_area
    ]
