"""The training loop, on whichever backend Keras has."""

from collections.abc import Iterator
from itertools import islice

import keras
from keras import ops

from ..data.batches import Batch
from ..data.hparams import Hyperparameters
from ..models.layers import Tensor

_WARM_UP_UPDATES = 20


def weighted_cross_entropy(loss_weights: Tensor, logits: Tensor) -> Tensor:
    """`loss_weights` is [..., 2, logits]: the weight of each logit's positive target, and of its negative one."""
    positive, negative = loss_weights[..., 0, :], loss_weights[..., 1, :]
    return ops.mean(positive * ops.softplus(-logits) + negative * ops.softplus(logits), -1)


class EmbeddingMuon(keras.optimizers.Muon):
    """Also takes each cue's embedding as a matrix, which lowers the loss further. Keras leaves embeddings to AdamW."""

    def _should_use_adamw(self, variable: keras.Variable) -> bool:
        return variable.name != "by_cue" and bool(super()._should_use_adamw(variable))


class TrainingLoop:
    """One learning-rate schedule of `hparams.updates` updates, which can be run in several parts."""

    def __init__(self, network: keras.Model, hparams: Hyperparameters) -> None:
        self._network = network
        schedule = keras.optimizers.schedules.CosineDecay(
            0.0,
            hparams.updates,
            alpha=hparams.final_rate_ratio,
            warmup_target=hparams.learning_rate,
            warmup_steps=_WARM_UP_UPDATES,
        )
        shared = {
            "weight_decay": hparams.weight_decay,
            "global_clipnorm": hparams.clip_norm,
            "use_ema": True,
            "ema_momentum": hparams.ema_momentum,
        }
        self._optimizer = (
            EmbeddingMuon(
                schedule, adam_beta_2=0.99, adam_weight_decay=hparams.weight_decay, exclude_layers=["logits"], **shared
            )
            if hparams.muon
            else keras.optimizers.AdamW(schedule, beta_2=0.99, **shared)
        )
        self._optimizer.exclude_from_weight_decay(var_names=["bias", "gamma", "scale"])
        # TensorFlow's compiler is slower on these small recurrent networks, but JAX cannot do without compiling.
        network.compile(self._optimizer, weighted_cross_entropy, jit_compile=keras.backend.backend() == "jax")

    def run(self, batches: Iterator[Batch], updates: int) -> Iterator[float]:
        """Yield the loss of each update. At the end, set the network's weights to their moving average."""
        for inputs, loss_weights in islice(batches, updates):
            self._network.reset_metrics()
            yield float(self._network.train_on_batch(inputs, loss_weights))
        self._optimizer.finalize_variable_values(self._network.trainable_weights)
