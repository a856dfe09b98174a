"""The BiLSTM of the 2020 paper: two peephole layers each way, dropout, normalisation and a dense coding layer."""

from collections.abc import Sequence
from functools import partial

import keras
from keras import ops

from meanwhile.converter.step import Shapes, Step
from meanwhile.engine.features.formulas import HOUSEHOLD_FEATURES
from meanwhile.engine.features.settings import FeatureSettings
from meanwhile.engine.features.windows import BIDIRECTIONAL_CONTEXT_FEATURES

from ..data.layout import Layout
from .layers import InputEmbedding, PeepholeLSTM, Tensor, logit_layer

EMBEDDING_WIDTH = 96
MOMENT_FEATURES = BIDIRECTIONAL_CONTEXT_FEATURES + HOUSEHOLD_FEATURES
_CODE_WIDTH = 128


class BiLSTM(keras.Model):
    """Gives two logits per output: that its activity is active, and that its episode is under way.

    The arguments and results of `input_layer` and `output_layers` are named as in model files. There, `moment` is the
    context and household features, and `entered` is the input layer's output.
    """

    def __init__(
        self, layout: Layout, settings: FeatureSettings, outputs: int, units: int, dropout: float = 0.0
    ) -> None:
        super().__init__()
        self.units = units
        self.embedding = InputEmbedding(layout, settings, EMBEDDING_WIDTH, directions=2)
        self.context = keras.layers.Dense(EMBEDDING_WIDTH, name="context")
        self.forward = [PeepholeLSTM(units, "forward_1"), PeepholeLSTM(units, "forward_2")]
        self.backward = [PeepholeLSTM(units, "backward_1"), PeepholeLSTM(units, "backward_2")]
        self.dropout = keras.layers.Dropout(dropout)
        self.norm = keras.layers.RMSNormalization(epsilon=1e-2, name="norm")
        self.code = keras.layers.Dense(_CODE_WIDTH, "relu", name="code")
        self.logits = logit_layer(outputs)
        self.built = True
        self.context.build((None, MOMENT_FEATURES))
        for layer, width in self._lstms():
            layer.build((None, width))
        self.norm.build((None, 2 * units))
        self.code.build((None, 2 * units + EMBEDDING_WIDTH))
        self.logits.build((None, _CODE_WIDTH))

    def call(self, inputs: Sequence[Tensor], training: bool = False) -> Tensor:
        """The inputs of a batch from `Batches.settled`, to logits [homes, windows, steps, 2 * outputs]."""
        _, contexts, *_ = inputs
        return ops.reshape(self.logits(self.codes(inputs, training)), (*ops.shape(contexts)[:3], self.logits.units))

    def codes(self, inputs: Sequence[Tensor], training: bool = False) -> Tensor:
        """The coding layer's output, [homes * windows, steps, code]."""
        channels, contexts, *layout_arrays = inputs
        layout, (homes, _, steps, width) = Layout(*layout_arrays), ops.shape(contexts)
        home = self.embedding.by_home(channels, layout, homes)
        home, contexts = ops.reshape(home, (-1, steps, EMBEDDING_WIDTH)), ops.reshape(contexts, (-1, steps, width))
        hidden = embedded = self.input_layer(home, contexts)["entered"]
        for forward, backward in zip(self.forward, self.backward, strict=True):
            hidden = ops.concatenate([forward(hidden)[0], ops.flip(backward(ops.flip(hidden, 1))[0], 1)], -1)
        return self.output_layers(hidden, embedded, training)["code"]

    def input_layer(self, home: Tensor, moment: Tensor) -> dict[str, Tensor]:
        return {"entered": ops.relu(home + self.context(moment))}

    def output_layers(self, hidden: Tensor, entered: Tensor, training: bool = False) -> dict[str, Tensor]:
        code = self.code(self.dropout(ops.concatenate([self.norm(hidden), entered], -1), training=training))
        return {"code": code, "logits": self.logits(code)}

    def tables(self) -> list[Tensor]:
        return [self.embedding.table()]

    def graphs(self) -> dict[str, tuple[Step, Shapes]]:
        """The graphs that the device runs, with the shapes of their inputs. The device loops over a window's steps."""
        embedded, state = (None, EMBEDDING_WIDTH), (None, self.units)
        graphs: dict[str, tuple[Step, Shapes]] = {
            "enter": (self.input_layer, {"home": embedded, "moment": (None, MOMENT_FEATURES)}),
            "leave": (self.output_layers, {"hidden": (None, 2 * self.units), "entered": embedded}),
        }
        for layer, width in self._lstms():
            graphs[layer.name] = partial(_step, layer), {"values": (None, width), "hidden": state, "cell": state}
        return graphs

    def _lstms(self) -> list[tuple[PeepholeLSTM, int]]:
        """Each recurrent layer, with the width of its input. A layer's name is also that of its graph."""
        return [*zip([*self.forward, *self.backward], [EMBEDDING_WIDTH, 2 * self.units] * 2, strict=True)]


def _step(layer: PeepholeLSTM, values: Tensor, hidden: Tensor, cell: Tensor) -> dict[str, Tensor]:
    _, (next_hidden, next_cell) = layer(values, state=[hidden, cell])
    return {"next_hidden": next_hidden, "next_cell": next_cell}
