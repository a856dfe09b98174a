"""Scores as tables for the terminal."""

from collections.abc import Callable, Mapping, Sequence

from rich import box
from rich.table import Column, Table

from meanwhile.engine.model.manifest import Manifest

from ..metrics import Metrics

_ACCEPTED_CAPTION = (
    "Accepted guesses are the share of the labelled time that a model itself chose, which flatters its scores."
)


def format_number(value: float | None, template: str = "{:.1f}") -> str:
    return "-" if value is None else template.format(value)


def _table(
    headings: Sequence[str], rows: Sequence[tuple[Sequence[str], float | None]], title: str = "", caption: str = ""
) -> Table:
    """Each row is (cells, percent of accepted guesses). The guesses get a column only if there are any."""
    has_accepted = any(accepted for _, accepted in rows)
    subject, *numeric = [*headings, "Accepted guesses"] if has_accepted else headings
    columns = (Column(heading, justify="right") for heading in numeric)
    caption = f"{caption} {_ACCEPTED_CAPTION}".strip() if has_accepted else caption
    table = Table(subject, *columns, title=title, caption=caption, box=box.SIMPLE_HEAD)
    for cells, accepted in rows:
        table.add_row(*cells, *[format_number(accepted, "{:.3g}%")] * has_accepted)
    return table


def score_table(manifest: Manifest, title: str, caption: str = "") -> Table:
    rows = []
    for activity in (activity for activity in manifest.activities if activity.id in manifest.scores):
        score = manifest.scores[activity.id]
        found, delay = f"{score.found} of {score.stretches}", format_number(score.delay_s, "{:.0f} s")
        rows.append(([activity.name, found, str(score.false_starts), delay, format_number(score.f1)], score.accepted))
    return _table(["Activity", "Stretches found", "False starts", "Delay", "F1"], rows, title, caption)


def summary_table(views: Mapping[str, Metrics]) -> Table:
    rows = []
    for view, metrics in views.items():
        shares = map(format_number, (metrics.f1, metrics.concurrency.f1, metrics.pauses.f1))
        cells = [view, format_number(metrics.false_starts_per_day), format_number(metrics.delay_s, "{:.0f} s"), *shares]
        rows.append((cells, metrics.accepted))
    return _table(["View", "False starts a day", "Delay", "F1", "Concurrency F1", "Pause F1"], rows)


def comparison_table(running: Metrics, new: Metrics, name_of: Callable[[str], str], days: int) -> Table:
    title = f"Live, running model → new model, on {days} reviewed day{'s' * (days > 1)} that neither trained on"
    rows = []
    for key, before in running.activities.items():
        after = new.activities[key]
        if before.stretches or before.false_starts or after.false_starts:
            counts = f"{before.found} → {after.found}", f"{before.false_starts} → {after.false_starts}"
            f1 = f"{format_number(before.time.f1)} → {format_number(after.time.f1)}"
            rows.append(([name_of(key), str(before.stretches), *counts, f1], before.accepted))
    daily = f"{format_number(running.false_starts_per_day)} → {format_number(new.false_starts_per_day)} a day"
    rows.append((["Mean", "", "", daily, f"{format_number(running.f1)} → {format_number(new.f1)}"], running.accepted))
    caption = "False starts include those in any time that you denied."
    return _table(["Activity", "Stretches", "Found", "False starts", "F1"], rows, title, caption)
