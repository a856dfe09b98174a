"""Evidence that gathers for starting or stopping an activity: how far its chance is past a threshold, times how long.

The distance, in log odds, counts by its hyperbolic sine. So clear evidence is enough at once however much an activity
asks for, weak evidence takes a while, and one blink of a sensor is forgotten.
"""

import math
from dataclasses import dataclass

from mashumaro import DataClassDictMixin

from .activities import Activity
from .features import NEVER

# A stretch stops only on a step, so a step's evidence for that counts for some seconds in advance.
_ADVANCE = 10
_CERTAIN = 40


@dataclass(frozen=True)
class Leaning(DataClassDictMixin):
    """`gathered` at `time`, and growing by `rate` each second. `due` is when it is enough, with no further step."""

    time: float
    gathered: float
    rate: float
    due: float


def leaning_after(
    before: Leaning | None, activity: Activity, active: bool, chance: float, time: float
) -> Leaning | None:
    """Towards a stop if the activity is `active`, else towards a start. None if there is nothing for it."""
    past = chance < activity.off if active else chance > activity.on
    gathered = max(before.gathered + before.rate * (time - before.time), 0) if before else 0
    if not (past or gathered):
        return None
    rate = math.sinh(_logit(activity.off) - _logit(chance) if active else _logit(chance) - _logit(activity.on))
    if active:
        due = time if past and gathered + rate * _ADVANCE > activity.to_stop else NEVER
    else:
        due = min(time + max(activity.to_start - gathered, 0) // rate, NEVER) if rate > 0 else NEVER
    return Leaning(time, gathered, rate, due)


def _logit(chance: float) -> float:
    """Certainty is more than any activity needs."""
    return math.log(chance / (1 - chance)) if 0 < chance < 1 else math.copysign(_CERTAIN, chance - 0.5)
