"""Hysteresis with an integrator: an activity starts or stops once enough evidence has accumulated.

Evidence grows each second by sinh(the distance from the threshold, in log odds). So a clear probability switches at
once, a weak one takes a while, and one blink of a sensor is forgotten.
"""

import math
from dataclasses import dataclass

from mashumaro import DataClassDictMixin

from ..core.activities import Activity
from ..core.times import NEVER

_CERTAIN_LOGIT = 40  # more than any activity's threshold asks for


@dataclass(frozen=True)
class Evidence(DataClassDictMixin):
    """`gathered` as of `time`, growing by `rate` each second. With no further step, it is enough at `due`."""

    time: float
    gathered: float
    rate: float
    due: float


def evidence_to_start(before: Evidence | None, activity: Activity, probability: float, time: float) -> Evidence | None:
    """The evidence after a step, or None if there is none. A start may fall due between two steps."""
    gathered = _gathered(before, time)
    if not (probability > activity.on or gathered):
        return None
    rate = math.sinh(_logit(probability) - _logit(activity.on))
    due = min(time + max(activity.to_start - gathered, 0) // rate, NEVER) if rate > 0 else NEVER
    return Evidence(time, gathered, rate, due)


def evidence_to_stop(
    before: Evidence | None, activity: Activity, probability: float, time: float, lookahead: float
) -> Evidence | None:
    """The evidence after a step, or None if there is none. A stop falls due only on a step."""
    gathered, below = _gathered(before, time), probability < activity.off
    if not (below or gathered):
        return None
    rate = math.sinh(_logit(activity.off) - _logit(probability))
    return Evidence(time, gathered, rate, time if below and gathered + rate * lookahead > activity.to_stop else NEVER)


def _gathered(before: Evidence | None, time: float) -> float:
    return max(before.gathered + before.rate * (time - before.time), 0) if before else 0


def _logit(probability: float) -> float:
    if 0 < probability < 1:
        return math.log(probability / (1 - probability))
    return math.copysign(_CERTAIN_LOGIT, probability - 0.5)
