"""The adapters that learn from single corrections: denials, and examples outside reviewed days.

Corrections are a biased sample: they say nothing of the times that the base model got right. So all other steps are
held to the output so far. Those steps include the same mistake uncorrected. So their total weight is fixed, however
long the history is, and steps that look like the corrections are let go. Weights are in units of one correction.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...core.arrays import Floats, sigmoid
from ...core.periods import Periods
from ...core.times import DAY
from ...model.model_file import Model
from ..labels import GroundTruth
from ..replayed_days import Checkpoint
from .descent import Hyperparameters, Loss, fit
from .look_alikes import Moments
from .pool import Pool
from .replayed_steps import ReplayedSteps
from .stage import NEW_ACTIVITY_LOGIT, Fitted, normalised

# A short fit under heavy dropout finds only what the corrections share. A new activity needs a closer one.
_HPARAMS = Hyperparameters(
    hidden=(24, 24), updates=115, group_lasso=7e-4, input_dropout=0.6, channel_dropout=0.1, clock_dropout=0.3
)
_HPARAMS_IF_NEW = replace(_HPARAMS, updates=250, group_lasso=1.5e-3, input_dropout=0.25, channel_dropout=0)
_LONE_WEIGHT = 0.15  # of an activity's only example or denial, which may be a slip
# The weight of all uncorrected time in which the activity shows, and what each denial after the first few adds to that.
# False stretches are mostly short and look like the start of a true one, so many denials would drown the true ones.
_SHOWN_WEIGHT, _SHOWN_PER_DENIAL, _FEW_DENIALS = 9.0, 3.0, 4
# The rest of the time weighs as much as so many corrected days, and what each example adds to that.
_UNSHOWN_DAYS, _UNSHOWN_PER_EXAMPLE, _UNSHOWN_IF_NEW = 0.7, 0.1, 0.2
_SHORTEST_S = 60  # an activity's corrections count as at least this long
_SHOWN_ABOVE = 0.4
# A repeat of a correction counts for half of one, and all repeats for at most twice the corrections.
_REPEAT_WEIGHT, _MOST_REPEATS = 0.5, 2


class Corrections(NamedTuple):
    """One activity's. `happened` and `denied` do not overlap. It `has_base` if an earlier stage can show it."""

    number: int
    max_pause: float
    has_base: bool
    happened: Periods
    denied: Periods
    known: Periods  # all the time that labels speak of


def corrections_of(
    base: Model, replayed: ReplayedSteps, truth: GroundTruth, reviewed: Sequence[int]
) -> list[Corrections]:
    """`reviewed` are the activities that the review stage learns."""
    found = []
    for number, activity in enumerate(base.manifest.activities):
        key, has_base = activity.id, base.knows(activity.id) or number in reviewed
        happened, denied = truth.happened(key) - truth.reviewed(key), truth.denied(key)
        if number not in reviewed:  # it never happened on a reviewed day, so every guess there was a mistake
            denied |= replayed.shown(number, activity.on) & truth.reviewed(key)
        if happened or (denied and has_base):
            found.append(Corrections(number, activity.max_pause, has_base, happened, denied, truth.known(key)))
    return found


