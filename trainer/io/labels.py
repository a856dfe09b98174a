"""The labels file, laid over a history. What a label means is the engine's to say, in `Truth`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import tzinfo
from functools import cached_property
from pathlib import Path

from meanwhile.engine.core.activities import REVIEWED, name_for
from meanwhile.engine.core.csv_text import iso
from meanwhile.engine.core.periods import NO_TIME, Period, Periods
from meanwhile.engine.core.times import LONG_AGO, NEVER
from meanwhile.engine.learning.labels import GroundTruth, Label, Source, periods_under

from .days import by_day, days_labelled, midnight
from .history import History
from .label_rows import LabelRows, read_label_rows
from .table import FileError

ALL_TIME = Periods([(LONG_AGO, NEVER)])


@dataclass(frozen=True)
class Labels:
    """`names` are the display names of the activities that have a row, and `days` the reviewed periods, day by day.

    Nothing is known in `gaps`: the history's own, the time outside it, and days that are held out.
    `notes` say what was made of the file.
    """

    rows: Sequence[Label]
    names: dict[str, str]
    days: list[Period]
    gaps: Periods = NO_TIME
    notes: Sequence[str] = ()

    @classmethod
    def complete(cls, stretches: Mapping[str, Periods], days: list[Period]) -> "Labels":
        """All that happened on these days."""
        periods = {REVIEWED: Periods(days), **stretches}
        rows = [Label(key, *period, source=Source.FILE) for key, its in periods.items() for period in its]
        return cls(rows, {key: name_for(key) for key in stretches}, days)

    @cached_property
    def truth(self) -> GroundTruth:
        return GroundTruth(self.rows, self.gaps)

    @cached_property
    def stretches(self) -> dict[str, Periods]:
        """By activity, when it happened in the time that was reviewed for it."""
        return {key: self.truth.happened(key) & self.truth.reviewed(key) for key in self.names}

    @property
    def occurring(self) -> list[str]:
        """The activities that have such a stretch."""
        return [key for key, its in self.stretches.items() if its]

    @property
    def checked(self) -> list[str]:
        """The activities that a denial or a review names, where anything is known of them."""
        named = {key for row in self.rows for key in (row.covers or () if row.happened else [row.activity])}
        return sorted(key for key in named - {REVIEWED} if self.truth.known(key))

    @property
    def end(self) -> float:
        return float((periods_under(self.rows) - self.gaps).ends.max(initial=0))

    def name_of(self, activity: str) -> str:
        return self.names.get(activity) or name_for(activity)

    def on(self, days: list[Period]) -> "Labels":
        """Without all that is known of the other reviewed time."""
        return replace(self, days=days, gaps=self.gaps | (Periods(self.days) - Periods(days)))

    def with_sure_sign(self, activity: str, name: str, shown: Periods) -> "Labels":
        added = [Label(activity, *period, source=Source.SURE_SIGN) for period in shown & Periods(self.days)]
        return replace(self, rows=[*self.rows, *added], names=dict(sorted(({activity: name} | self.names).items())))


def read_labels(
    path: Path, zone: tzinfo, history: History, inputs: Sequence[str] | None = None, *, typed: bool = True
) -> Labels:
    """`inputs` are the entities whose silence is a gap, if not all are. `typed` is as for `read_label_rows`."""
    file = read_label_rows(path, zone, typed=typed)
    rows, notes = file.labels, file.notes
    if not (file.names or any(row.covers for row in rows)):
        raise FileError(path, None, "there is no label of an activity")
    if not (file.has_happened or any(row.activity == REVIEWED for row in rows)):
        assumed = days_labelled([row.period for row in rows], zone)
        rows = [*rows, *(Label(REVIEWED, *period, source=Source.FILE) for period in assumed)]
        notes.append(
            "The labels mark no period as reviewed, so each day that has a label counts as completely labelled."
        )

    # After its last row a history still tells of the rest of that day: the home was quiet.
    end = midnight(history.end, zone, days=1)
    covered, gaps = Periods([(history.start, end)]), history.gaps(inputs or history.entity_ids, end)
    marked, unknown = GroundTruth(rows).reviewed(), gaps | (ALL_TIME - covered)
    days = [day for day in by_day(marked & covered, zone) if Periods([day]) - gaps]
    if (hours := (marked & unknown).seconds / 3600) >= 0.05:
        notes.append(f"Left out, because the history has no state there: {hours:,.1f} reviewed hours.")
    labels = Labels(rows, dict(sorted(file.names.items())), days, unknown, notes)
    if not (labels.occurring or labels.checked):
        raise FileError(path, file.first_line, _why_none_is_usable(file, marked, history))
    return labels


def _why_none_is_usable(file: LabelRows, reviewed: Periods, history: History) -> str:
    if not reviewed:
        return f"no day is reviewed; for each period whose labels are complete, add a row of the activity '{REVIEWED}'"
    span = periods_under(row for row in file.labels if row.activity != REVIEWED) or reviewed
    return (
        f"no label lies in a reviewed period that the history covers: the labels run from {iso(span.starts[0])} to "
        f"{iso(span.ends[-1])}, the history from {iso(history.start)} to {iso(history.end)}"
    )
