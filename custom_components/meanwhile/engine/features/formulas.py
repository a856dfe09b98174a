"""The networks' input features."""

import numpy as np

from ..core.arrays import Floats
from ..core.times import DAY, HOUR
from .channel_state import CHANGED_AT, LEVEL, SERIAL, SILENT_FROM, SUMS
from .settings import FeatureSettings
from .step_context import CLOCK, INTERVAL, LAST_CHANGE, LAST_SERIAL, TIME

KNOWN_FEATURE = 1  # the index of `known` among a channel's features
CLOCK_FEATURES = 4  # the context features begin with these
CONTEXT_FEATURES = 9

# The sine and the cosine of the time of day, with periods of 24 and 12 hours.
_CLOCK_FREQUENCIES = 2 * np.pi / DAY * np.array([1, 1, 2, 2])
_CLOCK_PHASES = np.array([0, np.pi / 2, 0, np.pi / 2])
_QUIET_RATES = -1 / np.array([30, 300, HOUR])
_LEAST_EXPONENT = -20  # avoids subnormal numbers, which are slow on many processors


def channel_features(states: Floats, contexts: Floats, settings: FeatureSettings) -> Floats:
    """[steps, channels, state columns] and [steps, context columns] to [features, steps, channels].

    Features are the first axis so that NumPy's inner loops are long. An unavailable channel is all zeros, and a
    channel that has been at rest for long differs from that only in `known`.
    """
    state, context = states.transpose(2, 0, 1), contexts.T[:, :, None]
    age = context[TIME] - state[CHANGED_AT]  # seconds since the channel changed
    lag = np.maximum(context[LAST_CHANGE] - state[CHANGED_AT], 0)  # seconds from then to the home's last change
    order = context[LAST_SERIAL] - state[SERIAL]  # changes in the home since then
    known = context[TIME] < state[SILENT_FROM]
    recency, decay, by_lag, by_order = _decays(age, lag, order, settings)
    values, scales = state.astype(np.float32), len(settings.sums)
    level, counts, duties = values[LEVEL, None], values[SUMS : SUMS + scales], values[SUMS + scales :]
    features: Floats = np.concatenate(
        [
            level,
            known[None],
            recency,
            recency * level,
            np.log1p(counts * decay) / 2,  # how often it changed
            level + (duties - level) * decay,  # its mean level
            by_lag,
            by_order,
        ]
    )
    return features if known.all() else features * known


def context_features(contexts: Floats) -> Floats:
    """[steps, context columns] to [steps, CONTEXT_FEATURES]."""
    context = contexts.T[:, :, None]
    quiet = np.minimum(context[TIME] - context[LAST_CHANGE], DAY)  # seconds since any channel changed
    features = [
        np.sin(context[CLOCK] * _CLOCK_FREQUENCIES + _CLOCK_PHASES),
        np.log1p(np.minimum(context[INTERVAL], HOUR)) / 4,
        np.log1p(quiet) / 5,
        np.exp(quiet * _QUIET_RATES),
    ]
    return np.concatenate(features, axis=1, dtype=np.float32)


def _decays(age: Floats, lag: Floats, order: Floats, settings: FeatureSettings) -> list[Floats]:
    """exp(-elapsed / scale), as [scales, steps, channels] for each of `recency`, `sums`, `lag` and `order`.

    They are computed in one array, because for a single step NumPy's overhead per call is most of the cost.
    """
    sources, rates, groups = settings.decay_table
    decays = np.exp(np.maximum(np.array([age, lag, order], np.float32)[sources] * rates, _LEAST_EXPONENT))
    return [decays[group] for group in groups]
