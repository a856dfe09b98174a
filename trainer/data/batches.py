"""Draws windows of steps from the lessons of one or several homes."""

from collections.abc import Iterator, Sequence

import numpy as np

from meanwhile.engine.core.arrays import Floats, Indices
from meanwhile.engine.core.times import LONG_AGO
from meanwhile.engine.decoding.smoother import FINAL_AFTER
from meanwhile.engine.features.windows import Features, future_window, join_directions, past_window

from .augmentation import Augmentation
from .dataset import Dataset
from .hparams import Hyperparameters
from .layout import Layout, side_by_side

# A network's inputs, and [homes, windows, steps, 2, 2 activities]: how much each logit is pulled up, and pulled down.
Batch = tuple[tuple[Floats | Indices, ...], Floats]

_RAREST = 2e-3
_WITHOUT_FUTURE = 0.12
_REST_S, _WAKING_S = 1800, 75


class WindowSampler:
    """One home's lessons, ready to draw from. `emphasis` is how much each activity counts.

    Rare activities are drawn more often, by their `usual` shares of time, which are otherwise this home's.
    """

    def __init__(
        self, lessons: Dataset, layout: Layout, recipe: Hyperparameters, emphasis: Floats, usual: Floats | None = None
    ) -> None:
        self.lessons, self.layout, self._recipe = lessons, layout, recipe
        # The moments after an input wakes are few, and are those that automations hang on. These weights do not
        # depend on the labels, so they bias no chance.
        times, wakings = lessons.replay.times, np.append(LONG_AGO, lessons.replay.onsets(_REST_S))
        awake_for = times - wakings[wakings.searchsorted(times, "right") - 1]
        self._weights = lessons.weights * (1 + recipe.waking_weight * np.exp(-awake_for / _WAKING_S, dtype=np.float32))
        active, under_way = lessons.targets.swapaxes(0, 1)
        usual = lessons.shares if usual is None else usual
        # For being active and for being paused, each activity's part of the windows over its part of the time.
        parts = emphasis * (usual > 0) * [[1 - recipe.anywhere - recipe.in_pauses], [recipe.in_pauses]]
        boosts = parts / (emphasis * (usual > 0)).sum(1, keepdims=True).clip(1e-9) / usual.clip(1e-9)
        likelihood = recipe.anywhere + active @ boosts[0] + (under_way - active) @ boosts[1]
        self._likelihood, self._cumulative = likelihood.astype(np.float32), np.cumsum(self._weights * likelihood)
        counts = usual[0].clip(_RAREST) ** -recipe.evenness
        self._emphasis = np.tile(emphasis * counts / counts.mean(), 2).astype(np.float32)
        odds = 1 / usual[0].clip(1e-9) - 1
        self._rarity = np.minimum(odds.clip(1) ** recipe.rarity, recipe.most_rarity).astype(np.float32)

    def draw(self, dice: np.random.Generator) -> Indices:
        """Where each window starts."""
        count = self._recipe.windows
        chosen = np.searchsorted(self._cumulative, dice.random(count) * self._cumulative[-1], "right")
        starts: Indices = (chosen - dice.integers(self._recipe.steps, size=count)).clip(0)
        return starts

    def windows(self, starts: Indices) -> tuple[Indices, Floats]:
        """Their steps in one row, and their pulls."""
        lessons, recipe = self.lessons, self._recipe
        wanted = starts[:, None] + np.arange(recipe.steps)
        steps = wanted.clip(max=len(lessons.weights) - 1)
        weights = self._weights[steps] * (steps == wanted)
        # A window that lasts long is already drawn more often.
        weights /= weights.mean(1, keepdims=True).clip(1) ** recipe.levelling
        weights /= self._likelihood[steps].mean(1, keepdims=True) ** recipe.fairness
        active, under_way = np.moveaxis(lessons.targets[steps], 2, 0)
        going_on = np.sqrt(self._rarity) * (active + recipe.pause_weight * (under_way - active))
        up = np.concatenate([self._rarity * active, recipe.under_way_weight * going_on], -1)
        down = np.concatenate([1 - active, recipe.under_way_weight * (1 - under_way)], -1)
        pulls = np.stack([up, down], 2) * weights[..., None, None] * self._emphasis
        return steps.ravel(), pulls * np.tile(lessons.known[steps], 2)[:, :, None]


