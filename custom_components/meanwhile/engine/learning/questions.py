"""Uncertainty sampling: the periods in which the model was least sure, and whose labels would teach it most."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from ..core.activities import Activity
from ..core.arrays import Floats, runs_of
from ..core.periods import Periods

_LEAST_PROBABILITY = 0.25
_BRIDGE_S, _SHORTEST_S = 120, 45
_QUESTIONS, _PER_ACTIVITY = 6, 2


class Question(NamedTuple):
    uncertainty: float
    activity: str
    start: float
    end: float


def uncertain_periods(
    activity: Activity, times: Floats, probabilities: Floats, answered: Periods
) -> Iterator[Question]:
    """Unanswered periods in which the activity was possible. Uncertainty peaks at p = 0.5 over a usual stretch."""
    candidates = Periods(np.append(times, times[-1:])[runs_of(probabilities > _LEAST_PROBABILITY)], bridge=_BRIDGE_S)
    for start, end in candidates:
        if end - start >= _SHORTEST_S and not answered.seconds_between(start, end):
            first, last = times.searchsorted([start, end])
            mean = float(np.average(probabilities[first:last], weights=np.diff(times[first : last + 1])))
            uncertainty = 4 * mean * (1 - mean) * min((end - start) / activity.usual_stretch, 1) ** 0.5
            yield Question(uncertainty, activity.id, start, end)


def best_questions(questions: Iterable[Question]) -> list[Question]:
    """The most uncertain few, with a limit for each activity."""
    asked, best = Counter[str](), []
    for question in sorted(questions, reverse=True):
        asked[question.activity] += 1
        if asked[question.activity] <= _PER_ACTIVITY:
            best.append(question)
    return best[:_QUESTIONS]
