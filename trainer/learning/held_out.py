"""Days that are kept from the networks at first, to see how they do and to fit the CRF."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from meanwhile.engine.activities import Activity
from meanwhile.engine.crf import ACTIVE, IDLE, PAUSED
from meanwhile.engine.episodes import Episodes
from meanwhile.engine.evidence import chance, field_of
from meanwhile.engine.features import Floats
from meanwhile.engine.hindsight import look_over
from meanwhile.engine.live import live_logits
from meanwhile.engine.manifest import Score
from meanwhile.engine.runtime import Network
from meanwhile.engine.settler import BLOCK
from meanwhile.engine.streams import Streams
from meanwhile.engine.timeline import Span, spans_of
from meanwhile.engine.trail import Steps

from ..files.labels import Labels
from ..periods import Period, Periods
from ..scoring import periods_of, score
from .crf_fitting import Example
from .lessons import Lessons

_ONE_IN = 5
_MOST_DAYS = 10
_WARM_UP_STEPS = 200
_CHAIN_STEPS = 192


def hold_out(days: Sequence[Period]) -> tuple[Periods, Periods]:
    """Days to learn from, and days spread evenly among them to hold out. Of a single day, its last fifth."""
    if len(days) == 1:
        days = list(pairwise(np.interp([0, 1 - 1 / _ONE_IN, 1], [0, 1], days[0]).tolist()))
    count = min(max(round(len(days) / _ONE_IN), 1), _MOST_DAYS)
    held = {days[(2 * number + 1) * len(days) // (2 * count)] for number in range(count)}
    return Periods(day for day in days if day not in held), Periods(held)


class HeldOut:
    """The live network's outputs on the lessons' days."""

    def __init__(self, lessons: Lessons, activities: Sequence[Activity], live: Network, streams: Streams) -> None:
        self._lessons, self._activities = lessons, activities
        self._runs: list[tuple[Steps, Floats]] = []
        for day in lessons.days:
            first, end = lessons.replay.times.searchsorted(day)
            if len(steps := np.arange(max(first - _WARM_UP_STEPS, 0), end)):
                self._runs.append((steps, live_logits(live, streams, lessons.replay, steps)))

    def scores(self, labels: Labels) -> dict[str, Score]:
        days, spans = self._lessons.days, list[Span]()
        for steps, logits in self._runs:
            episodes, times = Episodes(self._activities, lambda _: None), self._lessons.replay.times
            for time, chances in zip(times[steps].tolist(), chance(logits).tolist(), strict=True):
                episodes.observe(time, *chances)
            taught = steps[self._lessons.seconds[steps] > 0][-1:]
            spans += spans_of(episodes.take_events(), float(times[steps[-1]] + self._lessons.seconds[taught].sum()))
        return {
            activity.id: score(labels.stretches[activity.id] & days, periods_of(spans, activity.id) & days)
            for activity in self._activities
        }

    def examples(self, settled: Network) -> Iterator[Example]:
        lessons, replay = self._lessons, self._lessons.replay
        for steps, logits in self._runs:
            known = np.flatnonzero(lessons.seconds[steps] > 0)
            for part in np.array_split(known, len(known) // _CHAIN_STEPS + 1):
                if len(part) > 1:
                    chain = steps[part]
                    hindsight = look_over(settled, replay, chain, replay.times[chain] + 1.5 * BLOCK)
                    active, under_way = (lessons.targets[chain] > 0.5).swapaxes(0, 1)
                    states = np.select([active, under_way], [ACTIVE, PAUSED], IDLE)
                    yield Example(field_of(replay.moments[chain], logits[part], hindsight, self._activities), states)
