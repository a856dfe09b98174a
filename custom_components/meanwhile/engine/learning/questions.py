"""The moments at which the model was least sure, whose answers would teach it most."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from ..core.activities import Activity
from ..core.arrays import Floats, runs_of
from ..core.periods import Periods

_WORTH_ASKING = 0.25
_BRIDGE_S, _SHORTEST_S = 120, 45
_QUESTIONS, _EACH = 6, 2


class Question(NamedTuple):
    doubt: float
    activity: str
    start: float
    end: float


def doubts(activity: Activity, times: Floats, chances: Floats, answered: Periods) -> Iterator[Question]:
    """Spells in which the activity was possible. Doubt is greatest at an even chance, over a usual stretch or more."""
    spells = Periods(np.append(times, times[-1:])[runs_of(chances > _WORTH_ASKING)], bridge=_BRIDGE_S)
    for start, end in spells:
        if end - start >= _SHORTEST_S and not answered.seconds_between(start, end):
            first, last = times.searchsorted([start, end])
            mean = float(np.average(chances[first:last], weights=np.diff(times[first : last + 1])))
            doubt = 4 * mean * (1 - mean) * min((end - start) / activity.usual_stretch, 1) ** 0.5
            yield Question(doubt, activity.id, start, end)


def best_questions(questions: Iterable[Question]) -> list[Question]:
    """A few, and not all of one activity."""
    asked, best = Counter[str](), []
    for question in sorted(questions, reverse=True):
        asked[question.activity] += 1
        if asked[question.activity] <= _EACH:
            best.append(question)
    return best[:_QUESTIONS]
