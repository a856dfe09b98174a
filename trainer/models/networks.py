"""The networks together: blank, or as the starter left them."""

import io
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import keras
import numpy as np

from meanwhile.converter.convert import KerasNetwork
from meanwhile.engine.core.arrays import Floats
from meanwhile.engine.features.formulas import CONTEXT_FEATURES
from meanwhile.engine.features.streams import Streams
from meanwhile.engine.features.windows import BIDIRECTIONAL_CONTEXT_FEATURES
from meanwhile.engine.inputs.cues import CUES
from meanwhile.engine.model.manifest import Manifest
from meanwhile.engine.model.model_file import Model, read_model
from meanwhile.engine.model.starter import STARTER
from meanwhile.engine.networks.crf import CrfWeights

from ..data.hparams import LIVE, LIVE_GLANCE, SETTLED, SETTLED_GLANCE
from ..data.layout import Layout, layout_of
from ..io.output import write_whole
from .bilstm import BiLSTM
from .glance import Glance, GlancedLive, GlancedSettled
from .sync_lstm import SyncLSTM

# The starter's weights that lie inside its graphs, from which Keras cannot read them back, and then `taught_crf`.
STARTER_WEIGHTS = Path(__file__).with_name("starter.npz")
# With more channels than this, a model file may have no room for the glances.
MOST_GLANCED = 750


class Networks(NamedTuple):
    live: SyncLSTM
    settled: BiLSTM

    @property
    def inner_weights(self) -> list[Any]:
        return [
            weight for one in self for layer in one.layers if layer is not one.embedding for weight in layer.weights
        ]


class Glances(NamedTuple):
    live: Glance
    settled: Glance


class TrainableModels(NamedTuple):
    """What learns from a home's labels."""

    live: SyncLSTM
    settled: BiLSTM
    glances: Glances | None

    @property
    def weights(self) -> list[Any]:
        networks: list[keras.Model] = [self.live, self.settled, *(self.glances or ())]
        return [weight for network in networks for weight in network.weights]

    def joined(self) -> Sequence[KerasNetwork]:
        """The live and the settled network, as the device runs them."""
        if not self.glances:
            return self.live, self.settled
        return GlancedLive(self.live, self.glances.live), GlancedSettled(self.settled, self.glances.settled)


def trainable_models(manifest: Manifest, networks: Networks) -> TrainableModels:
    channels, features, activities = manifest.channels, manifest.features.width, len(manifest.outputs)
    if channels > MOST_GLANCED:
        return TrainableModels(*networks, None)
    live = Glance(channels, features, CONTEXT_FEATURES, activities, LIVE_GLANCE)
    settled = Glance(channels, 2 * features, BIDIRECTIONAL_CONTEXT_FEATURES, activities, SETTLED_GLANCE)
    return TrainableModels(*networks, Glances(live, settled))


@cache
def read_starter() -> Model:
    return read_model(STARTER)


def home_networks(manifest: Manifest) -> Networks:
    return _networks(manifest, layout_of(Streams(manifest.inputs), own_terms=True), LIVE.dropout, SETTLED.dropout)


def starter_networks(manifest: Manifest, dropout: float = 0.05) -> Networks:
    layout = layout_of(Streams(manifest.inputs), own_terms=False)._replace(cues=np.arange(len(CUES)))
    return _networks(manifest, layout, dropout, dropout)


def from_starter(manifest: Manifest) -> Networks:
    """An activity that the starter knows begins with what it knows of it."""
    starter = read_starter()
    known, networks = starter_networks(starter.manifest), home_networks(manifest)
    assign(known.inner_weights, read_weights(STARTER_WEIGHTS)[: -len(CrfWeights._fields)])
    for matrix in (weight for weight in known.inner_weights if len(weight.shape) == 2):
        step = np.abs(matrix).max(0).clip(1e-9) / 127  # as rounded in the shipped graphs
        matrix.assign(np.round(np.array(matrix) / step) * step)
    outputs = starter.manifest.outputs
    shared = [(number, outputs.index(key)) for number, key in enumerate(manifest.outputs) if key in outputs]
    for name in Networks._fields:
        network, teacher, stored = (getattr(one, name) for one in (networks, known, starter))
        network.embedding.by_cue.assign(np.pad(stored.table, [(0, 1), (0, 0), (0, 0)]))
        for layer, learned in zip(network.layers, teacher.layers, strict=True):
            if layer is network.out:
                layer.set_weights(
                    [_merged(*pair, shared) for pair in zip(layer.get_weights(), learned.get_weights(), strict=True)]
                )
            elif layer is not network.embedding:
                assign(layer.weights, learned.weights)
    return networks


def taught_crf() -> CrfWeights:
    """Where a taught model's CRF starts. Its links and skips were fitted on simulated homes."""
    return CrfWeights(*(part.astype(float) for part in read_weights(STARTER_WEIGHTS)[-len(CrfWeights._fields) :]))


def save_weights(path: Path, weights: Sequence[Any], precision: type = np.float32) -> None:
    content = io.BytesIO()
    np.savez_compressed(content, *(np.array(weight, precision) for weight in weights))
    write_whole(path, content.getvalue())


def read_weights(path: Path) -> list[Floats]:
    with np.load(path) as arrays:
        return [values.astype(np.float32) for values in arrays.values()]


def assign(weights: Sequence[Any], arrays: Sequence[Any]) -> None:
    for weight, values in zip(weights, arrays, strict=True):
        weight.assign(values)


def _networks(manifest: Manifest, layout: Layout, live_dropout: float, settled_dropout: float) -> Networks:
    sizes = layout, manifest.features.width, len(manifest.outputs)
    return Networks(SyncLSTM(*sizes, LIVE.units, live_dropout), BiLSTM(*sizes, SETTLED.units, settled_dropout))


def _merged(fresh: Any, learned: Any, shared: Sequence[tuple[int, int]]) -> Any:
    """Weights [..., 2 outputs] of the last layer."""
    merged, learned = (values.reshape(*values.shape[:-1], 2, -1) for values in (fresh, learned))
    for here, there in shared:
        merged[..., here] = learned[..., there]
    return merged.reshape(fresh.shape)
