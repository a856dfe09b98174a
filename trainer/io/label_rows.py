"""The rows of a labels file: `activity,start,end`, and optionally `happened`, `source` and `covers`."""

from dataclasses import dataclass, field
from datetime import tzinfo
from pathlib import Path

from meanwhile.engine.core import limits
from meanwhile.engine.core.activities import REVIEWED, check_id, id_for, name_as_typed
from meanwhile.engine.core.csv_text import unguarded
from meanwhile.engine.core.errors import MeanwhileError
from meanwhile.engine.core.known_activities import STARTER_ACTIVITIES
from meanwhile.engine.core.periods import Period
from meanwhile.engine.core.times import DAY
from meanwhile.engine.learning.labels import Label, Source

from .days import midnight
from .table import FileError, Table, truth_in
from .times import Times, is_date_alone

COLUMNS = ("activity", "start", "end")

# A longer label is refused as a mistyped date. An activity of the household's own may last days, as a visit does.
_LONGEST_S, _LONGEST_OWN_S = 2 * DAY, 27 * DAY
# A longer label is pointed out. A day has 25 hours when the clocks go back.
_LONG_S = 25 * 3600
_LINES_NAMED = 8
_EMPTY = "Left out, because they end as they start"
_LONG = "These labels last more than a day, so check their dates"
_WHOLE_DAY = "An end with no clock time includes that whole day"


@dataclass
class LabelRows:
    """`names` are the activities' display names, by id. `remarks` has the lines of which each thing is to be said."""

    labels: list[Label] = field(default_factory=list)
    names: dict[str, str] = field(default_factory=dict)
    first_line: int | None = None
    has_happened: bool = False
    remarks: dict[str, list[int]] = field(default_factory=dict)

    @property
    def notes(self) -> list[str]:
        return [
            f"{remark}: line{'s' * (len(lines) > 1)} {', '.join(map(str, lines[:_LINES_NAMED]))}"
            f"{' and more' * (len(lines) > _LINES_NAMED)} of the labels."
            for remark, lines in self.remarks.items()
        ]


def read_label_rows(path: Path, zone: tzinfo, *, typed: bool = True) -> LabelRows:
    """If the file was not `typed` but came straight from Home Assistant, it has no mistyped dates."""
    table, rows = Table(path, COLUMNS, ["happened", "source", "covers"]), LabelRows()
    clock = Times(zone, lambda: (text for _, cells in table for text in cells[1:3]))
    for line, (name, start, end, happened, source, covers) in table:
        activity, rows.first_line = id_for(name), rows.first_line or line
        try:
            period = _period(start, end, clock, zone)
            origin = Source(id_for(source)) if id_for(source) in Source else Source.FILE
            label = Label(activity, *period, truth_in(happened, blank=True), origin, covers=_covers(activity, covers))
            if activity != REVIEWED:
                check_id(activity)
                rows.names.setdefault(activity, name_as_typed(unguarded(name)))
                limits.check_count("activities", len(rows.names), limits.ACTIVITIES)
            if typed and origin is Source.FILE:
                _check_length(label)
        except (ValueError, MeanwhileError) as error:
            raise FileError(path, line, error) from error
        if typed and origin is Source.FILE and (remark := _remark(label, end)):
            rows.remarks.setdefault(remark, []).append(line)
        if label.end > label.start:
            rows.labels.append(label)
    rows.has_happened = "happened" in table.found
    return rows


def _period(start_text: str, end_text: str, clock: Times, zone: tzinfo) -> Period:
    start, end = clock.read(start_text), clock.read(end_text)
    if is_date_alone(end_text):
        if end > start and not is_date_alone(start_text):
            raise ValueError(
                f"cannot tell whether the label ends as {end_text} begins or as it ends; add 00:00 or 24:00"
            )
        # A whole day that ends as the label starts lies before it.
        end = next_day if (next_day := midnight(end, zone, days=1)) > start else end
    if end < start:
        raise ValueError(f"the label ends ({end_text}) before it starts ({start_text})")
    return start, end


def _covers(activity: str, cell: str) -> tuple[str, ...] | None:
    if activity != REVIEWED or not cell:
        return None
    covers = tuple(map(id_for, cell.replace(",", " ").split()))
    for covered in covers:
        check_id(covered)
    return covers


def _check_length(label: Label) -> None:
    longest = _LONGEST_S if label.activity in STARTER_ACTIVITIES else _LONGEST_OWN_S
    if label.happened and label.activity not in (REVIEWED, "away") and label.end - label.start > longest:
        raise ValueError(
            f"the label lasts {(label.end - label.start) / DAY:.0f} days, so a date looks mistyped; "
            "if it is right, split it into shorter rows"
        )


def _remark(label: Label, end_text: str) -> str | None:
    if label.end == label.start:
        return _EMPTY
    if label.happened and label.activity != REVIEWED and label.end - label.start > _LONG_S:
        return _LONG
    return _WHOLE_DAY if is_date_alone(end_text) else None
