"""Distorts the windows of one home, so that a few labelled days go a long way."""

import numpy as np

from meanwhile.engine.core.times import LONG_AGO, NEVER
from meanwhile.engine.decoding.smoother import FINAL_AFTER
from meanwhile.engine.features.channel_state import CHANGED_AT, LEVEL, SILENT_FROM, blank_states
from meanwhile.engine.features.formulas import CLOCK_FEATURES, KNOWN_FEATURE
from meanwhile.engine.features.settings import FeatureSettings
from meanwhile.engine.features.step_context import CLOCK, LAST_CHANGE, TIME
from meanwhile.engine.features.windows import Features, Window

from .hparams import Hyperparameters

_STUCK_FOR = 3600


class Augmentation:
    def __init__(self, recipe: Hyperparameters, dice: np.random.Generator) -> None:
        self._recipe, self._dice = recipe, dice

    def stick(self, settings: FeatureSettings, back: Window, ahead: Window) -> None:
        """Some inputs have been on for long and stay on, like a cupboard that was left open."""
        recipe = self._recipe
        stuck = self._dice.random((recipe.windows, back.states.shape[1])) < recipe.stuck_channels
        steps, channels = np.nonzero(stuck.repeat(recipe.steps, 0))
        rows = blank_states(len(steps), settings)
        rows[:, LEVEL], rows[:, SILENT_FROM], rows[:, -len(settings.sums) :] = 1, NEVER, 1
        for view, furthest in ((back, np.inf), (ahead, FINAL_AFTER)):
            ages = self._dice.lognormal(np.log(_STUCK_FOR), 1.2, stuck.shape)[steps // recipe.steps, channels]
            rows[:, CHANGED_AT] = np.where(ages < furthest, view.contexts[steps, LAST_CHANGE] - ages, LONG_AGO)
            view.states[steps, channels] = rows

    def warped(self, settings: FeatureSettings, *views: Window) -> list[Features]:
        """As if it all happened at another pace and hour."""
        recipe = self._recipe
        warps = self._dice.lognormal(0, recipe.time_warp, recipe.windows).repeat(recipe.steps)
        for traces, moments in views:
            time = moments[:, TIME]
            traces[..., CHANGED_AT] = time[:, None] - (time[:, None] - traces[..., CHANGED_AT]) * warps[:, None]
            moments[:, LAST_CHANGE] = time - (time - moments[:, LAST_CHANGE]) * warps
            moments[:, CLOCK] += self._dice.normal(0, recipe.clock_shift, recipe.windows).repeat(recipe.steps)
        return [view.features(settings) for view in views]

    def dropped(self, features: Features) -> Features:
        recipe, dice = self._recipe, self._dice
        width, _, count = features.channels.shape
        channels = features.channels.reshape(width, recipe.windows, recipe.steps, count)
        moments = features.contexts.reshape(recipe.windows, recipe.steps, -1)
        luck = dice.random((recipe.windows, 1, count))
        # Half of the dropped channels are unavailable, and the others fail without saying so.
        known = channels[KNOWN_FEATURE] * (luck > recipe.dropped_channels / 2)
        kept = (dice.random((width, *luck.shape)) > recipe.dropped_features) & (luck > recipe.dropped_channels)
        channels *= kept / np.float32((1 - recipe.dropped_features) * (1 - recipe.dropped_values))
        if recipe.dropped_values:
            noise = np.frombuffer(dice.bytes(channels.size), np.uint8)  # bytes are far quicker to draw than floats
            channels *= noise.reshape(channels.shape) >= int(256 * recipe.dropped_values)
        channels[KNOWN_FEATURE] = known
        moments[dice.random(recipe.windows) < recipe.dropped_clocks, :, :CLOCK_FEATURES] = 0
        return Features(channels.reshape(width, -1, count), moments.reshape(features.contexts.shape))
