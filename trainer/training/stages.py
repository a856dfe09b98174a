"""Trains a home's two networks one after another, in stages."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import repeat
from typing import NamedTuple

import keras
import numpy as np

from meanwhile.engine.features.streams import Streams

from ..data.batches import Batch, Batches
from ..data.dataset import Dataset
from ..data.hparams import LIVE, SETTLED, Hyperparameters
from ..data.layout import layout_of
from ..data.sampler import WindowSampler
from ..models.networks import Networks
from ..models.sync_lstm import StatefulSyncLSTM
from .loop import TrainingLoop

_DrawBatches = Callable[[Batches], Iterator[Batch]]


class _Job(NamedTuple):
    loop: TrainingLoop
    hparams: Hyperparameters
    draw: _DrawBatches


class StagedTraining:
    """`effort` scales the number of updates. `losses` has each network's loss at each update so far."""

    def __init__(self, networks: Networks, streams: Streams, seed: int, effort: float) -> None:
        def job(network: keras.Model, hparams: Hyperparameters, draw: _DrawBatches) -> _Job:
            scaled = replace(hparams, updates=round(hparams.updates * effort))
            return _Job(TrainingLoop(network, scaled), scaled, draw)

        self._layout, self._rng = layout_of(streams, per_channel=True), np.random.default_rng(seed)
        live = partial(Batches.live, max_streams=len(streams))
        self._jobs = {
            "sync-LSTM": job(StatefulSyncLSTM(networks.live, len(streams), LIVE.windows), LIVE, live),
            "BiLSTM": job(networks.settled, SETTLED, Batches.settled),
        }
        self.losses: dict[str, list[float]] = {name: [] for name in self._jobs}

    @property
    def done(self) -> float:
        """The share of all updates that have been made."""
        return sum(map(len, self.losses.values())) / sum(job.hparams.updates for job in self._jobs.values())

    def run_stage(self, dataset: Dataset, share: float, progress: Callable[[str, float], None]) -> None:
        """Make `share` of each network's updates on this dataset."""
        if not dataset.weights.any():
            return
        for name, (loop, hparams, draw) in self._jobs.items():
            sampler = WindowSampler(dataset, self._layout, hparams, np.ones(dataset.targets.shape[2]))
            for loss in loop.run(draw(Batches(repeat(sampler), hparams, self._rng)), round(share * hparams.updates)):
                self.losses[name].append(loss)
                progress(f"Training the {name}", self.done)
