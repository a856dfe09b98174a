"""Chooses when each of the starter's activities starts and stops, on simulated homes that it has not learned from."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from statistics import mean
from typing import NamedTuple

import numpy as np

from meanwhile.engine.core.activities import Activity
from meanwhile.engine.core.arrays import Floats
from meanwhile.engine.core.periods import Periods
from meanwhile.engine.core.times import DAY
from meanwhile.engine.decoding.offline import live_stretches
from meanwhile.engine.learning.scoring import delays, score, stretch_f1
from meanwhile.engine.model.decoder_settings import DecoderSettings

# `gap` is how far `off` lies below `on`, in log odds.
_CHOICES = {
    "on": (0.35, 0.42, 0.5, 0.6, 0.7),
    "gap": (0.5, 1, 1.5),
    "to_stop": (5, 15, 50, 150, 500, 1500),
    "to_start": (2, 6, 15, 40, 120),
}
_FIRST_GUESS = {"on": 0.5, "gap": 1.0, "to_stop": 50.0, "to_start": 6.0}
# In points of F1 over time: a point of F1 over stretches, a false start a day, a minute's delay in starting, and
# one in stopping. A stretch that is missed counts as the longest delay.
_STRETCH, _FALSE_START, _DELAY, _OVERRUN = 0.7, -0.5, -5, -2
_LONGEST_DELAY = 300


class Trial(NamedTuple):
    """One activity in one home: its chance at each step, and when it truly was."""

    times: Floats
    chances: Floats
    truth: Periods


def tuned(activity: Activity, trials: Sequence[Trial]) -> Activity:
    """One setting at a time, and then the first again."""

    @cache
    def worth(on: float, gap: float, to_stop: float, to_start: float) -> tuple[float, Activity]:
        off = round(1 / (1 + math.exp(gap) * (1 - on) / on), 3)
        candidate = replace(activity, on=on, off=off, to_start=to_start, to_stop=to_stop)
        return mean(_worth(candidate, trial) for trial in trials), candidate

    best = _FIRST_GUESS
    for setting in (*_CHOICES, "on"):
        best = max((best | {setting: value} for value in _CHOICES[setting]), key=lambda one: worth(**one)[0])
    return worth(**best)[1]


def shown(activity: Activity, times: Floats, chances: Floats) -> Periods:
    return live_stretches(activity, DecoderSettings(), times, chances, float(times[-1]))


def _worth(activity: Activity, trial: Trial) -> float:
    guess = shown(activity, trial.times, trial.chances)
    figures = score(trial.truth, guess)
    waits = np.minimum(delays(trial.truth, guess), _LONGEST_DELAY)
    delay = (waits.sum() + _LONGEST_DELAY * (figures.stretches - figures.found)) / figures.stretches
    ends = trial.truth.ends
    overrun = guess.seconds_between(ends, ends + _LONGEST_DELAY).mean()
    return float(
        (figures.f1 or 0)
        + _STRETCH * stretch_f1(trial.truth, guess)
        + _FALSE_START * figures.false_starts * DAY / (trial.times[-1] - trial.times[0])
        + (_DELAY * delay + _OVERRUN * overrun) / 60
    )
