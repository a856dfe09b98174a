"""Label propagation: finds the uncorrected moments that look like two corrections that agree.

A network alone would tell two denied teas from all the other teas by some accident, such as the hour, and learn only
those two. What both corrections have in common is no accident, so they are compared with the rest as a pair.
"""

from typing import NamedTuple

import numpy as np

from ...core.arrays import Array, Floats, Indices
from ...core.periods import Periods
from .pool import INPUT_SCALE, Pool
from .replayed_steps import ReplayedSteps

_PIECE_S = 900
_LONGEST_REPEAT = 2  # times the usual stretch with a denial; one that goes on for longer is something else
_LEAST_SPREAD = 0.1  # keeps a feature that hardly varies from deciding
_MOST_CORRECTIONS = 40  # the latest
# Each is a ramp from 0 to 1: over the cosine of the two corrections, and over the moment's as a share of that.
_ALIKE = (0.2, 0.5), (0.5, 0.9)
_SAME = (0.6, 0.8), (0.8, 0.95)


class Likeness(NamedTuple):
    """[rows], from 0 to 1. `same` is the stricter."""

    alike: Floats
    same: Floats


class Moments:
    """Cuts the pool's unlabelled time into pieces to compare. `shown` says in which rows the base model shows it."""

    def __init__(self, replayed: ReplayedSteps, pool: Pool, shown: Array, labelled: Periods) -> None:
        self._replayed, self._pool, self._shown, self._starts = replayed, pool, shown, replayed.starts[pool.steps]
        free = replayed.share(labelled, pool.steps) == 0
        changed = np.diff(shown, prepend=False) | np.diff(free, prepend=True)
        elapsed = self._starts - np.maximum.accumulate(np.where(changed, self._starts, 0))
        self._pieces = np.where(free, np.cumsum(changed | (np.diff(elapsed // _PIECE_S, prepend=0) != 0)), -1)

    def like_examples(self, happened: Periods) -> Likeness:
        """Of the rows in which the activity does not show."""
        return self._like(happened, ~self._shown)

    def like_denials(self, denied: Periods) -> Likeness:
        """Of the rows in which the activity shows."""
        likeness, stretches = self._like(denied, self._shown), np.cumsum(np.diff(self._shown, prepend=False))
        lengths = np.bincount(stretches, self._pool.seconds)
        with_denial = lengths[np.unique(stretches[self._shown & denied.contains(self._starts)])]
        longest = _LONGEST_REPEAT * np.median(with_denial) if len(with_denial) else 0
        return likeness._replace(same=likeness.same * (lengths[stretches] < longest))

    def _like(self, periods: Periods, rows: Array) -> Likeness:
        inside = rows & (self._replayed.share(periods, self._pool.steps) > 0.5)
        numbers = periods.ends.searchsorted(self._starts, "right")
        return _likeness(self._pool, np.where(inside, numbers, -1), np.where(rows, self._pieces, -1))


def _likeness(pool: Pool, corrections: Indices, pieces: Indices) -> Likeness:
    """Both are [rows]: the number of the row's correction, or of its piece of time, in order of time, or else -1."""
    likeness = Likeness(*np.zeros((2, len(pieces))))
    if len(np.unique(corrections[corrections >= 0])) < 2 or pieces.max() < 0:
        return likeness
    (own, _, _), (others, sizes, places) = _means(pool, corrections), _means(pool, pieces)
    centre = sizes @ others / sizes.sum()
    spread = np.sqrt(sizes @ np.square(others - centre) / sizes.sum()) + _LEAST_SPREAD
    own, others = (_unit((means - centre) / spread) for means in (own[-_MOST_CORRECTIONS:], others))
    mutual, similarity = own @ own.T - 2 * np.eye(len(own)), others @ own.T
    partners, agreement = mutual.argmax(1), mutual.max(1)
    to_both = (similarity + similarity[:, partners]) / 2 / agreement.clip(1e-3)
    for result, (of_pair, of_piece) in zip(likeness, (_ALIKE, _SAME), strict=True):
        by_pair = np.interp(agreement, of_pair, [0, 1]) * np.interp(to_both, of_piece, [0, 1])
        result[pieces >= 0] = by_pair.max(1)[places]
    return likeness


def _means(pool: Pool, numbers: Indices) -> tuple[Floats, Floats, Indices]:
    """Each group's mean features and its weight, and for each of their rows the position of its group."""
    rows = np.flatnonzero(numbers >= 0)
    _, firsts, places = np.unique(numbers[rows], return_index=True, return_inverse=True)
    own = pool.weights[rows].astype(np.float32) + 1e-6
    sizes = np.add.reduceat(own, firsts)
    sums = np.add.reduceat(pool.inputs[np.ix_(rows, pool.present)] * own[:, None], firsts)
    return sums / sizes[:, None] / INPUT_SCALE, sizes, places


def _unit(vectors: Floats) -> Floats:
    units: Floats = vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-6)
    return units
