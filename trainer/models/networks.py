"""Builds a model's networks, with random weights."""

from typing import NamedTuple

import keras
import numpy as np

from meanwhile.engine.model.manifest import Manifest

from ..data.hparams import LIVE, SETTLED
from ..data.layout import Layout, cue_row, layout_of
from .bilstm import BiLSTM
from .sync_lstm import SyncLSTM


class Networks(NamedTuple):
    live: SyncLSTM
    settled: BiLSTM

    @property
    def by_name(self) -> dict[str, keras.Model]:
        """Under the names that their weights are stored with."""
        return {"live": self.live, "settled": self.settled}

    @property
    def outputs(self) -> int:
        return int(self.live.logits.units) // 2


def home_networks(manifest: Manifest) -> Networks:
    """Networks for one home, in which each channel has weights of its own."""
    return _networks(manifest, layout_of(manifest.streams, per_channel=True), LIVE.dropout, SETTLED.dropout)


def starter_networks(manifest: Manifest) -> Networks:
    """Networks for a starter, whose manifest has one input per cue, named after the cue."""
    cue_rows = np.array([cue_row(source.name) for source in manifest.inputs])
    layout = layout_of(manifest.streams, per_channel=False)._replace(cue_rows=cue_rows)
    return _networks(manifest, layout, 0, 0)  # simulated homes never run out, so no dropout is needed


def _networks(manifest: Manifest, layout: Layout, live_dropout: float, settled_dropout: float) -> Networks:
    shared = layout, manifest.features, len(manifest.outputs)
    return Networks(SyncLSTM(*shared, LIVE.units, live_dropout), BiLSTM(*shared, SETTLED.units, settled_dropout))
