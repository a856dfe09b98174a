"""The layers that the networks are built of. Keras operations only, so that any backend can train them."""

from collections.abc import Sequence
from typing import Any

import keras
import numpy as np
from keras import ops

from meanwhile.engine.core.arrays import Floats
from meanwhile.engine.features.formulas import KNOWN_FEATURE
from meanwhile.engine.features.settings import FeatureSettings
from meanwhile.engine.inputs.cues import CUES, TELLING_AT_REST

from ..data.layout import NO_CUE, Layout

Tensor = Any

# State is carried for months on the device, and an open forget gate would let it grow without bound.
CELL_LIMIT = 8.0


class PeepholeCell(keras.layers.Layer):
    """One step of the peephole LSTM: eq. 6-10 of the 2021 paper, and eq. 1-5 of the 2020 paper.

    It takes w_x x + b ready-made, [batch, 4 units], so that a whole window's can be one product.
    """

    def __init__(self, units: int) -> None:
        super().__init__()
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
    """A layer of peephole cells, over a window [batch, steps, width] or for one step [batch, width]."""

    def __init__(self, units: int) -> None:
        super().__init__()
        remembering = keras.initializers.Constant(np.repeat([0.0, 1.0, 0.0, 0.0], units))
        self.project = keras.layers.Dense(4 * units, bias_initializer=remembering)
        self.scan = keras.layers.RNN(PeepholeCell(units), return_sequences=True, return_state=True)

    def build(self, input_shape: Any) -> None:
        self.project.build(input_shape)
        self.scan.build((None, None, self.project.units))

    def call(self, inputs: Tensor, state: Sequence[Tensor] | None = None) -> tuple[Tensor, list[Tensor]]:
        projected = self.project(inputs)
        if len(inputs.shape) == 2:
            outputs, state = self.scan.cell(projected, state)
        else:
            outputs, *state = self.scan(projected, initial_state=state)
        return outputs, list(state or ())


def quick_features(features: int) -> Floats:
    """[features, 1]: 0 for those that take hours to change, which would only tell a few labelled days apart."""
    return np.resize(FeatureSettings().short_term, (features, 1)).astype(np.float32)


class InputEmbedding(keras.layers.Layer):
    """Each channel's features enter through weights for its cue, plus a term of its own from the home's labels.

    `layout` is the channels that the device will have.
    """

    def __init__(self, layout: Layout, features: int, width: int) -> None:
        super().__init__()
        self._layout = layout
        # For each cue and feature, whether it counts. The last row is for channels that have no cue.
        self._counts = np.ones((len(CUES) + 1, features, 1), np.float32)
        self._counts[NO_CUE] = 0
        for number, cue in enumerate(CUES):
            self._counts[number, KNOWN_FEATURE :: FeatureSettings().width] = cue in TELLING_AT_REST
        small = keras.initializers.RandomNormal(stddev=0.05)
        self.by_cue = self.add_weight((len(self._counts), features, width), small, name="by_cue")
        # Likewise, the first row is for channels that have no term of their own.
        owns = int(layout.owns.max())
        self.own = self.add_weight((owns + 1, features, width), "zeros", trainable=owns > 0, name="own")
        self._own_counts = (np.arange(owns + 1) > 0)[:, None, None] * quick_features(features)

    def table(self, layout: Layout | None = None) -> Tensor:
        """[channels, features, width]"""
        layout = layout or self._layout
        table = ops.take(self.by_cue * self._counts, layout.cues, axis=0)
        if self.own.shape[0] == 1:
            return table
        return table + ops.take(self.own * self._own_counts, layout.owns, axis=0)

    def pool(self, features: Tensor, layout: Layout) -> Tensor:
        """[channels, steps, features] to [streams, steps, width]; on the device, `Streams.pool` does this."""
        return ops.segment_sum(ops.matmul(features, self.table(layout)), layout.streams, ops.shape(layout.homes)[0])
