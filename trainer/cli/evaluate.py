"""`meanwhile evaluate`"""

import json
from dataclasses import asdict
from datetime import tzinfo
from pathlib import Path

import click

from . import options


@click.command()
@options.history
@options.labels
@options.entities
@options.time_zone
@click.option("--folds", type=click.IntRange(min=2), default=3, help="Each is one training. The papers use 10.")
@options.output("--out", "The report to write, as HTML.", default="evaluation.html")
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
@options.max_pause
@options.sure_sign
@options.effort
@options.seed
@options.device
@options.config
def evaluate(
    history: Path,
    labels: Path,
    entities: Path | None,
    time_zone: tzinfo,
    folds: int,
    out: Path,
    as_json: bool,
    max_pause: dict[str, float],
    sure_sign: options.Signs,
    effort: float,
    seed: int,
    device: str,
) -> None:
    """Cross-validate by whole days, and write a report."""
    from ..evaluation.metrics import metrics_of
    from ..evaluation.reports.pages import days_drawn, render
    from ..evaluation.reports.tables import summary_table
    from ..io.output import write_whole
    from ..io.table import FileError
    from ..models.device import load_keras
    from .terminal import counted, note, progress, results
    from .training_data import read_training_data

    options.refuse_overwriting(out, history, labels, entities)
    material = read_training_data(history, labels, entities, time_zone, max_pause, sure_sign)
    if (days := len(material.labels.days)) < folds:
        raise FileError(labels, None, f"{folds} folds need as many reviewed days, and it has {counted(days, 'day')}")
    note(f"Training on {load_keras(device)}.")

    from ..evaluation.cross_validation import cross_validate
    from ..training.train import Options

    settings = Options(time_zone, seed, effort, max_pause)
    with progress() as advance:
        done = list(cross_validate(*material, settings, folds, advance))
    names = {
        key: material.labels.name_of(key) for key in sorted({*material.labels.occurring, *material.labels.checked})
    }
    pauses = {activity: settings.max_pause(activity) for activity in names}
    timelines = {
        view: [span for fold in done for span in getattr(fold.timelines, view)] for view in ("live", "settled")
    }
    views = {view: metrics_of(material.labels, spans, pauses) for view, spans in timelines.items()}
    drawn, losses = days_drawn(material.labels, pauses, timelines, time_zone), [fold.losses for fold in done]
    write_whole(out, render("evaluation.html", views=views, names=names, days=drawn, losses=losses))
    note(f"Wrote {out}.")
    if as_json:
        click.echo(json.dumps({view: asdict(figures) for view, figures in views.items()}, indent=1))
    else:
        results.print(summary_table(views))
