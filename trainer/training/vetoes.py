"""Teaches one of the starter's activities to stay off where it was shown falsely, though no label says when it is on.

Taught from denials alone, a network would never show the activity again. So the starter's own networks go on giving
it, and the taught ones learn a further output that can only switch it off: a veto, for moments like the false ones.
An activity that the starter did not show falsely gets none, and stays as it was.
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
from ..models.networks import read_starter

# The starter's chance is already high for a while before it shows an activity, and still is afterwards.
_MARGIN_S = 120
# The starter's showings are looked at this far around the labels. A year would take minutes to replay.
_NEAR_S = 7 * DAY
# On so many days, reviewed or not, the activity must have been mostly false before the other showings are doubted.
_DOUBTING_DAYS, _DOUBTING_REVIEWED_DAYS = 3, 2


def vetoes_for(
    kept: Sequence[Activity], history: History, labels: Labels, inputs: Sequence[Input], zone: tzinfo
) -> dict[str, Target]:
    """By activity, among those `kept` from the starter: when its veto is to be on, and when that is known."""
    checked = labels.checked
    if not (candidates := [one for one in kept if one.id in checked]):
        return {}
    starter = for_home(read_starter(), inputs, UserOverrides({}, (), {one.id: one.max_pause for one in kept}))
    near = _widened(union(labels.truth.known(one.id) for one in candidates), _NEAR_S)
    spans = list[Span]()
    for start, end in near & Periods([(history.start, max(history.end, labels.end))]):
        live, settled = recognize(starter, history.since(start - WARM_UP_S), zone, end)
        spans += live + settled
    vetoes = {one.id: veto_for(one.id, periods_of(spans, one.id) & near, labels, zone) for one in candidates}
    return {key: veto for key, veto in vetoes.items() if veto.active}


def veto_for(activity: str, shown: Periods, labels: Labels, zone: tzinfo) -> Target:
    """`shown` is when the starter shows the activity."""
    happened, reviewed = labels.truth.happened(activity), labels.truth.reviewed(activity)
    absent = labels.truth.known(activity) - happened
    false = shown & absent
    # Showings that nobody objected to are taken as right, which keeps what the starter knew.
    standing = Periods(shown.array[absent.seconds_between(shown.starts, shown.ends) == 0])
    right = happened | (NO_TIME if _is_mostly_false(false, standing, reviewed, zone) else standing)
    around = (reviewed | _widened(false, DAY / 2)) - _widened(shown, _MARGIN_S)
    vetoed = _widened(false, _MARGIN_S) & absent
    return Target(vetoed, (vetoed | right | around) - labels.gaps, 0)


def _is_mostly_false(false: Periods, standing: Periods, reviewed: Periods, zone: tzinfo) -> bool:
    """Judged on the days with a false showing, because somebody has looked at those."""
    excess, on_reviewed_days = defaultdict[float, float](float), set[float]()
    for start, end in false:
        excess[midnight(start, zone)] += end - start
        if reviewed.contains(start):
            on_reviewed_days.add(midnight(start, zone))
    for start, end in standing:
        if (day := midnight(start, zone)) in excess:
            excess[day] -= end - start
    days = {day for day, seconds in excess.items() if seconds > 0}
    enough = len(days) >= _DOUBTING_DAYS or len(days & on_reviewed_days) >= _DOUBTING_REVIEWED_DAYS
    return enough and 2 * len(days) > len(excess)


def _widened(periods: Periods, seconds: float) -> Periods:
    return Periods(periods.array + np.array([-seconds, seconds]))
