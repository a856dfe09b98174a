"""Gaps: times of which nothing is known, because Home Assistant or every input was down."""

from collections.abc import Iterable

from ..core.periods import Period, Periods
from ..core.times import LONG_AGO
from .input import MAX_DROPOUT_S, NO_INFORMATION, Reading


class GapFinder:
    """Finds the periods in which no input has a state. A dropout of up to MAX_DROPOUT_S is no gap."""

    def __init__(self) -> None:
        self._reporting: set[int] = set()
        self._silent_from = LONG_AGO
        self._gaps: list[Period] = []

    def read(self, readings: Iterable[Reading]) -> None:
        """Take readings in order of time, whole or in chunks."""
        reporting = self._reporting
        for time, number, state, _ in readings:
            if state.lower() not in NO_INFORMATION:
                if not reporting:
                    self._gaps += self._gap_until(time)
                reporting.add(number)
            elif number in reporting:
                reporting.remove(number)
                self._silent_from = time

    def between(self, start: float, end: float) -> Periods:
        return Periods(self._gaps + ([] if self._reporting else self._gap_until(end))) & Periods([(start, end)])

    def _gap_until(self, time: float) -> list[Period]:
        return [(self._silent_from, time)] if time - self._silent_from > MAX_DROPOUT_S else []


def gaps_in(readings: Iterable[Reading], start: float, end: float) -> Periods:
    """The gaps in that period. `readings` must begin with the states at `start` or earlier."""
    (finder := GapFinder()).read(readings)
    return finder.between(start, end)
