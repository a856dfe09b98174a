"""The papers' rival models. Each shares the product's features, batches and optimiser, and differs in one part."""

import keras
import numpy as np
from keras import ops

from meanwhile.engine.core.arrays import sigmoid
from meanwhile.engine.features.formulas import CONTEXT_FEATURES, HOUSEHOLD_FEATURES
from meanwhile.engine.features.windows import BIDIRECTIONAL_CONTEXT_FEATURES
from meanwhile.trainer.data.layout import Layout
from meanwhile.trainer.models.bilstm import EMBEDDING_WIDTH
from meanwhile.trainer.models.layers import InputEmbedding, PeepholeLSTM, logit_layer


class SingleStream(keras.Model):
    """The whole home as one stream, through two layers of a `kind`: cnn, lstm or bilstm.

    `directions` is 2 if the features also see the future.
    """

    def __init__(self, kind, layout, settings, outputs, hparams, directions=1):
        super().__init__()
        self.embedding = InputEmbedding(layout, settings, EMBEDDING_WIDTH, directions)
        self.context = keras.layers.Dense(EMBEDDING_WIDTH)
        self.convolutions = [
            keras.layers.Conv1D(hparams.units, 4, padding="causal", dilation_rate=rate, activation="relu")
            for rate in ((1, 4) if kind == "cnn" else ())
        ]
        self.forward = [PeepholeLSTM(hparams.units) for _ in range(2 * (kind != "cnn"))]
        self.backward = [PeepholeLSTM(hparams.units) for _ in range(2 * (kind == "bilstm"))]
        self.dropout = keras.layers.Dropout(hparams.dropout)
        self.code = keras.layers.Dense(192, "relu")
        self.logits = logit_layer(outputs)
        self.built = True
        # A first call builds the layers.
        channels = np.zeros((len(layout.streams), 2, directions * settings.width), "f")
        width = HOUSEHOLD_FEATURES + (CONTEXT_FEATURES if directions == 1 else BIDIRECTIONAL_CONTEXT_FEATURES)
        contexts = np.zeros((1, 1, 2, width), "f")
        self((channels, contexts, *layout))

    def call(self, inputs, training=False):
        return self.logits(self.codes(inputs, training))[None]

    def codes(self, inputs, training=False):
        """The inputs of either kind of batch, of one home, to [windows, steps, code]."""
        channels, contexts, *rest = inputs
        layout, steps = Layout(*rest[: len(Layout._fields)]), ops.shape(contexts)[2]
        home = ops.reshape(self.embedding.by_home(channels, layout, 1), (-1, steps, EMBEDDING_WIDTH))
        hidden = embedded = ops.relu(home + self.context(contexts[0]))
        for convolution in self.convolutions:
            hidden = convolution(hidden)
        for depth, forward in enumerate(self.forward):
            directions = [forward(hidden)[0]]
            if self.backward:
                directions.append(ops.flip(self.backward[depth](ops.flip(hidden, 1))[0], 1))
            hidden = ops.concatenate(directions, -1)
        return self.code(self.dropout(ops.concatenate([hidden, embedded], -1), training=training))


class HiddenMarkov:
    """Two states per activity, with independent Gaussian emissions, fitted by counting.

    The features are far from independent, so the log-likelihoods are scaled by the factor that best fits the labels.
    """

    _SCALES = (0.003, 0.01, 0.03, 0.1)
    _VARIANCE_FLOOR = 0.02

    def __init__(self, features, dataset, steps):
        """`features` is [steps, features], for the dataset's labelled `steps`."""
        active, weights = dataset.targets[steps, 0], dataset.weights[steps, None]
        self._gaussians = []
        for share in ((1 - active) * weights, active * weights):
            totals = share.sum(0)[:, None] + 1e-6
            mean = share.T @ features / totals
            self._gaussians.append((mean, share.T @ features**2 / totals - mean**2 + self._VARIANCE_FLOOR))
        starts = np.diff(active > 0.5, axis=0).sum(0) / 2 + 1
        self._transitions = [starts / (share.sum(0) + 2 * starts) for share in (1 - active, active)]

        def overlap(scale):
            self._scale = scale
            predicted = (self.logits(features) > 0) * weights
            return np.mean((predicted * active).sum(0) / (predicted + active * weights).sum(0).clip(1))

        self._scale = max(self._SCALES, key=overlap)

    def logits(self, features):
        """The log odds of being active, [steps, activities], by the forward-backward algorithm."""
        idle, active = (
            features @ (mean / variance).T
            - (features**2 @ (1 / variance).T + (mean**2 / variance + np.log(variance)).sum(1)) / 2
            for mean, variance in self._gaussians
        )
        evidence = self._scale * (active - idle)
        start, stop = self._transitions
        forward, backward = np.zeros((2, *evidence.shape))
        forward[0] = np.log(start / stop)
        for step in range(1, len(evidence)):
            earlier = sigmoid(forward[step - 1] + evidence[step - 1])
            expected = earlier * (1 - stop) + (1 - earlier) * start
            forward[step] = np.log(expected / (1 - expected))
            later = sigmoid(backward[-step] + evidence[-step])
            backward[-step - 1] = np.log(
                (later * (1 - stop) + (1 - later) * stop) / (later * start + (1 - later) * (1 - start))
            )
        return forward + evidence + backward
