"""Gaps: times of which nothing is known, because Home Assistant or every input was down."""

from collections.abc import Iterable

from .features import LONG_AGO
from .inputs import NO_INFORMATION, Reading
from .periods import Periods
from .steps import GRACE


def gaps_in(readings: Iterable[Reading], start: float, end: float) -> Periods:
    """The times from `start` to `end` in which no input has a state. A dropout of up to GRACE seconds is no gap.

    `readings` are in order of time, and begin with the states at `start` or earlier.
    """
    reporting, silent_from, gaps = set[int](), LONG_AGO, []
    for time, number, state, _ in readings:
        if state.lower() not in NO_INFORMATION:
            if not reporting and time - silent_from > GRACE:
                gaps.append((silent_from, time))
            reporting.add(number)
        elif number in reporting:
            reporting.remove(number)
            silent_from = time
    if not reporting and end - silent_from > GRACE:
        gaps.append((silent_from, end))
    return Periods(gaps) & Periods([(start, end)])
