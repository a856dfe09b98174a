"""Fits a network's weights to batches, on whichever backend Keras has."""

from collections.abc import Iterator
from itertools import islice

import keras
from keras import ops

from ..data.batches import Batch
from ..data.hparams import Hyperparameters
from ..models.layers import Tensor

_WARM_UP = 20


def weighted_cross_entropy(pulls: Tensor, logits: Tensor) -> Tensor:
    return ops.mean(pulls[..., 0, :] * ops.softplus(-logits) + pulls[..., 1, :] * ops.softplus(logits), -1)


class Fitting:
    """One course of training, which can be taken in parts."""

    def __init__(self, network: keras.Model, recipe: Hyperparameters) -> None:
        self._network = network
        rate = keras.optimizers.schedules.CosineDecay(
            0.0, recipe.updates, alpha=recipe.last_rate, warmup_target=recipe.learning_rate, warmup_steps=_WARM_UP
        )
        optimizer = keras.optimizers.AdamW(
            rate,
            recipe.weight_decay,
            beta_2=0.99,
            global_clipnorm=recipe.gradient_limit,
            use_ema=True,
            ema_momentum=recipe.averaging,
        )
        optimizer.exclude_from_weight_decay(var_names=["bias", "gamma", "scale"])
        # TensorFlow's compiler is slower on these small recurrent networks; JAX has no other way.
        network.compile(optimizer, weighted_cross_entropy, jit_compile=keras.backend.backend() == "jax")

    def run(self, batches: Iterator[Batch], updates: int) -> Iterator[float]:
        """Gives the loss of each update, and leaves the network with the running average of its weights."""
        network = self._network
        for inputs, pulls in islice(batches, updates):
            network.reset_metrics()
            yield float(network.train_on_batch(inputs, pulls))
        network.optimizer.finalize_variable_values(network.trainable_weights)
