"""The networks' input features."""

import numpy as np

from ..core.arrays import Floats
from ..core.times import DAY, HOUR
from .channel_state import CHANGED_AT, DOUBT, HELD, LEVEL, SERIAL, SILENT_FROM, SUMS, TREND
from .settings import FeatureSettings
from .step_context import CLOCK, HOUSEHOLD_COUNTS, HOUSEHOLD_DURATIONS, INTERVAL, LAST_CHANGE, LAST_SERIAL, TIME

KNOWN_FEATURE = 1  # the index of `known` among a channel's features
CLOCK_FEATURES = 4  # the context features begin with these
CONTEXT_FEATURES = 9
HOUSEHOLD_FEATURES = 37

# The sine and the cosine of the time of day, with periods of 24 and 12 hours.
_CLOCK_FREQUENCIES = 2 * np.pi / DAY * np.array([1, 1, 2, 2])
_CLOCK_PHASES = np.array([0, np.pi / 2, 0, np.pi / 2])
_QUIET_RATES = -1 / np.array([30, 300, HOUR])
_HOUSEHOLD_RATES = -1 / np.array([20, 150, 900, 2 * HOUR, DAY])
_LEAD_RATES = 1 / np.array([20, 300])
_MOVEMENT_RATES = -1 / np.array([0.3, 3, 30])
_LEAST_EXPONENT = -20  # avoids subnormal numbers, which are slow on many processors


def channel_features(states: Floats, contexts: Floats, settings: FeatureSettings) -> Floats:
    """[steps, channels, state columns] and [steps, context columns] to [features, steps, channels].

    Features are the first axis so that NumPy's inner loops are long. An unavailable channel is all zeros, and a
    channel that has been at rest for long differs from that only in `known`.
    """
    state, context = states.transpose(2, 0, 1), contexts.T[:, :, None]
    age = context[TIME] - state[CHANGED_AT]  # seconds since the channel changed
    lag = np.maximum(context[LAST_CHANGE] - state[CHANGED_AT], 0)  # seconds from then to the home's last change
    order = np.maximum(context[LAST_SERIAL] - state[SERIAL], 0)  # changes in the home since then
    known = context[TIME] < state[SILENT_FROM]
    recency, decay, by_lag, by_order, fading = _decays(age, lag, order, settings)
    values, scales = state.astype(np.float32), len(settings.sums)
    level, counts, duties = values[LEVEL, None], values[SUMS : SUMS + scales], values[SUMS + scales :]
    parts = [
        level,
        known[None],
        recency,
        recency * level,
        np.log1p(counts * decay) / 2,  # how often it changed
        level + (duties - level) * decay,  # its mean level
        by_lag,
        by_order,
    ]
    if settings.extended:
        held = np.log1p(values[HELD]) / 8 * fading[1:]
        parts += [values[TREND] * fading, held, held * level, values[DOUBT] * np.maximum(level, fading[:1])]
    features: Floats = np.concatenate(parts)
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


def household_features(contexts: Floats) -> Floats:
    """[steps, context columns] to [steps, HOUSEHOLD_FEATURES]. Those of doors, people or beds are 0 without any."""
    durations, counts = contexts[:, HOUSEHOLD_DURATIONS], contexts[:, HOUSEHOLD_COUNTS]
    decays = np.exp(np.maximum(durations[..., None] * _HOUSEHOLD_RATES, _LEAST_EXPONENT))
    since_door, since_movement, _ = durations.T[..., None]
    movements, people, home, beds, occupied, *_ = counts.T[..., None]
    has_door = since_door < 7 * DAY
    unmoved = np.exp(np.maximum(movements * _MOVEMENT_RATES, _LEAST_EXPONENT)) * has_door
    features = [
        decays[:, 0],
        decays[:, 1],
        decays[:, 2, 1:4] * has_door,
        has_door,
        unmoved,
        unmoved[:, :1] * (1 - decays[:, 0, 1:3]),  # nothing has moved since the door closed, for a while now
        np.tanh((since_door - since_movement) * _LEAD_RATES) * has_door,
        counts[:, 1:] > 0,
        counts[:, [1, 2, 4, 7]] > 1,
        (people > 0) & (home == 0),
        home / np.maximum(people, 1),
        (beds > 0) & (occupied == 0),
        occupied / np.maximum(beds, 1),
        (home > 0) & (occupied >= home),  # a bed is occupied for everybody at home
    ]
    return np.concatenate(features, axis=1, dtype=np.float32)


def _decays(age: Floats, lag: Floats, order: Floats, settings: FeatureSettings) -> list[Floats]:
    """exp(-elapsed / scale), as [scales, steps, channels] for each of `recency`, `sums`, `lag`, `order` and trends.

    They are computed in one array, because for a single step NumPy's overhead per call is most of the cost.
    """
    sources, rates, groups = settings.decay_table
    decays = np.exp(np.maximum(np.array([age, lag, order], np.float32)[sources] * rates, _LEAST_EXPONENT))
    return [decays[group] for group in groups]
