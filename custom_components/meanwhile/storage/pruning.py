"""Keeps the journal within its limits of days and bytes. Every call blocks."""

from typing import NamedTuple

from ..engine.core.limits import MIB
from ..engine.core.periods import NO_TIME, Periods
from .journal import Journal, day_of, days_needed_for

MAX_DAYS, MAX_BYTES = 365, 200 * MIB
_RECENT_DAYS = 14
_VACUUM_RATIO = 1.1  # the file is rewritten only when it is this much too large, which spares an SD card


class Excess(NamedTuple):
    """The size of a journal that is still over a limit. `labelled` counts the days that are kept only for labels."""

    days: int
    bytes: int
    labelled: int


def prune(journal: Journal, labelled: Periods, now: float, fraction: float = 1) -> Excess | None:
    """Delete the oldest days until the journal is within this fraction of both limits. Keep recent and labelled days.

    The limit is on the number of days, not on their age: by a wrong clock, every day could seem too old.
    """
    days = journal.days()
    # Today is kept beside the recent days. Days that a wrong clock put in the future must not displace the real ones.
    past_days = [day for day in days if day <= day_of(now)]
    recent = {*days[-_RECENT_DAYS - 1 :], *past_days[-_RECENT_DAYS - 1 :]}
    protected, day_count = recent | days_needed_for(labelled), len(days)

    def over_limit() -> bool:
        return day_count > fraction * MAX_DAYS or journal.bytes_used() > fraction * MAX_BYTES

    for day in (day for day in days if day not in protected):
        if not over_limit():
            break
        journal.delete_day(day)
        day_count -= 1
    if journal.file_size() > _VACUUM_RATIO * max(journal.bytes_used(), MAX_BYTES):
        journal.vacuum()
    return Excess(day_count, journal.bytes_used(), day_count - len(recent)) if over_limit() else None


def make_room(journal: Journal, now: float) -> None:
    """Delete the oldest days, labelled or not. Stop at 90% of the limits, so that they are not reached tomorrow."""
    prune(journal, NO_TIME, now, fraction=0.9)
