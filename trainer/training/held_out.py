"""Days that are kept from the networks at first, to see how they do and to fit the CRF."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from meanwhile.engine.core.arrays import Indices, runs_of, sigmoid
from meanwhile.engine.core.periods import NO_TIME, Period, Periods, union
from meanwhile.engine.decoding.offline import live_stretches
from meanwhile.engine.decoding.smoother import BLOCK
from meanwhile.engine.learning.scoring import score_of
from meanwhile.engine.model.manifest import Manifest, Score
from meanwhile.engine.networks.bilstm import BiLstmOutput, run_bilstm
from meanwhile.engine.networks.crf import ACTIVE, IDLE, PAUSED
from meanwhile.engine.networks.crf_features import factor_graph
from meanwhile.engine.networks.sync_lstm import run_sync_lstm
from meanwhile.engine.replay import WARM_UP_S
from meanwhile.engine.tflite.runtime import Network

from ..data.dataset import Dataset
from ..io.labels import Labels
from .crf_fitting import Example

_ONE_IN = 5
_MOST_DAYS = 10
_CHAIN_STEPS = 192


def hold_out(days: Sequence[Period]) -> tuple[Periods, Periods]:
    """Days to learn from, and days spread evenly among them to hold out. Of a single day, its last fifth."""
    if not days:
        return NO_TIME, NO_TIME
    if len(days) == 1:
        days = list(pairwise(np.interp([0, 1 - 1 / _ONE_IN, 1], [0, 1], days[0]).tolist()))
    count = min(max(round(len(days) / _ONE_IN), 1), _MOST_DAYS)
    held = {days[(2 * number + 1) * len(days) // (2 * count)] for number in range(count)}
    return Periods(day for day in days if day not in held), Periods(held)


def chains_of(lessons: Dataset) -> Iterator[tuple[Indices, Indices]]:
    """Runs of the lessons' steps about as long as the device's, each with its true states [steps, activities]."""
    for first, end in runs_of(lessons.seconds > 0):
        for steps in np.array_split(np.arange(first, end), (end - first) // _CHAIN_STEPS + 1):
            active, under_way = (lessons.targets[steps] > 0.5).swapaxes(0, 1)
            yield steps, np.select([active, under_way], [ACTIVE, PAUSED], IDLE)


class Readout:
    """What two networks make of the lessons' steps."""

    def __init__(self, lessons: Dataset, manifest: Manifest, live: Network, settled: Network) -> None:
        self._lessons, self._manifest, self._settled = lessons, manifest, settled
        self._runs = runs_of(lessons.seconds > 0)
        self._logits = np.zeros_like(lessons.targets)
        streams, times = manifest.streams, lessons.replay.times
        warmed = Periods((times.searchsorted(times[first] - WARM_UP_S), end) for first, end in self._runs)
        for first, end in warmed.array.astype(int):
            logits = run_sync_lstm(live, streams, lessons.replay, np.arange(first, end))
            self._logits[first:end] = manifest.by_activity(logits)

    def examples(self) -> list[Example]:
        moments, activities = self._lessons.replay.contexts, self._manifest.activities
        return [
            Example(
                factor_graph(
                    moments[steps], self._logits[steps], self._hindsight(steps), activities, self._manifest.decoder.crf
                ),
                states,
                np.flatnonzero((self._lessons.known[steps] < 0.5).any(0)).tolist(),
            )
            for steps, states in chains_of(self._lessons)
        ]

    def _hindsight(self, steps: Indices) -> BiLstmOutput:
        replay = self._lessons.replay
        hindsight = run_bilstm(self._settled, replay, steps, replay.times[steps] + 1.5 * BLOCK)
        return hindsight._replace(logits=self._manifest.by_activity(hindsight.logits))

    def scores(self, labels: Labels) -> dict[str, Score]:
        """Of the live view's stretches, which the sync-LSTM alone decides."""
        days, times, manifest = self._lessons.days, self._lessons.replay.times, self._manifest
        active = sigmoid(self._logits[:, 0])

        def stretches(number: int) -> Periods:
            return union(
                live_stretches(
                    manifest.activities[number],
                    manifest.decoder,
                    times[first:end],
                    active[first:end, number],
                    times[end] if end < len(times) else days.ends[-1],
                )
                for first, end in self._runs
            )

        return {
            one.id: score_of(labels.truth, one.id, stretches(number), days)
            for number, one in enumerate(manifest.activities)
            if labels.truth.reviewed(one.id) & days
        }
