"""Builds a model's networks, with random weights."""

from collections.abc import Sequence
from typing import NamedTuple

import keras
import numpy as np

from meanwhile.converter.convert import KerasNetwork
from meanwhile.engine.model.manifest import Manifest

from ..data.hparams import LIVE, LIVE_MLP, SETTLED, SETTLED_MLP
from ..data.layout import Layout, cue_row, layout_of
from .bilstm import BiLSTM
from .mlp import MLP, BiLSTMWithMLP, SyncLSTMWithMLP
from .sync_lstm import SyncLSTM

# With more channels than this, a model file may have no room for the MLPs.
MAX_MLP_CHANNELS = 750
_PRETRAINING_DROPOUT = 0.05


class Networks(NamedTuple):
    live: SyncLSTM
    settled: BiLSTM

    @property
    def by_name(self) -> dict[str, keras.Model]:
        """Under the names that their weights are stored with."""
        return {"live": self.live, "settled": self.settled}


class MLPs(NamedTuple):
    live: MLP
    settled: MLP


class TrainableModels(NamedTuple):
    """The networks that learn from a home's labels."""

    live: SyncLSTM
    settled: BiLSTM
    mlps: MLPs | None

    @property
    def by_name(self) -> dict[str, keras.Model]:
        """Under the names that their weights are stored with."""
        mlps = {"live_mlp": self.mlps.live, "settled_mlp": self.mlps.settled} if self.mlps else {}
        return Networks(self.live, self.settled).by_name | mlps

    @property
    def outputs(self) -> int:
        return int(self.live.logits.units) // 2

    def for_export(self) -> Sequence[KerasNetwork]:
        """The live and the settled network, each joined with its MLP."""
        if not self.mlps:
            return self.live, self.settled
        return SyncLSTMWithMLP(self.live, self.mlps.live), BiLSTMWithMLP(self.settled, self.mlps.settled)


def trainable_models(manifest: Manifest, networks: Networks) -> TrainableModels:
    """Add the MLPs, if the model file has room for them."""
    if manifest.channels > MAX_MLP_CHANNELS:
        return TrainableModels(*networks, None)
    return TrainableModels(*networks, MLPs(MLP(manifest, LIVE_MLP), MLP(manifest, SETTLED_MLP, directions=2)))


def home_networks(manifest: Manifest) -> Networks:
    """Networks for one home, in which each channel has weights of its own."""
    return _networks(manifest, layout_of(manifest.streams, per_channel=True), LIVE.dropout, SETTLED.dropout)


def starter_networks(manifest: Manifest) -> Networks:
    """Networks for a starter, whose manifest has one input per cue, named after the cue."""
    cue_rows = np.array([cue_row(source.name) for source in manifest.inputs])
    layout = layout_of(manifest.streams, per_channel=False)._replace(cue_rows=cue_rows)
    return _networks(manifest, layout, _PRETRAINING_DROPOUT, _PRETRAINING_DROPOUT)


def _networks(manifest: Manifest, layout: Layout, live_dropout: float, settled_dropout: float) -> Networks:
    shared = layout, manifest.features, len(manifest.outputs)
    return Networks(SyncLSTM(*shared, LIVE.units, live_dropout), BiLSTM(*shared, SETTLED.units, settled_dropout))
