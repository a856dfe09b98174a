"""A glance at one step: dense layers on the features alone, whose logits are averaged with a recurrent network's.

It learns from the home's labels only, on steps drawn one by one, so its errors are not the recurrent network's.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import keras
import numpy as np
from keras import ops

from meanwhile.converter.export import Shapes, Step, widened
from meanwhile.engine.features import KNOWN_FEATURE, FeatureSettings

from .bilstm import BiLSTM
from .layers import Tensor
from .recipe import Recipe
from .sync_lstm import SyncLSTM

_HIDDEN = 96
_HOURS = 24
# An hour's bump reaches this far to either side, as the cosine of an angle on the clock.
_BUMP_EDGE = np.cos(1.5 * 2 * np.pi / _HOURS)


@dataclass
class _GroupLasso(keras.constraints.Constraint):
    """After each update a feature's weights shrink together, so that one which tells little counts for nothing."""

    amount: float

    def __call__(self, weights: Tensor) -> Tensor:
        size = ops.sqrt(ops.mean(ops.square(weights), -1, keepdims=True) + 1e-12)
        return weights * ops.relu(1 - self.amount / size)


class Glance(keras.Model):
    """It takes the same batches as the network that it goes with, and gives the same two logits per activity."""

    def __init__(self, channels: int, features: int, moments: int, activities: int, recipe: Recipe) -> None:
        super().__init__()
        self.width, lasso = recipe.units, _GroupLasso(recipe.lasso)
        small = keras.initializers.RandomNormal(stddev=(2 / (channels * features + self.width)) ** 0.5)
        self.own = self.add_weight((channels, features, self.width), small, constraint=lasso, name="own")
        # As for an input's own term in the recurrent networks. And one that never changes must count for nothing.
        counts = np.array(FeatureSettings().quick, np.float32)
        counts[KNOWN_FEATURE] = 0
        self._counts = np.resize(counts, features)[:, None]
        # The first two features of a moment are the clock's sine and cosine. Where they are dropped there is no bump.
        angles = np.arange(_HOURS) * 2 * np.pi / _HOURS
        self._hours = np.pad([np.sin(angles), np.cos(angles)], [(0, moments - 2), (0, 0)]).astype(np.float32)
        self.moment = keras.layers.Dense(self.width, kernel_initializer=small, kernel_constraint=lasso)
        self.dropout = keras.layers.Dropout(recipe.dropout)
        self.hidden = keras.layers.Dense(_HIDDEN, "relu")
        self.out = keras.layers.Dense(2 * activities, bias_initializer=keras.initializers.Constant(-2))
        self.built = True
        self.moment.build((None, moments + _HOURS))
        self.hidden.build((None, self.width))
        self.out.build((None, _HIDDEN))

    def table(self) -> Tensor:
        """[channels, features, width]"""
        return self.own * self._counts

    def call(self, inputs: Sequence[Tensor], training: bool = False) -> Tensor:
        """Features [channels, windows * steps, features] and [1, windows, steps, moment features]."""
        channels, moments, *_ = inputs
        home = ops.einsum("csf,cfw->sw", channels, self.table())
        logits = self.step(home, ops.reshape(moments, (-1, moments.shape[-1])), training)
        return ops.reshape(logits, (*ops.shape(moments)[:3], self.out.units))

    def step(self, home: Tensor, moment: Tensor, training: bool = False) -> Tensor:
        """[steps, width] and [steps, moment features] to logits."""
        scale = np.float32(1 / (1 - _BUMP_EDGE))
        bumps = ops.relu(ops.matmul(moment, self._hours) * scale + (1 - scale))
        seen = ops.relu(home + self.moment(ops.concatenate([moment, bumps], -1)))
        return self.out(self.hidden(self.dropout(seen, training=training)))


class Glanced:
    """A network and its glance as one, so that the device runs them as it runs any other."""

    def __init__(self, network: SyncLSTM | BiLSTM, glance: Glance) -> None:
        self._network, self._glance, self.units = network, glance, network.units

    def tables(self) -> list[Tensor]:
        return [*self._network.tables(), self._glance.table()]

    def graphs(self) -> dict[str, tuple[Step, Shapes]]:
        """In the BiLSTM's graphs, the glance's logits travel from `enter` to `leave` behind what was entered."""
        width, logits = self._glance.width, self._glance.out.units
        changes: dict[str, tuple[Step, str, int]] = {
            "step": (self._step, "areas", width),
            "enter": (self._enter, "home", width),
            "forward_1": (self._scan, "values", logits),
            "backward_1": (self._scan, "values", logits),
            "leave": (self._leave, "entered", logits),
        }
        graphs: dict[str, tuple[Step, Shapes]] = dict(self._network.graphs())
        for graph in graphs.keys() & changes.keys():
            (step, shapes), (both, name, more) = graphs[graph], changes[graph]
            wider = {**shapes, name: widened(shapes[name], more)}
            graphs[graph] = partial(_parted, both, step, name, shapes[name][1]), wider
        return graphs

    def _step(self, outputs: Mapping[str, Tensor], areas: Tensor, moment: Tensor, **_: Tensor) -> dict[str, Tensor]:
        return self._leave(outputs, self._glance.step(ops.sum(areas, 0, keepdims=True), moment))

    def _enter(self, outputs: Mapping[str, Tensor], home: Tensor, moment: Tensor) -> dict[str, Tensor]:
        return {"entered": ops.concatenate([outputs["entered"], self._glance.step(home, moment)], 1)}

    def _scan(self, outputs: Mapping[str, Tensor], **_: Tensor) -> dict[str, Tensor]:
        return dict(outputs)

    def _leave(self, outputs: Mapping[str, Tensor], entered: Tensor, **_: Tensor) -> dict[str, Tensor]:
        return {**outputs, "logits": (outputs["logits"] + entered) * 0.5}


def _parted(both: Step, step: Step, name: str, own: int | None, **inputs: Tensor) -> Mapping[str, Tensor]:
    """The network's `step` gets its own columns of the input `name`, and `both` its outputs and the other columns."""
    first, rest = ops.split(inputs[name], [own], 1)
    return both(step(**inputs | {name: first}), **inputs | {name: rest})
