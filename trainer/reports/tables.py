"""Scores as tables for the terminal."""

from rich import box
from rich.table import Column, Table

from meanwhile.engine.manifest import Manifest

from ..periods import Periods


def figure(value: float | None, form: str = "{:.1f}") -> str:
    return "-" if value is None else form.format(value)


def score_table(manifest: Manifest, held_out: Periods) -> Table:
    table = Table(
        "Activity",
        *(Column(title, justify="right") for title in ("Stretches found", "False starts", "Delay", "F1")),
        title=f"Live, on {held_out.seconds / 3600:,.1f} hours that it had not trained on",
        caption="The model then went on to learn from those hours too.",
        box=box.SIMPLE_HEAD,
    )
    for activity in manifest.activities:
        score = manifest.scores[activity.id]
        found = f"{score.found} of {score.stretches}"
        table.add_row(activity.name, found, str(score.false_starts), figure(score.delay_s, "{:.0f} s"), figure(score.f1))
    return table
