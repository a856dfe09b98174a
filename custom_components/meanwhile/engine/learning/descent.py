"""Fits dense layers by Adam. Several members are fitted at once, each without its own part of the examples."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..core.arrays import Array, Floats, Indices, sigmoid
from ..networks.adapter import Layer
from .replayed_days import Checkpoint

INPUT_SCALE = 63  # inputs are kept as int8


@dataclass(frozen=True)
class Recipe:
    members: int = 3
    hidden: tuple[int, ...] = (32, 48)
    updates: int = 500
    batch: int = 256
    learning_rate: float = 6e-3
    weight_decay: float = 0.3
    group_lasso: float = 3e-4
    feature_dropout: float = 0.15
    group_dropout: float = 0.05
    averaged_share: float = 0.3


class Examples(NamedTuple):
    inputs: Array  # int8 [rows, inputs]
    groups: Indices  # [inputs]
    offsets: Floats  # [rows, outputs]
    positive: Floats
    negative: Floats
    frequencies: Floats
    folds: Indices  # [rows]


def run_members(members: list[Layer], inputs: Floats) -> list[Floats]:
    """Each layer's values [members, rows, width]."""
    first, *rest = members
    count = len(rest[0].kernel)
    values = [np.maximum(inputs @ first.kernel + first.bias, 0).reshape(len(inputs), count, -1).swapaxes(0, 1)]
    for kernel, bias in rest:
        out = values[-1] @ kernel + bias
        values.append(out if kernel is rest[-1].kernel else np.maximum(out, 0))
    return values


def fit(examples: Examples, recipe: Recipe, rng: np.random.Generator, checkpoint: Checkpoint) -> list[Layer]:
    inputs, groups, offsets, positive, negative, frequencies, folds = examples
    count, width = recipe.members, inputs.shape[1]
    shapes = [(width, count * recipe.hidden[0]), (count * recipe.hidden[0],)]
    for rows, columns in pairwise([*recipe.hidden, offsets.shape[1]]):
        shapes += [(count, rows, columns), (count, 1, columns)]
    sizes = [int(np.prod(shape)) for shape in shapes]
    weights, gradient, mean, square, average, step = np.zeros((6, sum(sizes)), np.float32)

    def layers_of(flat: Floats) -> list[Layer]:
        parts = [part.reshape(shape) for part, shape in zip(np.split(flat, np.cumsum(sizes)[:-1]), shapes, strict=True)]
        return list(map(Layer, parts[::2], parts[1::2]))

    layers, gradients = layers_of(weights), layers_of(gradient)
    for kernel, _ in layers[:-1]:
        kernel[...] = rng.normal(0, (2 / sum(kernel.shape[-2:])) ** 0.5, kernel.shape)
    draws = rng.choice(len(inputs), (recipe.updates, recipe.batch), p=frequencies / frequencies.sum())
    masks = (rng.random((2 * recipe.batch + 1024, width), np.float32) > recipe.feature_dropout) & (
        rng.random((2 * recipe.batch + 1024, groups.max() + 1)) > recipe.group_dropout
    )[:, groups]
    masks = masks * np.float32(1 / INPUT_SCALE / (1 - recipe.feature_dropout))
    total, averaged = positive + negative, round(recipe.updates * recipe.averaged_share)
    for update, rows in enumerate(draws, 1):
        checkpoint()
        first = rng.integers(len(masks) - recipe.batch)
        batch = inputs[rows] * masks[first : first + recipe.batch]
        values = run_members(layers, batch)
        error = sigmoid(values[-1] + offsets[rows]) * total[rows] - positive[rows]
        error *= (folds[rows] != np.arange(count)[:, None])[..., None]
        for number in range(len(layers) - 1, 0, -1):
            np.matmul(values[number - 1].mT, error, out=gradients[number].kernel)
            gradients[number].bias[...] = error.sum(1, keepdims=True)
            error = error @ layers[number].kernel.mT * (values[number - 1] > 0)
        error = error.swapaxes(0, 1).reshape(recipe.batch, -1)
        np.matmul(batch.T, error, out=gradients[0].kernel)
        gradients[0].bias[...] = error.sum(0)

        rate = recipe.learning_rate * min(update / 20, 0.65 + 0.35 * np.cos(np.pi * update / recipe.updates))
        mean += 0.1 * (gradient - mean)
        square += 0.01 * (gradient * gradient + 1e-12 - square)
        np.divide(mean, np.sqrt(square, out=step), out=step)
        weights *= np.float32(1 - rate * recipe.weight_decay)
        weights -= step * np.float32(rate * (1 - 0.99**update) ** 0.5 / (1 - 0.9**update))
        kernel = layers[0].kernel
        size = np.sqrt(np.einsum("ij,ij->i", kernel, kernel) / kernel.shape[1] + 1e-12)
        kernel *= np.maximum(1 - np.float32(recipe.group_lasso) / size, 0)[:, None]
        if update > recipe.updates - averaged:
            average += weights
    return layers_of(average / averaged)


def outputs_of(members: list[Layer], inputs: Array) -> Floats:
    """[members, rows, outputs]"""
    parts = np.array_split(inputs, len(inputs) // 1024 + 1)
    return np.concatenate([run_members(members, part * np.float32(1 / INPUT_SCALE))[-1] for part in parts], axis=1)


def merged(members: list[Layer], scales: Floats) -> list[Layer]:
    """One network that gives the members' mean, times `scales` [outputs]."""
    first, *middle, last = members
    count = len(last.kernel)
    layers = [first]
    for kernel, bias in middle:
        blocks = np.einsum("ab,aij->aibj", np.eye(count, dtype=np.float32), kernel)
        layers.append(Layer(blocks.reshape(count * kernel.shape[1], -1), bias.ravel()))
    return [*layers, Layer(last.kernel.reshape(-1, len(scales)) * scales / count, last.bias.mean(0)[0] * scales)]
