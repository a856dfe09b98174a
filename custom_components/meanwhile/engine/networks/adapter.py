"""The adapter: dense layers on one step's features and the base model's logits, which correct those logits.

It has no state, so one adapter can replace another between two steps.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
from mashumaro import DataClassDictMixin

from ..core import limits
from ..core.arrays import Floats, Indices, sigmoid
from ..features.formulas import CONTEXT_FEATURES
from ..features.step_log import StepIndex
from ..features.windows import Features, batches_of, past_window

LOGIT_LIMIT, LOGIT_SCALE = 8, 0.25
HOURS = 24
# Each hour of the day has a bump that reaches 1.5 hours to either side. It follows from the clock's sine and cosine.
_ANGLES = np.arange(HOURS) * 2 * np.pi / HOURS
_BUMP_SCALE = float(1 / (1 - np.cos(1.5 * 2 * np.pi / HOURS)))
_BUMPS = np.array([np.sin(_ANGLES), np.cos(_ANGLES)], np.float32) * _BUMP_SCALE


class Layer(NamedTuple):
    """[inputs, outputs] and [outputs]"""

    kernel: Floats
    bias: Floats


@dataclass(frozen=True)
class Adapter(DataClassDictMixin):
    """An activity's logits become `base_weight * the base model's + the last layer's`.

    It reads the features in `columns`, each a (feature, channel), and the logits of the activities in `sources`.
    `weights` has each layer's kernel and bias as float16, and `hidden` the widths of all layers but the last.
    """

    columns: tuple[tuple[int, int], ...]
    sources: tuple[str, ...]
    base_weights: dict[str, float]  # by the id of each activity that it corrects, in the order of its outputs
    hidden: tuple[int, ...]
    weights: bytes

    def __post_init__(self) -> None:
        limits.check_count("layers of an adapter", len(self.hidden), limits.ADAPTER_LAYERS)
        in_range = all(0 <= weight <= 2 for weight in self.base_weights.values()) and all(self.hidden)
        if not (self.base_weights and in_range and all(np.isfinite(one).all() for two in self.layers for one in two)):
            raise ValueError("the adapter's weights are out of range")

    @classmethod
    def of(
        cls, columns: Indices, sources: Sequence[str], base_weights: dict[str, float], layers: Sequence[Layer]
    ) -> "Adapter":
        weights = np.concatenate([array.ravel() for layer in layers for array in layer]).astype("<f2").tobytes()
        pairs = tuple((feature, channel) for feature, channel in columns.tolist())
        return cls(pairs, (*sources,), base_weights, tuple(len(layer.bias) for layer in layers[:-1]), weights)

    @cached_property
    def layers(self) -> list[Layer]:
        inputs = len(self.columns) + CONTEXT_FEATURES + HOURS + 2 * len(self.sources)
        shapes = [*pairwise([inputs, *self.hidden, 2 * len(self.base_weights)])]
        *starts, _ = accumulate((rows + 1) * width for rows, width in shapes)
        parts = np.split(np.frombuffer(self.weights, "<f2").astype(np.float32), starts)
        matrices = (part.reshape(rows + 1, width) for part, (rows, width) in zip(parts, shapes, strict=True))
        return [Layer(matrix[:-1], matrix[-1]) for matrix in matrices]


def adapter_inputs(features: Features, columns: Indices, logits: Floats) -> Floats:
    """[steps, inputs], from `columns` [columns, 2] and the sources' logits [steps, 2, sources], clipped."""
    channels, contexts = features
    hours = np.maximum(contexts[:, :2] @ _BUMPS + (1 - _BUMP_SCALE), 0)
    chosen = channels[columns[:, 0], :, columns[:, 1]].T
    return np.concatenate([chosen, contexts, hours, logits.reshape(len(logits), -1) * LOGIT_SCALE], axis=1)


def clipped(logits: Floats) -> Floats:
    limited: Floats = np.minimum(np.maximum(logits, -LOGIT_LIMIT), LOGIT_LIMIT)
    return limited


def forward(layers: Sequence[Layer], values: Floats) -> Floats:
    *hidden, last = layers
    for kernel, bias in hidden:
        values = np.maximum(values @ kernel + bias, 0)
    return values @ last.kernel + last.bias


class _Bound(NamedTuple):
    """An adapter, with its activities as positions among a model's."""

    layers: Sequence[Layer]
    columns: Indices
    sources: Indices
    outputs: Indices
    base_weights: Floats


class AdapterRunner:
    """Runs a model's adapters, each on the result of the one before. All logits are [steps, 2, activities]."""

    def __init__(self, adapters: Sequence[Adapter], activities: Sequence[str]) -> None:
        self._adapters = [
            _Bound(
                one.layers,
                np.array(one.columns, np.int64).reshape(-1, 2),
                np.array([activities.index(key) for key in one.sources], np.int64),
                np.array([activities.index(key) for key in one.base_weights]),
                np.array([*one.base_weights.values()], np.float32),
            )
            for one in adapters
        ]
        self._base_weights = np.ones(len(activities), np.float32)
        for one in self._adapters:
            self._base_weights[one.outputs] *= one.base_weights

    def run(self, features: Features, logits: Floats) -> Floats:
        """Correct the sync-LSTM's logits. An activity that no adapter learned keeps its logits exactly."""
        for layers, columns, sources, outputs, base_weights in self._adapters:
            base, logits = clipped(logits), logits.copy()
            learned = forward(layers, adapter_inputs(features, columns, base.take(sources, 2)))
            logits[..., outputs] = base_weights * base.take(outputs, 2) + learned.reshape(len(base), 2, -1)
        return logits

    def run_on_index(self, index: StepIndex, steps: Indices, logits: Floats) -> Floats:
        """`run`, for the logits of these steps."""
        batches = batches_of(np.arange(len(steps)), index.channels)
        features = (past_window(index, steps[batch]).features(index.settings) for batch in batches)
        return np.concatenate([self.run(one, logits[batch]) for one, batch in zip(features, batches, strict=True)])

    def with_hindsight(self, adapted: Floats, sync_lstm: Floats, bilstm: Floats) -> Floats:
        """Correct the BiLSTM's logits: add what it saw beyond the sync-LSTM to the result of `run`.

        The two networks share most of their mistakes. So where the sync-LSTM is overruled, the BiLSTM is too.
        """
        agreement = 1 - np.abs(sigmoid(adapted) - sigmoid(sync_lstm))
        corrected = clipped(adapted) + self._base_weights * agreement * (clipped(bilstm) - clipped(sync_lstm))
        return np.where(adapted == sync_lstm, bilstm, corrected)
