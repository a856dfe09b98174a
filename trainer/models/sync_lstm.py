"""The sync-LSTM of the 2021 paper: each stream runs through the same two peephole layers, to outputs of its own."""

from collections.abc import Callable, Sequence

import keras
from keras import ops

from meanwhile.converter.step import Shapes, Step
from meanwhile.engine.features.formulas import CONTEXT_FEATURES, HOUSEHOLD_FEATURES
from meanwhile.engine.features.settings import FeatureSettings
from meanwhile.engine.networks.sync_lstm import STATES

from ..data.layout import Layout
from .layers import InputEmbedding, PeepholeLSTM, Tensor, logit_layer

EMBEDDING_WIDTH = 128
MOMENT_FEATURES = CONTEXT_FEATURES + HOUSEHOLD_FEATURES
_STREAM_WIDTH, _JOINT_WIDTH = 96, 128
_LEAST = -50.0  # the maximum of a home with no stream, which only pads a batch


class _WithHome(keras.layers.Layer):
    """A dense layer on a stream's own values, and on their maximum over the home's streams.

    Unlike a sum, the maximum suits any number of streams.
    """

    def __init__(self, inputs: int, width: int, name: str) -> None:
        super().__init__(name=name)
        self.own, self.home = (
            keras.layers.Dense(width, name="own"),
            keras.layers.Dense(width, use_bias=False, name="home"),
        )
        with keras.name_scope(name):
            self.own.build((None, inputs))
            self.home.build((None, inputs))
        self.built = True

    def apply(self, values: Tensor, pool: Callable[[Tensor], Tensor], spread: Callable[[Tensor], Tensor]) -> Tensor:
        """`pool` goes from streams to homes, and `spread` back."""
        return ops.relu(self.own(values) + spread(self.home(pool(values))))


