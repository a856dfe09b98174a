"""Scores as tables for the terminal."""

from collections.abc import Mapping

from rich import box
from rich.table import Column, Table

from meanwhile.engine.manifest import Manifest

from ..figures import Figures


def figure(value: float | None, form: str = "{:.1f}") -> str:
    return "-" if value is None else form.format(value)


def score_table(manifest: Manifest, title: str, caption: str | None = None) -> Table:
    table = Table(
        "Activity",
        *(Column(title, justify="right") for title in ("Stretches found", "False starts", "Delay", "F1")),
        title=title,
        caption=caption,
        box=box.SIMPLE_HEAD,
    )
    for activity in (one for one in manifest.activities if one.id in manifest.scores):
        score = manifest.scores[activity.id]
        found = f"{score.found} of {score.stretches}"
        table.add_row(
            activity.name, found, str(score.false_starts), figure(score.delay_s, "{:.0f} s"), figure(score.f1)
        )
    return table


def summary_table(views: Mapping[str, Figures]) -> Table:
    titles = "False starts a day", "Delay", "F1", "Concurrency F1", "Pause F1"
    table = Table("View", *(Column(title, justify="right") for title in titles), box=box.SIMPLE_HEAD)
    for view, figures in views.items():
        shares = map(figure, (figures.f1, figures.concurrency.f1, figures.pauses.f1))
        table.add_row(view, figure(figures.false_starts_per_day), figure(figures.delay_s, "{:.0f} s"), *shares)
    return table


def contest_table(running: Figures, new: Figures, names: Mapping[str, str], days: int) -> Table:
    table = Table(
        "Activity",
        *(Column(title, justify="right") for title in ("Stretches", "Found", "False starts", "F1")),
        title=f"Live, running model → new model, on {days} reviewed day{'s' * (days > 1)} that neither trained on",
        box=box.SIMPLE_HEAD,
    )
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
