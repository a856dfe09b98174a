"""Sets a taught activity's decoder thresholds from how long its stretches usually last.

A short activity needs a high probability but little evidence, because a few seconds of delay are much of it. A long
activity needs more evidence to start and to stop, so that it does not flicker. Tuning the thresholds on a few held-out
days does no better than this rule.
"""

import math
from dataclasses import replace

from ..core.activities import Activity

_SHORTEST_S, _TYPICAL_S, _LONGEST_S = 15, 300, 3000


def with_thresholds(activity: Activity, usual_stretch: float) -> Activity:
    """The activity with the thresholds for stretches of `usual_stretch` seconds."""
    length = min(max(usual_stretch, _SHORTEST_S), _LONGEST_S) / _TYPICAL_S
    on = 0.2 - 0.15 * math.log(length)  # in log odds
    off = on - 1.05
    return replace(
        activity,
        usual_stretch=usual_stretch,
        on=round(1 / (1 + math.exp(-on)), 3),
        off=round(1 / (1 + math.exp(-off)), 3),
        to_start=round(2.5 * length**0.9, 1),
        to_stop=round(25 * length**1.4, 1),
    )