class SyncLSTM(keras.Model):
    """Gives two logits per output: that its activity is active, and that its episode is under way.

    Each stream has such logits, and the home's are their maximum.
    """

    def __init__(
        self, layout: Layout, settings: FeatureSettings, outputs: int, units: int, dropout: float = 0.0
    ) -> None:
        super().__init__()
        self.units, self._area_kinds = units, layout.area_kinds.shape[1]
        self.embedding = InputEmbedding(layout, settings, EMBEDDING_WIDTH)
        self.area_kind = keras.layers.Dense(EMBEDDING_WIDTH, use_bias=False, name="area_kind")
        self.context = keras.layers.Dense(EMBEDDING_WIDTH, name="context")
        self.entry = _WithHome(EMBEDDING_WIDTH, _STREAM_WIDTH, "entry")
        self.lstm_1, self.lstm_2 = PeepholeLSTM(units, "lstm_1"), PeepholeLSTM(units, "lstm_2")
        self.dropout = keras.layers.Dropout(dropout)
        self.joint = _WithHome(units + _STREAM_WIDTH, _JOINT_WIDTH, "joint")
        self.logits = logit_layer(outputs)
        self.built = True
        self.area_kind.build((None, self._area_kinds))
        self.context.build((None, MOMENT_FEATURES))
        self.lstm_1.build((None, _STREAM_WIDTH))
        self.lstm_2.build((None, units))
        self.logits.build((None, _JOINT_WIDTH))

    def windows(
        self, channels: Tensor, moments: Tensor, layout: Layout, state: Sequence[Tensor], training: bool = False
    ) -> tuple[Tensor, Tensor, list[Tensor]]:
        """The logits [homes or streams, windows, steps, 2 * outputs] of the homes and the streams, and the last state.

        `channels` is [channels, windows * steps, features], and `moments` is [homes, windows, steps, features].
        `state` has an array [streams * windows, units] for each of STATES.
        """
        homes, windows, steps, _ = ops.shape(moments)

        def pool(values: Tensor) -> Tensor:
            return ops.maximum(ops.segment_max(values, layout.homes, homes), _LEAST)

        def spread(values: Tensor) -> Tensor:
            return ops.take(values, layout.homes, axis=0)

        areas = ops.reshape(self.embedding.by_stream(channels, layout), (-1, windows, steps, EMBEDDING_WIDTH))
        own = self._input_layer(areas, layout.area_kinds[:, None, None], spread(self.context(moments)))
        entered = self.entry.apply(own, pool, spread)
        hidden, state = self._recurrent_layers(ops.reshape(entered, (-1, steps, _STREAM_WIDTH)), state)
        joined = ops.concatenate([ops.reshape(hidden, (-1, windows, steps, self.units)), entered], -1)
        logits = self.logits(self.dropout(self.joint.apply(joined, pool, spread), training=training))  # eq. 12
        return pool(logits), logits, state

    def step(self, areas: Tensor, kinds: Tensor, moment: Tensor, **state: Tensor) -> dict[str, Tensor]:
        """One step, as the device runs it. The first axis has any number of streams.

        The arguments are named as the graph's inputs are in model files: `areas` has the people's streams too.
        """

        def pool(values: Tensor) -> Tensor:
            return ops.max(values, 0, keepdims=True)

        def spread(values: Tensor) -> Tensor:
            return values

        entered = self.entry.apply(self._input_layer(areas, kinds, self.context(moment)), pool, spread)
        hidden, next_state = self._recurrent_layers(entered, [state[name] for name in STATES])
        logits = self.logits(self.joint.apply(ops.concatenate([hidden, entered], -1), pool, spread))  # eq. 12
        outputs = {f"next_{name}": value for name, value in zip(STATES, next_state, strict=True)}
        return outputs | {"logits": pool(logits), "stream_logits": logits}

    def tables(self) -> list[Tensor]:
        return [self.embedding.table()]

    def graphs(self) -> dict[str, tuple[Step, Shapes]]:
        """The graph that the device runs, with the shapes of its inputs."""
        shapes = {"areas": (None, EMBEDDING_WIDTH), "kinds": (None, self._area_kinds), "moment": (1, MOMENT_FEATURES)}
        return {"step": (self.step, {**shapes, **dict.fromkeys(STATES, (None, self.units))})}

    def _input_layer(self, areas: Tensor, kinds: Tensor, context: Tensor) -> Tensor:
        return ops.relu(areas + self.area_kind(kinds) + context)

    def _recurrent_layers(self, streams: Tensor, state: Sequence[Tensor]) -> tuple[Tensor, list[Tensor]]:
        hidden_1, cell_1, hidden_2, cell_2 = state
        hidden, state_1 = self.lstm_1(streams, state=[hidden_1, cell_1])
        hidden, state_2 = self.lstm_2(hidden, state=[hidden_2, cell_2])  # eq. 11
        return hidden, state_1 + state_2


class StatefulSyncLSTM(keras.Model):
    """Wraps a sync-LSTM for training, so that each batch starts from the state in which the last one ended.

    With `per_stream`, the streams' logits follow the homes' along the first axis.
    """

    def __init__(self, network: SyncLSTM, slots: int, windows: int, *, per_stream: bool = False) -> None:
        super().__init__()
        self.network, self._per_stream = network, per_stream
        self.state = self.add_weight((slots, len(STATES), windows, network.units), "zeros", trainable=False)
        self.built = True

    def call(self, inputs: Sequence[Tensor], training: bool = False) -> Tensor:
        """`inputs` are those of a batch from `Batches.live`."""
        channels, moments, *layout_arrays, keeps_state = inputs
        layout, (_, _, windows, units) = Layout(*layout_arrays), self.state.shape
        kept = ops.take(keeps_state, layout.homes, axis=0)[:, None, :, None]
        before = ops.take(self.state, layout.state_slots, axis=0) * kept
        state = [ops.reshape(values, (-1, units)) for values in ops.unstack(before, len(STATES), axis=1)]
        logits, stream_logits, state = self.network.windows(channels, moments, layout, state, training)
        after = ops.stack([ops.reshape(values, (-1, windows, units)) for values in state], axis=1)
        self.state.assign(ops.scatter_update(ops.convert_to_tensor(self.state), layout.state_slots[:, None], after))
        return ops.concatenate([logits, stream_logits]) if self._per_stream else logits
