"""Fits an ensemble of small dense networks by Adam. The members share each batch, and so its largest matrix product."""

from dataclasses import dataclass
from itertools import pairwise
from math import cos, pi, prod
from typing import NamedTuple

import numpy as np

from ...core.arrays import Array, Floats, Indices, sigmoid
from ...networks.adapter import Layer
from ..replayed_days import Checkpoint
from .pool import INPUT_SCALE, Pool

MEMBERS = 3
_BATCH, _DROPOUT_MASKS, _ROWS_AT_ONCE = 256, 1024, 1024
_LEARNING_RATE, _WARM_UP_UPDATES, _WEIGHT_DECAY = 6e-3, 20, 0.3
_MOMENTUM, _SQUARE_MOMENTUM = 0.9, 0.99
_AVERAGED_SHARE = 0.3  # of the updates; the result is the mean of the weights after these last ones
_LOGIT_WEIGHTS = np.array([[1], [0.3]])  # of being active, and of being under way


@dataclass(frozen=True)
class Hyperparameters:
    hidden: tuple[int, ...]  # of each member
    updates: int
    group_lasso: float  # how far each input's weights shrink in one update, so that an uninformative one drops out
    input_dropout: float
    channel_dropout: float
    clock_dropout: float  # a few examples often share an hour by accident


class Loss(NamedTuple):
    """Cross-entropy of `offsets + the network's output`, with weights for a positive and for a negative target.

    Those three are [rows, 2, activities]. Rows are drawn in proportion to `frequencies`, and the member whose number
    is in `held_out_by` ignores them.
    """

    offsets: Floats
    positive: Floats
    negative: Floats
    frequencies: Floats
    held_out_by: Indices


