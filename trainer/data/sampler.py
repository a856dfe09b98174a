"""Draws windows of steps from one home's dataset, and weights their loss."""

import numpy as np

from meanwhile.engine.core.arrays import Floats, Indices
from meanwhile.engine.core.times import LONG_AGO

from .dataset import Dataset
from .hparams import Hyperparameters
from .layout import Layout

_SMALLEST_SHARE = 2e-3  # of the time; a rarer activity gets no higher class weight
# An onset is a channel's first change after this long a rest. Its extra weight decays with this time constant.
_REST_S, _ONSET_DECAY_S = 1800, 75


class WindowSampler:
    """Oversamples rare activities and pauses.

    `activity_weights` is [outputs]: how much each output counts. `shares` is like `Dataset.shares`, which is the
    default, and says which activities are rare. `near_misses` is [steps, outputs]: the steps that could be mistaken for
    an activity. They are drawn as often as the activity, so that its odds among them stay true.
    """

    def __init__(
        self,
        dataset: Dataset,
        layout: Layout,
        hparams: Hyperparameters,
        activity_weights: Floats,
        shares: Floats | None = None,
        *,
        near_misses: Floats | float = 0,
    ) -> None:
        self.dataset, self.layout, self._hparams = dataset, layout, hparams
        shares = dataset.shares if shares is None else shares
        self._step_weights = dataset.weights * _onset_weights(dataset, hparams)
        oversampling = _oversampling(dataset, hparams, activity_weights, shares, near_misses)
        self._oversampling = oversampling.astype(np.float32)
        self._cumulative = np.cumsum(self._step_weights * oversampling)
        active_shares, _ = shares
        balance = active_shares.clip(_SMALLEST_SHARE) ** -hparams.class_balance_power
        self._class_weights = np.tile(activity_weights * balance / balance.mean(), 2).astype(np.float32)
        odds = 1 / active_shares.clip(1e-9) - 1
        positive_weights = np.minimum(odds.clip(1) ** hparams.positive_weight_power, hparams.max_positive_weight)
        self._positive_weights = positive_weights.astype(np.float32)

    def draw(self, rng: np.random.Generator) -> Indices:
        """[windows]: the first step of each window."""
        count = self._hparams.windows
        chosen = np.searchsorted(self._cumulative, rng.random(count) * self._cumulative[-1], "right")
        starts: Indices = (chosen - rng.integers(self._hparams.steps, size=count)).clip(0)
        return starts

    def windows(self, starts: Indices) -> tuple[Indices, Floats]:
        """The windows' steps [windows * steps], and their loss weights [1, windows, steps, 2, 2 * outputs].

        The loss weights are those of a positive and of a negative target, for each logit.
        """
        dataset, hparams = self.dataset, self._hparams
        wanted = starts[:, None] + np.arange(hparams.steps)
        steps = wanted.clip(max=len(dataset.weights) - 1)
        weights = self._step_weights[steps] * (steps == wanted)
        weights /= weights.mean(1, keepdims=True).clip(1) ** hparams.duration_correction
        weights /= self._oversampling[steps].mean(1, keepdims=True) ** hparams.oversampling_correction
        weights = weights[..., None] * self._class_weights * np.tile(dataset.known[steps], 2)
        return steps.ravel(), self._loss_weights(steps, weights)

    def _loss_weights(self, steps: Indices, weights: Floats) -> Floats:
        return self._by_target(self.dataset.targets[steps][None], weights)

    def _by_target(self, targets: Floats, weights: Floats) -> Floats:
        """From `targets` [rows, windows, steps, 2, outputs] and each logit's weight."""
        hparams, (active, under_way) = self._hparams, np.moveaxis(targets, -2, 0)
        in_episode = np.sqrt(self._positive_weights) * (active + hparams.pause_weight * (under_way - active))
        positive = np.concatenate([self._positive_weights * active, hparams.under_way_weight * in_episode], -1)
        negative = np.concatenate([1 - active, hparams.under_way_weight * (1 - under_way)], -1)
        loss_weights: Floats = np.stack([positive, negative], -2) * weights[..., None, :]
        return loss_weights


def _onset_weights(dataset: Dataset, hparams: Hyperparameters) -> Floats:
    """[steps]: more than 1 just after an onset. Such steps are few, and automations depend on them.

    These weights do not depend on the labels, so they bias no probability.
    """
    times, onsets = dataset.index.times, np.append(LONG_AGO, dataset.index.onsets(_REST_S))
    since_onset = times - onsets[onsets.searchsorted(times, "right") - 1]
    weights: Floats = 1 + hparams.onset_weight * np.exp(-since_onset / _ONSET_DECAY_S, dtype=np.float32)
    return weights


def _oversampling(
    dataset: Dataset, hparams: Hyperparameters, activity_weights: Floats, shares: Floats, near_misses: Floats | float
) -> Floats:
    """[steps]: how much more often each step is drawn because of its labels."""
    active, under_way = dataset.targets.swapaxes(0, 1)
    # [2, outputs], for being active and for being paused: an activity's share of the windows over its share of time.
    weights = activity_weights * (shares > 0)
    window_shares = weights * [[1 - hparams.uniform_share - hparams.pause_share], [hparams.pause_share]]
    if_active, if_paused = window_shares / weights.sum(1, keepdims=True).clip(1e-9) / shares.clip(1e-9)
    factors: Floats = (
        hparams.uniform_share + np.maximum(active, near_misses) @ if_active + (under_way - active) @ if_paused
    )
    return factors
