"""Times are Unix timestamps, and durations are seconds."""

from datetime import datetime, tzinfo

HOUR = 3600
DAY = 86400

# Stand-ins for infinity. They are finite so that they survive JSON, and far enough away that every decay has run out.
LONG_AGO = -1e12
NEVER = 1e12


def shifted(time: float, seconds: float) -> float:
    """Add seconds to a time, but leave LONG_AGO and NEVER as they are."""
    return time + seconds if LONG_AGO / 4 < time < NEVER / 4 else time


def seconds_of_day(time: float, zone: tzinfo) -> int:
    local = datetime.fromtimestamp(time, zone)
    return local.hour * HOUR + local.minute * 60 + local.second
