"""Runs the BiLSTM: its single-step graphs are looped over overlapping windows, which form one batch."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ..core.arrays import Floats, Indices
from ..features.step_log import StepIndex
from ..features.windows import batches_of, bidirectional_features
from ..tflite.runtime import Network, Runner

WINDOW = 64
_ROWS_AT_ONCE = 256  # bounds memory, because a runtime allocates all of a graph's tensors


class BiLstmOutput(NamedTuple):
    """Logits [steps, 2, outputs] like the sync-LSTM's, and the coding layer [steps, code]."""

    logits: Floats
    codes: Floats


def run_bilstm(network: Network, index: StepIndex, steps: Indices, horizon: Floats | float) -> BiLstmOutput:
    """The output for consecutive steps. The features see the future up to `horizon`, which may differ by step."""
    index = index.first_channels(len(network.embedding))  # without those of extra inputs
    horizons, batches = np.broadcast_to(horizon, len(steps)), batches_of(np.arange(len(steps)), len(network.embedding))
    embedded = _concatenated([_input_layer(network, index, steps[batch], horizons[batch]) for batch in batches])
    windows = overlapping_windows(len(steps))
    hidden = embedded["entered"][windows]
    for depth in (1, 2):
        forward = _scan(network.runners[f"forward_{depth}"], hidden, network.units)
        backward = _scan(network.runners[f"backward_{depth}"], hidden[::-1], network.units)[::-1]
        hidden = np.concatenate([forward, backward], axis=2)
    outputs = _output_layers(network, hidden.reshape(windows.size, -1), embedded, windows.ravel())
    logits, codes = (overlap_add(outputs[name].reshape(*windows.shape, -1), windows) for name in ("logits", "code"))
    return BiLstmOutput(logits.reshape(len(steps), 2, -1), codes)


def overlapping_windows(steps: int) -> Indices:
    """[length, windows]: the steps of each window. Windows overlap by half."""
    length = min(WINDOW, steps)
    starts = np.unique(np.arange(0, steps, WINDOW // 2).clip(max=steps - length))
    windows: Indices = np.arange(length)[:, None] + starts
    return windows


def overlap_add(values: Floats, windows: Indices) -> Floats:
    """[length, windows, width] to [steps, width]: the mean over the windows, weighted by a Hann taper."""
    taper = np.hanning(len(windows) + 2)[1:-1, None].astype(np.float32)
    total, weight = np.zeros((windows.max() + 1, values.shape[2]), np.float32), np.zeros((windows.max() + 1, 1))
    for window, part in zip(windows.T, values.swapaxes(0, 1), strict=True):
        total[window] += part * taper
        weight[window] += taper
    return total / weight


def _input_layer(network: Network, index: StepIndex, steps: Indices, horizon: Floats) -> Mapping[str, Floats]:
    features = bidirectional_features(index, steps, horizon)
    home = np.tensordot(features.channels, network.embedding, ([2, 0], [0, 1]))
    return network.runners["enter"](home=home, moment=features.moments)


def _scan(cell_graph: Runner, sequence: Floats, units: int) -> Floats:
    hidden = cell = np.zeros((sequence.shape[1], units), np.float32)
    outputs = []
    for values in sequence:
        state = cell_graph(values=values, hidden=hidden, cell=cell)
        hidden, cell = state["next_hidden"], state["next_cell"]
        outputs.append(hidden)
    return np.array(outputs)


def _output_layers(
    network: Network, hidden: Floats, embedded: Mapping[str, Floats], steps: Indices
) -> dict[str, Floats]:
    """The graph also takes every output of the input layer, as skip connections."""
    graph = network.runners["leave"]
    chunks = [slice(first, first + _ROWS_AT_ONCE) for first in range(0, len(steps), _ROWS_AT_ONCE)]
    return _concatenated(
        [graph(hidden=hidden[rows], **{name: one[steps[rows]] for name, one in embedded.items()}) for rows in chunks]
    )


def _concatenated(chunks: Sequence[Mapping[str, Floats]]) -> dict[str, Floats]:
    return {name: np.concatenate([chunk[name] for chunk in chunks]) for name in chunks[0]}
