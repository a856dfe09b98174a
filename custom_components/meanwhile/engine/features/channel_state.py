"""A channel's state: one row of numbers that is rewritten only when the channel changes.

The channel's features at any later time follow from that row in closed form. So the cost of a step does not grow with
the history, and the same formulas serve one live step and a batch of training windows.
"""

import math

import numpy as np

from ..core.arrays import Floats
from ..core.times import DAY, LONG_AGO, NEVER
from .settings import FeatureSettings

# The columns: the level; the time and the serial number of the last change; and the time from which the channel counts
# as unavailable. HELD is how long the level before lasted, and TREND how fast a numeric input was rising at the change.
# DOUBT is the moving share of its movements that came when nobody seemed to be at home.
# From SUMS on follow the decayed change counts and then the duty cycles, both as of CHANGED_AT.
LEVEL, CHANGED_AT, SERIAL, SILENT_FROM, HELD, TREND, DOUBT, SUMS = range(8)


def state_width(settings: FeatureSettings) -> int:
    return SUMS + 2 * len(settings.sums)


def blank_states(channels: int, settings: FeatureSettings) -> Floats:
    """[channels, state columns], for channels that have not reported yet."""
    states = np.zeros((channels, state_width(settings)))
    states[:, [CHANGED_AT, SERIAL, SILENT_FROM]] = LONG_AGO
    return states


def changed_state(
    state: list[float], level: float, time: float, serial: float, settings: FeatureSettings
) -> list[float]:
    """A channel's state after a change to `level`."""
    decays = [math.exp((state[CHANGED_AT] - time) / scale) for scale in settings.sums]
    counts, duties, held = state[SUMS : SUMS + len(decays)], state[SUMS + len(decays) :], state[LEVEL]
    counts = [count * decay + 1 for count, decay in zip(counts, decays, strict=True)]
    duties = [held + (duty - held) * decay for duty, decay in zip(duties, decays, strict=True)]
    lasted = min(time - state[CHANGED_AT], DAY)
    return [level, time, serial, NEVER, lasted, state[TREND], state[DOUBT], *counts, *duties]
