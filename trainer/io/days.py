"""Calendar days in the home's time zone."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, time, timedelta, tzinfo

from meanwhile.engine.core.periods import Period, Periods


def midnight(timestamp: float, zone: tzinfo, days: int = 0) -> float:
    """The start of the timestamp's day, or of the day that is `days` later."""
    return datetime.combine(datetime.fromtimestamp(timestamp, zone).date() + timedelta(days), time(), zone).timestamp()


def by_day(periods: Iterable[Period], zone: tzinfo) -> Iterator[Period]:
    """Split the periods at each midnight."""
    for period_start, end in periods:
        start = period_start
        while start < end:
            next_day = midnight(start, zone, days=1)
            yield start, min(next_day, end)
            start = next_day


def days_touched(periods: Iterable[Period], zone: tzinfo) -> Periods:
    """The whole days that overlap any of the periods."""
    return Periods((midnight(start, zone), midnight(max(start, end - 1e-3), zone, days=1)) for start, end in periods)


def days_labelled(periods: Sequence[Period], zone: tzinfo) -> Periods:
    """The days that contain a whole label, or lie between two overnight labels.

    A single label across midnight counts for neither day: whoever labels a night has not labelled the day after it.
    """
    overnight = {period for period in periods if midnight(period[0], zone, days=1) < period[1]}
    begun = Periods((midnight(start, zone, days=1), midnight(end - 1e-3, zone, days=1)) for start, end in overnight)
    ended = Periods((midnight(start, zone), midnight(end, zone)) for start, end in overnight)
    return days_touched({*periods} - overnight, zone) | (begun & ended)
