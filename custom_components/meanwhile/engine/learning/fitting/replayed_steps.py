"""The steps of all replayed days in a row, without their features, which would take too much memory."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from ...core.arrays import Floats, Indices, runs_of, sigmoid
from ...core.periods import Periods, union
from ...core.times import DAY
from ...features.step_log import StepIndex
from ..replayed_days import ReplayedDay
from ..step_weights import step_weights

LoadDay = Callable[[int], ReplayedDay | None]
_ALL = slice(None)
_BLINK_S = 60


class ReplayedSteps:
    """A step lasts from `starts` to `ends`, of which `seconds` are recorded. `logits` is [steps, 2, activities]."""

    def __init__(self, days: Sequence[int], load: LoadDay) -> None:
        found = [(number, day.index.times, day.logits, day.recorded) for number in days if (day := load(number))]
        self.days, self._load = [number for number, *_ in found], load
        self.recorded = union(recorded for *_, recorded in found)
        if not found:
            return
        self._firsts = np.cumsum([0, *(len(times) for _, times, *_ in found)])
        self.starts = np.concatenate([times.clip(number * DAY) for number, times, *_ in found])
        self.ends = np.concatenate([np.append(times[1:], (number + 1) * DAY) for number, times, *_ in found])
        self.logits: Floats = np.concatenate([logits for *_, logits, _ in found])
        self.seconds = self.recorded.seconds_between(self.starts, self.ends)
        self.weights = step_weights(self.seconds)

    def share(self, periods: Periods, steps: Indices | slice = _ALL) -> Floats:
        """The share of each step's recorded time that lies in the periods, which must be recorded themselves."""
        inside = periods.seconds_between(self.starts[steps], self.ends[steps])
        shares: Floats = (inside / self.seconds[steps].clip(1e-3)).clip(0, 1)
        return shares

    def targets(self, happened: Periods, max_pause: float, steps: Indices) -> Floats:
        """[steps, 2]: the share of each step in which the activity was active, and its episode under way."""
        under_way = Periods(happened, bridge=max_pause)
        return np.column_stack([self.share(happened, steps), self.share(under_way, steps)])

    def probabilities(self, activity: int) -> Floats:
        """The base model's P(active) at each step."""
        return sigmoid(self.logits[:, 0, activity].astype(np.float32))

    def shown(self, activity: int, threshold: float) -> Periods:
        """Roughly when the base model shows the activity."""
        firsts, ends = runs_of(self.probabilities(activity) > threshold).T
        return Periods(np.column_stack([self.starts[firsts], self.ends[ends - 1]]), bridge=_BLINK_S) & self.recorded

    def during(self, start: float, end: float) -> slice:
        return slice(int(self.ends.searchsorted(start, "right")), int(self.starts.searchsorted(end)))

    def by_day(self, steps: Indices) -> Iterator[tuple[StepIndex, Indices, Indices]]:
        """Load each day again. Yield its index, those of the sorted steps that are its own, and their numbers there."""
        parts = np.split(steps, steps.searchsorted(self._firsts[1:-1]))
        for number, first, own in zip(self.days, self._firsts[:-1], parts, strict=True):
            if len(own):
                if not (day := self._load(number)):
                    raise LookupError("a replayed day went missing while it was being learned from")
                yield day.index, own, own - first
