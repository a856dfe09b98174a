"""The first adapter, which learns from reviewed days: there, both what happened and what did not are known.

A few days show only some of the ways in which an activity happens. So on unlabelled days the adapter is held to the
base model's output, with a weight that fades as reviewed days are added.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...core.arrays import Floats, sigmoid
from ...core.periods import NO_TIME, union
from ...core.times import DAY, HOUR
from ...model.model_file import Model
from ..labels import GroundTruth
from ..replayed_days import Checkpoint
from .descent import MEMBERS, Hyperparameters, Loss, fit
from .pool import Pool
from .replayed_steps import ReplayedSteps
from .slips import slips_in
from .stage import NEW_ACTIVITY_LOGIT, Fitted, normalised

# No channel is dropped: without its one clear sensor, an activity would be learned from its circumstances.
_HPARAMS = Hyperparameters(
    hidden=(32, 48), updates=400, group_lasso=2e-4, input_dropout=0.15, channel_dropout=0, clock_dropout=0.2
)
_IN_SAMPLE_HPARAMS = replace(
    _HPARAMS, hidden=(48, 64), updates=1000, input_dropout=0.25, channel_dropout=0.05, clock_dropout=0.05
)
_UPDATES_PER_DAY, _MOST_UPDATES = 40, 1000
_BASE_WEIGHT = 0.7
_IN_SAMPLE_WEIGHT = 0.5
_IN_SAMPLE_SMOOTHING = 0.002  # label smoothing, or a very sure "no" would overrule the base model in their mean
# Steps are drawn evenly across activities, but for a uniform share. The loss undoes that oversampling, to this power.
_UNIFORM_SHARE, _OVERSAMPLING_CORRECTION = 0.3, 0.85
_UNLABELLED_DRAWS = 0.4  # for each labelled one
_UNLABELLED_DAYS = 0.1  # all unlabelled time weighs as much as so many reviewed days
# An activity's loss is weighted by a power of its share of the time, and its positives by one of the odds against it.
_BALANCE_POWER, _POSITIVE_POWER, _SMALLEST_SHARE = -0.5, 0.15, 2e-3
_POSITIVE_POWER_WITH_HINDSIGHT = 0.5  # the settled view keeps only stretches that are clear
_HELD_OUT_BLOCK_S = 2 * HOUR
# A member that holds out one of a few examples does worse than the ensemble will. So the adapter gets the benefit of
# the doubt: this times the F1 that the base model lacks, divided by the number of examples.
_BENEFIT_OF_DOUBT = 3
_TRUST_LEVELS = np.linspace(0, 1, 5)


class Check(NamedTuple):
    """F1 from 0 to 1 of single steps that were held out: of the base model, and with `trust` of the adapter."""

    trust: float
    before: float
    after: float


class ReviewStage:
    """`outputs` are the numbers of the activities that happened in reviewed time. `density` says which steps to draw.

    With `in_sample`, the base model was trained on these labels, so its logits look better here than they will be
    later. The adapter then learns without them, and the two are averaged.
    """

    def __init__(self, base: Model, replayed: ReplayedSteps, truth: GroundTruth, *, in_sample: bool) -> None:
        self._replayed, self._truth, self._in_sample = replayed, truth, in_sample
        activities = base.manifest.activities
        self.outputs = [n for n, one in enumerate(activities) if truth.happened(one.id) & truth.reviewed(one.id)]
        self._activities = [activities[number] for number in self.outputs]
        self._has_base = np.array([base.knows(activity.id) for activity in self._activities])
        self._slips = [
            NO_TIME
            if in_sample
            else slips_in(truth, one.id, replayed.shown(number, one.on), has_base=base.knows(one.id))
            for number, one in zip(self.outputs, self._activities, strict=True)
        ]
        self._happened = [
            truth.happened(one.id) - slips for one, slips in zip(self._activities, self._slips, strict=True)
        ]
        self._labelled = replayed.weights * replayed.share(union(truth.known(one.id) for one in self._activities))
        self._unlabelled = replayed.weights * (self._labelled == 0) * (not in_sample)
        happened = map(replayed.share, self._happened)
        shown = (replayed.probabilities(n) for n, known in zip(self.outputs, self._has_base, strict=True) if known)
        unlabelled = _UNLABELLED_DRAWS * _oversampled(self._unlabelled, shown)
        self.density = _oversampled(self._labelled, happened) + unlabelled

    def fit(
        self, pool: Pool, logits: Floats, rng: np.random.Generator, checkpoint: Checkpoint
    ) -> tuple[Fitted, dict[int, Check]]:
        replayed, truth, base = self._replayed, self._truth, logits[..., self.outputs]
        outputs = [*zip(self._activities, self._happened, self._slips, strict=True)]
        known = np.column_stack([replayed.share(truth.known(one.id) - slips, pool.steps) for one, _, slips in outputs])
        targets = np.dstack([replayed.targets(happened, one.max_pause, pool.steps) for one, happened, _ in outputs])
        base_weights = self._has_base * (_IN_SAMPLE_WEIGHT if self._in_sample else _BASE_WEIGHT)
        scales = 1 - base_weights * self._in_sample
        shifts = NEW_ACTIVITY_LOGIT * (~self._has_base | self._in_sample)
        blocks = (replayed.starts[pool.steps] // _HELD_OUT_BLOCK_S).astype(np.int64)
        held_out_by = blocks % 97 % MEMBERS  # the prime keeps an hour of the day from always going to one member
        loss = Loss(
            base * base_weights * (not self._in_sample) + shifts,
            *self._loss_weights(pool, base, targets, known),
            self.density[pool.steps] * pool.multiplicity,
            held_out_by,
        )
        updates = min(_HPARAMS.updates + round(_UPDATES_PER_DAY * truth.reviewed().seconds / DAY), _MOST_UPDATES)
        hparams = _IN_SAMPLE_HPARAMS if self._in_sample else replace(_HPARAMS, updates=updates)
        ensemble = fit(pool, loss, hparams, rng, checkpoint)
        learned = (ensemble.outputs(pool.inputs) + shifts) * scales
        held_out = (base * base_weights + learned[held_out_by, np.arange(len(base))])[:, 0]
        checks = [self._check(pool, n, base[:, 0, n], held_out[:, n]) for n in range(len(self.outputs))]
        trust = np.array([check.trust for check in checks])
        base_weights = self._has_base * (1 - trust) + base_weights * trust
        fitted = Fitted(self.outputs, base_weights, ensemble.merged(scales * trust, shifts), learned.mean(0) * trust)
        return fitted, dict(zip(self.outputs, checks, strict=True))

    def _loss_weights(self, pool: Pool, base: Floats, targets: Floats, known: Floats) -> tuple[Floats, Floats]:
        """Of a positive and of a negative target."""
        steps, days = pool.steps, np.array([self._truth.reviewed(one.id).seconds / DAY for one in self._activities])
        is_labelled = self._labelled[steps] > 0
        draws = self.density[steps] / np.where(is_labelled, 1, _UNLABELLED_DRAWS)
        natural = normalised(self._labelled)[steps] + normalised(self._unlabelled)[steps]
        shares = (pool.weights @ targets[:, 0] / (pool.weights @ known).clip(1e-9)).clip(1e-6, 1)
        balance = shares.clip(_SMALLEST_SHARE) ** _BALANCE_POWER
        weights = (natural / draws.clip(1e-12))[:, None, None] ** _OVERSAMPLING_CORRECTION * balance / balance.mean()
        prior = self._has_base * _UNLABELLED_DAYS / days.clip(_UNLABELLED_DAYS) / _UNLABELLED_DRAWS
        held, expected = (known == 0)[:, None] * prior * (not self._in_sample), sigmoid(base)
        power = _POSITIVE_POWER_WITH_HINDSIGHT if pool.hindsight else _POSITIVE_POWER
        positive = targets * (1 / shares - 1).clip(1) ** power + held * expected
        positive += _IN_SAMPLE_SMOOTHING * self._in_sample * known[:, None]
        return weights * positive, weights * ((known[:, None] - targets).clip(0) + held * (1 - expected))

    def _check(self, pool: Pool, output: int, base: Floats, held_out: Floats) -> Check:
        """Choose how far to go from the base model's logits towards the adapter's."""
        activity, share = self._activities[output].id, self._replayed.share
        scored, happened = self._truth.scored(activity) - self._slips[output], self._happened[output]
        true = pool.seconds * share(happened & scored, pool.steps)
        # A soft threshold, because the decoder also takes longer over a weak probability.
        shown = sigmoid(2 * (base + np.outer(_TRUST_LEVELS, held_out - base)))
        f1 = 2 * shown @ true / (true.sum() + shown @ (pool.seconds * share(scored, pool.steps)) + 1e-9)
        benefit = _BENEFIT_OF_DOUBT * (1 - f1[0]) / max(len(happened & scored), 1) * _TRUST_LEVELS
        best = int(np.argmax(f1 + benefit)) if self._has_base[output] and not self._in_sample else -1
        return Check(float(_TRUST_LEVELS[best]), float(f1[0]), float(f1[best]))


def _oversampled(weights: Floats, activities: Iterable[Floats]) -> Floats:
    """A density over the steps, under which each activity's steps are drawn equally often."""
    even = sum((normalised(weights * share) for share in activities), np.zeros(len(weights)))
    return normalised(_UNIFORM_SHARE * normalised(weights) + (1 - _UNIFORM_SHARE) * normalised(even))
