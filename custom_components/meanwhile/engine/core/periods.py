"""Sets of time, with union, intersection and difference."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .times import LONG_AGO, NEVER

Period = tuple[float, float]


class Periods:
    """Disjoint periods [start, end) in order. Those that touch, or lie at most `bridge` apart, are joined."""

    def __init__(self, periods: Iterable[Period] | NDArray[np.floating[Any]], bridge: float = 0) -> None:
        given = np.array(periods if isinstance(periods, np.ndarray) else list(periods), float).reshape(-1, 2)
        given = given[given[:, 1] > given[:, 0]]
        starts, ends = given[given[:, 0].argsort()].T
        reached = np.maximum.accumulate(ends)
        apart = np.ones(len(starts) + 1, bool)
        apart[1:-1] = starts[1:] > reached[:-1] + bridge
        self.starts, self.ends = starts[apart[:-1]], reached[apart[1:]]

    @property
    def array(self) -> NDArray[np.float64]:
        """[periods, 2]"""
        return np.column_stack([self.starts, self.ends])

    def __iter__(self) -> Iterator[Period]:
        return zip(self.starts.tolist(), self.ends.tolist(), strict=True)

    def __len__(self) -> int:
        return len(self.starts)

    def __and__(self, other: Periods) -> Periods:
        return self._where(other, inside=True)

    def __or__(self, other: Periods) -> Periods:
        return Periods(np.concatenate([self.array, other.array]))

    def __sub__(self, other: Periods) -> Periods:
        return self._where(other, inside=False)

    def _where(self, other: Periods, *, inside: bool) -> Periods:
        edges = np.unique(np.concatenate([self.starts, self.ends, other.starts, other.ends]))
        kept = self.contains(edges[:-1]) & (other.contains(edges[:-1]) == inside)
        return Periods(np.column_stack([edges[:-1], edges[1:]])[kept])

    @property
    def seconds(self) -> float:
        return float((self.ends - self.starts).sum())

    @property
    def usual_length(self) -> float:
        """The median length in seconds, or 0 if there is no period."""
        return float(np.median(self.ends - self.starts)) if len(self) else 0

    def contains(self, times: ArrayLike) -> NDArray[np.bool_]:
        return np.asarray(np.searchsorted(self.starts, times, "right") > np.searchsorted(self.ends, times, "right"))

    def seconds_between(self, starts: ArrayLike, ends: ArrayLike) -> NDArray[np.float64]:
        """How much of each [start, end) lies in these periods."""
        edges = self.array.ravel()
        if not len(edges):
            return np.zeros(np.shape(starts))
        total = np.cumsum(np.diff(edges, prepend=edges[0]) * (np.arange(len(edges)) % 2))
        return np.asarray(np.interp(np.asarray(ends), edges, total) - np.interp(np.asarray(starts), edges, total))


NO_TIME = Periods([])
ALL_TIME = Periods([(LONG_AGO, NEVER)])


def union(sets: Iterable[Periods]) -> Periods:
    return Periods(period for periods in sets for period in periods)
