"""The targets for vetoes, which suppress the starter's false positives of an activity that has no positive label.

A network that was trained on negative labels alone would never predict the activity again. So the starter's networks
keep predicting it, and the trained networks learn a further output that can only switch it off: a veto, for steps like
the false ones. An activity with no false positive gets no veto, and stays as it was.
"""

from collections import defaultdict
from collections.abc import Sequence
from datetime import tzinfo

import numpy as np

from meanwhile.engine.core.activities import Activity
from meanwhile.engine.core.periods import NO_TIME, Periods, union
from meanwhile.engine.core.times import DAY
from meanwhile.engine.decoding.timeline import Span
from meanwhile.engine.inputs.input import Input
from meanwhile.engine.learning.scoring import periods_of
from meanwhile.engine.model.manifest import UserOverrides
from meanwhile.engine.model.starter import for_home
from meanwhile.engine.replay import WARM_UP_S

from ..data.dataset import Target
from ..data.recognition import recognize
from ..io.days import midnight
from ..io.history import History
from ..io.labels import Labels
from ..models.starter import read_starter

# The starter's probability is already high for a while before a stretch starts, and still is after it stops.
_MARGIN_S = 120
# The starter is replayed only this far around the labels, because a year would take minutes.
_NEAR_S = 7 * DAY
# The unlabelled predictions are distrusted once the activity was mostly false on so many days, or reviewed days.
_MIN_FALSE_DAYS, _MIN_FALSE_REVIEWED_DAYS = 3, 2


def vetoes_for(
    kept: Sequence[Activity], history: History, labels: Labels, inputs: Sequence[Input], zone: tzinfo
) -> dict[str, Target]:
    """The veto's target by activity id, for those of the activities `kept` from the starter that need a veto."""
    checked = labels.explicitly_checked
    if not (candidates := [activity.id for activity in kept if activity.id in checked]):
        return {}
    max_pauses = {activity.id: activity.max_pause for activity in kept}
    starter = for_home(read_starter(), inputs, UserOverrides({}, (), max_pauses))
    near = _widened(union(labels.truth.known(activity) for activity in candidates), _NEAR_S)
    spans = list[Span]()
    for start, end in near & Periods([(history.start, max(history.end, labels.end))]):
        live, settled = recognize(starter, history.since(start - WARM_UP_S), zone, end)
        spans += live + settled
    vetoes = {activity: veto_for(activity, periods_of(spans, activity) & near, labels, zone) for activity in candidates}
    return {activity: veto for activity, veto in vetoes.items() if veto.active}


def veto_for(activity: str, predicted: Periods, labels: Labels, zone: tzinfo) -> Target:
    """`predicted` is the starter's stretches of the activity."""
    happened, reviewed = labels.truth.happened(activity), labels.truth.reviewed(activity)
    absent = labels.truth.known(activity) - happened
    false = predicted & absent
    # A stretch that no label denies is taken as correct, which preserves what the starter knew.
    undenied = Periods(predicted.array[absent.seconds_between(predicted.starts, predicted.ends) == 0])
    correct = happened | (NO_TIME if _is_mostly_false(false, undenied, reviewed, zone) else undenied)
    background = (reviewed | _widened(false, DAY / 2)) - _widened(predicted, _MARGIN_S)
    vetoed = _widened(false, _MARGIN_S) & absent
    return Target(active=vetoed, known=(vetoed | correct | background) - labels.gaps, max_pause=0)


def _is_mostly_false(false: Periods, undenied: Periods, reviewed: Periods, zone: tzinfo) -> bool:
    """Only the days with a false positive count, because the user has looked at those."""
    excess, reviewed_days = defaultdict[float, float](float), set[float]()  # by day, false minus undenied seconds
    for start, end in false:
        excess[midnight(start, zone)] += end - start
        if reviewed.contains(start):
            reviewed_days.add(midnight(start, zone))
    for start, end in undenied:
        if (day := midnight(start, zone)) in excess:
            excess[day] -= end - start
    false_days = {day for day, seconds in excess.items() if seconds > 0}
    enough = len(false_days) >= _MIN_FALSE_DAYS or len(false_days & reviewed_days) >= _MIN_FALSE_REVIEWED_DAYS
    return enough and 2 * len(false_days) > len(excess)


def _widened(periods: Periods, seconds: float) -> Periods:
    return Periods(periods.array + np.array([-seconds, seconds]))
