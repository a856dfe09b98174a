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
    from ..evaluation.reports.pages import lanes_by_day, render
    from ..evaluation.reports.tables import summary_table
    from ..io.output import write_whole
    from ..io.table import FileError
    from ..models.device import load_keras
    from .terminal import counted, note, progress, results
    from .training_data import read_training_data

    options.refuse_overwriting(out, history, labels, entities)
    data = read_training_data(history, labels, entities, time_zone, max_pause, sure_sign)
    truth = data.labels
    if (days := len(truth.days)) < folds:
        raise FileError(labels, None, f"{folds} folds need as many reviewed days, and it has {counted(days, 'day')}")
    note(f"Training on {load_keras(device)}.")

    from ..evaluation.cross_validation import cross_validate
    from ..training.train import Options

    training_options = Options(time_zone, seed, effort, max_pause)
    with progress() as advance:
        fold_results = list(cross_validate(*data, training_options, folds, advance))
    names = {key: truth.name_of(key) for key in sorted({*truth.occurring, *truth.explicitly_checked})}
    max_pauses = {activity: training_options.max_pause(activity) for activity in names}
    timelines = {
        view: [span for fold in fold_results for span in getattr(fold.timelines, view)] for view in ("live", "settled")
    }
    views = {view: metrics_of(truth, spans, max_pauses) for view, spans in timelines.items()}
    lanes, losses = lanes_by_day(truth, max_pauses, timelines, time_zone), [fold.losses for fold in fold_results]
    write_whole(out, render("evaluation.html", views=views, names=names, days=lanes, losses=losses))
    note(f"Wrote {out}.")
    if as_json:
        click.echo(json.dumps({view: asdict(metrics) for view, metrics in views.items()}, indent=1))
    else:
        results.print(summary_table(views))
