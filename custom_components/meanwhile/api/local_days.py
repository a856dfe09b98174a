"""Days in the home's time zone."""

from collections.abc import Iterator
from datetime import date, timedelta

from homeassistant.util import dt as dt_util

from ..engine.core.periods import Period, Periods


def day_bounds(day: date) -> Period:
    return dt_util.start_of_local_day(day).timestamp(), dt_util.start_of_local_day(day + timedelta(days=1)).timestamp()


def latest_days(periods: Periods) -> Iterator[Period]:
    """The days that these periods reach into, the latest first."""
    while periods:
        last = dt_util.utc_from_timestamp(periods.ends[-1] - 0.001)
        yield (day := day_bounds(dt_util.as_local(last).date()))
        periods &= Periods([(0, day[0])])
