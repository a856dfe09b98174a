"""A multilayer perceptron on a single step's features, whose logits are averaged with a recurrent network's.

The MLP learns only from the home's labels, on independent steps, so it makes other errors than the recurrent network.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import keras
import numpy as np
from keras import ops

from meanwhile.converter.export import Shapes, Step, widened
from meanwhile.engine.features.formulas import CONTEXT_FEATURES, KNOWN_FEATURE
from meanwhile.engine.features.windows import BIDIRECTIONAL_CONTEXT_FEATURES
from meanwhile.engine.model.manifest import Manifest

from ..data.hparams import Hyperparameters
from . import bilstm, sync_lstm
from .bilstm import BiLSTM
from .layers import Tensor, logit_layer, short_term_mask
from .sync_lstm import SyncLSTM

_HIDDEN_WIDTH = 96
# The time of day is also encoded as one bump per hour. A bump reaches 1.5 hours to either side: this is the cosine of
# that angle on the clock.
_HOURS = 24
_BUMP_EDGE = np.cos(1.5 * 2 * np.pi / _HOURS)


@dataclass
class _GroupLasso(keras.constraints.Constraint):
    """Shrinks each feature's weights together after each update, so that an uninformative feature drops out."""

    amount: float

    def __call__(self, weights: Tensor) -> Tensor:
        size = ops.sqrt(ops.mean(ops.square(weights), -1, keepdims=True) + 1e-12)
        return weights * ops.relu(1 - self.amount / size)


class MLP(keras.Model):
    """Takes the same batches as its recurrent network, and gives the same two logits per output.

    `directions` is 2 if the features also see the future.
    """

    def __init__(self, manifest: Manifest, hparams: Hyperparameters, directions: int = 1) -> None:
        super().__init__()
        settings, channels = manifest.features, manifest.channels
        features = directions * settings.width
        contexts = CONTEXT_FEATURES if directions == 1 else BIDIRECTIONAL_CONTEXT_FEATURES
        self.width, lasso = hparams.units, _GroupLasso(hparams.group_lasso)
        small = keras.initializers.RandomNormal(stddev=(2 / (channels * features + self.width)) ** 0.5)
        self.by_channel = self.add_weight((channels, features, self.width), small, constraint=lasso, name="by_channel")
        self._mask = short_term_mask(settings, directions)
        self._mask[KNOWN_FEATURE :: settings.width] = 0  # so that an input that never changes has no effect
        # The first two context features are the clock's sine and cosine. Where dropout zeroes them, there is no bump.
        angles = np.arange(_HOURS) * 2 * np.pi / _HOURS
        self._hours = np.pad([np.sin(angles), np.cos(angles)], [(0, contexts - 2), (0, 0)]).astype(np.float32)
        self.context = keras.layers.Dense(self.width, kernel_initializer=small, kernel_constraint=lasso, name="context")
        self.dropout = keras.layers.Dropout(hparams.dropout)
        self.hidden = keras.layers.Dense(_HIDDEN_WIDTH, "relu", name="hidden")
        self.logits = logit_layer(len(manifest.outputs))
        self.built = True
        self.context.build((None, contexts + _HOURS))
        self.hidden.build((None, self.width))
        self.logits.build((None, _HIDDEN_WIDTH))

    def table(self) -> Tensor:
        """The embedding, [channels, features, width]."""
        return self.by_channel * self._mask

    def call(self, inputs: Sequence[Tensor], training: bool = False) -> Tensor:
        """The inputs of a batch of one home, to logits [1, windows, steps, 2 * outputs]."""
        channels, contexts, *_ = inputs
        home = ops.einsum("csf,cfw->sw", channels, self.table())
        logits = self.step(home, ops.reshape(contexts, (-1, contexts.shape[-1])), training)
        return ops.reshape(logits, (*ops.shape(contexts)[:3], self.logits.units))

    def step(self, home: Tensor, contexts: Tensor, training: bool = False) -> Tensor:
        """The embedded channels [steps, width] and the context features [steps, features], to logits."""
        scale = np.float32(1 / (1 - _BUMP_EDGE))
        bumps = ops.relu(ops.matmul(contexts, self._hours) * scale + (1 - scale))
        embedded = ops.relu(home + self.context(ops.concatenate([contexts, bumps], -1)))
        return self.logits(self.hidden(self.dropout(embedded, training=training)))


class _WithMLP[Network: (SyncLSTM, BiLSTM)]:
    """Exports a recurrent network and its MLP as one network, so that the device needs no code for the MLP."""

    def __init__(self, network: Network, mlp: MLP) -> None:
        self._network: Network = network
        self._mlp, self.units = mlp, network.units

    def tables(self) -> list[Tensor]:
        return [*self._network.tables(), self._mlp.table()]


class SyncLSTMWithMLP(_WithMLP[SyncLSTM]):
    def graphs(self) -> dict[str, tuple[Step, Shapes]]:
        _, shapes = self._network.graphs()["step"]
        return {"step": (self._step, {**shapes, "areas": widened(shapes["areas"], self._mlp.width)})}

    def _step(self, areas: Tensor, moment: Tensor, **others: Tensor) -> dict[str, Tensor]:
        for_lstm, for_mlp = ops.split(areas, [sync_lstm.EMBEDDING_WIDTH], 1)
        mlp_logits = self._mlp.step(ops.sum(for_mlp, 0, keepdims=True), moment)
        return _averaged(self._network.step(for_lstm, moment=moment, **others), mlp_logits)


class BiLSTMWithMLP(_WithMLP[BiLSTM]):
    """The MLP runs in the input graph. Its logits reach the output graph under the name `glanced`."""

    def graphs(self) -> dict[str, tuple[Step, Shapes]]:
        graphs = self._network.graphs()
        (_, input_shapes), (_, output_shapes) = graphs["enter"], graphs["leave"]
        return {
            **graphs,
            "enter": (self._input_layer, {**input_shapes, "home": widened(input_shapes["home"], self._mlp.width)}),
            "leave": (self._output_layers, {**output_shapes, "glanced": (None, self._mlp.logits.units)}),
        }

    def _input_layer(self, home: Tensor, moment: Tensor) -> dict[str, Tensor]:
        for_lstm, for_mlp = ops.split(home, [bilstm.EMBEDDING_WIDTH], 1)
        return {**self._network.input_layer(for_lstm, moment), "glanced": self._mlp.step(for_mlp, moment)}

    def _output_layers(self, hidden: Tensor, entered: Tensor, glanced: Tensor) -> dict[str, Tensor]:
        return _averaged(self._network.output_layers(hidden, entered), glanced)


def _averaged(outputs: Mapping[str, Tensor], mlp_logits: Tensor) -> dict[str, Tensor]:
    return {**outputs, "logits": (outputs["logits"] + mlp_logits) * 0.5}
