"""Days, as the home's clock has them."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, time, timedelta, tzinfo

from meanwhile.engine.core.periods import Period, Periods


def midnight(moment: float, zone: tzinfo, days: int = 0) -> float:
    """The start of the moment's day, or of the day so many later."""
    return datetime.combine(datetime.fromtimestamp(moment, zone).date() + timedelta(days), time(), zone).timestamp()


def by_day(periods: Iterable[Period], zone: tzinfo) -> Iterator[Period]:
    """The periods, cut at each midnight."""
    for first, end in periods:
        start = first
        while start < end:
            next_day = midnight(start, zone, days=1)
            yield start, min(next_day, end)
            start = next_day


def days_touched(periods: Iterable[Period], zone: tzinfo) -> Periods:
    return Periods((midnight(start, zone), midnight(max(start, end - 1e-3), zone, days=1)) for start, end in periods)


def days_labelled(periods: Sequence[Period], zone: tzinfo) -> Periods:
    """The days that have a label of their own, or lie between two nights that have.

    One label across midnight counts for neither day: whoever labels a night has not labelled the day after it.
    """
    overnight = {period for period in periods if midnight(period[0], zone, days=1) < period[1]}
    begun = Periods((midnight(start, zone, days=1), midnight(end - 1e-3, zone, days=1)) for start, end in overnight)
    ended = Periods((midnight(start, zone), midnight(end, zone)) for start, end in overnight)
    return days_touched({*periods} - overnight, zone) | (begun & ended)
