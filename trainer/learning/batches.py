"""Draws windows of steps from lessons, and distorts them so that a few labelled days go a long way."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from meanwhile.engine.features import CHANGED_AT, CLOCK, CLOCK_FEATURES, LAST_CHANGE, TIME, UNKNOWN_FEATURE, Floats
from meanwhile.engine.trail import Steps
from meanwhile.engine.views import Features, View, look_ahead, look_back, with_hindsight

from .lessons import Lessons
from .recipe import Recipe

# A network's inputs, and [windows, steps, 2, 2 activities]: how much each logit is pulled up, and pulled down.
Batch = tuple[tuple[Any, ...], Floats]

_CARRY_ON = 0.5
_SETTLING_STEPS = 2
_MOST_RARITY = 30
_LONGEST_HORIZON = 3600


class Batches:
    def __init__(self, lessons: Lessons, recipe: Recipe, dice: np.random.Generator) -> None:
        self._lessons, self._recipe, self._dice = lessons, recipe, dice
        weights, active = lessons.weights.astype(float), lessons.targets[:, 0]
        totals = weights @ active
        evenly = active @ np.divide(1, totals, out=np.zeros_like(totals), where=totals > 0) / max((totals > 0).sum(), 1)
        self._cumulative = np.cumsum(weights * (recipe.anywhere / weights.sum() + (1 - recipe.anywhere) * evenly))
        if recipe.edges:
            turns = (
                np.abs(np.diff(lessons.targets, axis=0, prepend=0)).reshape(len(weights), -1) * (weights > 0)[:, None]
            )
            paused = (lessons.targets[:, 1] - active).clip(0) * weights[:, None]
            both = np.concatenate([turns[:, : len(totals)], paused * recipe.pauses], 1)
            e = (both / both.sum(0).clip(1e-3)).sum(1)
            self._cumulative = self._cumulative * (1 - recipe.edges) + recipe.edges * np.cumsum(e / e.sum())
        rarity = np.clip((weights.sum() / totals.clip(1) - 1).clip(0) ** recipe.rarity, 1, _MOST_RARITY)
        self._pulls = np.array(
            [
                [rarity, np.sqrt(rarity) * recipe.under_way_weight],
                np.ones((2, len(totals))) * [[1], [recipe.under_way_weight]],
            ],
            np.float32,
        )

    def live(self) -> Iterator[Batch]:
        """On the device state is carried for good. So a window goes on where the last one ended, or jumps and must
        make do with the state that it had."""
        recipe, replay = self._recipe, self._lessons.replay
        starts = self._draw(recipe.steps)
        while True:
            starts = starts + recipe.steps
            taught = self._lessons.weights.take(starts, mode="clip") > 0
            jumps = (self._dice.random(len(starts)) > _CARRY_ON) | ~taught | (starts >= len(replay.times))
            starts = np.where(jumps, self._draw(recipe.steps), starts)
            steps, pulls = self._windows(starts, 1)
            pulls[jumps, :_SETTLING_STEPS] = 0
            yield self._dropped(self._warped(look_back(replay, steps), self._warps())), pulls

    def settled(self) -> Iterator[Batch]:
        recipe, replay = self._recipe, self._lessons.replay
        while True:
            stride = self._dice.integers(1, recipe.stride + 1, recipe.windows)
            steps, pulls = self._windows(self._draw(recipe.steps * stride), stride[:, None])
            # The timeline's last hour is shown before all of its future is known.
            ahead = np.sqrt(self._dice.uniform(-0.05, 1, recipe.windows).clip(0)) * _LONGEST_HORIZON
            horizon, warps = replay.times[steps] + ahead.repeat(recipe.steps), self._warps()
            views = look_back(replay, steps), look_ahead(replay, steps, horizon)
            yield self._dropped(with_hindsight(*(self._warped(view, warps) for view in views))), pulls

    def _draw(self, span: Any) -> Steps:
        count = self._recipe.windows
        chosen = np.searchsorted(self._cumulative, self._dice.random(count) * self._cumulative[-1], "right")
        return (chosen - self._dice.integers(0, span, count)).clip(0)

    def _windows(self, starts: Steps, stride: Any) -> tuple[Steps, Floats]:
        lessons = self._lessons
        wanted = starts[:, None] + np.arange(self._recipe.steps) * stride
        steps = wanted.clip(max=len(lessons.weights) - 1)
        weights = lessons.weights[steps] * (steps == wanted)
        targets = lessons.targets[steps]
        pulls = (
            np.stack([targets, 1 - targets], 2)
            * self._pulls
            * (weights / max(weights.mean(), 1e-3))[..., None, None, None]
        )
        return steps.ravel(), pulls.reshape(*steps.shape, 2, -1)

    def _warps(self) -> Floats:
        return self._dice.lognormal(0, self._recipe.time_warp, self._recipe.windows).repeat(self._recipe.steps)

    def _warped(self, view: View, warps: Floats) -> Features:
        """As if it all happened at another pace and hour."""
        recipe, (traces, moments) = self._recipe, view
        time = moments[:, TIME]
        traces[..., CHANGED_AT] = time[:, None] - (time[:, None] - traces[..., CHANGED_AT]) * warps[:, None]
        moments[:, LAST_CHANGE] = time - (time - moments[:, LAST_CHANGE]) * warps
        moments[:, CLOCK] += self._dice.normal(0, recipe.clock_shift, recipe.windows).repeat(recipe.steps)
        return view.features(self._lessons.replay.settings)

    def _dropped(self, features: Features) -> tuple[Floats, Floats]:
        recipe, dice = self._recipe, self._dice
        width, _, count = features.channels.shape
        channels = features.channels.reshape(width, recipe.windows, recipe.steps, count)
        moments = features.moments.reshape(recipe.windows, recipe.steps, -1)
        luck = dice.random((recipe.windows, 1, count))
        kept = (dice.random((width, recipe.windows, 1, count)) > recipe.dropped_features) & (
            luck > recipe.dropped_channels
        )
        channels *= kept / np.float32((1 - recipe.dropped_features) * (1 - recipe.dropped_values))
        channels *= np.frombuffer(dice.bytes(channels.size), np.uint8).reshape(channels.shape) >= int(
            256 * recipe.dropped_values
        )
        # Half of the dropped channels are unavailable, and the others fail without saying so.
        channels[UNKNOWN_FEATURE] = np.maximum(channels[UNKNOWN_FEATURE] > 0, luck < recipe.dropped_channels / 2)
        moments[dice.random(recipe.windows) < recipe.dropped_clocks, :, :CLOCK_FEATURES] = 0
        return channels.reshape(width, -1, count), moments
