"""The rows of a labels file: `activity,start,end`, and optionally `happened`, `source` and `covers`."""

from dataclasses import dataclass, field
from datetime import tzinfo
from pathlib import Path

from meanwhile.engine.core import limits
from meanwhile.engine.core.activities import REVIEWED, check_id, id_for, name_as_typed
from meanwhile.engine.core.csv_text import unescaped
from meanwhile.engine.core.errors import MeanwhileError
from meanwhile.engine.core.known_activities import STARTER_ACTIVITIES
from meanwhile.engine.core.periods import Period
from meanwhile.engine.core.times import DAY, HOUR
from meanwhile.engine.learning.labels import Label, Source

from .days import midnight
from .table import FileError, Table, parse_boolean
from .times import TimeParser, is_date_only

COLUMNS = ("activity", "start", "end")

# A longer label is refused as a mistyped date. A custom activity, such as a visit, may last days.
_MAX_LENGTH_S, _MAX_CUSTOM_LENGTH_S = 2 * DAY, 27 * DAY
# A longer label gets a warning. A day has 25 hours when the clocks go back.
_WARN_LENGTH_S = 25 * HOUR
_MAX_LINES_LISTED = 8
_EMPTY = "Left out, because they end as they start"
_LONG = "These labels last more than a day, so check their dates"
_WHOLE_DAY = "An end with no clock time includes that whole day"


@dataclass
class LabelRows:
    """`names` are the activities' display names, by id. `warnings` has the line numbers that each warning is about."""

    labels: list[Label] = field(default_factory=list)
    names: dict[str, str] = field(default_factory=dict)
    first_line: int | None = None
    has_happened: bool = False
    warnings: dict[str, list[int]] = field(default_factory=dict)

    @property
    def notes(self) -> list[str]:
        return [
            f"{warning}: line{'s' * (len(lines) > 1)} {', '.join(map(str, lines[:_MAX_LINES_LISTED]))}"
            f"{' and more' * (len(lines) > _MAX_LINES_LISTED)} of the labels."
            for warning, lines in self.warnings.items()
        ]


def read_label_rows(path: Path, zone: tzinfo, *, typed: bool = True) -> LabelRows:
    """`typed` is false for a file straight from Home Assistant, which is not checked for mistyped dates."""
    table, rows = Table(path, COLUMNS, ["happened", "source", "covers"]), LabelRows()
    time_parser = TimeParser(zone, lambda: table.cells_in("start", "end"))
    for line, (name, start, end, happened, source, covers) in table:
        activity, rows.first_line = id_for(name), rows.first_line or line
        try:
            period = _period(start, end, time_parser, zone)
            origin = Source(id_for(source)) if id_for(source) in Source else Source.FILE
            label = Label(
                activity, *period, parse_boolean(happened, blank=True), origin, covers=_covers(activity, covers)
            )
            if activity != REVIEWED:
                check_id(activity)
                rows.names.setdefault(activity, name_as_typed(unescaped(name)))
                limits.check_count("activities", len(rows.names), limits.ACTIVITIES)
            if typed and origin is Source.FILE:
                _check_length(label)
        except (ValueError, MeanwhileError) as error:
            raise FileError(path, line, error) from error
        if typed and origin is Source.FILE and (warning := _warning(label, end)):
            rows.warnings.setdefault(warning, []).append(line)
        if label.end > label.start:
            rows.labels.append(label)
    rows.has_happened = "happened" in table.found_columns
    return rows


def _period(start_text: str, end_text: str, time_parser: TimeParser, zone: tzinfo) -> Period:
    start, end = time_parser.parse(start_text), time_parser.parse(end_text)
    if is_date_only(end_text):
        if end > start and not is_date_only(start_text):
            raise ValueError(
                f"cannot tell whether the label ends as {end_text} begins or as it ends; add 00:00 or 24:00"
            )
        # An end on the day before the start stays as it is, and is refused below.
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
    longest = _MAX_LENGTH_S if label.activity in STARTER_ACTIVITIES else _MAX_CUSTOM_LENGTH_S
    if label.happened and label.activity not in (REVIEWED, "away") and label.end - label.start > longest:
        raise ValueError(
            f"the label lasts {(label.end - label.start) / DAY:.0f} days, so a date looks mistyped; "
            "if it is right, split it into shorter rows"
        )


def _warning(label: Label, end_text: str) -> str | None:
    if label.end == label.start:
        return _EMPTY
    if label.happened and label.activity != REVIEWED and label.end - label.start > _WARN_LENGTH_S:
        return _LONG
    return _WHOLE_DAY if is_date_only(end_text) else None
