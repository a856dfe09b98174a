"""Says what the adapters changed, and on which inputs the change rests."""

from collections.abc import Sequence

import numpy as np

from ...core.arrays import Floats, sigmoid
from ...model.manifest import Manifest
from ...networks.adapter import forward
from .pool import INPUT_SCALE, Pool
from .stage import Fitted

_ROWS, _MOST_INPUTS = 600, 3
_LEAST_SHARE = 0.4  # of the strongest input's effect


def inputs_behind(
    manifest: Manifest, pool: Pool, stages: Sequence[Fitted], before: Floats, after: Floats
) -> list[list[int]]:
    """For each activity, the positions in `all_inputs` of the inputs that its change rests on most.

    Each input in turn is replaced by its mean.
    `before` and `after` are the pool's logits of being active, [rows, activities].
    """
    changes = (sigmoid(after) - sigmoid(before)) * pool.weights[:, None]
    shares = np.abs(changes) / np.abs(changes).sum(0).clip(1e-9)
    cumulative = shares.sum(1).cumsum()
    rows = cumulative.searchsorted(np.linspace(0, cumulative[-1], _ROWS, endpoint=False))
    importance = (shares * np.sign(changes))[rows] / shares[rows].sum(1, keepdims=True).clip(1e-12)
    owners = np.repeat(np.arange(len(manifest.all_inputs)), [source.channels for source in manifest.all_inputs])
    owner_of_input = np.append(owners, [-1] * 3)[pool.groups]
    inputs = pool.inputs[rows] * np.float32(1 / INPUT_SCALE)
    centred = inputs - pool.inputs[:: len(pool.inputs) // _ROWS + 1].mean(0, np.float32) / INPUT_SCALE
    effects = np.zeros((len(manifest.all_inputs), before.shape[1]))
    for stage in stages:
        (first, *rest), outputs = stage.layers, stage.outputs
        summed = inputs @ first.kernel + first.bias
        with_all = forward(rest, np.maximum(summed, 0))[:, : len(outputs)]
        for owner in {*owner_of_input.tolist()} - {-1}:
            own = owner_of_input == owner
            without = forward(rest, np.maximum(summed - centred[:, own] @ first.kernel[own], 0))[:, : len(outputs)]
            effects[owner, outputs] += ((with_all - without) * importance[:, outputs]).sum(0)
    return [
        [n for n in np.argsort(-one)[:_MOST_INPUTS].tolist() if one[n] > max(_LEAST_SHARE * one.max(), 0)]
        for one in effects.T
    ]


def changed_seconds(pool: Pool, before: Floats, after: Floats) -> tuple[Floats, Floats]:
    """By activity, an estimate of the time in which it is probable only after, and only before."""
    was, now = before > 0, after > 0
    return pool.seconds @ (now & ~was), pool.seconds @ (was & ~now)
