"""The layers that the networks are built of. Keras operations only, so that any backend can train them."""

from collections.abc import Sequence
from typing import Any

import keras
import numpy as np
from keras import ops

from meanwhile.engine.roles import ROLES
from meanwhile.engine.streams import Streams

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


class InputEmbedding(keras.layers.Layer):
    """Each channel's features enter through weights for its role, plus a term of its own."""

    def __init__(self, streams: Streams, features: int, width: int) -> None:
        super().__init__()
        self._roles = np.array([ROLES.index(source.role) for source in streams.channel_inputs])
        self._members = streams.members
        small = keras.initializers.RandomNormal(stddev=0.05)
        self.by_role = self.add_weight((len(ROLES), features, width), small, name="by_role")
        self.own = self.add_weight((len(self._roles), features, width), small, name="own")

    def table(self) -> Tensor:
        """[channels, features, width]"""
        return ops.take(self.by_role, self._roles, axis=0) + self.own

    def call(self, features: Tensor) -> Tensor:
        """[features, steps, channels] to [areas, steps, width]; on the device, `Streams.pool` does this."""
        embedded = ops.matmul(ops.transpose(features, (2, 1, 0)), self.table())
        return ops.tensordot(self._members, embedded, 1)

    def whole_home(self, features: Tensor) -> Tensor:
        """[features, steps, channels] to [steps, width]"""
        return ops.tensordot(features, self.table(), [[2, 0], [0, 1]])
