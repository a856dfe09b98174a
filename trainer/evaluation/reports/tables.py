"""Scores as tables for the terminal."""

from collections.abc import Callable, Mapping, Sequence

from rich import box
from rich.table import Column, Table

from meanwhile.engine.model.manifest import Manifest

from ..metrics import Metrics

_ACCEPTED = "Accepted guesses are the share of the labelled time that a model itself chose, which flatters its scores."


def figure(value: float | None, form: str = "{:.1f}") -> str:
    return "-" if value is None else form.format(value)


def _table(
    headings: Sequence[str], rows: Sequence[tuple[Sequence[str], float | None]], title: str = "", caption: str = ""
) -> Table:
    """Each row comes with its percent of accepted guesses, which get a column if there are any."""
    flattered = any(accepted for _, accepted in rows)
    subject, *figures = [*headings, "Accepted guesses"] if flattered else headings
    columns = (Column(heading, justify="right") for heading in figures)
    caption = f"{caption} {_ACCEPTED}".strip() if flattered else caption
    table = Table(subject, *columns, title=title, caption=caption, box=box.SIMPLE_HEAD)
    for cells, accepted in rows:
        table.add_row(*cells, *[figure(accepted, "{:.3g}%")] * flattered)
    return table


def score_table(manifest: Manifest, title: str, caption: str = "") -> Table:
    rows = []
    for activity in (one for one in manifest.activities if one.id in manifest.scores):
        score = manifest.scores[activity.id]
        found, delay = f"{score.found} of {score.stretches}", figure(score.delay_s, "{:.0f} s")
        rows.append(([activity.name, found, str(score.false_starts), delay, figure(score.f1)], score.accepted))
    return _table(["Activity", "Stretches found", "False starts", "Delay", "F1"], rows, title, caption)


def summary_table(views: Mapping[str, Metrics]) -> Table:
    rows = []
    for view, figures in views.items():
        shares = map(figure, (figures.f1, figures.concurrency.f1, figures.pauses.f1))
        cells = [view, figure(figures.false_starts_per_day), figure(figures.delay_s, "{:.0f} s"), *shares]
        rows.append((cells, figures.accepted))
    return _table(["View", "False starts a day", "Delay", "F1", "Concurrency F1", "Pause F1"], rows)


def contest_table(running: Metrics, new: Metrics, name_of: Callable[[str], str], days: int) -> Table:
    title = f"Live, running model → new model, on {days} reviewed day{'s' * (days > 1)} that neither trained on"
    rows = []
    for key, before in running.activities.items():
        after = new.activities[key]
        if before.stretches or before.false_starts or after.false_starts:
            counts = f"{before.found} → {after.found}", f"{before.false_starts} → {after.false_starts}"
            f1 = f"{figure(before.time.f1)} → {figure(after.time.f1)}"
            rows.append(([name_of(key), str(before.stretches), *counts, f1], before.accepted))
    daily = f"{figure(running.false_starts_per_day)} → {figure(new.false_starts_per_day)} a day"
    rows.append((["Mean", "", "", daily, f"{figure(running.f1)} → {figure(new.f1)}"], running.accepted))
    caption = "False starts include those in any time that you denied."
    return _table(["Activity", "Stretches", "Found", "False starts", "F1"], rows, title, caption)
