"""Data augmentation for one home's windows, so that a few labelled days go a long way."""

import numpy as np

from meanwhile.engine.core.times import HOUR, LONG_AGO, NEVER
from meanwhile.engine.decoding.smoother import FINAL_AFTER
from meanwhile.engine.features.channel_state import CHANGED_AT, LEVEL, SILENT_FROM, blank_states
from meanwhile.engine.features.formulas import CLOCK_FEATURES, KNOWN_FEATURE
from meanwhile.engine.features.settings import FeatureSettings
from meanwhile.engine.features.step_context import CLOCK, HOUSEHOLD_DURATIONS, LAST_CHANGE, TIME
from meanwhile.engine.features.windows import Features, Window

from .hparams import Hyperparameters

_MEDIAN_STUCK_S = HOUR


class Augmentation:
    """Each method takes a batch's windows laid end to end, [windows * steps] steps, and changes them in place."""

    def __init__(self, hparams: Hyperparameters, rng: np.random.Generator) -> None:
        self._hparams, self._rng = hparams, rng

    def add_stuck_channels(self, settings: FeatureSettings, past: Window, future: Window) -> None:
        """Make some channels stay on from long before a window until long after, like a cupboard left open."""
        hparams = self._hparams
        stuck = self._rng.random((hparams.windows, past.states.shape[1])) < hparams.stuck_probability
        steps, channels = np.nonzero(stuck.repeat(hparams.steps, 0))
        states = blank_states(len(steps), settings)
        states[:, LEVEL], states[:, SILENT_FROM] = 1, NEVER
        states[:, -len(settings.sums) :] = 1  # the mean levels
        for window, horizon in ((past, np.inf), (future, FINAL_AFTER)):
            ages = self._rng.lognormal(np.log(_MEDIAN_STUCK_S), 1.2, stuck.shape)[steps // hparams.steps, channels]
            states[:, CHANGED_AT] = np.where(ages < horizon, window.contexts[steps, LAST_CHANGE] - ages, LONG_AGO)
            window.states[steps, channels] = states

    def time_warped_features(self, settings: FeatureSettings, *directions: Window) -> list[Features]:
        """The features of each direction, as if everything happened at another speed and time of day."""
        hparams = self._hparams
        warps = self._rng.lognormal(0, hparams.time_warp, hparams.windows).repeat(hparams.steps)
        for states, contexts in directions:
            time = contexts[:, TIME]
            states[..., CHANGED_AT] = time[:, None] - (time[:, None] - states[..., CHANGED_AT]) * warps[:, None]
            contexts[:, LAST_CHANGE] = time - (time - contexts[:, LAST_CHANGE]) * warps
            contexts[:, HOUSEHOLD_DURATIONS] *= warps[:, None]
            contexts[:, CLOCK] += self._rng.normal(0, hparams.clock_shift_s, hparams.windows).repeat(hparams.steps)
        return [window.features(settings) for window in directions]

    def with_dropout(self, features: Features) -> Features:
        """Zero whole channels, single features, the clock and the household for a window, and single values."""
        hparams, rng = self._hparams, self._rng
        width, _, count = features.channels.shape
        channels = features.channels.reshape(width, hparams.windows, hparams.steps, count)
        contexts = features.contexts.reshape(hparams.windows, hparams.steps, -1)
        draws = rng.random((hparams.windows, 1, count))
        # Half of the dropped channels become unavailable. The others fail silently, and still look available.
        known = channels[KNOWN_FEATURE] * (draws > hparams.channel_dropout / 2)
        kept = (rng.random((width, *draws.shape)) > hparams.feature_dropout) & (draws > hparams.channel_dropout)
        channels *= kept / np.float32((1 - hparams.feature_dropout) * (1 - hparams.value_dropout))
        if hparams.value_dropout:
            noise = np.frombuffer(rng.bytes(channels.size), np.uint8)  # bytes are far quicker to draw than floats
            channels *= noise.reshape(channels.shape) >= int(256 * hparams.value_dropout)
        channels[KNOWN_FEATURE] = known
        contexts[rng.random(hparams.windows) < hparams.clock_dropout, :, :CLOCK_FEATURES] = 0
        features.household[(rng.random(hparams.windows) < hparams.household_dropout).repeat(hparams.steps)] = 0
        return Features(
            channels.reshape(width, -1, count), contexts.reshape(features.contexts.shape), features.household
        )
