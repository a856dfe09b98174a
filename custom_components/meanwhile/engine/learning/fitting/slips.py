"""Finds a reviewed label that may be a slip, because one wrong night would outweigh all the right labels."""

import numpy as np

from ...core.periods import NO_TIME, Periods, union
from ...core.times import HOUR
from ..labels import GroundTruth

_SHORTEST_S, _RATIO, _BRIDGE_S = HOUR, 3, 900


def slips_in(truth: GroundTruth, activity: str, shown: Periods, *, has_base: bool) -> Periods:
    """The time in which the labels differ from the base model for far longer than they ever do again."""
    happened, slips = truth.happened(activity), []
    if len(happened) < (2 if has_base else 4):  # too few to tell what is usual
        return NO_TIME
    differences = [happened - shown, (shown & truth.known(activity)) - happened] if has_base else [happened]
    for difference in differences:
        runs = Periods(difference, bridge=_BRIDGE_S)
        lengths = np.sort(np.append(runs.ends - runs.starts, [0, 0]))
        if lengths[-1] > max(_SHORTEST_S, _RATIO * lengths[-2]):
            slips.append(Periods([max(runs, key=lambda run: run[1] - run[0])]) & difference)
    return union(slips)
