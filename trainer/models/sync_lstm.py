"""The sync-LSTM of the 2021 paper: one stream per area through the same two peephole layers, joined at the end."""

from collections.abc import Sequence
from typing import Any

import keras
from keras import ops

from meanwhile.engine.features.formulas import CONTEXT_FEATURES
from meanwhile.engine.inputs.roles import AREA_KINDS
from meanwhile.engine.networks.sync_lstm import STATES

from ..data.layout import Layout
from .layers import InputEmbedding, PeepholeLSTM, Tensor

WIDTH = 128
JOINED = 192


class SyncLSTM(keras.Model):
    """Gives two logits per activity: that it is active, and that its episode is under way."""

    def __init__(self, layout: Layout, features: int, activities: int, units: int, dropout: float = 0.0) -> None:
        super().__init__()
        self.units = units
        self.embedding = InputEmbedding(layout, features, WIDTH)
        self.kind = keras.layers.Dense(WIDTH, use_bias=False)
        self.moment = keras.layers.Dense(WIDTH)
        self.first, self.second = PeepholeLSTM(units), PeepholeLSTM(units)
        self.dropout = keras.layers.Dropout(dropout)
        self.join = keras.layers.Dense(JOINED, "relu")
        self.out = keras.layers.Dense(2 * activities, bias_initializer=keras.initializers.Constant(-2))
        self.built = True
        self.kind.build((None, len(AREA_KINDS)))
        self.moment.build((None, CONTEXT_FEATURES))
        self.first.build((None, WIDTH))
        self.second.build((None, units))
        self.join.build((None, units + WIDTH))
        self.out.build((None, JOINED))

    def windows(
        self, channels: Tensor, moments: Tensor, layout: Layout, state: Sequence[Tensor], training: bool = False
    ) -> tuple[Tensor, list[Tensor]]:
        """Features [channels, windows * steps, features] and [homes, windows, steps, MOMENT_FEATURES].

        The state is four of [streams * windows, units]. The logits are [homes, windows, steps, 2 activities].
        """
        homes, windows, steps, _ = ops.shape(moments)
        areas = ops.reshape(self.embedding.pool(channels, layout), (-1, windows, steps, WIDTH))
        moments = self.moment(moments)
        streams = self._enter(areas, layout.kinds[:, None, None], ops.take(moments, layout.homes, axis=0))
        hidden, state = self._recur(ops.reshape(streams, (-1, steps, WIDTH)), state)
        hidden = ops.segment_max(ops.reshape(hidden, (-1, windows, steps, self.units)), layout.homes, homes)
        return self._leave(hidden, ops.segment_sum(areas, layout.homes, homes) + moments, training), state

    def step(self, areas: Tensor, kinds: Tensor, moment: Tensor, **state: Tensor) -> dict[str, Tensor]:
        """One step, as the device runs it: any number of areas, on the first axis."""
        moment = self.moment(moment)
        hidden, following = self._recur(self._enter(areas, kinds, moment), [state[name] for name in STATES])
        outputs = {f"next_{name}": value for name, value in zip(STATES, following, strict=True)}
        joined = ops.max(hidden, 0, keepdims=True), ops.sum(areas, 0, keepdims=True) + moment
        return outputs | {"logits": self._leave(*joined, training=False)}

    def tables(self) -> list[Tensor]:
        return [self.embedding.table()]

    def graphs(self) -> dict[str, tuple[Any, dict[str, tuple[int | None, ...]]]]:
        """What the device runs, with the shapes of its inputs."""
        shapes = {"areas": (None, WIDTH), "kinds": (None, len(AREA_KINDS)), "moment": (1, CONTEXT_FEATURES)}
        return {"step": (self.step, {**shapes, **dict.fromkeys(STATES, (None, self.units))})}

    def _enter(self, areas: Tensor, kinds: Tensor, moment: Tensor) -> Tensor:
        return ops.relu(areas + self.kind(kinds) + moment)

    def _recur(self, streams: Tensor, state: Sequence[Tensor]) -> tuple[Tensor, list[Tensor]]:
        hidden, first = self.first(streams, state=list(state[:2]))
        hidden, second = self.second(hidden, state=list(state[2:]))  # eq. 11
        return hidden, first + second

    def _leave(self, hidden: Tensor, home: Tensor, training: bool) -> Tensor:
        """Joins the streams' maximum, which suits any number of areas, with a view of the whole home."""
        joined = ops.concatenate([hidden, ops.relu(home)], -1)
        return self.out(self.join(self.dropout(joined, training=training)))  # eq. 12


class Carried(keras.Model):
    """A sync-LSTM in training, whose state at the end of one batch is its state at the start of the next."""

    def __init__(self, network: SyncLSTM, places: int, windows: int) -> None:
        super().__init__()
        self.network = network
        self.carried = self.add_weight((places, len(STATES), windows, network.units), "zeros", trainable=False)
        self.built = True

    def call(self, inputs: Sequence[Tensor], training: bool = False) -> Tensor:
        """The last input, [homes, windows], is 0 for a window that starts from a blank state."""
        channels, moments, *parts, kept = inputs
        layout, (_, _, windows, units) = Layout(*parts), self.carried.shape
        before = ops.take(self.carried, layout.places, axis=0) * ops.take(kept, layout.homes, axis=0)[:, None, :, None]
        state = [ops.reshape(values, (-1, units)) for values in ops.unstack(before, len(STATES), axis=1)]
        logits, state = self.network.windows(channels, moments, layout, state, training)
        after = ops.stack([ops.reshape(values, (-1, windows, units)) for values in state], axis=1)
        self.carried.assign(ops.scatter_update(ops.convert_to_tensor(self.carried), layout.places[:, None], after))
        return logits
