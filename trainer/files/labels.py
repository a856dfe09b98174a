"""The labels file: `activity,start,end`."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime, time, timedelta, tzinfo
from pathlib import Path

from meanwhile.engine import limits
from meanwhile.engine.activities import REVIEWED, check_id, id_for, name_as_typed
from meanwhile.engine.cells import iso, unguarded
from meanwhile.engine.errors import MeanwhileError
from meanwhile.engine.periods import Period, Periods

from .history import History
from .table import FileError, Table, truth_in
from .times import Times

COLUMNS = ("activity", "start", "end")


@dataclass(frozen=True)
class Labels:
    """By activity: when it was active in the reviewed periods, and its display name. `days` are those periods.

    Outside them, the household may have `affirmed` or `denied` that an activity went on. The rest is unknown.
    """

    stretches: dict[str, Periods]
    names: dict[str, str]
    days: list[Period]
    days_are_assumed: bool = False
    affirmed: dict[str, Periods] = field(default_factory=dict)
    denied: dict[str, Periods] = field(default_factory=dict)

    @property
    def end(self) -> float:
        return max(self.days[-1][1], *(its.ends[-1] for its in (*self.affirmed.values(), *self.denied.values())), 0)

    def on(self, days: list[Period]) -> "Labels":
        kept = {activity: found for activity, periods in self.stretches.items() if (found := periods & Periods(days))}
        return replace(self, stretches=kept, days=days)

    def adding(self, activity: str, name: str, periods: Periods) -> "Labels":
        stretches = self.stretches | {activity: Periods([*self.stretches.get(activity, ()), *periods])}
        return replace(self, stretches=dict(sorted(stretches.items())), names={activity: name} | self.names).on(
            self.days
        )


def read_labels(path: Path, zone: tzinfo, history: History) -> Labels:
    """Only what lies within the history is kept."""
    table = Table(path, COLUMNS, ["happened"])
    clock = Times(zone, lambda: (text for _, cells in table for text in cells[1:3]))
    rows, names, first_line = dict[str, list[Period]](), dict[str, str](), None
    denials = dict[str, list[Period]]()
    for line, (name, start_text, end_text, happened) in table:
        activity, first_line = id_for(name), first_line or line
        try:
            start, end = clock.read(start_text), clock.read(end_text)
            if end < start:
                raise ValueError(f"the label ends ({end_text}) before it starts ({start_text})")
            if activity == REVIEWED and end == start and ":" not in end_text:
                raise ValueError("the reviewed period is empty; a whole day ends at the start of the next")
            if activity != REVIEWED:
                check_id(activity)
                names.setdefault(activity, name_as_typed(unguarded(name)))
                limits.check_count("activities", len(names), limits.ACTIVITIES)
            (rows if truth_in(happened, blank=True) else denials).setdefault(activity, []).append((start, end))
        except (ValueError, MeanwhileError) as error:
            raise FileError(path, line, error) from error
    reviewed = rows.pop(REVIEWED, None)
    if not rows:
        raise FileError(path, None, "there is no label of an activity")

    every_label = [period for periods in rows.values() for period in periods]
    # After its last row a history still tells of the rest of that day: the home was quiet.
    covered = Periods([(history.start, _midnight(history.end, zone, days=1))])
    known = (Periods(reviewed) if reviewed else days_touched(every_label, zone)) & covered
    stretches = {activity: found for activity in sorted(rows) if (found := Periods(rows[activity]) & known)}
    if not stretches:
        starts, ends = zip(*every_label, strict=True)
        cause = (
            f"no label lies in a reviewed period that the history covers: the labels run from {iso(min(starts))} to "
            f"{iso(max(ends))}, the history from {iso(history.start)} to {iso(history.end)}"
        )
        raise FileError(path, first_line, cause)
    affirmed, denied = (
        {key: found for key in sorted(some.keys() - {REVIEWED}) if (found := (Periods(some[key]) & covered) - known)}
        for some in (rows, denials)
    )
    return Labels(stretches, names, list(_by_day(known, zone)), reviewed is None, affirmed, denied)


def days_touched(periods: Iterable[Period], zone: tzinfo) -> Periods:
    return Periods((_midnight(start, zone), _midnight(max(start, end - 1e-3), zone, days=1)) for start, end in periods)


def _midnight(moment: float, zone: tzinfo, days: int = 0) -> float:
    return datetime.combine(datetime.fromtimestamp(moment, zone).date() + timedelta(days), time(), zone).timestamp()


def _by_day(periods: Periods, zone: tzinfo) -> Iterable[Period]:
    for first, end in periods:
        start = first
        while start < end:
            midnight = _midnight(start, zone, days=1)
            yield start, min(midnight, end)
            start = midnight
