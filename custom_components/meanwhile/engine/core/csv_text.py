"""Writes CSV in which users' text stays text: a spreadsheet would run a cell such as =1+1."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime

from .numbers import parse_number

_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def iso(time: float) -> str:
    return datetime.fromtimestamp(time, UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def as_csv(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([_escaped(str(cell)) for cell in row] for row in rows)
    return text.getvalue()


def unescaped(cell: str) -> str:
    """Remove the apostrophe that `as_csv` puts before a cell that looks like a formula."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _escaped(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) and parse_number(cell) is None else cell
