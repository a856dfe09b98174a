"""The papers' rivals. Each takes the product's features, embedding, batches and optimiser, and differs in one part."""

import keras
import numpy as np
from keras import ops

from meanwhile.engine.core.arrays import sigmoid
from meanwhile.engine.features.formulas import CONTEXT_FEATURES
from meanwhile.trainer.data.layout import Layout
from meanwhile.trainer.models.bilstm import WIDTH
from meanwhile.trainer.models.layers import InputEmbedding, PeepholeLSTM


class OneStream(keras.Model):
    """The whole home as one stream, through two layers of a `kind`: cnn, lstm or bilstm."""

    def __init__(self, kind, layout, features, activities, recipe, moment_features=CONTEXT_FEATURES):
        super().__init__()
        self.kind = kind
        self.embedding = InputEmbedding(layout, features, WIDTH)
        self.moment = keras.layers.Dense(WIDTH)
        self.convolutions = [
            keras.layers.Conv1D(recipe.units, 4, padding="causal", dilation_rate=rate, activation="relu")
            for rate in ((1, 4) if kind == "cnn" else ())
        ]
        self.forward = [PeepholeLSTM(recipe.units) for _ in range(2 * (kind != "cnn"))]
        self.backward = [PeepholeLSTM(recipe.units) for _ in range(2 * (kind == "bilstm"))]
        self.dropout = keras.layers.Dropout(recipe.dropout)
        self.code = keras.layers.Dense(192, "relu")
        self.out = keras.layers.Dense(2 * activities, bias_initializer=keras.initializers.Constant(-2))
        self.built = True  # the layers are built by this first call
        self((np.zeros((len(layout.cues), 2, features), "f"), np.zeros((1, 1, 2, moment_features), "f"), *layout))

    def call(self, inputs, training=False):
        return self.out(self.codes(inputs, training))[None]

    def codes(self, inputs, training=False):
        channels, moments, layout = inputs[0], inputs[1][0], Layout(*inputs[2:8])
        home = ops.reshape(ops.sum(self.embedding.pool(channels, layout), 0), (-1, ops.shape(moments)[1], WIDTH))
        hidden = entered = ops.relu(home + self.moment(moments))
        for convolution in self.convolutions:
            hidden = convolution(hidden)
        for depth, forward in enumerate(self.forward):
            ways = [forward(hidden)[0]]
            if self.backward:
                ways.append(ops.flip(self.backward[depth](ops.flip(hidden, 1))[0], 1))
            hidden = ops.concatenate(ways, -1)
        return self.code(self.dropout(ops.concatenate([hidden, entered], -1), training=training))


class HiddenMarkov:
    """Two states per activity, and independent Gaussian emissions, fitted by counting.

    The features are far from independent, so their evidence is tempered by what suits the taught steps best.
    """

    _TEMPERS = (0.003, 0.01, 0.03, 0.1)
    _VARIANCE_FLOOR = 0.02

    def __init__(self, features, lessons, steps):
        """`features` is [steps, features], for the lessons' taught `steps`."""
        active, weights = lessons.targets[steps, 0], lessons.weights[steps, None]
        self._gaussians = []
        for share in ((1 - active) * weights, active * weights):
            totals = share.sum(0)[:, None] + 1e-6
            mean = share.T @ features / totals
            self._gaussians.append((mean, share.T @ features**2 / totals - mean**2 + self._VARIANCE_FLOOR))
        starts = np.diff(active > 0.5, axis=0).sum(0) / 2 + 1
        self._switch = [starts / (share.sum(0) + 2 * starts) for share in (1 - active, active)]

        def fit(temper):
            self._temper = temper
            shown = (self.logits(features) > 0) * weights
            return np.mean((shown * active).sum(0) / (shown + active * weights).sum(0).clip(1))

        self._temper = max(self._TEMPERS, key=fit)

    def logits(self, features):
        """Forward and backward: the log odds of being active, [steps, activities]."""
        idle, active = (
            features @ (mean / variance).T
            - (features**2 @ (1 / variance).T + (mean**2 / variance + np.log(variance)).sum(1)) / 2
            for mean, variance in self._gaussians
        )
        evidence = self._temper * (active - idle)
        start, stop = self._switch
        before, after = np.zeros((2, *evidence.shape))
        before[0] = np.log(start / stop)
        for step in range(1, len(evidence)):
            was = sigmoid(before[step - 1] + evidence[step - 1])
            expected = was * (1 - stop) + (1 - was) * start
            before[step] = np.log(expected / (1 - expected))
            then = sigmoid(after[-step] + evidence[-step])
            after[-step - 1] = np.log(
                (then * (1 - stop) + (1 - then) * stop) / (then * start + (1 - then) * (1 - start))
            )
        return before + evidence + after
