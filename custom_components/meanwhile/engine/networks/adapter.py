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
from ..features.windows import (
    BIDIRECTIONAL_CONTEXT_FEATURES,
    Features,
    batches_of,
    future_window,
    join_directions,
    past_window,
)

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
    One with `hindsight` reads the features of both directions, and corrects the BiLSTM in place of the next adapter.
    Otherwise an adapter corrects both networks.
    """

    columns: tuple[tuple[int, int], ...]
    sources: tuple[str, ...]
    base_weights: dict[str, float]  # by the id of each activity that it corrects, in the order of its outputs
    hidden: tuple[int, ...]
    weights: bytes
    hindsight: bool = False

    def __post_init__(self) -> None:
        limits.check_count("layers of an adapter", len(self.hidden), limits.ADAPTER_LAYERS)
        in_range = all(0 <= weight <= 2 for weight in self.base_weights.values()) and all(self.hidden)
        if not (self.base_weights and in_range and all(np.isfinite(one).all() for two in self.layers for one in two)):
            raise ValueError("the adapter's weights are out of range")

    @cached_property
    def layers(self) -> list[Layer]:
        contexts = BIDIRECTIONAL_CONTEXT_FEATURES if self.hindsight else CONTEXT_FEATURES
        inputs = len(self.columns) + contexts + HOURS + 2 * len(self.sources)
        shapes = [*pairwise([inputs, *self.hidden, 2 * len(self.base_weights)])]
        *starts, _ = accumulate((rows + 1) * width for rows, width in shapes)
        parts = np.split(np.frombuffer(self.weights, "<f2").astype(np.float32), starts)
        matrices = (part.reshape(rows + 1, width) for part, (rows, width) in zip(parts, shapes, strict=True))
        return [Layer(matrix[:-1], matrix[-1]) for matrix in matrices]


def encode_layers(layers: Sequence[Layer]) -> bytes:
    return np.concatenate([array.ravel() for layer in layers for array in layer]).astype("<f2").tobytes()


def adapter_inputs(features: Features, columns: Indices, logits: Floats) -> Floats:
    """[steps, inputs], from `columns` [columns, 2] and the sources' logits [steps, 2, sources], clipped."""
    channels, contexts, _ = features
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


class _BoundAdapter:
    """An adapter, with its activities as positions among a model's."""

    def __init__(self, adapter: Adapter, activities: Sequence[str]) -> None:
        self._layers, self.hindsight = adapter.layers, adapter.hindsight
        self._columns = np.array(adapter.columns, np.int64).reshape(-1, 2)
        self._sources = np.array([activities.index(key) for key in adapter.sources], np.int64)
        self._outputs = np.array([activities.index(key) for key in adapter.base_weights])
        self._base_weights = np.array([*adapter.base_weights.values()], np.float32)

    def run(self, features: Features, logits: Floats) -> Floats:
        base, result = clipped(logits), logits.copy()
        learned = forward(self._layers, adapter_inputs(features, self._columns, base.take(self._sources, 2)))
        result[..., self._outputs] = self._base_weights * base.take(self._outputs, 2) + learned.reshape(
            len(base), 2, -1
        )
        return result

    def carry_over(self, before: Floats, after: Floats, bilstm: Floats) -> Floats:
        """Correct the BiLSTM's logits like the sync-LSTM's: add what it saw beyond `before` to `after`.

        The two networks share most of their mistakes. So where the sync-LSTM is overruled, the BiLSTM is too.
        """
        result, (before, after, bilstm) = bilstm.copy(), (one[..., self._outputs] for one in (before, after, bilstm))
        agreement = 1 - np.abs(sigmoid(after) - sigmoid(before))
        result[..., self._outputs] = after + self._base_weights * agreement * (clipped(bilstm) - clipped(before))
        return result


class AdapterRunner:
    """Runs a model's adapters, each on the result of the one before. All logits are [steps, 2, activities].

    An activity that no adapter learned keeps its logits exactly.
    """

    def __init__(self, adapters: Sequence[Adapter], activities: Sequence[str]) -> None:
        self._adapters = [_BoundAdapter(adapter, activities) for adapter in adapters]
        self._causal = [adapter for adapter in self._adapters if not adapter.hindsight]

    def run(self, features: Features, logits: Floats) -> Floats:
        """Correct the sync-LSTM's logits."""
        for adapter in self._causal:
            logits = adapter.run(features, logits)
        return logits

    def run_on_both(self, index: StepIndex, horizon: float, sync_lstm: Floats, bilstm: Floats) -> tuple[Floats, Floats]:
        """Correct both networks' logits, which are those of all steps of `index`."""
        sync_lstm, bilstm = sync_lstm.copy(), bilstm.copy()
        for steps in batches_of(np.arange(len(sync_lstm)), index.channels):
            past, has_own = past_window(index, steps).features(index.settings), False
            for adapter in self._adapters:
                if adapter.hindsight:
                    future = future_window(index, steps, horizon).features(index.settings)
                    bilstm[steps] = adapter.run(join_directions(past, future), bilstm[steps])
                else:
                    after = adapter.run(past, sync_lstm[steps])
                    if not has_own:
                        bilstm[steps] = adapter.carry_over(sync_lstm[steps], after, bilstm[steps])
                    sync_lstm[steps] = after
                has_own = adapter.hindsight
        return sync_lstm, bilstm
