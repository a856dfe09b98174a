"""Sets a taught activity's decoder thresholds from how long its stretches usually last, and how well it is recognised.

A short activity needs little evidence, because a few seconds of delay are much of it. A long activity needs more
evidence to start and to stop, so that it does not flicker. F1 peaks at a lower threshold for an activity that is hard
to tell. Searching for the thresholds on a few held-out days does no better than this rule.
"""

import math
from dataclasses import replace

from ..core.activities import Activity

_SHORTEST_S, _TYPICAL_S, _LONGEST_S = 15, 300, 3000
_TYPICAL_F1 = 0.7
_PRIOR_EXAMPLES = 3


def with_thresholds(activity: Activity, usual_stretch: float, f1: float | None = None) -> Activity:
    """The activity with the thresholds for stretches of `usual_stretch` seconds. `f1` is from 0 to 1, if known."""
    length = min(max(usual_stretch, _SHORTEST_S), _LONGEST_S) / _TYPICAL_S
    on = 0.2 - 0.05 * math.log(length) + (0 if f1 is None else f1 - _TYPICAL_F1)  # in log odds
    off = on - 0.9
    return replace(
        activity,
        usual_stretch=usual_stretch,
        on=round(1 / (1 + math.exp(-on)), 3),
        off=round(1 / (1 + math.exp(-off)), 3),
        to_start=round(5 * length**0.7, 1),
        to_stop=round(25 * length**1.3, 1),
    )


def blended(base: Activity, taught: Activity, examples: int) -> Activity:
    """Thresholds between the two, nearer to the base model's the fewer the examples are."""
    share = examples / (examples + _PRIOR_EXAMPLES)
    return replace(
        taught,
        on=share * taught.on + (1 - share) * base.on,
        off=share * taught.off + (1 - share) * base.off,
        to_start=taught.to_start**share * base.to_start ** (1 - share),
        to_stop=taught.to_stop**share * base.to_stop ** (1 - share),
    )