class Ensemble:
    """The first layer is [inputs, members * width], and the others are [members, inputs, width]."""

    def __init__(self, inputs: int, hidden: tuple[int, ...], outputs: int) -> None:
        shapes: list[tuple[int, ...]] = [(inputs, MEMBERS * hidden[0]), (MEMBERS * hidden[0],)]
        for rows, width in pairwise([*hidden, outputs]):
            shapes += [(MEMBERS, rows, width), (MEMBERS, 1, width)]
        ends = np.cumsum([prod(shape) for shape in shapes])
        self.flat = np.zeros(ends[-1], np.float32)  # the layers are views of this, so one call updates them all
        arrays = [part.reshape(shape) for part, shape in zip(np.split(self.flat, ends[:-1]), shapes, strict=True)]
        self.layers = list(map(Layer, arrays[::2], arrays[1::2], strict=True))

    def activations(self, inputs: Floats) -> list[Floats]:
        """Each layer's output, [members, rows, width]."""
        first, *middle, last = self.layers
        values = [np.maximum(inputs @ first.kernel + first.bias, 0).reshape(len(inputs), MEMBERS, -1).swapaxes(0, 1)]
        for kernel, bias in middle:
            values.append(np.maximum(values[-1] @ kernel + bias, 0))
        return [*values, values[-1] @ last.kernel + last.bias]

    def backpropagate(self, inputs: Floats, activations: list[Floats], error: Floats, gradient: Ensemble) -> None:
        """Write the gradient for `error` [members, rows, outputs]."""
        for number in range(len(self.layers) - 1, 0, -1):
            below = activations[number - 1]
            np.matmul(below.mT, error, out=gradient.layers[number].kernel)
            gradient.layers[number].bias[...] = error.sum(1, keepdims=True)
            error = error @ self.layers[number].kernel.mT * (below > 0)
        error = error.swapaxes(0, 1).reshape(len(inputs), -1)
        np.matmul(inputs.T, error, out=gradient.layers[0].kernel)
        gradient.layers[0].bias[...] = error.sum(0)

    def outputs(self, inputs: Array) -> Floats:
        """A pool's inputs to [members, rows, 2, activities]."""
        parts = np.array_split(inputs, len(inputs) // _ROWS_AT_ONCE + 1)
        outputs = np.concatenate([self.activations(part * np.float32(1 / INPUT_SCALE))[-1] for part in parts], axis=1)
        return outputs.reshape(MEMBERS, len(inputs), 2, -1)

    def merged(self, scales: Floats, shifts: Floats) -> list[Layer]:
        """One plain network that gives `(the members' mean + shifts) * scales`. Both are [activities]."""
        (first, *middle, last), scales, shifts = self.layers, np.tile(scales, 2), np.tile(shifts, 2)
        diagonal = [
            Layer(np.einsum("ab,aij->aibj", np.eye(MEMBERS), kernel).reshape(-1, bias.size), bias.ravel())
            for kernel, bias in middle
        ]
        kernel, bias = last.kernel.reshape(-1, len(scales)) / MEMBERS, last.bias.mean(0)[0] + shifts
        return [first, *diagonal, Layer(kernel * scales, bias * scales)]


def fit(pool: Pool, loss: Loss, hparams: Hyperparameters, rng: np.random.Generator, checkpoint: Checkpoint) -> Ensemble:
    offsets, positive, total = (
        values.reshape(len(values), -1).astype(np.float32)
        for values in (loss.offsets, loss.positive * _LOGIT_WEIGHTS, (loss.positive + loss.negative) * _LOGIT_WEIGHTS)
    )
    ensemble, gradient, average = (Ensemble(len(pool.groups), hparams.hidden, offsets.shape[1]) for _ in range(3))
    for kernel, _ in ensemble.layers[:-1]:  # the last starts at zero, which changes nothing
        kernel[...] = rng.normal(0, (2 / sum(kernel.shape[-2:])) ** 0.5, kernel.shape)
    batches = rng.choice(len(offsets), (hparams.updates, _BATCH), p=loss.frequencies / loss.frequencies.sum())
    masks, optimiser = _dropout_masks(pool, hparams, rng), _Adam(ensemble.flat)
    averaged = round(hparams.updates * _AVERAGED_SHARE)
    for update, rows in enumerate(batches, 1):
        checkpoint()
        first = rng.integers(_DROPOUT_MASKS - _BATCH)
        inputs = pool.inputs[rows] * masks[first : first + _BATCH]
        activations = ensemble.activations(inputs)
        error = sigmoid(activations[-1] + offsets[rows]) * total[rows] - positive[rows]
        error *= (loss.held_out_by[rows] != np.arange(MEMBERS)[:, None])[..., None]
        ensemble.backpropagate(inputs, activations, error, gradient)
        schedule = min(update / _WARM_UP_UPDATES, 0.65 + 0.35 * cos(pi * update / hparams.updates))
        optimiser.update(gradient.flat, _LEARNING_RATE * schedule)
        _shrink_rows(ensemble.layers[0].kernel, hparams.group_lasso)
        if update > hparams.updates - averaged:
            average.flat += ensemble.flat / averaged
    return average


class _Adam:
    def __init__(self, weights: Floats) -> None:
        self._weights, self._updates = weights, 0
        self._mean, self._square = np.zeros((2, len(weights)), np.float32)

    def update(self, gradient: Floats, rate: float) -> None:
        self._updates += 1
        gradient += 1e-8  # keeps both moments away from zero, and from subnormal numbers, which are slow
        self._mean += (1 - _MOMENTUM) * (gradient - self._mean)
        self._square += (1 - _SQUARE_MOMENTUM) * (gradient * gradient + 1e-12 - self._square)
        unbiased = (1 - _SQUARE_MOMENTUM**self._updates) ** 0.5 / (1 - _MOMENTUM**self._updates)
        self._weights *= 1 - rate * _WEIGHT_DECAY
        self._weights -= rate * unbiased * self._mean / np.sqrt(self._square)


def _dropout_masks(pool: Pool, hparams: Hyperparameters, rng: np.random.Generator) -> Floats:
    """[masks, inputs], which also undo INPUT_SCALE. Drawing new ones for each batch would double the time."""
    rates = np.full(pool.groups.max() + 1, hparams.channel_dropout, float)
    rates[pool.clock_group] = hparams.clock_dropout
    kept = rng.random((_DROPOUT_MASKS, len(pool.groups)), np.float32) > hparams.input_dropout
    kept &= (rng.random((_DROPOUT_MASKS, len(rates)), np.float32) > rates)[:, pool.groups]
    return kept * np.float32(1 / INPUT_SCALE / (1 - hparams.input_dropout))


def _shrink_rows(kernel: Floats, amount: float) -> None:
    sizes = np.sqrt(np.einsum("ij,ij->i", kernel, kernel) / kernel.shape[1] + 1e-12)
    kernel *= np.maximum(1 - amount / sizes, 0)[:, None]
