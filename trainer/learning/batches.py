"""Draws windows of steps from lessons, and distorts them so that a few labelled days go a long way."""

from collections.abc import Iterator

import numpy as np

from meanwhile.engine.features import (
    CHANGED_AT,
    CLOCK,
    CLOCK_FEATURES,
    LAST_CHANGE,
    LEVEL,
    LONG_AGO,
    NEVER,
    SILENT_FROM,
    TIME,
    UNKNOWN_FEATURE,
    Floats,
    blank_traces,
)
from meanwhile.engine.settler import FINAL_AFTER
from meanwhile.engine.trail import Steps
from meanwhile.engine.views import Features, View, look_ahead, look_back, with_hindsight

from .lessons import Lessons
from .recipe import Recipe

# A network's inputs, and [windows, steps, 2, 2 activities]: how much each logit is pulled up, and pulled down.
Batch = tuple[tuple[Floats, Floats], Floats]

_CARRY_ON = 0.5
_SETTLING_STEPS = 2
_WITHOUT_FUTURE = 0.12
_STUCK_CHANNELS, _STUCK_FOR = 0.05, 3600


class Batches:
    def __init__(self, lessons: Lessons, recipe: Recipe, dice: np.random.Generator) -> None:
        self._lessons, self._recipe, self._dice = lessons, recipe, dice
        weights = lessons.weights.astype(float)[:, None]
        active, under_way = lessons.targets.swapaxes(0, 1)
        self._cumulative = np.cumsum(
            recipe.anywhere * _evenly(weights)
            + recipe.in_pauses * _evenly(weights * (under_way - active > 0.5))
            + (1 - recipe.anywhere - recipe.in_pauses) * _evenly(weights * active)
        )
        odds = weights.sum() / (weights * active).sum(0).clip(1) - 1
        self._rarity = np.minimum(odds.clip(1) ** recipe.rarity, recipe.most_rarity)

    def live(self) -> Iterator[Batch]:
        """On the device, state is carried for good. So a window goes on from the last, or jumps and keeps its state."""
        replay, starts = self._lessons.replay, self._draw()
        while True:
            starts = starts + self._recipe.steps
            taught = (self._lessons.weights.take(starts, mode="clip") > 0) & (starts < len(replay.times))
            jumps = (self._dice.random(len(starts)) > _CARRY_ON) | ~taught
            starts = np.where(jumps, self._draw(), starts)
            steps, pulls = self._windows(starts)
            pulls[jumps, :_SETTLING_STEPS] = 0
            yield self._dropped(self._warped(look_back(replay, steps), self._warps())), pulls

    def settled(self) -> Iterator[Batch]:
        recipe, replay = self._recipe, self._lessons.replay
        while True:
            steps, pulls = self._windows(self._draw())
            # Pauses are judged, and the timeline's last hour is shown, before the future is known.
            ahead = FINAL_AFTER * np.sqrt((self._dice.random(recipe.windows) - _WITHOUT_FUTURE).clip(0))
            last = replay.times[steps[recipe.steps - 1 :: recipe.steps]]
            horizon = np.minimum((last + ahead).repeat(recipe.steps), replay.times[steps] + FINAL_AFTER)
            views, warps = (look_back(replay, steps), look_ahead(replay, steps, horizon)), self._warps()
            self._stick(*views)
            yield self._dropped(with_hindsight(*(self._warped(view, warps) for view in views))), pulls

    def _draw(self) -> Steps:
        count = self._recipe.windows
        chosen = np.searchsorted(self._cumulative, self._dice.random(count) * self._cumulative[-1], "right")
        starts: Steps = (chosen - self._dice.integers(self._recipe.steps, size=count)).clip(0)
        return starts

    def _windows(self, starts: Steps) -> tuple[Steps, Floats]:
        lessons, recipe = self._lessons, self._recipe
        wanted = starts[:, None] + np.arange(recipe.steps)
        steps = wanted.clip(max=len(lessons.weights) - 1)
        weights = lessons.weights[steps] * (steps == wanted)
        active, under_way = np.moveaxis(lessons.targets[steps], 2, 0)
        going_on = np.sqrt(self._rarity) * (active + recipe.pause_weight * (under_way - active))
        up = np.concatenate([self._rarity * active, recipe.under_way_weight * going_on], -1)
        down = np.concatenate([1 - active, recipe.under_way_weight * (1 - under_way)], -1)
        pulls = np.stack([up, down], 2) * (weights / max(weights.mean(), 1e-3))[..., None, None]
        return steps.ravel(), pulls.astype(np.float32)

    def _stick(self, back: View, ahead: View) -> None:
        """Some inputs have been on for long and stay on, like a cupboard that was left open."""
        recipe, settings = self._recipe, self._lessons.replay.settings
        stuck = self._dice.random((recipe.windows, back.traces.shape[1])) < _STUCK_CHANNELS
        steps, channels = np.nonzero(stuck.repeat(recipe.steps, 0))
        rows = blank_traces(len(steps), settings)
        rows[:, LEVEL], rows[:, SILENT_FROM], rows[:, -len(settings.sums) :] = 1, NEVER, 1
        for view, furthest in ((back, np.inf), (ahead, FINAL_AFTER)):
            ages = self._dice.lognormal(np.log(_STUCK_FOR), 1.2, stuck.shape)[steps // recipe.steps, channels]
            rows[:, CHANGED_AT] = np.where(ages < furthest, view.moments[steps, LAST_CHANGE] - ages, LONG_AGO)
            view.traces[steps, channels] = rows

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
        kept = (dice.random((width, *luck.shape)) > recipe.dropped_features) & (luck > recipe.dropped_channels)
        channels *= kept / np.float32((1 - recipe.dropped_features) * (1 - recipe.dropped_values))
        noise = np.frombuffer(dice.bytes(channels.size), np.uint8)  # bytes are far quicker to draw than floats
        channels *= noise.reshape(channels.shape) >= int(256 * recipe.dropped_values)
        # Half of the dropped channels are unavailable, and the others fail without saying so.
        channels[UNKNOWN_FEATURE] = np.maximum(channels[UNKNOWN_FEATURE] > 0, luck < recipe.dropped_channels / 2)
        moments[dice.random(recipe.windows) < recipe.dropped_clocks, :, :CLOCK_FEATURES] = 0
        return channels.reshape(width, -1, count), moments


def _evenly(weights: Floats) -> Floats:
    """Weights [steps, kinds] to a chance for each step, such that every kind that occurs is drawn equally often."""
    shares: Floats = (weights / weights.sum(0).clip(1e-9)).sum(1)
    return shares / max(float(shares.sum()), 1)
