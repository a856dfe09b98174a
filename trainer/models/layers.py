"""The networks' layers. They use Keras operations only, so that any backend can train them.

The names of layers and weights are keys in stored files: see `weights.py`.
"""

from collections.abc import Sequence
from typing import Any

import keras
import numpy as np
from keras import ops

from meanwhile.engine.core.arrays import Floats
from meanwhile.engine.features.formulas import KNOWN_FEATURE
from meanwhile.engine.features.settings import FeatureSettings
from meanwhile.engine.inputs.cues import CUES, TELLING_AT_REST

from ..data.layout import NO_CUE, Layout, cue_row

Tensor = Any

# The device carries the state for months, and an open forget gate would let the cell grow without bound.
CELL_LIMIT = 8.0


class PeepholeCell(keras.layers.Layer):
    """One step of the peephole LSTM: eq. 6-10 of the 2021 paper, and eq. 1-5 of the 2020 paper.

    The input is the projection w_x x + b, [batch, 4 * units], so that a whole window needs only one product for it.
    """

    def __init__(self, units: int) -> None:
        super().__init__(name="cell")
        self.units = self.output_size = units
        self.state_size = [units, units]

    def build(self, _input_shape: Any) -> None:
        self.recurrent = self.add_weight((self.units, 4 * self.units), "orthogonal", name="recurrent")
        self.peepholes = self.add_weight((3 * self.units,), "zeros", name="peepholes")

    def call(self, projected: Tensor, states: Sequence[Tensor]) -> tuple[Tensor, list[Tensor]]:
        hidden, cell = states
        gates, candidate = ops.split(projected + ops.matmul(hidden, self.recurrent), [3 * self.units], 1)
        gates = ops.sigmoid(gates + self.peepholes * ops.concatenate([cell] * 3, 1))
        input_gate, forget_gate, output_gate = ops.split(gates, 3, 1)  # eq. 6, 7 and 8
        cell = forget_gate * cell + input_gate * ops.tanh(candidate)  # eq. 9
        cell = ops.clip(cell, -CELL_LIMIT, CELL_LIMIT)
        hidden = output_gate * ops.tanh(cell)  # eq. 10
        return hidden, [hidden, cell]


class PeepholeLSTM(keras.layers.Layer):
    """A peephole LSTM over a window [batch, steps, width], or for one step [batch, width]."""

    def __init__(self, units: int, name: str | None = None) -> None:
        super().__init__(name=name)
        forget_bias = keras.initializers.Constant(np.repeat([0.0, 1.0, 0.0, 0.0], units))
        self.projection = keras.layers.Dense(4 * units, bias_initializer=forget_bias, name="projection")
        self.cell = PeepholeCell(units)
        self.rnn = keras.layers.RNN(self.cell, return_sequences=True, return_state=True, name="rnn")

    def build(self, input_shape: Any) -> None:
        self.projection.build(input_shape)
        self.rnn.build((None, None, self.projection.units))

    def call(self, inputs: Tensor, state: Sequence[Tensor] | None = None) -> tuple[Tensor, list[Tensor]]:
        projected = self.projection(inputs)
        if len(inputs.shape) == 2:
            outputs, state = self.cell(projected, state)
        else:
            outputs, *state = self.rnn(projected, initial_state=state)
        return outputs, list(state or ())


def logit_layer(outputs: int) -> keras.layers.Dense:
    """A network's last layer: each output's logit of being active, and then each one's logit of being under way."""
    return keras.layers.Dense(2 * outputs, bias_initializer=keras.initializers.Constant(-2), name="logits")


def short_term_mask(settings: FeatureSettings, directions: int) -> Floats:
    """[features, 1]: 0 for the features that take hours to change. They would only memorise the few labelled days."""
    return np.tile(settings.short_term, directions)[:, None].astype(np.float32)


class InputEmbedding(keras.layers.Layer):
    """Projects each channel's features with the weights of its cue, plus weights of its own that the home teaches.

    `layout` has the channels that the device will have. `directions` is 2 for the BiLSTM, whose features also see the
    future, and are summed over the whole home.
    """

    def __init__(self, layout: Layout, settings: FeatureSettings, width: int, directions: int = 1) -> None:
        super().__init__(name="embedding")
        self._layout, self._whole_home, features = layout, directions == 2, directions * settings.width
        # [cues + 1, features, 1]: which features each cue uses. The extra row is for channels that have no cue.
        self._cue_mask = np.ones((len(CUES) + 1, features, 1), np.float32)
        self._cue_mask[NO_CUE] = 0
        for cue in CUES:
            self._cue_mask[cue_row(cue), KNOWN_FEATURE :: settings.width] = cue in TELLING_AT_REST
        small = keras.initializers.RandomNormal(stddev=0.05)
        self.by_cue = self.add_weight((len(CUES) + 1, features, width), small, name="by_cue")
        # Here the extra row comes first. It is for channels that have no weights of their own.
        rows = int(layout.channel_rows.max()) + 1
        self.by_channel = self.add_weight((rows, features, width), "zeros", trainable=rows > 1, name="by_channel")
        self._channel_mask = (np.arange(rows) > 0)[:, None, None] * short_term_mask(settings, directions)

    def table(self, layout: Layout | None = None) -> Tensor:
        """[channels, features, width]"""
        layout = layout or self._layout
        table = ops.take(self.by_cue * self._cue_mask, layout.cue_rows, axis=0)
        if self.by_channel.shape[0] > 1:
            table += ops.take(self.by_channel * self._channel_mask, layout.channel_rows, axis=0)
        return table * (layout.home_shares if self._whole_home else layout.stream_shares)[:, None, None]

    def by_stream(self, features: Tensor, layout: Layout) -> Tensor:
        """[channels, steps, features] to [streams, steps, width]. On the device, `Streams.pool` does this."""
        embedded, streams = ops.matmul(features, self.table(layout)), ops.shape(layout.homes)[0]
        second = ops.segment_sum(embedded * layout.in_two[:, None, None], layout.second_streams, streams)
        return ops.segment_sum(embedded, layout.streams, streams) + second

    def by_home(self, features: Tensor, layout: Layout, homes: Tensor) -> Tensor:
        """[channels, steps, features] to [homes, steps, width]."""
        return ops.segment_sum(ops.matmul(features, self.table(layout)), ops.take(layout.homes, layout.streams), homes)
