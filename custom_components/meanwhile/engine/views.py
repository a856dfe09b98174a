"""What a network is shown of some steps: the past alone, or with hindsight."""

from typing import NamedTuple

import numpy as np

from .features import (
    CHANGED_AT,
    CLOCK_FEATURES,
    GAP,
    LAST_CHANGE,
    LAST_SERIAL,
    LONG_AGO,
    MOMENT_FEATURES,
    SERIAL,
    TIME,
    FeatureSettings,
    Floats,
    channel_features,
    moment_features,
)
from .trail import Replay, Steps

HINDSIGHT_MOMENT_FEATURES = 2 * MOMENT_FEATURES - CLOCK_FEATURES

_TRACES_PER_BATCH = 2048  # about what fits a processor's cache
_FEWEST_STEPS = 8


class Features(NamedTuple):
    """[features, steps, channels] and [steps, moment features]"""

    channels: Floats
    moments: Floats


class View(NamedTuple):
    """Traces [steps, channels, trace] at moments [steps, moment]."""

    traces: Floats
    moments: Floats

    def features(self, settings: FeatureSettings) -> Features:
        return Features(channel_features(self.traces, self.moments, settings), moment_features(self.moments))


def batches_of(steps: Steps, channels: int) -> list[Steps]:
    size = max(_TRACES_PER_BATCH // channels, _FEWEST_STEPS)
    return [steps[first : first + size] for first in range(0, len(steps), size)]


def look_back(replay: Replay, steps: Steps) -> View:
    return View(replay.traces(steps), replay.moments[steps])


def look_ahead(replay: Replay, steps: Steps, horizon: Floats | float) -> View:
    """The future up to `horizon`, as if it were the past. A moment's gap is the time left to the horizon."""
    traces, moments = replay.traces_ahead(steps), replay.moments[steps]
    unseen = traces[..., CHANGED_AT] < -np.reshape(horizon, (-1, 1))
    traces[..., CHANGED_AT][unseen] = traces[..., SERIAL][unseen] = LONG_AGO
    moments[:, GAP] = horizon - moments[:, TIME]
    moments[:, LAST_CHANGE] = np.maximum(traces[..., CHANGED_AT].max(1), -horizon)
    moments[:, LAST_SERIAL] = -moments[:, LAST_SERIAL] - 1
    moments[:, TIME] *= -1
    return View(traces, moments)


def with_hindsight(back: Features, ahead: Features) -> Features:
    moments = np.concatenate([back.moments, ahead.moments[:, CLOCK_FEATURES:]], axis=1)
    return Features(np.concatenate([back.channels, ahead.channels]), moments)


def look_both_ways(replay: Replay, steps: Steps, horizon: Floats | float) -> Features:
    views = look_back(replay, steps), look_ahead(replay, steps, horizon)
    return with_hindsight(*(view.features(replay.settings) for view in views))
