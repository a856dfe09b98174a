"""Tunes the decoder thresholds of the starter's activities, on simulated validation homes."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from statistics import mean
from typing import NamedTuple

import numpy as np

from meanwhile.engine.core.activities import Activity
from meanwhile.engine.core.arrays import Floats
from meanwhile.engine.core.known_activities import traits_of
from meanwhile.engine.core.periods import Periods
from meanwhile.engine.core.times import DAY
from meanwhile.engine.decoding.offline import live_stretches
from meanwhile.engine.learning.scoring import delays, score, stretch_f1
from meanwhile.engine.model.coverage import Coverage
from meanwhile.engine.model.decoder_settings import DecoderSettings

# `margin` is how far `off` lies below `on`, in log odds.
_GRID = {
    "on": (0.2, 0.27, 0.35, 0.42, 0.5, 0.6, 0.7, 0.8, 0.88),
    "margin": (0.5, 1, 1.5),
    "to_stop": (5, 15, 50, 150, 500, 1500),
    "to_start": (2, 6, 15, 40, 120),
}
_INITIAL = {"on": 0.5, "margin": 1.0, "to_stop": 50.0, "to_start": 6.0}
# The objective is in points of F1 over time. These are the points for one point of F1 over stretches, for one false
# start and one lingering stretch a day, and for a minute of delay in starting and in stopping.
_STRETCH_F1, _FALSE_START, _LINGERING, _START_DELAY, _STOP_DELAY = 0.7, -1, -6, -4, -2
_LINGERING_S = 900  # a stretch lingers if it goes on for this long after the activity
_LONGEST_DELAY_S = 300  # a missed stretch counts as this delay


class ValidationSeries(NamedTuple):
    """One activity in one home: P(active) at each step, and the true stretches."""

    times: Floats
    probabilities: Floats
    truth: Periods
    coverage: Coverage

    def decode(self, activity: Activity, settings: DecoderSettings) -> Periods:
        """The live view's stretches."""
        return live_stretches(activity, settings, self.times, self.probabilities, float(self.times[-1]))


def tune_thresholds(activity: Activity, settings: DecoderSettings, homes: Sequence[ValidationSeries]) -> Activity:
    """Coordinate ascent on a grid: each parameter in turn, and then `on` again."""
    if not homes:
        return activity

    def candidate(on: float, margin: float, to_stop: float, to_start: float) -> Activity:
        off = round(1 / (1 + math.exp(margin) * (1 - on) / on), 3)
        return replace(activity, on=on, off=off, to_start=to_start, to_stop=to_stop)

    @cache
    def mean_objective(tried: Activity) -> float:
        return mean(_objective(series, series.decode(tried, settings)) for series in homes)

    best = _INITIAL
    for parameter in (*_GRID, "on"):
        choices = (best | {parameter: value} for value in _GRID[parameter])
        best = max(choices, key=lambda choice: mean_objective(candidate(**choice)))
    if traits_of(activity.id).stops_at_once and all(series.coverage is Coverage.WELL for series in homes):
        best = best | {"to_stop": min(_GRID["to_stop"])}
    return candidate(**best)


def with_sleep_consistent(activities: Sequence[Activity]) -> tuple[Activity, ...]:
    """If everyone is asleep then somebody is, so `sleeping` must start as readily, and stop no sooner."""
    by_id = {activity.id: activity for activity in activities}
    if (anybody := by_id.get("sleeping")) and (everyone := by_id.get("everyone_asleep")):
        by_id["sleeping"] = replace(
            anybody,
            on=min(anybody.on, everyone.on),
            off=min(anybody.off, everyone.off),
            to_start=min(anybody.to_start, everyone.to_start),
            to_stop=max(anybody.to_stop, everyone.to_stop),
        )
    return (*by_id.values(),)


def _objective(series: ValidationSeries, predicted: Periods) -> float:
    truth = series.truth
    result = score(truth, predicted)
    start_delays = np.minimum(delays(truth, predicted), _LONGEST_DELAY_S)
    start_delay = (start_delays.sum() + _LONGEST_DELAY_S * (result.stretches - result.found)) / result.stretches
    stop_delay = predicted.seconds_between(truth.ends, truth.ends + _LONGEST_DELAY_S).mean()
    lingering = (predicted - truth).seconds_between(truth.ends, truth.ends + _LINGERING_S) > _LINGERING_S - 1
    return float(
        (result.f1 or 0)
        + _STRETCH_F1 * stretch_f1(truth, predicted)
        + (_FALSE_START * result.false_starts + _LINGERING * lingering.sum())
        * DAY
        / (series.times[-1] - series.times[0])
        + (_START_DELAY * start_delay + _STOP_DELAY * stop_delay) / 60
    )
