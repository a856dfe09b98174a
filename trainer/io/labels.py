"""The labels file, matched to a history. The engine's `GroundTruth` defines what a label means."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import tzinfo
from functools import cached_property
from pathlib import Path

from meanwhile.engine.core.activities import REVIEWED, name_for
from meanwhile.engine.core.csv_text import iso
from meanwhile.engine.core.periods import ALL_TIME, NO_TIME, Period, Periods
from meanwhile.engine.core.times import HOUR
from meanwhile.engine.learning.labels import GroundTruth, Label, Source, labelled_periods

from .days import by_day, days_labelled, midnight
from .history import History
from .label_rows import LabelRows, read_label_rows
from .table import FileError


@dataclass(frozen=True)
class Labels:
    """`names` are the display names of the activities that have a row. `days` are the reviewed periods, split by day.

    Nothing is known in `gaps`: the history's gaps, the time outside the history, and held-out days.
    `notes` tell the user how the file was interpreted.
    """

    rows: Sequence[Label]
    names: dict[str, str]
    days: list[Period]
    gaps: Periods = NO_TIME
    notes: Sequence[str] = ()

    @classmethod
    def complete(cls, stretches: Mapping[str, Periods], days: list[Period]) -> Labels:
        """Labels for fully reviewed days on which only these stretches happened."""
        by_activity = {REVIEWED: Periods(days), **stretches}
        rows = [Label(key, *period, source=Source.FILE) for key, periods in by_activity.items() for period in periods]
        return cls(rows, {key: name_for(key) for key in stretches}, days)

    @cached_property
    def truth(self) -> GroundTruth:
        return GroundTruth(self.rows, self.gaps)

    @cached_property
    def stretches(self) -> dict[str, Periods]:
        """Each activity's stretches, within the time that was reviewed for the activity."""
        return {key: self.truth.happened(key) & self.truth.reviewed(key) for key in self.names}

    @property
    def occurring(self) -> list[str]:
        """The activities that have a stretch in reviewed time."""
        return [key for key, stretches in self.stretches.items() if stretches]

    @property
    def names_with_examples(self) -> dict[str, str]:
        """The names of the activities that are labelled as having happened, in reviewed time or not."""
        return {key: name for key, name in self.names.items() if self.truth.happened(key)}

    @property
    def explicitly_checked(self) -> list[str]:
        """The activities that a denial or a review names, and of which anything is known."""
        named = {key for row in self.rows for key in (row.covers or () if row.happened else [row.activity])}
        return sorted(key for key in named - {REVIEWED} if self.truth.known(key))

    @property
    def end(self) -> float:
        return float((labelled_periods(self.rows) - self.gaps).ends.max(initial=0))

    def name_of(self, activity: str) -> str:
        return self.names.get(activity) or name_for(activity)

    def restricted_to(self, days: list[Period]) -> Labels:
        """Keep these reviewed days, and turn the other reviewed days into gaps."""
        return replace(self, days=days, gaps=self.gaps | (Periods(self.days) - Periods(days)))

    def with_sure_sign(self, activity: str, name: str, matched: Periods) -> Labels:
        """Add a label for each period in which a sure sign matched."""
        added = [Label(activity, *period, source=Source.SURE_SIGN) for period in matched]
        return replace(self, rows=[*self.rows, *added], names=dict(sorted(({activity: name} | self.names).items())))


def no_labels(history: History, zone: tzinfo, inputs: Sequence[str] | None = None) -> Labels:
    covered, gaps = _coverage(history, zone, inputs)
    return Labels([], {}, [], gaps | (ALL_TIME - covered))


def read_labels(
    path: Path,
    zone: tzinfo,
    history: History,
    inputs: Sequence[str] | None = None,
    *,
    typed: bool = True,
    for_training: bool = True,
) -> Labels:
    """Gaps are found from `inputs`, or by default from all entities. See `read_label_rows` for `typed`.

    `for_training` refuses a file with neither a label in reviewed time nor a denial. An adapter can do with less.
    """
    file = read_label_rows(path, zone, typed=typed)
    rows, notes = file.labels, file.notes
    if for_training and not (file.names or any(row.covers for row in rows)):
        raise FileError(path, None, "there is no label of an activity")
    if rows and not (file.has_happened or any(row.activity == REVIEWED for row in rows)):
        assumed = days_labelled([row.period for row in rows], zone)
        rows = [*rows, *(Label(REVIEWED, *period, source=Source.FILE) for period in assumed)]
        notes.append(
            "The labels mark no period as reviewed, so each day that has a label counts as completely labelled."
        )

    covered, gaps = _coverage(history, zone, inputs)
    reviewed, unknown = GroundTruth(rows).reviewed(), gaps | (ALL_TIME - covered)
    days = [day for day in by_day(reviewed & covered, zone) if Periods([day]) - gaps]
    if (hours := (reviewed & unknown).seconds / HOUR) >= 0.05:
        notes.append(f"Left out, because the history has no state there: {hours:,.1f} reviewed hours.")
    labels = Labels(rows, dict(sorted(file.names.items())), days, unknown, notes)
    if for_training and not (labels.occurring or labels.explicitly_checked):
        raise FileError(path, file.first_line, _no_usable_label_cause(file, reviewed, history))
    return labels


def _coverage(history: History, zone: tzinfo, inputs: Sequence[str] | None) -> tuple[Periods, Periods]:
    """The time that the history covers, and its gaps. After the last row the home was quiet until midnight."""
    end = midnight(history.end, zone, days=1)
    return Periods([(history.start, end)]), history.gaps(inputs or history.entity_ids, end)


def _no_usable_label_cause(file: LabelRows, reviewed: Periods, history: History) -> str:
    if not reviewed:
        return (
            f"no day is reviewed; for each period whose labels are complete, add a row of the activity '{REVIEWED}', "
            "or use `meanwhile learn`"
        )
    span = labelled_periods(row for row in file.labels if row.activity != REVIEWED) or reviewed
    return (
        f"no label lies in a reviewed period that the history covers: the labels run from {iso(span.starts[0])} to "
        f"{iso(span.ends[-1])}, the history from {iso(history.start)} to {iso(history.end)}"
    )
