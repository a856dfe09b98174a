"""Scores as tables for the terminal."""

from collections.abc import Mapping

from rich import box
from rich.table import Column, Table

from meanwhile.engine.manifest import Manifest

from ..figures import Figures


def figure(value: float | None, form: str = "{:.1f}") -> str:
    return "-" if value is None else form.format(value)


def _table(subject: str, *figures: str, title: str | None = None, caption: str | None = None) -> Table:
    columns = (Column(heading, justify="right") for heading in figures)
    return Table(subject, *columns, title=title, caption=caption, box=box.SIMPLE_HEAD)


def score_table(manifest: Manifest, title: str, caption: str | None = None) -> Table:
    table = _table("Activity", "Stretches found", "False starts", "Delay", "F1", title=title, caption=caption)
    for activity in (one for one in manifest.activities if one.id in manifest.scores):
        score = manifest.scores[activity.id]
        found = f"{score.found} of {score.stretches}"
        table.add_row(
            activity.name, found, str(score.false_starts), figure(score.delay_s, "{:.0f} s"), figure(score.f1)
        )
    return table


def summary_table(views: Mapping[str, Figures]) -> Table:
    table = _table("View", "False starts a day", "Delay", "F1", "Concurrency F1", "Pause F1")
    for view, figures in views.items():
        shares = map(figure, (figures.f1, figures.concurrency.f1, figures.pauses.f1))
        table.add_row(view, figure(figures.false_starts_per_day), figure(figures.delay_s, "{:.0f} s"), *shares)
    return table


def contest_table(running: Figures, new: Figures, names: Mapping[str, str], days: int) -> Table:
    title = f"Live, running model → new model, on {days} reviewed day{'s' * (days > 1)} that neither trained on"
    table = _table("Activity", "Stretches", "Found", "False starts", "F1", title=title)
    for key, before in running.activities.items():
        after = new.activities[key]
        table.add_row(
            names[key],
            str(before.stretches),
            f"{before.found} → {after.found}",
            f"{before.false_starts} → {after.false_starts}",
            f"{figure(before.time.f1)} → {figure(after.time.f1)}",
        )
    table.add_row("Mean", "", "", "", f"{figure(running.f1)} → {figure(new.f1)}")
    return table