class Batches:
    """A batch has several homes side by side, each taken from the endless `homes`."""

    def __init__(self, homes: Iterator[WindowSampler], recipe: Hyperparameters, dice: np.random.Generator) -> None:
        self._homes, self._recipe, self._dice = homes, recipe, dice
        self._distortions = Augmentation(recipe, dice)

    def live(self, most_areas: int) -> Iterator[Batch]:
        """On the device, state is carried for good. So a window often goes on from where the last one ended."""
        recipe, dice = self._recipe, self._dice
        homes = [next(self._homes) for _ in range(recipe.homes)]
        starts = np.array([home.draw(dice) for home in homes])
        while True:
            starts += recipe.steps
            jumps, shown, pulls = dice.random(starts.shape) > recipe.carry_on, [], []
            for place in range(recipe.homes):
                if jumps[place].mean() >= 0.5 and (other := next(self._homes)) is not homes[place]:
                    homes[place], jumps[place] = other, True
                lessons = homes[place].lessons
                jumps[place] |= (starts[place] >= len(lessons.weights)) | (
                    lessons.weights.take(starts[place], mode="clip") == 0
                )
                starts[place] = np.where(jumps[place], homes[place].draw(dice), starts[place])
                steps, pull = homes[place].windows(starts[place])
                pull[jumps[place], : recipe.settling_steps] = 0
                (back,) = self._distortions.warped(lessons.replay.settings, past_window(lessons.replay, steps))
                shown.append(self._distortions.dropped(back))
                pulls.append(pull)
            kept = ~jumps | (dice.random(jumps.shape) < recipe.kept_state)
            inputs, weighted = self._batch(homes, shown, pulls, most_areas)
            yield (*inputs, kept.astype(np.float32)), weighted

    def settled(self) -> Iterator[Batch]:
        while True:
            homes = [next(self._homes) for _ in range(self._recipe.homes)]
            shown, pulls = zip(*map(self._with_hindsight, homes), strict=True)
            yield self._batch(homes, shown, pulls, 0)

    def _with_hindsight(self, home: WindowSampler) -> tuple[Features, Floats]:
        recipe, replay = self._recipe, home.lessons.replay
        steps, pulls = home.windows(home.draw(self._dice))
        # Pauses are judged, and the timeline's last hour is shown, before the future is known.
        ahead = FINAL_AFTER * np.sqrt((self._dice.random(recipe.windows) - _WITHOUT_FUTURE).clip(0))
        last = replay.times[steps[recipe.steps - 1 :: recipe.steps]]
        horizon = np.minimum((last + ahead).repeat(recipe.steps), replay.times[steps] + FINAL_AFTER)
        views = past_window(replay, steps), future_window(replay, steps, horizon)
        self._distortions.stick(replay.settings, *views)
        return self._distortions.dropped(join_directions(*self._distortions.warped(replay.settings, *views))), pulls

    def _batch(
        self, homes: Sequence[WindowSampler], shown: Sequence[Features], pulls: Sequence[Floats], areas: int
    ) -> Batch:
        channels = np.concatenate([features.channels.T for features in shown])
        moments = np.array([features.contexts for features in shown]).reshape(*np.shape(pulls)[:3], -1)
        weighted = np.array(pulls, np.float32)
        weighted /= max(float(weighted.sum(-2).mean()), 1e-3)
        return (channels, moments, *side_by_side([home.layout for home in homes], areas)), weighted
