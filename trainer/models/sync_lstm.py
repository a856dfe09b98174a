"""The sync-LSTM of the 2021 paper: one stream per area through the same two peephole layers, joined at the end."""

from collections.abc import Sequence

import keras
from keras import ops

from meanwhile.converter.export import Shapes, Step
from meanwhile.engine.features.formulas import CONTEXT_FEATURES
from meanwhile.engine.features.settings import FeatureSettings
from meanwhile.engine.networks.sync_lstm import STATES

from ..data.layout import Layout
from .layers import InputEmbedding, PeepholeLSTM, Tensor, logit_layer

EMBEDDING_WIDTH = 128
_JOINT_WIDTH = 192


class SyncLSTM(keras.Model):
    """Gives two logits per output: that its activity is active, and that its episode is under way."""

    def __init__(
        self, layout: Layout, settings: FeatureSettings, outputs: int, units: int, dropout: float = 0.0
    ) -> None:
        super().__init__()
        self.units, self._area_kinds = units, layout.area_kinds.shape[1]
        self.embedding = InputEmbedding(layout, settings, EMBEDDING_WIDTH)
        self.area_kind = keras.layers.Dense(EMBEDDING_WIDTH, use_bias=False, name="area_kind")
        self.context = keras.layers.Dense(EMBEDDING_WIDTH, name="context")
        self.lstm_1, self.lstm_2 = PeepholeLSTM(units, "lstm_1"), PeepholeLSTM(units, "lstm_2")
        self.dropout = keras.layers.Dropout(dropout)
        self.joint = keras.layers.Dense(_JOINT_WIDTH, "relu", name="joint")
        self.logits = logit_layer(outputs)
        self.built = True
        self.area_kind.build((None, self._area_kinds))
        self.context.build((None, CONTEXT_FEATURES))
        self.lstm_1.build((None, EMBEDDING_WIDTH))
        self.lstm_2.build((None, units))
        self.joint.build((None, units + EMBEDDING_WIDTH))
        self.logits.build((None, _JOINT_WIDTH))

    def windows(
        self, channels: Tensor, contexts: Tensor, layout: Layout, state: Sequence[Tensor], training: bool = False
    ) -> tuple[Tensor, list[Tensor]]:
        """The logits [homes, windows, steps, 2 * outputs] of whole windows, and the state after them.

        `channels` is [channels, windows * steps, features], and `contexts` is [homes, windows, steps, features].
        `state` has an array [streams * windows, units] for each of STATES.
        """
        homes, windows, steps, _ = ops.shape(contexts)
        areas = ops.reshape(self.embedding.pool(channels, layout), (-1, windows, steps, EMBEDDING_WIDTH))
        contexts = self.context(contexts)
        streams = self._input_layer(areas, layout.area_kinds[:, None, None], ops.take(contexts, layout.homes, axis=0))
        hidden, state = self._recurrent_layers(ops.reshape(streams, (-1, steps, EMBEDDING_WIDTH)), state)
        hidden = ops.segment_max(ops.reshape(hidden, (-1, windows, steps, self.units)), layout.homes, homes)
        return self._output_layers(hidden, ops.segment_sum(areas, layout.homes, homes) + contexts, training), state

    def step(self, areas: Tensor, kinds: Tensor, moment: Tensor, **state: Tensor) -> dict[str, Tensor]:
        """One step, as the device runs it. The first axis has any number of areas.

        The arguments are named as the graph's inputs are in model files, where `moment` is the context features.
        """
        context = self.context(moment)
        streams = self._input_layer(areas, kinds, context)
        hidden, next_state = self._recurrent_layers(streams, [state[name] for name in STATES])
        outputs = {f"next_{name}": value for name, value in zip(STATES, next_state, strict=True)}
        pooled, home = ops.max(hidden, 0, keepdims=True), ops.sum(areas, 0, keepdims=True) + context
        return outputs | {"logits": self._output_layers(pooled, home, training=False)}

    def tables(self) -> list[Tensor]:
        return [self.embedding.table()]

    def graphs(self) -> dict[str, tuple[Step, Shapes]]:
        """The graph that the device runs, with the shapes of its inputs."""
        shapes = {"areas": (None, EMBEDDING_WIDTH), "kinds": (None, self._area_kinds), "moment": (1, CONTEXT_FEATURES)}
        return {"step": (self.step, {**shapes, **dict.fromkeys(STATES, (None, self.units))})}

    def _input_layer(self, areas: Tensor, kinds: Tensor, context: Tensor) -> Tensor:
        return ops.relu(areas + self.area_kind(kinds) + context)

    def _recurrent_layers(self, streams: Tensor, state: Sequence[Tensor]) -> tuple[Tensor, list[Tensor]]:
        hidden_1, cell_1, hidden_2, cell_2 = state
        hidden, state_1 = self.lstm_1(streams, state=[hidden_1, cell_1])
        hidden, state_2 = self.lstm_2(hidden, state=[hidden_2, cell_2])  # eq. 11
        return hidden, state_1 + state_2

    def _output_layers(self, pooled: Tensor, home: Tensor, training: bool) -> Tensor:
        """`pooled` is the maximum over the streams, which suits any number of areas. `home` is a skip connection."""
        joined = ops.concatenate([pooled, ops.relu(home)], -1)
        return self.logits(self.joint(self.dropout(joined, training=training)))  # eq. 12


class StatefulSyncLSTM(keras.Model):
    """Wraps a sync-LSTM for training, so that each batch starts from the state in which the last one ended."""

    def __init__(self, network: SyncLSTM, slots: int, windows: int) -> None:
        super().__init__()
        self.network = network
        self.state = self.add_weight((slots, len(STATES), windows, network.units), "zeros", trainable=False)
        self.built = True

    def call(self, inputs: Sequence[Tensor], training: bool = False) -> Tensor:
        """`inputs` are those of a batch from `Batches.live`."""
        channels, contexts, *layout_arrays, keeps_state = inputs
        layout, (_, _, windows, units) = Layout(*layout_arrays), self.state.shape
        kept = ops.take(keeps_state, layout.homes, axis=0)[:, None, :, None]
        before = ops.take(self.state, layout.state_slots, axis=0) * kept
        state = [ops.reshape(values, (-1, units)) for values in ops.unstack(before, len(STATES), axis=1)]
        logits, state = self.network.windows(channels, contexts, layout, state, training)
        after = ops.stack([ops.reshape(values, (-1, windows, units)) for values in state], axis=1)
        self.state.assign(ops.scatter_update(ops.convert_to_tensor(self.state), layout.state_slots[:, None], after))
        return logits
