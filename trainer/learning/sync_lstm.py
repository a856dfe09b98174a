"""The sync-LSTM of the 2021 paper: one stream per area through the same two peephole layers, joined at the end."""

from collections.abc import Sequence
from typing import Any

import keras
from keras import ops

from meanwhile.engine.features import MOMENT_FEATURES
from meanwhile.engine.live import STATES
from meanwhile.engine.roles import AREA_KINDS
from meanwhile.engine.streams import Streams

from .layers import InputEmbedding, PeepholeLSTM, Tensor

WIDTH = 128
JOINED = 192


class SyncLSTM(keras.Model):
    """Gives two logits per activity: that it is active, and that its episode is under way."""

    def __init__(self, streams: Streams, features: int, activities: int, units: int, dropout: float = 0.0) -> None:
        super().__init__()
        self.streams, self.units = streams, units
        self.embedding = InputEmbedding(streams, features, WIDTH)
        self.kind = keras.layers.Dense(WIDTH, use_bias=False)
        self.moment = keras.layers.Dense(WIDTH)
        self.first, self.second = PeepholeLSTM(units), PeepholeLSTM(units)
        self.dropout = keras.layers.Dropout(dropout)
        self.join = keras.layers.Dense(JOINED, "relu")
        self.out = keras.layers.Dense(2 * activities, bias_initializer=keras.initializers.Constant(-2))
        self.built = True
        self.kind.build((None, len(AREA_KINDS)))
        self.moment.build((None, MOMENT_FEATURES))
        self.first.build((None, WIDTH))
        self.second.build((None, units))
        self.join.build((None, units + WIDTH))
        self.out.build((None, JOINED))

    def call(
        self, channels: Tensor, moments: Tensor, state: Sequence[Tensor], training: bool = False
    ) -> tuple[Tensor, list[Tensor]]:
        """Windows, as features [features, windows * steps, channels] and [windows, steps, MOMENT_FEATURES].

        The state is four of [areas * windows, units]. The logits are [windows, steps, 2 activities].
        """
        steps = ops.shape(moments)[1]
        areas = ops.reshape(self.embedding(channels), (len(self.streams.areas), -1, steps, WIDTH))
        streams, home = self._enter(areas, self.streams.kinds[:, None, None], moments[None])
        hidden, state = self._recur(ops.reshape(streams, (-1, steps, WIDTH)), state)
        hidden = ops.reshape(hidden, (len(self.streams.areas), -1, steps, self.units))
        return self._leave(hidden, home, training)[0], state

    def step(self, areas: Tensor, kinds: Tensor, moment: Tensor, **state: Tensor) -> dict[str, Tensor]:
        """One step, as the device runs it: any number of areas, on the first axis."""
        streams, home = self._enter(areas, kinds, moment)
        hidden, following = self._recur(streams, [state[name] for name in STATES])
        outputs = {f"next_{name}": value for name, value in zip(STATES, following, strict=True)}
        return outputs | {"logits": self._leave(hidden, home, training=False)}

    def graphs(self) -> dict[str, tuple[Any, dict[str, tuple[int | None, ...]]]]:
        """What the device runs, with the shapes of its inputs."""
        shapes = {"areas": (None, WIDTH), "kinds": (None, len(AREA_KINDS)), "moment": (1, MOMENT_FEATURES)}
        return {"step": (self.step, {**shapes, **dict.fromkeys(STATES, (None, self.units))})}

    def _enter(self, areas: Tensor, kinds: Tensor, moment: Tensor) -> tuple[Tensor, Tensor]:
        """Each stream's input, and a view of the whole home that goes straight to the join."""
        moment = self.moment(moment)
        return ops.relu(areas + self.kind(kinds) + moment), ops.relu(ops.sum(areas, 0, keepdims=True) + moment)

    def _recur(self, streams: Tensor, state: Sequence[Tensor]) -> tuple[Tensor, list[Tensor]]:
        hidden, first = self.first(streams, state=list(state[:2]))
        hidden, second = self.second(hidden, state=list(state[2:]))  # eq. 11
        return hidden, first + second

    def _leave(self, hidden: Tensor, home: Tensor, training: bool) -> Tensor:
        joined = ops.concatenate([ops.max(hidden, 0, keepdims=True), home], -1)  # a max suits any number of areas
        return self.out(self.join(self.dropout(joined, training=training)))  # eq. 12


class Carried(keras.Model):
    """A sync-LSTM in training, whose state at the end of one batch is its state at the start of the next."""

    def __init__(self, network: SyncLSTM, windows: int) -> None:
        super().__init__()
        self.network = network
        shape = len(network.streams.areas) * windows, network.units
        self.carried = [self.add_weight(shape, "zeros", trainable=False, name=name) for name in STATES]
        self.built = True

    def call(self, inputs: Sequence[Tensor], training: bool = False) -> Tensor:
        state = [ops.convert_to_tensor(values) for values in self.carried]
        logits, state = self.network(*inputs, state=state, training=training)
        for carried, values in zip(self.carried, state, strict=True):
            carried.assign(values)
        return logits
