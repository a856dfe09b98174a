"""How readily a taught activity starts and stops, from how long it usually lasts.

A short one must be clear, and is then followed at once: a few seconds too many are much of it. A long one asks for more
evidence either way, so that it does not flicker. Thresholds chosen on a few held-out days do no better than this.
"""

import math
from dataclasses import replace

from scipy.special import expit

from meanwhile.engine.core.activities import Activity

_SHORTEST_S, _TYPICAL_S, _LONGEST_S = 15, 300, 3000


def paced(activity: Activity, usual_stretch: float) -> Activity:
    length = min(max(usual_stretch, _SHORTEST_S), _LONGEST_S) / _TYPICAL_S
    on = 0.2 - 0.15 * math.log(length)  # in log odds
    off = on - 1.05
    return replace(
        activity,
        usual_stretch=usual_stretch,
        on=round(float(expit(on)), 3),
        off=round(float(expit(off)), 3),
        to_start=round(2.5 * length**0.9, 1),
        to_stop=round(25 * length**1.4, 1),
    )
