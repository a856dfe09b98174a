"""Held-out days: the networks do not train on them at first, so that they can score the model and fit the CRF."""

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

_HOLD_OUT_ONE_IN = 5
_MAX_DAYS = 10
_CHAIN_STEPS = 192  # about as many as the device's CRF runs on


def hold_out(days: Sequence[Period]) -> tuple[Periods, Periods]:
    """Split into training days and evenly spread held-out days. Of a single day, the last fifth is held out."""
    if not days:
        return NO_TIME, NO_TIME
    if len(days) == 1:
        days = list(pairwise(np.interp([0, 1 - 1 / _HOLD_OUT_ONE_IN, 1], [0, 1], days[0]).tolist()))
    count = min(max(round(len(days) / _HOLD_OUT_ONE_IN), 1), _MAX_DAYS)
    held = {days[(2 * number + 1) * len(days) // (2 * count)] for number in range(count)}
    return Periods(day for day in days if day not in held), Periods(held)


def chains_of(dataset: Dataset) -> Iterator[tuple[Indices, Indices]]:
    """Cut the labelled steps into runs for the CRF. Yield each run's steps and true states [steps, activities]."""
    for first, end in runs_of(dataset.seconds > 0):
        for steps in np.array_split(np.arange(first, end), (end - first) // _CHAIN_STEPS + 1):
            active, under_way = (dataset.targets[steps] > 0.5).swapaxes(0, 1)
            yield steps, np.select([active, under_way], [ACTIVE, PAUSED], IDLE)


class HeldOutPredictions:
    """Runs both networks on a dataset's labelled steps."""

    def __init__(self, dataset: Dataset, manifest: Manifest, live: Network, settled: Network) -> None:
        self._dataset, self._index, self._manifest, self._settled = dataset, dataset.index, manifest, settled
        self._runs = runs_of(dataset.seconds > 0)
        self._live_logits, times = np.zeros_like(dataset.targets), self._index.times
        with_warm_up = Periods((times.searchsorted(times[first] - WARM_UP_S), end) for first, end in self._runs)
        for first, end in with_warm_up.array.astype(int):
            logits = run_sync_lstm(live, manifest.streams, self._index, np.arange(first, end))
            self._live_logits[first:end] = manifest.by_activity(logits)

    def crf_examples(self) -> list[Example]:
        return [self._crf_example(steps, states) for steps, states in chains_of(self._dataset)]

    def scores(self, labels: Labels) -> dict[str, Score]:
        """Score the live view's stretches, which the sync-LSTM alone decides, for each activity that was reviewed."""
        days, times, manifest = self._dataset.days, self._index.times, self._manifest
        active = sigmoid(self._live_logits[:, 0])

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
            activity.id: score_of(labels.truth, activity.id, stretches(number), days)
            for number, activity in enumerate(manifest.activities)
            if labels.truth.reviewed(activity.id) & days
        }

    def _crf_example(self, steps: Indices, states: Indices) -> Example:
        manifest, contexts, logits = self._manifest, self._index.contexts[steps], self._live_logits[steps]
        graph = factor_graph(contexts, logits, self._run_bilstm(steps), manifest.activities, manifest.decoder.crf)
        return Example(graph, states, np.flatnonzero((self._dataset.known[steps] < 0.5).any(0)).tolist())

    def _run_bilstm(self, steps: Indices) -> BiLstmOutput:
        """The features see as far ahead as they do on average when a block is settled."""
        output = run_bilstm(self._settled, self._index, steps, self._index.times[steps] + 1.5 * BLOCK)
        return output._replace(logits=self._manifest.by_activity(output.logits))