class CorrectionStage:
    """Either all of the activities have a base, or none. `density` says which steps to draw."""

    def __init__(self, replayed: ReplayedSteps, activities: Sequence[Corrections]) -> None:
        self._replayed, self._activities = replayed, activities
        # About as many steps of corrections, as of where the activity shows, as of anywhere.
        own = sum(normalised(self._own_weights(one)[0]) for one in activities)
        shown = sum(normalised(replayed.weights * replayed.probabilities(one.number)) for one in activities)
        self.density: Floats = 0.3 * (own + shown) / len(activities) + 0.4 * normalised(replayed.weights)

    def fit(self, pool: Pool, logits: Floats, rng: np.random.Generator, checkpoint: Checkpoint) -> Fitted:
        outputs, has_base = [one.number for one in self._activities], self._activities[0].has_base
        ones = np.ones(len(outputs))
        shifts = ones * (0 if has_base else NEW_ACTIVITY_LOGIT)
        frequencies = self.density[pool.steps] * pool.multiplicity
        weights = np.stack([self._loss_weights(one, pool, logits) for one in self._activities], axis=-1)
        positive, negative = weights / frequencies.clip(1e-12)[:, None, None]
        loss = Loss(logits[..., outputs] * has_base + shifts, positive, negative, frequencies, np.full(len(logits), -1))
        ensemble = fit(pool, loss, _HPARAMS if has_base else _HPARAMS_IF_NEW, rng, checkpoint)
        learned = ensemble.outputs(pool.inputs).mean(0) + shifts
        return Fitted(outputs, ones * has_base, ensemble.merged(ones, shifts), learned)

    def _own_weights(self, one: Corrections) -> tuple[Floats, float]:
        """Each step's weight, so that each correction has 1 in all; and a usual correction's sum of step weights."""
        replayed, weights, sizes = self._replayed, np.zeros(len(self._replayed.weights)), []
        for period in (*one.happened, *one.denied):
            steps = replayed.during(*period)
            own = replayed.weights[steps] * replayed.share(Periods([period]), steps)
            weights[steps] += normalised(own)
            sizes.append(max(own.sum(), _SHORTEST_S))
        return weights, float(np.exp(np.log(sizes).mean()))

    def _loss_weights(self, one: Corrections, pool: Pool, logits: Floats) -> Floats:
        """[2, rows, 2]: the weights of a positive and of a negative target, for both logits."""
        replayed, expected = self._replayed, sigmoid(logits[..., one.number])
        corrected = replayed.share(one.happened | one.denied, pool.steps)
        targets = (replayed.targets(one.happened, one.max_pause, pool.steps) / corrected.clip(1e-3)[:, None]).clip(0, 1)
        own, size = self._own_weights(one)
        own = own[pool.steps] * pool.multiplicity
        if one.has_base and len(one.happened) == 1:
            own *= np.where(targets[:, 0] > 0.5, _LONE_WEIGHT, 1)
        if one.has_base and len(one.denied) == 1:
            own *= np.where(targets[:, 0] > 0.5, 1, _LONE_WEIGHT)
        free = pool.weights * (1 - corrected)
        shown = replayed.probabilities(one.number)[pool.steps] > _SHOWN_ABOVE
        moments = Moments(replayed, pool, shown, one.known)
        like_denials, like_examples = moments.like_denials(one.denied), moments.like_examples(one.happened)
        held = self._held_weights(one, pool, free, expected[:, 0], size)
        held *= (1 - like_denials.same) * (1 - like_examples.alike)

        def repeats(same: Floats, corrections: int) -> Floats:
            weights = same * free / size * _REPEAT_WEIGHT
            return weights * min(1, _MOST_REPEATS * corrections / max(float(weights.sum()), 1e-9))

        false = repeats(like_denials.same, len(one.denied))
        # For an activity that the base model knows, repeating the examples would add more false starts than it mends.
        true = repeats(like_examples.same * (not one.has_base), len(one.happened))
        positive = own[:, None] * targets + held[:, None] * expected + true[:, None]
        return np.array([positive, (own + held + true + false)[:, None] - positive])

    def _held_weights(self, one: Corrections, pool: Pool, free: Floats, probabilities: Floats, size: float) -> Floats:
        """How firmly each row is held to the output so far. `free` is its weight outside the corrections."""
        shown, unshown = free * probabilities, free * (1 - probabilities)
        total = _SHOWN_WEIGHT + _SHOWN_PER_DENIAL * max(len(one.denied) - _FEW_DENIALS, 0)
        total *= self._credit(one, pool, probabilities)
        days = (_UNSHOWN_DAYS if one.has_base else _UNSHOWN_IF_NEW) + _UNSHOWN_PER_EXAMPLE * len(one.happened)
        weights: Floats = shown * total / max(shown.sum(), size) + unshown / size * days * DAY / pool.recorded_s
        return weights

    def _credit(self, one: Corrections, pool: Pool, shown: Floats) -> float:
        """From 1 down to 0: how far the uncorrected guesses are believed.

        It falls when nearly all that showed was denied, day after day. Only days with a denial count, because the user
        has looked at those.
        """
        days = self._replayed.starts[pool.steps] // DAY
        denied, seconds = self._replayed.share(one.denied, pool.steps), pool.seconds * (shown > 0.5)
        looked_at = np.unique(days[denied > 0])
        share = seconds @ denied / max(float(seconds @ np.isin(days, looked_at)), 1)
        return float(1 - share**2 * np.interp(len(looked_at), [1, 3], [0, 0.99]))
