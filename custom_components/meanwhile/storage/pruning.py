"""Keeps the journal within its limits. Each function blocks, so it belongs in the executor."""

from typing import NamedTuple

from ..engine.core.limits import MIB
from ..engine.core.periods import NO_TIME, Periods
from .journal import Journal, day_of, days_under

KEPT_DAYS, KEPT_BYTES = 365, 200 * MIB
RECENT_DAYS = 14
_SLACK = 1.1  # a file is rewritten only to gain this much, which spares an SD card


class Excess(NamedTuple):
    """What the journal still holds, though that is past a limit. `labelled` are the days before the recent ones."""

    days: int
    bytes: int
    labelled: int


def prune(journal: Journal, labelled: Periods, now: float, share: float = 1) -> Excess | None:
    """Delete the oldest days until it is within this share of both limits, but no recent day and no labelled one.

    It counts the days that it has, because by a clock that is wrong all of them could be too old.
    """
    days = journal.days()
    # Today comes on top. Days that a wrong clock put in the future must not push the real ones out.
    recent = {*days[-RECENT_DAYS - 1 :], *[day for day in days if day <= day_of(now)][-RECENT_DAYS - 1 :]}
    protected, count = recent | days_under(labelled), len(days)

    def too_much() -> bool:
        return count > share * KEPT_DAYS or journal.bytes_used() > share * KEPT_BYTES

    for day in (day for day in days if day not in protected):
        if not too_much():
            break
        journal.delete(day)
        count -= 1
    if journal.database.path.stat().st_size > _SLACK * max(journal.bytes_used(), KEPT_BYTES):
        journal.shrink()
    return Excess(count, journal.bytes_used(), count - len(recent)) if too_much() else None


def make_room(journal: Journal, now: float) -> None:
    """Delete the oldest days, labelled or not, and some more, so that the limits are not reached again tomorrow."""
    prune(journal, NO_TIME, now, share=0.9)
