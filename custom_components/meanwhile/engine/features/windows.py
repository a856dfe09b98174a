"""The features of several steps at once: causal for the sync-LSTM, and bidirectional for the BiLSTM."""

from typing import NamedTuple

import numpy as np

from ..core.arrays import Floats, Indices
from ..core.times import LONG_AGO
from .channel_state import CHANGED_AT, SERIAL
from .formulas import CLOCK_FEATURES, CONTEXT_FEATURES, channel_features, context_features, household_features
from .settings import FeatureSettings
from .step_context import INTERVAL, LAST_CHANGE, LAST_SERIAL, TIME
from .step_log import ALL_CHANNELS, StepIndex

BIDIRECTIONAL_CONTEXT_FEATURES = 2 * CONTEXT_FEATURES - CLOCK_FEATURES

_STATES_PER_BATCH = 2048  # about what fits a processor's cache
_FEWEST_STEPS = 8


class Features(NamedTuple):
    """[features, steps, channels], [steps, context features] and [steps, household features]"""

    channels: Floats
    contexts: Floats
    household: Floats

    @property
    def moments(self) -> Floats:
        """[steps, features]: all that a network reads beside the channels."""
        return np.concatenate([self.contexts, self.household], axis=1)


class Window(NamedTuple):
    """[steps, channels, state columns] and [steps, context columns]"""

    states: Floats
    contexts: Floats

    def features(self, settings: FeatureSettings) -> Features:
        states, contexts = self
        household = household_features(contexts) if settings.extended else np.zeros((len(contexts), 0), np.float32)
        return Features(channel_features(states, contexts, settings), context_features(contexts), household)


def batch_size(channels: int) -> int:
    return max(_STATES_PER_BATCH // channels, _FEWEST_STEPS)


def batches_of(steps: Indices, channels: int) -> list[Indices]:
    size = batch_size(channels)
    return [steps[first : first + size] for first in range(0, len(steps), size)]


def past_window(index: StepIndex, steps: Indices, channels: Indices | slice = ALL_CHANNELS) -> Window:
    return Window(index.channel_states(steps, channels), index.contexts[steps])


def future_window(index: StepIndex, steps: Indices, horizon: Floats | float) -> Window:
    """The future up to `horizon` with time reversed, so that the same formulas apply.

    A step's interval is the time that is left until the horizon.
    """
    states, contexts = index.reversed_states(steps), index.contexts[steps]
    unseen = states[..., CHANGED_AT] < -np.reshape(horizon, (-1, 1))
    states[..., CHANGED_AT][unseen] = states[..., SERIAL][unseen] = LONG_AGO
    contexts[:, INTERVAL] = horizon - contexts[:, TIME]
    contexts[:, LAST_CHANGE] = np.maximum(states[..., CHANGED_AT].max(1), -horizon)
    contexts[:, LAST_SERIAL] = -contexts[:, LAST_SERIAL] - 1
    contexts[:, TIME] *= -1
    return Window(states, contexts)


def join_directions(past: Features, future: Features) -> Features:
    contexts = np.concatenate([past.contexts, future.contexts[:, CLOCK_FEATURES:]], axis=1)
    return Features(np.concatenate([past.channels, future.channels]), contexts, past.household)


def bidirectional_features(index: StepIndex, steps: Indices, horizon: Floats | float) -> Features:
    windows = past_window(index, steps), future_window(index, steps, horizon)
    return join_directions(*(window.features(index.settings) for window in windows))
