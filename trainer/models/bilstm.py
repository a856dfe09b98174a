"""The BiLSTM of the 2020 paper: two peephole layers each way, dropout, normalisation and a dense coding layer."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import keras
from keras import ops

from meanwhile.engine.features.windows import BIDIRECTIONAL_CONTEXT_FEATURES

from ..data.layout import Layout
from .layers import InputEmbedding, PeepholeLSTM, Tensor

WIDTH = 96
CODE = 128


class BiLSTM(keras.Model):
    """Gives two logits per activity: that it is active, and that its episode is under way."""

    def __init__(self, layout: Layout, features: int, activities: int, units: int, dropout: float = 0.0) -> None:
        super().__init__()
        self.units = units
        self.embedding = InputEmbedding(layout, 2 * features, WIDTH)
        self.moment = keras.layers.Dense(WIDTH)
        self.forward = [PeepholeLSTM(units), PeepholeLSTM(units)]
        self.backward = [PeepholeLSTM(units), PeepholeLSTM(units)]
        self.dropout = keras.layers.Dropout(dropout)
        self.normalise = keras.layers.RMSNormalization(epsilon=1e-2)
        self.code = keras.layers.Dense(CODE, "relu")
        self.out = keras.layers.Dense(2 * activities, bias_initializer=keras.initializers.Constant(-2))
        self.built = True
        self.moment.build((None, BIDIRECTIONAL_CONTEXT_FEATURES))
        for layer, width in zip([*self.forward, *self.backward], [WIDTH, 2 * units] * 2, strict=True):
            layer.build((None, width))
        self.normalise.build((None, 2 * units))
        self.code.build((None, 2 * units + WIDTH))
        self.out.build((None, CODE))

    def call(self, inputs: Sequence[Tensor], training: bool = False) -> Tensor:
        """Features [channels, windows * steps, features] and [homes, windows, steps, moment features], and a layout."""
        logits = self.out(self.codes(inputs, training))
        return ops.reshape(logits, (*ops.shape(inputs[1])[:3], self.out.units))

    def codes(self, inputs: Sequence[Tensor], training: bool = False) -> Tensor:
        """[homes * windows, steps, CODE]"""
        channels, moments, *parts = inputs
        layout, (homes, _, steps, width) = Layout(*parts), ops.shape(moments)
        home = ops.segment_sum(self.embedding.pool(channels, layout), layout.homes, homes)
        entered = self.enter(ops.reshape(home, (-1, steps, WIDTH)), ops.reshape(moments, (-1, steps, width)))["entered"]
        hidden = entered
        for forward, backward in zip(self.forward, self.backward, strict=True):
            hidden = ops.concatenate([forward(hidden)[0], ops.flip(backward(ops.flip(hidden, 1))[0], 1)], -1)
        return self.leave(hidden, entered, training)["code"]

    def enter(self, home: Tensor, moment: Tensor) -> dict[str, Tensor]:
        return {"entered": ops.relu(home + self.moment(moment))}

    def leave(self, hidden: Tensor, entered: Tensor, training: bool = False) -> dict[str, Tensor]:
        code = self.code(self.dropout(ops.concatenate([self.normalise(hidden), entered], -1), training=training))
        return {"code": code, "logits": self.out(code)}

    def tables(self) -> list[Tensor]:
        return [self.embedding.table()]

    def graphs(self) -> dict[str, tuple[Any, dict[str, tuple[int | None, ...]]]]:
        """Each part as the device runs it, with the shapes of its inputs. The device loops over a window's steps."""
        state = {"hidden": (None, self.units), "cell": (None, self.units)}
        both = (None, 2 * self.units)
        graphs: dict[str, Any] = {
            "enter": (self.enter, {"home": (None, WIDTH), "moment": (None, BIDIRECTIONAL_CONTEXT_FEATURES)}),
            "leave": (self.leave, {"hidden": both, "entered": (None, WIDTH)}),
        }
        for way, layers in {"forward": self.forward, "backward": self.backward}.items():
            for depth, (layer, shape) in enumerate(zip(layers, [(None, WIDTH), both], strict=True), 1):
                graphs[f"{way}_{depth}"] = partial(_step, layer), {"values": shape, **state}
        return graphs


def _step(layer: PeepholeLSTM, values: Tensor, hidden: Tensor, cell: Tensor) -> dict[str, Tensor]:
    return dict(zip(("next_hidden", "next_cell"), layer(values, state=[hidden, cell])[1], strict=True))
