"""A glance at one step: dense layers on the features alone, whose logits are averaged with a recurrent network's.

It learns from the home's labels only, on steps drawn one by one, so its errors are not the recurrent network's.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import keras
import numpy as np
from keras import ops

from meanwhile.converter.export import Shapes, Step, widened
from meanwhile.engine.features.formulas import KNOWN_FEATURE
from meanwhile.engine.features.settings import FeatureSettings

from ..data.hparams import Hyperparameters
from . import bilstm, sync_lstm
from .bilstm import BiLSTM
from .layers import Tensor, quick_features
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
    """Its batches have the form of its recurrent network's, and it gives the same two logits per activity."""

    def __init__(self, channels: int, features: int, moments: int, activities: int, recipe: Hyperparameters) -> None:
        super().__init__()
        self.width, lasso = recipe.units, _GroupLasso(recipe.lasso)
        small = keras.initializers.RandomNormal(stddev=(2 / (channels * features + self.width)) ** 0.5)
        self.own = self.add_weight((channels, features, self.width), small, constraint=lasso, name="own")
        self._counts = quick_features(features)
        self._counts[KNOWN_FEATURE :: FeatureSettings().width] = 0  # an input that never changes counts for nothing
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


class _Glanced[Network: (SyncLSTM, BiLSTM)]:
    """A network and its glance as one, so that the device runs them as it runs any other."""

    def __init__(self, network: Network, glance: Glance) -> None:
        self._network: Network = network
        self._glance, self.units = glance, network.units

    def tables(self) -> list[Tensor]:
        return [*self._network.tables(), self._glance.table()]


class GlancedLive(_Glanced[SyncLSTM]):
    def graphs(self) -> dict[str, tuple[Step, Shapes]]:
        _, shapes = self._network.graphs()["step"]
        return {"step": (self._step, {**shapes, "areas": widened(shapes["areas"], self._glance.width)})}

    def _step(self, areas: Tensor, moment: Tensor, **others: Tensor) -> dict[str, Tensor]:
        own, seen = ops.split(areas, [sync_lstm.WIDTH], 1)
        glanced = self._glance.step(ops.sum(seen, 0, keepdims=True), moment)
        return _averaged(self._network.step(own, moment=moment, **others), glanced)


class GlancedSettled(_Glanced[BiLSTM]):
    def graphs(self) -> dict[str, tuple[Step, Shapes]]:
        graphs = self._network.graphs()
        (_, entering), (_, leaving) = graphs["enter"], graphs["leave"]
        return {
            **graphs,
            "enter": (self._enter, {**entering, "home": widened(entering["home"], self._glance.width)}),
            "leave": (self._leave, {**leaving, "glanced": (None, self._glance.out.units)}),
        }

    def _enter(self, home: Tensor, moment: Tensor) -> dict[str, Tensor]:
        own, seen = ops.split(home, [bilstm.WIDTH], 1)
        return {**self._network.enter(own, moment), "glanced": self._glance.step(seen, moment)}

    def _leave(self, hidden: Tensor, entered: Tensor, glanced: Tensor) -> dict[str, Tensor]:
        return _averaged(self._network.leave(hidden, entered), glanced)


def _averaged(outputs: Mapping[str, Tensor], glanced: Tensor) -> dict[str, Tensor]:
    return {**outputs, "logits": (outputs["logits"] + glanced) * 0.5}
