"""The BiLSTM on the device: its single-step graphs, looped over overlapping windows that run side by side."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from .features import Floats
from .runtime import Network, Runner
from .trail import Replay, Steps
from .views import batches_of, look_both_ways

WINDOW = 64
_ROWS_AT_ONCE = 256  # a runtime keeps room for all of a graph's tensors


class Hindsight(NamedTuple):
    """Logits [steps, 2, activities] like the live network's, and the coding layer [steps, code]."""

    logits: Floats
    codes: Floats


def look_over(network: Network, replay: Replay, steps: Steps, horizon: Floats | float) -> Hindsight:
    """What the BiLSTM makes of consecutive steps, knowing what happened up to `horizon`, or to each step's own."""
    horizons, batches = np.broadcast_to(horizon, len(steps)), batches_of(np.arange(len(steps)), len(network.embedding))
    entered = _joined([_enter(network, replay, steps[batch], horizons[batch]) for batch in batches])
    windows = windows_over(len(steps))
    hidden = entered["entered"][windows]
    for depth in (1, 2):
        forward = _scan(network.runners[f"forward_{depth}"], hidden, network.units)
        backward = _scan(network.runners[f"backward_{depth}"], hidden[::-1], network.units)[::-1]
        hidden = np.concatenate([forward, backward], axis=2)
    hidden, places = hidden.reshape(windows.size, -1), windows.ravel()
    pieces = [slice(first, first + _ROWS_AT_ONCE) for first in range(0, windows.size, _ROWS_AT_ONCE)]
    leave = network.runners["leave"]  # it takes all that `enter` gave
    left = _joined(
        [leave(hidden=hidden[rows], **{name: its[places[rows]] for name, its in entered.items()}) for rows in pieces]
    )
    logits, codes = (blend(left[name].reshape(*windows.shape, -1), windows) for name in ("logits", "code"))
    return Hindsight(logits.reshape(len(steps), 2, -1), codes)


def _enter(network: Network, replay: Replay, steps: Steps, horizon: Floats) -> Mapping[str, Floats]:
    channels, moments = look_both_ways(replay, steps, horizon)
    home = np.tensordot(channels, network.embedding, ([2, 0], [0, 1]))
    return network.runners["enter"](home=home, moment=moments)


def _joined(pieces: Sequence[Mapping[str, Floats]]) -> dict[str, Floats]:
    return {name: np.concatenate([piece[name] for piece in pieces]) for name in pieces[0]}


def _scan(step: Runner, sequence: Floats, units: int) -> Floats:
    hidden = cell = np.zeros((sequence.shape[1], units), np.float32)
    outputs = []
    for values in sequence:
        following = step(values=values, hidden=hidden, cell=cell)
        hidden, cell = following["next_hidden"], following["next_cell"]
        outputs.append(hidden)
    return np.array(outputs)


def windows_over(steps: int) -> Steps:
    """[length, windows]: the steps of each window. They overlap by half."""
    length = min(WINDOW, steps)
    windows: Steps = np.arange(length)[:, None] + np.unique(np.arange(0, steps, WINDOW // 2).clip(max=steps - length))
    return windows


def blend(values: Floats, windows: Steps) -> Floats:
    """[length, windows, width] to [steps, width]. The window that has a step nearer its middle counts more."""
    taper = np.hanning(len(windows) + 2)[1:-1, None].astype(np.float32)
    total, weight = np.zeros((windows.max() + 1, values.shape[2]), np.float32), np.zeros((windows.max() + 1, 1))
    for window, part in zip(windows.T, values.swapaxes(0, 1), strict=True):
        total[window] += part * taper
        weight[window] += taper
    return total / weight
