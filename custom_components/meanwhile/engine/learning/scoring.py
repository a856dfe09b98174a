"""Scores a timeline against labels."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from ..core.periods import Periods
from ..decoding.states import ActivityState
from ..decoding.timeline import Span
from ..model.manifest import Score
from .labels import GroundTruth


def periods_of(spans: Iterable[Span], activity: str, state: ActivityState = ActivityState.ACTIVE) -> Periods:
    return Periods((span.start, span.end) for span in spans if span.activity == activity and span.state is state)


def delays(truth: Periods, guess: Periods) -> list[float]:
    """For each true stretch that a guess overlaps, the seconds until it first does."""
    shared = truth & guess
    starts = truth.starts[guess.seconds_between(truth.starts, truth.ends) > 0]
    return list((shared.starts[np.searchsorted(shared.starts, starts)] - starts).tolist())


def score(truth: Periods, guess: Periods) -> Score:
    """A true stretch is found if any guess overlaps it, and a guess that overlaps none is a false start."""
    found_delays = delays(truth, guess)
    return Score(
        f1=round(200 * (truth & guess).seconds / (truth.seconds + guess.seconds), 1) if truth else None,
        stretches=len(truth),
        found=len(found_delays),
        false_starts=int((truth.seconds_between(guess.starts, guess.ends) == 0).sum()),
        delay_s=round(float(np.median(found_delays)), 1) if found_delays else None,
    )


def score_of(truth: GroundTruth, activity: str, guess: Periods, within: Periods) -> Score:
    """Score the part of `within` that was reviewed for the activity, or in which it was denied.

    A guess that touches no label is a false start if it begins in that time, or lies there for the most part.
    """
    scored, happened = truth.scored(activity) & within, truth.happened(activity)
    starts, ends, true = guess.starts, guess.ends, happened & scored
    judged = scored.contains(starts) | (2 * scored.seconds_between(starts, ends) > ends - starts)
    return replace(
        score(true, guess & scored),
        false_starts=int((judged & (happened.seconds_between(starts, ends) == 0)).sum()),
        accepted=round(100 * (truth.accepted(activity) & scored).seconds / true.seconds, 1) if true else None,
    )


def stretch_f1(truth: Periods, guess: Periods) -> float:
    """F1 over stretches, in percent. A true stretch is matched by a guess with an IoU of at least 0.25."""
    if not (truth and guess):
        return 0.0
    (starts, ends), (guess_starts, guess_ends) = truth.array.T[:, :, None], guess.array.T
    shared = np.minimum(ends, guess_ends) - np.maximum(starts, guess_starts)
    overlaps = shared / (np.maximum(ends, guess_ends) - np.minimum(starts, guess_starts))
    return 200 * len(np.unique(overlaps.argmax(1)[overlaps.max(1) >= 0.25])) / (len(truth) + len(guess))
